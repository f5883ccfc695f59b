"""A frame's work is bounded, however a level is piled up. Work is counted, never timed."""

import pytest
from msgspec.structs import replace

from game.editor.canvas.level_view import NEW_ART
from game.editor.model import warnings
from game.editor.model.area import Area
from game.editor.model.level import Level
from game.editor.share import card
from game.formats.fields import MAX_REGIONS, MAX_THINGS, Region
from game.formats.regions import regions_of
from game.host.events import CONTROL
from game.render import stills
from game.things.beams.spec import Laser
from game.things.doors.spec import Door
from game.things.enemies.spec import Guard
from game.things.pickups.spec import Trinket
from tests.support.player import corridor


def counting(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(given) or real(*given))
    return calls


def test_a_crowd_of_unlike_things_gets_its_art_over_several_frames(maker, monkeypatch):
    made = counting(monkeypatch, stills, "load")
    maker.drop(corridor(*(Guard(n % 12, n % 4, angle=11 + n, tilt=-77) for n in range(150))))
    assert len(made) <= 2 * NEW_ART
    maker.step(3)
    assert len(made) >= 150


def test_a_huge_thing_is_indexed_once_and_found_from_any_of_its_tiles():
    level = Level(replace(corridor(), width=200, height=200, things=()))
    key = level.add(Door(70, 150, width=64, height=64))
    assert level.index.near(level.bounds).count(key) == 1
    for x, y, there in (70, 150, True), (133, 87, True), (134, 87, False), (70, 86, False):
        assert (key in level.index.near(Area(x, y, x + 1, y + 1))) == there


@pytest.fixture
def full():
    return replace(corridor(), things=(Trinket(4, 2),) * MAX_THINGS)


def test_a_paste_past_the_limit_is_refused_before_it_adds_anything(maker, full, monkeypatch):
    maker.drop(full).tap("KeyA", CONTROL)
    added = counting(monkeypatch, maker.level, "add")
    maker.tap("KeyD", CONTROL)
    assert (added, maker.heard("can hold 8,192 things")) == ([], True)


def test_a_picture_of_a_level_takes_in_only_so_many_things(full):
    assert len(card.scene(full, (90, 60))[1].level.things) <= card.MOST_THINGS + 2


@pytest.mark.parametrize(
    "thing",
    [Laser(40, 2, direction="left", length=64), Guard(18, 3, sight=16)],
    ids=["laser", "guard"],
)
def test_the_warnings_simulate_only_a_few_things_of_a_crowd(thing, monkeypatch):
    wall = Region("ground", 4, 0, 5, 4)
    stage = replace(
        corridor(), width=64, things=tuple(replace(thing, reset=n) for n in range(MAX_THINGS))
    )
    loads = counting(monkeypatch, warnings, "load")
    assert warnings.warnings(replace(stage, regions=(*stage.regions, wall))) == []
    assert [len(cut.things) for (cut,) in loads] == [warnings.MOST_TRIED]


def test_a_remix_of_crossing_stripes_is_stored_in_a_form_that_opens(maker):
    columns = [Region("glass", x, 0, x + 1, 256) for x in range(0, 1024, 2)]
    rows = [Region("empty", 0, y, 1024, y + 1) for y in range(0, 256, 2)]
    maker.drop(replace(corridor(), width=1024, height=256, regions=(*columns, *rows)))
    assert len(regions_of(maker.level.cells)) > MAX_REGIONS
    assert maker.reloaded()["size"] == (1024, 256)
