"""Records a room's tapes from its route, in a stage that has nothing else but a landing."""

from itertools import groupby, repeat, takewhile
from typing import Any

import msgspec
import numpy as np

from game.autopilot.daily.stitching import LONGEST_WAIT, Walk
from game.autopilot.heuristic import Heuristic
from game.autopilot.late_replay import LATE, LateReplay, Moment
from game.autopilot.route import Step
from game.autopilot.search import EXIT as TO_THE_EXIT
from game.autopilot.search import PATIENCE, Search
from game.engine.snapshot import capture, restore
from game.engine.world import DEAD
from game.formats.daily.rooms import EXIT, OPPOSITE, START, Placed, Tape, thing_of
from game.formats.errors import StageError
from game.formats.fields import SECOND, Point
from game.formats.model import Stage
from game.formats.regions import regions_of
from game.formats.run import JUMP, LEFT, RIGHT, Input
from game.formats.tilemap import Tile

LANDING = 8  # tiles to each side of the room
SETTLING = 5 * SECOND  # in which a patrol falls into its rhythm
LEANING = 4  # ticks, which take up the last fraction of a pixel
NAMING = "hack collect ride push carry launch hide press record replay wait hits go"


def tapes_of(key: str) -> tuple[Tape, Tape]:
    """The first, with left and right exchanged, usually does for the mirrored room as well."""
    drawn, mirrored = (Placed(key, LANDING, 0, way) for way in (False, True))
    first = _fly(drawn)
    second = tuple((ticks, _exchanged(buttons), name) for ticks, buttons, name in first)
    return first, second if ready(mirrored).crosses(mirrored, second) else _fly(mirrored)


def proving_ground(room: Placed) -> Stage:
    cells = np.full((room.height, room.width + 2 * LANDING), Tile.GROUND, np.uint8)
    cells[:, LANDING:-LANDING] = room.cells()
    (x, y), way = room.beyond, -1 if room.leads_left else 1
    cells[y - 8 : y + 1, min(x, x + 6 * way) : max(x, x + 6 * way) + 1] = 0
    cells[y - 2 : y, x - way] = 0
    things = list(room.things())
    if room.design.takes and not room.design.defence:  # it is driven by the time he gets there
        wires = room.ids_of(room.design.takes)
        things.append(thing_of({"type": "gate", "logic": "not", "links": wires}, (0, 0)))
    return Stage(
        version=2,
        width=cells.shape[1],
        height=room.height,
        start=Point(*[*room.spots(START), room.entrance][0]),
        exit=Point(*[*room.spots(EXIT), (x + 6 * way, y)][0]),
        regions=regions_of(cells),
        things=tuple(things),
    )


def ready(room: Placed) -> Walk:
    """At the moment at which the room's tape begins."""
    walk = Walk(proving_ground(room))
    if not room.spots(START):
        _back_up(walk, room.entrance, room.mirrored)
        walk.wait(SETTLING * bool(room.design.cue))
        walk.await_cue(room)
    return walk


def _fly(room: Placed) -> Tape:
    walk = ready(room)
    start = capture(walk.world)
    walk.wait(LATE)
    replay = LateReplay(walk.world.stage, late=True)
    steps = [_step(room, fields) for fields in room.design.route]
    steps.append(TO_THE_EXIT if room.spots(EXIT) else Step(go=room.beyond))
    search = Search(replay, Heuristic(replay.world), steps, unseen=True)
    flown = search.run(Moment(start, late_start=capture(walk.world)), PATIENCE)
    restore(walk.world, flown.moment.state)
    inputs = walk.inputs = flown.inputs()
    if not room.spots(EXIT):
        _back_up(walk, room.beyond, room.leads_left)
    names = {row: name for name, row in walk.targets(room).items()}
    tape = tuple((len([*same]), held.buttons, names[held.target]) for held, same in groupby(inputs))
    if not (proof := ready(room)).crosses(room, tape):
        raise StageError("its route misses a trinket, or does not end at the sill")
    proof.wait(LONGEST_WAIT)
    if proof.world.status.seen or proof.world.status.outcome == DEAD:
        raise StageError("an enemy follows him out, so he cannot wait for the next room's cue")
    return tape


def _back_up(walk: Walk, tile: tuple[int, int], heading_left: bool) -> None:
    """Pressed against the sill he is in exactly the same place, however he came."""
    back = Input(RIGHT if heading_left else LEFT)
    walk.play(takewhile(lambda _: not walk.at_sill(tile, heading_left), repeat(back, SECOND)))
    walk.play([*repeat(back, LEANING), Input()])


def _exchanged(buttons: int) -> int:
    return buttons & (2 * JUMP - 1 - LEFT - RIGHT) | (buttons & LEFT) << 1 | (buttons & RIGHT) >> 1


def _step(room: Placed, fields: dict[str, Any]) -> Step:
    """A step of a room's route, with the names, tiles and sides that it has in the stage."""

    def side(word: str) -> str:
        parts = word.split("_")
        return "_".join(OPPOSITE.get(part, part) for part in parts) if room.mirrored else word

    placed: dict[str, Any] = {}
    for key, value in fields.items():
        if key in ("go", "fly", "at") and isinstance(value, list):
            value = room.tile(*value)
        elif key in ("to", "slide", "left_of", "right_of"):
            value = room.tile(value, 0)[0]
        elif key in ("throw", "facing"):
            value = side(value)
        elif key == "zip":
            value = [*map(room.id_of, value)]
        elif key in NAMING.split() and isinstance(value, str):
            value = room.id_of(value)
        placed[side(key)] = value
    return msgspec.convert(placed, Step)
