from contextlib import suppress
from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.autopilot.explore import explore
from game.autopilot.route import read_route
from game.autopilot.search import fly_route
from game.editor.model import painting, parts, placing, sources, wiring
from game.editor.model.area import Area
from game.editor.model.level import EXIT, START, Level, LimitError
from game.editor.model.relevance import settings_of
from game.editor.model.selection import Selection
from game.editor.model.settings import fields_of
from game.editor.model.traits import traits_of
from game.editor.share.sharing import out_of_reach
from game.engine.replay import replayed
from game.formats import link
from game.formats.fields import MAX_THINGS, MAX_WIRES, Offset, Point, Region, Terrain
from game.formats.kinds import KINDS
from game.formats.reader import read_stage, write_stage
from game.formats.tilemap import BACKDROP, TILE_MASK, Tile, lean_ramps
from game.rulesets import NEWEST
from game.things.beams.spec import Laser
from game.things.carriers.spec import Elevator, Motion
from game.things.doors.spec import Door
from game.things.enemies.editing import eye_of
from game.things.enemies.spec import Guard
from game.things.logic.spec import Terminal
from game.things.pickups.spec import Trinket
from game.things.scenery.spec import Sign
from tests.support.editing import concerns, yard
from tests.support.strategies import seeded, stages

GLYPHS = {Tile.EMPTY: ".", Tile.GROUND: "#", Tile.RAMP: "/", Tile.RAMP_LEFT: "\\", Tile.LAVA: "~"}
ROUTES = {
    "lockdown": """{"orders": [{"order": "hatch", "to": [17, 11]}, {"order": "hatch"}]}""",
    "boss": """{"steps": [{"go": [23, 8]}, {"hack": "vending"},
        {"wait": "hound", "stance": "recovering"}, {"zip": ["hook"]},
        {"wait": "hound", "wounds": 1}, {"go": [23, 8]}, {"wait": 150}, {"hack": "vending"},
        {"wait": "hound", "stance": "recovering"}, {"zip": ["anchor1", "hook"]},
        {"wait": "hound", "wounds": 2}, {"go": [23, 8]}, {"wait": 150}, {"hack": "vending"},
        {"wait": "hound", "stance": "recovering"}, {"zip": ["anchor1", "anchor2", "hook"]},
        {"wait": "hound", "wounds": 3}]}""",
    "throwing": """{"steps": [{"carry": "canister"}, {"go": [10, 12]},
        {"throw": "right", "hits": "guard"}, {"hack": "reverse"}, {"push": "crate", "to": 25},
        {"wait": "door", "until": "on"}, {"launch": "launcher", "aim": 62}]}""",
    "mounts": """{"steps": [{"hack": "switch"}, {"hack": "terminal"}]}""",
    "stealth": """{"steps": [{"go": [9, 14]}, {"hack": "phone"}, {"hide": "locker"},
        {"wait": "listener", "left_of": 8}, {"go": [25, 14]}, {"hack": "lamp"},
        {"go": [44, 14]}, {"hack": "door"}]}""",
    "echoes": """{"steps": [{"record": "echo 7,14"}, {"go": "plate"}, {"replay": "echo 7,14"},
        {"wait": "door", "until": "on"}, {"record": "echo 26,14"}, {"go": [31, 14]},
        {"replay": "echo 26,14"}, {"wait": 90}]}""",
    "1-wires": """{"steps": [{"hack": "terminal 8,14"}, {"push": "crate", "to": 22},
        {"hack": "terminal 33,11"}, {"hack": "terminal 38,9"}]}""",
    "rewiring": """{"steps": [{"hack": "terminal1"}, {"hack": "jack1"}, {"hack": "door1"},
        {"hack": "jack2"}, {"hack": "door2"}, {"go": [40, 14]},
        {"wait": "door2", "until": "on"}]}""",
}


