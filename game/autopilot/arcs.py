"""The shapes of jumps, drops and bounces: the tiles that they sweep, and whether those are clear.

They only suggest what to try. The simulation has the last word on every move.
"""

from functools import cache
from typing import NamedTuple

from game.engine.build import load
from game.engine.tick import tick
from game.engine.units import PIXEL, clamp
from game.formats.fields import MAX_HEIGHT, TILE, Point
from game.formats.model import Stage
from game.formats.run import JUMP, Input

ACROSS, UP, DOWN = 10, 8, 14  # tiles that an arc can span
FULL_HOLD = 32  # ticks of Jump that see a jump over its apex
DRAUGHT_TICKS = 12
TOEHOLD = 10  # pixels short of a tile's middle at which a landing still holds
BRINK, OVER_THE_EDGE, LAST_MOMENT = 9, 14, 18  # pixels past a tile's middle
CORNER, HEAD_BUMP = 2, 4  # pixels that a body may seem to clip, beside and above it


class Gait(NamedTuple):
    """How a body that a player steers gets about."""

    version: int  # of the rules
    size: tuple[int, int]
    pace: int
    jump_speed: int
    crawling: bool = True  # low and armoured, with one pace and one height of hop
    coyote_ticks: int = 0
    acceleration: int = 0  # in the air
    braking: int = 0


class Launch(NamedTuple):
    gait: Gait
    how: str  # one of `_STYLES`
    speed: int = 0  # upward
    tailwind: int = 0


class Style(NamedTuple):
    """How a flight is played."""

    lead: int = 0  # pixels to run before leaving the ground; negative for away from the target
    hold: int = 0  # ticks of Jump
    delay: int = 0  # ticks in the air before steering for the target


class Arc(NamedTuple):
    """Masks have a bit for each tile, counted from `window_origin` tiles before the start."""

    style: Style
    ticks: int
    effort: int  # how much a person would rather not, in ticks
    body: int
    core: int  # the tiles that the body's centre visits
    floors: int  # where a one-way floor would cut it short


class Window(NamedTuple):
    """The masks around one node."""

    walls: int
    deadly: int
    floors: int
    targets: int
    against_left: int
    against_right: int


_DELAYS = 8, 16, 26
_HOLDS = 4, 8, 12, FULL_HOLD
_UNDER_A_ROOF = 3, 7
_JUMPS = [
    *(Style(0, hold) for hold in _HOLDS),
    *(Style(BRINK, hold) for hold in _HOLDS),
    *(Style(0, hold, delay) for delay in (4, *_DELAYS) for hold in _HOLDS),
    *(Style(BRINK, hold) for hold in _UNDER_A_ROOF),
    *(Style(LAST_MOMENT, hold) for hold in _HOLDS + _UNDER_A_ROOF),
]
_THROWS = [Style(0, 0, delay) for delay in (0, *_DELAYS, 36)]
_STYLES = {  # most natural first
    "jump": _JUMPS,
    "tailwind": [Style(BRINK, FULL_HOLD)],
    "ladder": [style for style in _JUMPS if not style.lead],  # a jump from rest
    "hop": [Style(0, 1), Style(BRINK, 1), Style(0, 1, 8)],
    "drop": [Style(side * OVER_THE_EDGE, 0, delay) for side in (1, -1) for delay in (0, *_DELAYS)],
    "throw": _THROWS,  # a fall or a bounce
    "vault": [Style(0, 1, delay) for delay in (0, *_DELAYS)],  # off an anchor
    "fling": [Style(0, 1)],  # the same, with all that a good approach adds
    "updraft": _THROWS[:2],  # from the top of a draught
    "draught": _THROWS[:1],  # from further down, where it lifts him until he is out of its side
}
_RUNNING = "jump", "tailwind", "drop", "fling"


def window_origin(stride: int) -> int:
    return (UP + 1) * stride + ACROSS + 2


