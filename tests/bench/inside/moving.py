"""Walkers that fall through storeys and turn round at walls: on the game's mover, and in esper.

Each function gives a tick's time, and how far the walkers fell, which shows the work to be alike.
"""

from dataclasses import dataclass
from functools import cache
from random import Random

import esper
from timing import timed

from game import rulesets
from game.engine.build import load
from game.engine.columns import AWAKE, THINKS, WALL
from game.engine.systems.motion import move_bodies, plan_moves
from game.engine.units import PIXEL
from game.formats.fields import SECOND, TILE, Point, Region
from game.formats.model import STAGE_VERSION, Stage
from game.things.enemies.spec import Guard

PHYSICS = rulesets.section(1, "engine")

WIDTH, HEIGHT, STOREY, ROOM = 256, 128, 8, 16  # tiles
PACE = PIXEL
TICKS = 90
FAR = WIDTH * TILE * PIXEL


@cache
def _world(count):
    regions = [Region("ground", 0, y, WIDTH, y + 1) for y in range(STOREY - 1, HEIGHT, STOREY)]
    for x in range(0, WIDTH, ROOM):
        regions += [Region("empty", x + 3, y, x + 6, y + 1) for y in range(7, HEIGHT - 1, 16)]
        regions += [Region("ground", x, 0, x + 1, HEIGHT)]
    regions += [Region("ground", WIDTH - 1, 0, WIDTH, HEIGHT)]
    room = [(x, y) for x in range(WIDTH - 1) for y in range(HEIGHT) if x % ROOM and y % STOREY < 7]
    spots = Random(1).sample(room, count)
    guards = [Guard(x, y, facing=("left", "right")[(x + y) % 2]) for x, y in spots]
    size = {"width": WIDTH, "height": HEIGHT, "start": Point(1, 6), "exit": Point(2, 6)}
    return load(Stage(version=STAGE_VERSION, regions=tuple(regions), things=tuple(guards), **size))


def _afresh(count):
    world = _world(count)
    world.table[:] = world.initial
    rows = world.rows(THINKS)
    world.flags[rows] |= AWAKE
    world.forget_selections()
    world.pace[rows], world.goal_x[rows] = PACE, world.facing[rows] * FAR
    return world, rows


def setting(count):
    """The same walkers for a peer, in pixels and seconds."""
    world, rows = _afresh(count)
    starts = world.x[rows] // PIXEL, world.y[rows] // PIXEL, world.facing[rows]
    return {
        "solid": world.cells.tolist(),
        "starts": [*map(list, zip(*(column.tolist() for column in starts), strict=True))],
        "size": [world.at.width[1], world.at.height[1]],
        "tile": TILE,
        "pace": PACE * SECOND / PIXEL,
        "gravity": PHYSICS["gravity"] * SECOND**2 / PIXEL,
        "terminal": PHYSICS["terminal_fall"] * SECOND / PIXEL,
        "ticks": TICKS,
    }


def ours(count):
    world, rows = _afresh(count)
    before = world.y[rows]

    def walk():
        for _ in range(TICKS):
            world.events = []
            plan_moves(world)
            move_bodies(world)
            world.goal_x[(world.contact & WALL).nonzero()] *= -1

    return [timed(walk) / TICKS, float((world.y[rows] - before).mean()) / PIXEL]


@dataclass(slots=True)
class Box:
    x: float
    y: float
    width: int
    height: int


@dataclass(slots=True)
class Velocity:
    x: float
    y: float


@dataclass(slots=True)
class Intent:
    goal: float
    pace: float


@dataclass(slots=True)
class Contact:
    floor: bool = False
    wall: bool = False


WALKER = Box, Velocity, Intent, Contact


class Planning(esper.Processor):
    def process(self):
        gravity, terminal = PHYSICS["gravity"] / PIXEL, PHYSICS["terminal_fall"] / PIXEL
        for _, (box, velocity, intent, contact) in esper.get_components(*WALKER):
            if contact.wall:
                intent.goal = -intent.goal
            ahead, pace = intent.goal - box.x, intent.pace
            velocity.x = pace if ahead > pace else -pace if ahead < -pace else ahead
            falling = velocity.y + gravity
            velocity.y = falling if falling < terminal else terminal


class Movement(esper.Processor):
    """Only square tiles: none of the mover's ramps, steps, one-way floors or rides."""

    def __init__(self, solid):
        self.solid = solid

    def process(self):
        solid, self.landings = self.solid, []
        for entity, (box, velocity, _, contact) in esper.get_components(*WALKER):
            x, top = box.x + velocity.x, int(box.y)
            front = int(x + box.width - 1 if velocity.x > 0 else x) // TILE
            contact.wall = solid[top // TILE][front] or solid[(top + box.height - 1) // TILE][front]
            if not contact.wall:
                box.x = x
            y, left = box.y + velocity.y, int(box.x)
            row = int(y + box.height if velocity.y > 0 else y) // TILE
            hit = solid[row][left // TILE] or solid[row][(left + box.width - 1) // TILE]
            stood, contact.floor = contact.floor, hit and velocity.y > 0
            if contact.floor and not stood:
                self.landings.append((entity, box.x, y, velocity.y))
            if hit:
                y = row * TILE - box.height if velocity.y > 0 else (row + 1) * TILE
                velocity.y = 0
            box.y = y


def in_esper(count):
    walkers = setting(count)
    esper.clear_database()
    esper.remove_processor(Planning)
    esper.remove_processor(Movement)
    esper.add_processor(Planning(), priority=1)
    esper.add_processor(Movement(walkers["solid"]))
    boxes = [Box(x, y, *walkers["size"]) for x, y, _ in walkers["starts"]]
    for box, (_, _, way) in zip(boxes, walkers["starts"], strict=True):
        esper.create_entity(box, Velocity(0, 0), Intent(way * FAR / PIXEL, PACE / PIXEL), Contact())
    esper.get_components(*WALKER)  # fills its cache

    def walk():
        for _ in range(TICKS):
            esper.process()

    ms = timed(walk) / TICKS
    fallen = sum(box.y - y for box, (_, y, _) in zip(boxes, walkers["starts"], strict=True))
    return [ms, fallen / count]
