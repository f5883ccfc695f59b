"""The shapes of jumps, drops and bounces, as the tiles that they sweep.

They only suggest what to try. The simulation has the last word on every move.
"""

from enum import Enum, auto
from functools import cache
from types import SimpleNamespace
from typing import NamedTuple

from game import rulesets
from game.engine.units import PIXEL, clamp
from game.engine.world import Physics
from game.formats.fields import TILE
from game.things.beams.rules import BeamTuning
from game.things.carriers.rules import CarrierTuning
from game.things.enemies.mind import EnemyTuning
from game.things.player.control import DUCKED_HEIGHT, HERO_HEIGHT, HERO_WIDTH, Feel

_RULES = SimpleNamespace(version=rulesets.NEWEST)
FEEL, PHYSICS, FANS = Feel.of(_RULES), Physics.of(_RULES), BeamTuning.of(_RULES)
CARRIERS, ROBOTS = CarrierTuning.of(_RULES), EnemyTuning.of(_RULES)
ACROSS, UP, DOWN = 10, 8, 14  # tiles that an arc can span
FULL_HOLD = 32  # ticks of Jump that see a jump over its apex
FAN_SPEED = (FANS.fan_lift - PHYSICS.gravity) * FANS.fan_drag
DRAUGHT_TICKS = 12
AIR_ACCELERATION = FEEL.acceleration * FEEL.air_control // 100
TOEHOLD = 10  # pixels short of a tile's middle at which a landing still holds
BRINK, OVER_THE_EDGE, LAST_MOMENT = 9, 14, 18  # pixels past a tile's middle
CORNER, HEAD_BUMP = 2, 4  # pixels that a body may seem to clip, beside and above it


class Launch(Enum):
    JUMP = auto()
    TAILWIND = auto()  # a jump that a fan carries
    LADDER = auto()  # a jump from rest
    STEP_OFF = auto()
    FALL = auto()
    BOUNCE = auto()
    HIGH_BOUNCE = auto()
    UPDRAFT = auto()  # from the top of a fan's draught
    DRAUGHT = auto()  # from further down, where it lifts him until he is out of its side
    HOP = auto()  # a crawler's jump
    CRAWL_OFF = auto()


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
_DROPS = [Style(side * OVER_THE_EDGE, 0, delay) for side in (1, -1) for delay in (0, *_DELAYS)]
_THROWS = [Style(0, 0, delay) for delay in (0, *_DELAYS, 36)]
_HOPS = [Style(0, 1), Style(BRINK, 1), Style(0, 1, 8)]
# Upward speed, top speed across, and the styles, most natural first.
_LAUNCHES = {
    Launch.JUMP: (FEEL.jump_speed, FEEL.run, _JUMPS),
    Launch.TAILWIND: (FEEL.jump_speed, FEEL.run + FANS.fan_push, [Style(BRINK, FULL_HOLD)]),
    Launch.LADDER: (FEEL.jump_speed, FEEL.run, [style for style in _JUMPS if not style.lead]),
    Launch.STEP_OFF: (0, FEEL.run, _DROPS),
    Launch.FALL: (0, FEEL.run, _THROWS),
    Launch.BOUNCE: (CARRIERS.bounce_speed, FEEL.run, _THROWS),
    Launch.HIGH_BOUNCE: (CARRIERS.held_bounce_speed, FEEL.run, _THROWS),
    Launch.UPDRAFT: (FAN_SPEED, FEEL.run, _THROWS[:2]),
    Launch.DRAUGHT: (FAN_SPEED, FEEL.run, _THROWS[:1]),
    Launch.HOP: (ROBOTS.crawler_hop, ROBOTS.crawler_pace, _HOPS),
    Launch.CRAWL_OFF: (0, ROBOTS.crawler_pace, _DROPS),
}
_CRAWLING = Launch.HOP, Launch.CRAWL_OFF
_RUNNING = Launch.JUMP, Launch.TAILWIND, Launch.STEP_OFF


def window_origin(stride: int) -> int:
    return (UP + 1) * stride + ACROSS + 2


@cache
def descents(speed: int, hold: int = 0) -> list[int]:
    """Pixels below the start after each tick of a flight, with Jump held for so many."""
    y, vy, found = 0, -speed, list[int]()
    while y < (DOWN + 1) * TILE * PIXEL:
        y += vy
        found.append(y // PIXEL)
        held = len(found) < hold
        vy += PHYSICS.gravity // 2 if held and abs(vy) < FEEL.apex_speed else PHYSICS.gravity
        vy = min(max(vy, -FEEL.released_rise) if hold and not held else vy, PHYSICS.terminal_fall)
    return found


@cache
def arcs(launch: Launch, across: int, down: int, stride: int) -> list[Arc]:
    """Every way to land so many tiles away in open air."""
    found = (_trace(launch, style, across, down, stride) for style in _LAUNCHES[launch][2])
    return [arc for arc in found if arc]


def _trace(launch: Launch, style: Style, across: int, down: int, stride: int) -> Arc | None:
    speed, top_speed, _ = _LAUNCHES[launch]
    crawling, way, goal = launch in _CRAWLING, -1 if across < 0 else 1, abs(across) * TILE
    ys = descents(speed, 0 if crawling else style.hold)
    if launch is Launch.DRAUGHT:
        lifted = [-speed * tick // PIXEL for tick in range(1, DRAUGHT_TICKS + 1)]
        ys = lifted + [y + lifted[-1] for y in ys]
        ys += range(ys[-1], (DOWN + 2) * TILE, PHYSICS.terminal_fall // PIXEL)
    peak, floor = min(ys), down * TILE
    if peak > floor - 3:
        return None
    ticks = next(n for n in range(ys.index(peak), len(ys)) if ys[n] >= floor)
    if abs(goal - style.lead) - TOEHOLD > (ticks - style.delay) * top_speed // PIXEL:
        return None

    x = style.lead * PIXEL
    vx = top_speed if launch in _RUNNING and not style.delay and style.lead >= 0 else 0
    half, tall = (7, DUCKED_HEIGHT) if crawling else (HERO_WIDTH // 2, HERO_HEIGHT)
    origin, body, core, floors, was = window_origin(stride), 0, 0, 0, 0
    for tick, y in enumerate(ys[: ticks + 1]):
        if tick >= style.delay:
            vx = top_speed if crawling else min(vx + AIR_ACCELERATION, top_speed)
            x += clamp(goal * PIXEL - x, vx)
        middle, feet = x // PIXEL + TILE // 2, (floor if tick == ticks else y) + TILE - 1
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