def rows(level, left, top, right, bottom):
    tiles = lean_ramps(level.cells)[top:bottom, left:right] & TILE_MASK
    return ["".join(GLYPHS[tile] for tile in row) for row in tiles.tolist()]


def handles_of(thing):
    return traits_of(thing).handles(thing, NEWEST)


def setting(kind, *path):
    return next(one for one in fields_of(kind) if one.path == path)


def edit_at_random(level, draw):
    """One of everything that the editor can do, with any arguments."""
    spot = st.tuples(st.integers(-2, level.header.width + 1), st.integers(-2, level.header.height))
    terrain = draw(st.sampled_from(get_args(Terrain)))
    one, other = draw(spot), draw(spot)
    area, shift = Area.spanning(one, other), (other[0] - one[0], other[1] - one[1])
    key, second = (draw(st.sampled_from(sorted(level.things))) for _ in range(2))
    thing = level.things[key]
    selection = Selection.of_area(level, area) if draw(st.booleans()) else None
    selection = selection or Selection(level, [key])

    def step(record, store):
        settings = settings_of(type(record), level.header.version)
        if usable := [s for s in settings if s.path[0] not in ("width", "height")]:
            chosen = draw(st.sampled_from(usable))
            way, typed = draw(st.sampled_from((1, -1))), chosen.kind == "text"
            value = (
                chosen.parsed("T" + draw(st.text()))
                if typed
                else chosen.stepped(chosen.read(record), way)
            )
            store(chosen.written(record, value))

    def place():
        shelved = [part for shelf in parts.shelves(NEWEST).values() for part in shelf]
        part = draw(st.sampled_from([part for part in shelved if not isinstance(part, str)]))
        placing.place(level, placing.fitted(level, part, one))

    def tug():
        if grips := list(handles_of(thing)):
            level.put(key, draw(st.sampled_from(grips)).dragged(*one))

    edits = [
        lambda: painting.cover(level, area, terrain),
        lambda: painting.scrape(level, area, terrain),
        lambda: painting.slope(level, one, other),
        lambda: painting.fill(level, one, terrain),
        lambda: placing.resize(level, area),
        lambda: key != second and wiring.toggle(level, key, second),
        lambda: (selection.move(*shift), selection.flip(vertical=draw(st.booleans()))),
        lambda: Selection.pasted(level, selection.copy(), other),
        lambda: key > EXIT and step(thing, lambda changed: level.put(key, changed)),
        lambda: step(level.header, level.describe),
        selection.delete,
        place,
        tug,
    ]
    with suppress(LimitError):
        draw(st.sampled_from(edits))()


@seeded(60)
@given(stages(max_width=24, max_height=12, max_things=6), st.data())
def test_any_edits_undo_and_redo_exactly_and_survive_a_link(stage, data):
    level = Level(stage)
    history = [level.stage()]
    for _ in range(10):
        edit_at_random(level, data.draw)
        if data.draw(st.integers(0, 4)) == 4:
            level.cancel()
        with suppress(LimitError):
            if level.commit():
                history.append(level.stage())
        assert level.stage() == history[-1]
    assert link.decode(link.encode(history[-1])).stage == history[-1]
    for earlier in reversed(history[:-1]):
        assert level.undo()
        assert level.stage() == earlier
    assert not level.undo()
    for later in history[1:]:
        assert level.redo()
        assert level.stage() == later
    assert level.index.named == {t.id: key for key, t in level.things.items() if t.id}
    assert level.index.counts.sum() == len(level.things)


def test_undo_has_no_limit_and_a_new_edit_ends_redo():
    level = yard()
    for step in range(1500):
        painting.cover(level, Area(3, 3, 4, 4), ("ground", "glass")[step % 2])
        level.commit()
    assert sum(iter(level.undo, False)) == 1500
    assert level.tile(3, 3) == Tile.EMPTY
    level.add(Trinket(1, 1))
    level.commit()
    assert not level.redo()