@cache
def descents(version: int, speed: int, hold: int = 0) -> list[int]:
    """Pixels below the start after each tick of a hero's flight, with Jump held for so many."""
    ends = Point(0, MAX_HEIGHT // 2), Point(3, 0)
    world = load(Stage(version=version, width=4, height=MAX_HEIGHT, start=ends[0], exit=ends[1]))
    at, hero, found = world.at, world.hero, list[int]()
    start, at.jumping[hero] = at.y[hero], hold > 0
    at.vy[hero] = -speed - world.physics.gravity  # which acts before the first move
    while not found or found[-1] < (DOWN + 1) * TILE:
        tick(world, Input(JUMP * (len(found) < hold)))
        found.append((at.y[hero] - start) // PIXEL)
    return found


@cache
def sweepable(stride: int) -> int:
    """The tiles that arcs can sweep, to which a `Window` is cut."""
    row = (1 << 2 * ACROSS + 3) - 1
    mask = 0
    for down in range(-UP - 1, DOWN + 1):
        mask |= row << window_origin(stride) + down * stride - ACROSS - 1
    return mask


@cache  # most of a graph is the same as in the layout before
def clear_arcs(launch: Launch, window: Window, needed: int, stride: int) -> list[tuple[int, Arc]]:
    """For each node in reach, as an offset, the most natural arc that nothing obstructs."""
    origin, found = window_origin(stride), []
    walls = window.walls
    if launch.how == "drop":
        walls &= ~(1 << origin)  # out of a vent
    for down in range(-UP, DOWN + 1):
        row = window.targets >> origin + down * stride - ACROSS & (1 << 2 * ACROSS + 1) - 1
        while row:
            across = row.bit_length() - 1 - ACROSS
            row ^= 1 << across + ACROSS
            offset = down * stride + across
            end = 1 << origin + offset
            ends = end | end >> stride | 1 << origin | 1 << origin - stride
            headwind = window.against_left if across < 0 else window.against_right
            deadly, floors = window.deadly & ~ends | headwind * bool(across), window.floors & ~end
            for arc in _arcs(launch, across, down, stride):
                blocked = arc.body & walls or arc.core & deadly or arc.floors & floors
                if not blocked and arc.core & needed == needed:
                    found.append((offset, arc))
                    break
    return found


@cache
def _arcs(launch: Launch, across: int, down: int, stride: int) -> list[Arc]:
    """Every way to land so many tiles away in open air."""
    found = (_trace(launch, style, across, down, stride) for style in _STYLES[launch.how])
    return [arc for arc in found if arc]


def _trace(launch: Launch, style: Style, across: int, down: int, stride: int) -> Arc | None:
    gait, how, speed, tailwind = launch
    top_speed, way, goal = gait.pace + tailwind, -1 if across < 0 else 1, abs(across) * TILE
    ys = descents(gait.version, speed, style.hold * (style.hold > 1))  # one tick is only a press
    if how == "draught":
        lifted = [-speed * n // PIXEL for n in range(1, DRAUGHT_TICKS + 1)]
        ys = lifted + [y + lifted[-1] for y in ys]
        ys += range(ys[-1], (DOWN + 2) * TILE, (ys[-1] - ys[-3]) // 2)
    peak, floor = min(ys), down * TILE
    if peak > floor - 3:
        return None
    ticks = next(n for n in range(ys.index(peak), len(ys)) if ys[n] >= floor)
    if abs(goal - style.lead) - TOEHOLD > (ticks - style.delay) * top_speed // PIXEL:
        return None

    x = style.lead * PIXEL
    vx = top_speed if how in _RUNNING and not style.delay and style.lead >= 0 else 0
    half, tall = gait.size[0] // 2, gait.size[1]
    origin, body, core, floors, was = window_origin(stride), 0, 0, 0, 0
    for now, y in enumerate(ys[: ticks + 1]):
        if now >= style.delay:
            vx = top_speed if gait.crawling else min(vx + gait.acceleration, top_speed)
            x += clamp(goal * PIXEL - x, vx)
        middle, feet = x // PIXEL + TILE // 2, (floor if now == ticks else y) + TILE - 1
        sides = {way * ((middle + side) // TILE) for side in (CORNER - half, half - 1 - CORNER)}
        for column in sides:
            for row in (feet // TILE, (feet - tall + 1 + HEAD_BUMP) // TILE):
                body |= 1 << origin + row * stride + column
            if feet // TILE > was:
                floors |= 1 << origin + feet // TILE * stride + column
        core |= 1 << origin + (feet - tall // 2) // TILE * stride + way * (middle // TILE)
        was = feet // TILE
    short = abs(goal - x // PIXEL)
    if short > TOEHOLD:
        return None
    effort = short + 6 * bool(style.delay) + 30 * (style.lead == LAST_MOMENT)
    effort += 14 if style.hold else 2
    return Arc(style, ticks + abs(style.lead) * PIXEL // top_speed, effort, body, core, floors)
