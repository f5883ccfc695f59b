"""One stage with every terrain and thing of version 1. Later ones are in `tests/scenarios`."""

from pathlib import Path

from game.engine.build import load
from game.engine.tick import tick
from game.formats.fields import Region
from game.formats.reader import read_run, read_stage
from game.formats.versions import kinds_of, vocabulary

FOLDER = Path(__file__).parent / "showcase"
STAGE = read_stage((FOLDER / "stage.json").read_bytes())
SOLUTION = read_run((FOLDER / "solution.json").read_bytes())


def test_the_showcase_has_one_of_everything():
    assert {type(thing) for thing in STAGE.things} == set(kinds_of(1))
    assert {region.type for region in STAGE.regions} == set(vocabulary(Region, 1).choices["type"])


def test_its_solution_sets_off_every_kind_of_device():
    world = load(STAGE)
    happened = {event.what.name for held in SOLUTION.inputs() for event in tick(world, held)}
    assert happened >= {
        *("PLATE_DOWN", "DOOR_OPEN", "DOOR_SHUT", "BOUNCE", "BREAK", "TRINKET", "RESET", "KEY"),
        *("CELL_TAKEN", "CELL_PLACED", "CHECKPOINT", "CRUMBLE", "TELEPORT", "SHOT", "DESTROYED"),
        *("INTEL", "FLOOD", "CLEAR"),
    }