def test_painting_tile_by_tile_is_stored_as_a_rectangle():
    level = yard()
    for x, y in np.ndindex(6, 4):
        painting.cover(level, Area(x + 2, y + 1, x + 3, y + 2), "glass")
        level.commit()
    assert level.stage().regions[1:] == (Region("glass", 2, 1, 8, 5),)


@pytest.mark.parametrize(
    ("start", "end", "wanted"),
    [
        ((3, 7), (5, 5), [".../.", "../#.", "./##.", "#####"]),
        ((3, 8), (5, 8), [".../.", "../#.", "./##.", "#####"]),
        ((5, 7), (3, 6), [".\\...", ".#\\..", ".##\\.", "#####"]),
        ((3, 5), (5, 7), [".\\...", ".#\\..", ".##\\.", "#####"]),
        ((4, 6), (5, 5), [".../.", "../#.", "..##.", "#####"]),
    ],
)
def test_a_ramp_follows_the_drag_and_has_ground_under_it(start, end, wanted):
    level = yard()
    painting.slope(level, start, end)
    assert rows(level, 2, 5, 7, 9) == wanted


def test_a_fill_stops_at_walls_and_lava_finds_its_level():
    level = yard(floor=5)
    painting.cover(level, Area(3, 5, 6, 8), "empty")
    painting.fill(level, (4, 6), "lava")
    assert rows(level, 2, 4, 7, 9) == [".....", "#...#", "#~~~#", "#~~~#", "#####"]
    painting.cover(level, Area(10, 0, 11, 5), "ground")
    painting.fill(level, (12, 0), "backdrop")
    assert np.array_equal(np.argwhere(level.cells & BACKDROP)[[0, -1]], [[0, 11], [4, 19]])


def test_a_thing_settles_on_the_floor_and_a_door_fills_its_doorway():
    level = yard()
    painting.cover(level, Area(5, 0, 6, 4), "ground")
    assert [placing.fitted(level, Terminal(0, 0), (2, y)).y for y in (1, 5, 8)] == [1, 7, 7]
    assert placing.fitted(level, Trinket(0, 0), (2, 5)).y == 5
    assert placing.fitted(level, Door(0, 0), (5, 6)) == Door(5, 7, height=4)


def test_wiring_names_the_target_in_whichever_direction_it_is_dragged():
    level = yard(Terminal(2, 7), Door(5, 7), Door(8, 7, "door1"))
    assert wiring.toggle(level, 3, 2)
    assert level.stage().things[:2] == (Terminal(2, 7, links=("door2",)), Door(5, 7, "door2"))
    assert not wiring.toggle(level, 2, 3)
    assert level.things[2].links == ()


def test_removing_a_thing_takes_its_wires_and_the_ends_stay():
    level = yard(Terminal(2, 7, links=("a", "b")), Door(5, 7, "a"), Door(8, 7, "b"))
    placing.remove(level, [START, EXIT, 3])
    assert level.stage().things == (Terminal(2, 7, links=("b",)), Door(8, 7, "b"))


def test_a_copy_has_wires_of_its_own_and_shares_those_that_leave_it():
    inside = Terminal(2, 7, links=("near", "far")), Door(4, 7, "near")
    level = yard(*inside, Door(9, 7, "far"), Terminal(11, 7, links=("near",)))
    clip = Selection.of_area(level, Area(2, 6, 5, 8)).copy()
    Selection.pasted(level, clip, (15, 3))
    *_, outside, terminal, door = level.stage().things
    assert door.id not in ("", "near")
    assert (terminal.links, outside.links) == ((door.id, "far"), ("near", door.id))
    elsewhere = yard(Door(9, 7, "far"))
    Selection.pasted(elsewhere, clip, (15, 3))
    _, terminal, door = elsewhere.stage().things
    assert terminal.links == (door.id,)


