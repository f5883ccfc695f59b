"""One stage with every terrain and thing. Rebuild its solution with `nullroute solve --route`."""

from pathlib import Path
from typing import get_args

from game.engine.build import load
from game.engine.tick import tick
from game.formats.fields import Terrain
from game.formats.kinds import KINDS
from game.formats.reader import read_run, read_stage

FOLDER = Path(__file__).parent / "showcase"
STAGE = read_stage((FOLDER / "stage.json").read_bytes())
SOLUTION = read_run((FOLDER / "solution.json").read_bytes())


def test_the_showcase_has_one_of_everything():
    assert {type(thing) for thing in STAGE.things} == set(KINDS)
    assert {region.type for region in STAGE.regions} == set(get_args(Terrain))


def test_its_solution_sets_off_every_kind_of_device():
    world = load(STAGE)
    happened = {event.what.name for held in SOLUTION.inputs() for event in tick(world, held)}
    assert happened >= {
        *("PLATE_DOWN", "DOOR_OPEN", "DOOR_SHUT", "BOUNCE", "BREAK", "TRINKET", "RESET", "KEY"),
        *("CELL_TAKEN", "CELL_PLACED", "CHECKPOINT", "CRUMBLE", "TELEPORT", "SHOT", "DESTROYED"),
        *("INTEL", "FLOOD", "CLEAR"),
    }
