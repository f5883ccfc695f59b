"""Generated stages that are hard on the simulation, each with the inputs that play it."""

from functools import cache
from itertools import cycle, islice

from editing import ROOM, STOREY, stage_of
from msgspec.structs import replace

from game.formats.fields import Offset, Point, Region
from game.formats.run import INVINCIBLE, JUMP, LEFT, RIGHT, Input
from game.things.beams.spec import Lamp, Laser
from game.things.carriers.spec import Crate, Elevator, Motion, Teleporter
from game.things.doors.spec import Door
from game.things.enemies.spec import Camera, Crawler, Drone, Guard, Turret
from game.things.logic.spec import Gate, Plate, Terminal
from game.things.noise.spec import Speaker
from game.things.pickups.spec import Trinket
from game.things.scenery.spec import Decal

SHUTTLE = Motion("oscillate", (Offset(dx=3),))


def _rooms():
    """The usual stage's rooms, by the left end of their floors."""
    stage = stage_of("usual")
    floors = range(2 * STOREY - 1, stage.height, STOREY)
    return [(x, y) for y in floors for x in range(0, stage.width - ROOM + 1, ROOM)]


def largest():
    return stage_of("largest")


@cache
def busy():
    """300 things, all awake, of which 50 are enemies."""
    enemies = cycle((Guard, Drone, Guard, Camera, Crawler))
    others = cycle(
        (
            Trinket,
            lambda x, y: Laser(x, y - 5, length=2, direction="down", dark=60, phase=x),
            Decal,
            Plate,
            Trinket,
            lambda x, y: Lamp(x, y - 4),
            Terminal,
            Trinket,
        )
    )
    rooms = _rooms()
    placed = [Door(x + 14, y) for x, y in rooms]
    placed += [Crate(x + 13, y) for x, y in rooms[::2]]
    placed += [Elevator(x + 2, y - 3, normal=SHUTTLE) for x, y in rooms[::4]]
    spots = [(x + across, y) for across in (4, 10, 7) for x, y in rooms]
    placed += [next(enemies)(x, y) for x, y in spots[:50]]
    spots = [(x + across, y) for across in range(1, 13) for x, y in rooms]
    placed += [next(others)(x, y) for x, y in spots[: 300 - len(placed)]]
    return replace(stage_of("usual"), things=tuple(placed), start=Point(49, 2 * STOREY + 7))


@cache
def noisy():
    """`busy`, with each terminal replaced by a speaker that never stops."""
    stage = busy()
    things = [
        Speaker(one.x, one.y, f"s{n}") if isinstance(one, Terminal) else one
        for n, one in enumerate(stage.things[:-1])
    ]
    speakers = tuple(one.id for one in things if isinstance(one, Speaker))
    return replace(stage, things=(*things, Gate(1, 1, links=speakers, logic="not")))


def hall(crowd):
    """One screen with four floors and ladders between them. The hero starts at the bottom."""
    regions = [Region("backdrop", 0, 0, 30, 17), Region("ground", 0, 16, 30, 17)]
    regions += [Region("platform", 0, y, 30, y + 1) for y in (4, 8, 12)]
    regions += [Region("ladder", x, 4, x + 1, 16) for x in (6, 23)]
    size = {"width": 30, "height": 17, "start": Point(1, 15), "exit": Point(29, 0)}
    return replace(stage_of("usual"), regions=tuple(regions), things=tuple(crowd), **size)


@cache
def packed():
    """One screen of 500 enemies, a tile apart where they start: the walkers then fall in heaps."""
    kinds = cycle((Guard, Drone, Crawler, Turret, Camera))
    spots = cycle((x, y) for y in range(16) for x in range(3, 30))
    return hall(next(kinds)(x, y) for x, y in islice(spots, 500))


@cache
def alarm():
    """Fifty guards on the floors above, and a camera that is about to see the hero."""
    guards = [Guard(3 + n // 2, (7, 11)[n % 2]) for n in range(50)]
    return hall([Camera(10, 15, tilt=0, sweep=0, sight=12), *guards])


@cache
def teleport():
    """A teleporter to the other end of a long stage."""
    stage = stage_of("tenfold")
    y = stage.start.y
    pair = Teleporter(10, y, links=("far",)), Teleporter(360, y, "far")
    return replace(stage, things=pair)


def pacing():
    """To and fro for ever, hopping, and proof against enemies."""
    lap = [RIGHT] * 70 + [RIGHT | JUMP] * 20 + [LEFT] * 70 + [LEFT | JUMP] * 20
    return cycle(Input(buttons | INVINCIBLE) for buttons in lap)