def test_terrain_that_is_dragged_across_other_terrain_leaves_it_whole():
    level = yard(Trinket(3, 1))
    painting.cover(level, Area(3, 2, 5, 3), "lava")
    painting.cover(level, Area(7, 0, 8, 8), "ground")
    selection = Selection.of_area(level, Area(3, 1, 5, 3))
    for _ in range(6):
        selection.move(1, 0)
    assert rows(level, 2, 1, 12, 3) == [".....#....", ".....#.~~."]
    assert selection.move(99, -99) == (9, -1)
    assert level.stage().things == (Trinket(18, 0),)


def test_flipping_mirrors_terrain_facings_and_paths():
    lift = Elevator(2, 4, hacked=Motion("path", (Offset(3, -1),)))
    level = yard(Guard(3, 7, patrol=(Offset(2),)), Laser(2, 5, direction="right"), lift)
    painting.slope(level, (5, 7), (6, 6))
    Selection.of_area(level, Area(2, 3, 10, 8)).flip()
    assert level.stage().things == (
        Guard(8, 7, facing="right", patrol=(Offset(-2),)),
        Laser(9, 5, direction="left"),
        Elevator(7, 4, hacked=Motion("path", (Offset(-3, -1),))),
    )
    assert rows(level, 4, 6, 8, 8) == [".\\..", ".#\\."]


def test_resizing_carries_the_floor_on_and_keeps_the_ends_inside():
    level = yard(Terminal(2, 7, links=("a",)), Door(15, 7, "a"))
    placing.resize(level, Area(-2, -3, 10, 10))
    stage = level.stage()
    assert stage.regions == (Region("ground", 0, 11, 12, 13),)
    assert (stage.start, stage.exit) == (Point(2, 10), Point(11, 10))
    assert stage.things == (Terminal(4, 10),)
    placing.resize(level, Area(0, 12, 5000, 13))
    assert level.bounds == Area(0, 0, 1024, 4)


def test_an_edit_past_a_limit_is_refused_and_taken_back():
    crowd = yard(*(Trinket(n % 20, n % 7) for n in range(MAX_THINGS)))
    crowd.add(Trinket(1, 1))
    wordy = yard()
    for number in range(1100):
        wordy.add(Sign(number % 20, 1, text="x" * 2000))
    speckled = yard(width=512, height=256, floor=255)
    speckled.canvas(speckled.bounds)[::2, ::2] = Tile.GLASS
    speckled.canvas(speckled.bounds)[1::2, 1::2] = Tile.GLASS
    for level, things in (crowd, MAX_THINGS), (wordy, 0), (speckled, 0):
        with pytest.raises(LimitError):
            level.commit()
        stage = read_stage(write_stage(level.stage()))
        assert (len(stage.things), len(stage.regions), level.can_undo) == (things, 1, False)


def test_a_thing_drives_only_so_many():
    level = yard(Terminal(0, 1), *(Door(x, 7) for x in range(MAX_WIRES + 1)))
    for key in range(3, 3 + MAX_WIRES):
        wiring.toggle(level, 2, key)
    with pytest.raises(LimitError, match="gate"):
        wiring.toggle(level, 2, 3 + MAX_WIRES)


def test_a_new_kind_of_thing_gets_a_form_from_its_struct_but_must_declare_its_traits():
    class Conveyor(Laser, frozen=True):
        """Carries bodies along."""

        ride: Motion = Motion()

    assert setting(Conveyor, "ride", "speed").span == "from 1 to 480 pixels a second"
    with pytest.raises(LookupError, match="Conveyor"):
        handles_of(Conveyor(1, 1))
    assert parts.help_for(Conveyor(1, 1)) == "Carries bodies along."


def test_every_terrain_and_kind_is_on_a_shelf_under_a_name_of_its_own():
    shelved = [part for shelf in parts.shelves(NEWEST).values() for part in shelf]
    assert {part for part in shelved if isinstance(part, str)} == set(get_args(Terrain))
    assert {type(part) for part in shelved} >= set(KINDS)
    assert len({*map(parts.name_of, shelved)}) == len(shelved)
    assert all(map(parts.help_for, shelved))


