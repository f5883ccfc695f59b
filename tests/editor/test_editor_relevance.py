"""Whatever the editor offers has an effect, and what it warns of is so."""

import pytest
from msgspec.structs import replace

from game.editor.model import wiring
from game.editor.model.relevance import settings_of
from game.engine.build import load
from game.engine.columns import TARGET
from game.formats.kinds import KINDS
from game.formats.model import Room
from game.formats.reader import read_stage
from game.rulesets import NEWEST
from game.things.beams.spec import Laser
from game.things.carriers.spec import Elevator, Teleporter
from game.things.doors.spec import Breakable
from game.things.logic.spec import Terminal
from tests.support.editing import concerns, yard
from tests.support.stages import DOCK


def with_form_of(maker, thing):
    bench = maker.editor.bench
    bench.edit(lambda: bench.select(bench.level.add(thing)))
    maker.step()
    maker.push("settings")
    return bench


@pytest.mark.parametrize("kind", KINDS)
def test_hackable_is_offered_only_where_it_makes_a_target(kind):
    stages = (yard(kind(5, 7, hackable=value)).stage() for value in (False, True))
    worlds = [load(replace(stage, version=NEWEST)) for stage in stages]
    matters = len({world.at.flags[1] & TARGET for world in worlds}) == 2
    assert any(setting.path == ("hackable",) for setting in settings_of(kind, NEWEST)) == matters


def test_a_setting_that_another_overrules_cannot_be_changed_until_it_matters(maker):
    bench = with_form_of(maker, Laser(8, 12))
    assert not {"On for more", "Hack lasts more"} & maker["buttons"].keys()
    maker.push("Off for more", "On for more", "Hackable", "Hack lasts more")
    assert bench.chosen == Laser(8, 12, hackable=True, reset=15, lit=105, dark=15)


def test_a_lift_that_is_told_to_move_gets_somewhere_to_go(maker):
    bench = with_form_of(maker, Elevator(8, 12))
    maker.push("Idle mode more")
    assert (bench.chosen.normal.mode, len(bench.chosen.normal.stops)) == ("oscillate", 1)


def test_a_time_limit_and_its_goal_come_and_go_together(maker):
    def goal():
        return maker.level.header.goal, maker.level.header.time_limit

    maker.push("level", "Time limit")
    maker.answer("set", value="30")
    assert goal() == ("time", 1800)
    maker.push("To clear less")
    assert goal() == ("unseen", 0)
    maker.push("To clear more", "Time limit")
    maker.answer("set", value="0")
    assert goal() == ("exit", 0)


def test_a_file_whose_time_limit_is_not_its_goal_is_warned_of():
    level = yard()
    level.describe(replace(level.header, time_limit=60))
    assert ["time limit" in one.message for one in concerns(level)] == [True]


@pytest.mark.parametrize("trinket", [False, True])
def test_a_trinket_inside_a_block_counts(trinket):
    level = yard(Breakable(5, 5, trinket=trinket))
    level.describe(replace(level.header, goal="trinkets"))
    assert bool(concerns(level)) != trinket


@pytest.mark.parametrize(
    "ends", [(Teleporter(2, 7), Teleporter(9, 7)), (Terminal(2, 7), Laser(9, 7, hackable=True))]
)
def test_dragging_back_along_a_wire_cuts_it(ends):
    level = yard(*ends)
    assert (wiring.toggle(level, 2, 3), wiring.toggle(level, 3, 2)) == (True, False)
    assert not any(thing.links for thing in level.things.values())


def test_something_new_in_an_old_level_waits_for_the_update(maker):
    maker.drop(read_stage(DOCK))
    bench, level = maker.editor.bench, maker.level
    before, rooms = level.stage(), (Room(0, 0, 9, 9),)
    bench.edit(lambda: level.describe(replace(level.header, rooms=rooms)))
    assert level.stage() == before
    maker.answer("update")
    assert level.stage() == replace(before, version=NEWEST, rooms=rooms)
    assert level.undo()
    assert level.stage() == before