@pytest.mark.parametrize("typed", ["1.5", "1,5", " 1.50 s", "0:01.5", "1.5 seconds"])
def test_times_are_shown_and_typed_in_seconds(typed):
    lit = setting(Laser, "lit")
    assert (lit.shown(90), lit.parsed(typed)) == ("1.5 s", 90)


@pytest.mark.parametrize("typed", ["", "soon", "-1", "1801", "1.2.3", "9" * 40])
def test_a_number_that_does_not_fit_is_refused_with_its_range(typed):
    with pytest.raises(ValueError, match="from 0 to 1800 seconds"):
        setting(Laser, "lit").parsed(typed)


def test_grips_set_cones_beams_sizes_and_paths():
    def dragged(thing, role, to, number=0):
        return [grip for grip in handles_of(thing) if grip.role == role][number].dragged(*to)

    guard = dragged(Guard(10, 5), "aim", (14.5, 9.3))
    assert (guard.facing, guard.tilt, guard.sight) == ("right", 45, 6)
    assert dragged(guard, "spread", (15, eye_of(guard, NEWEST)[1])).angle == 90
    assert dragged(Laser(3, 3), "aim", (9, 3.2)) == Laser(3, 3, direction="right", length=6)
    assert dragged(Door(3, 7), "size", (5.2, 3.9)).footprint == (2, 4)
    assert dragged(Guard(10, 5), "stop", (4.5, 1)).patrol == (Offset(-6), Offset(3))
    assert dragged(Guard(10, 5), "stop", (13.5, 5)).patrol == (Offset(3),)
    lift = Elevator(3, 7)
    assert dragged(lift, "more", (9.5, 7.5)).normal == Motion("oscillate", (Offset(5),))
    longer = dragged(lift, "more", (9.5, 3.5), 1).hacked.stops
    assert longer == (Offset(), Offset(dy=-4), Offset(5, -4))


def test_unfinished_wiring_is_pointed_out():
    level = yard(Terminal(2, 7), Door(5, 7), Sign(7, 7), Terminal(9, 8, links=("gone",)))
    assert [concern.message for concern in concerns(level)] == [
        'the terminal links to "gone", and no thing has that id',
        "the terminal is inside a wall",
        "the terminal is wired to nothing",
        "nothing is wired to the door",
        "the sign has no text",
    ]


@pytest.mark.parametrize("name", [sources.STARTER, *sources.example_names()])
def test_the_starter_and_the_examples_are_prewired_and_raise_no_warning(name):
    stage = sources.example(name)
    assert any(thing.links for thing in stage.things)
    assert concerns(Level(stage)) == []


@pytest.mark.parametrize("name", [sources.STARTER, *sources.example_names()])
def test_the_starter_and_the_examples_can_be_cleared(name):
    stage, route = sources.example(name), ROUTES.get(name)
    run = fly_route(stage, read_route(route), late=False).run if route else explore(stage)
    assert replayed(stage, run).cleared


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("http://localhost:8000/", "this computer"),
        ("http://127.0.0.1/game/", "this computer"),
        ("http://[::1]:8000/", "this computer"),
        ("http://192.168.1.20:8000/", "this network"),
        ("http://172.20.0.3/", "this network"),
        ("http://Desk.local/", "this network"),
        ("http://desk:8000/", "this network"),
        ("file:///game/index.html", "no web address"),
        ("", "no web address"),
    ],
)
def test_an_address_that_others_cannot_reach_is_recognised(address, words):
    assert words in out_of_reach(address)


@pytest.mark.parametrize("host", ["example.org", "localhost.example.org", "203.0.113.9:8000"])
def test_a_public_address_is_within_reach(host):
    assert out_of_reach(f"https://{host}/game/") == ""
