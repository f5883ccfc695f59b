"""What the player can hack from where they are, and the hack itself."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple, get_args

from game.sim.budget import TARGETING_WORK, Budget
from game.sim.events import Happened
from game.sim.sight import Point, clear
from game.sim.world import HERO, NEAR, RELAY, TARGET, Rows, World
from game.stage.fields import TILE, KeyColour
from game.stage.things import Socket

REACH_ACROSS, REACH_UP = 12 * TILE, 8 * TILE
MOST_TARGETS = 64  # the nearest, when listing them
MOST_RELAYS = 8
KEY_BITS: dict[KeyColour, int] = {colour: 1 << n for n, colour in enumerate(get_args(KeyColour))}


class Refusal(IntEnum):
    NONE = 0
    KEY = 1
    POWER = 2  # it has none, or it is an empty socket and the hero has no cell
    COOLING_DOWN = 3


class Target(NamedTuple):
    row: int
    via: int  # the row that sees it: the player's own, or a hacked camera
    refusal: Refusal


def targets(world: World) -> list[Target]:
    """Everything in reach and in sight. The first is the one that a quick press should hack."""
    return [*ranked_targets(world)]


def ranked_targets(world: World) -> Iterator[Target]:
    """`targets`, with each line of sight left until it is asked for."""
    pilot = world.status.pilot
    if not (rows := _in_reach(world, TARGET)).size:
        return
    (x, y), (xs, ys) = world.centre(pilot), world.centres(rows)
    distances = (xs - x) * (xs - x) + (ys - y) * (ys - y)
    nearest = rows[distances.argsort(kind="stable")[:MOST_TARGETS]].tolist()
    refusals = {row: refusal(world, row) for row in nearest}

    def reluctance(row: int) -> tuple[bool, bool, bool]:
        undoing = bool(world.at.hacked[row]) and row != pilot
        return bool(refusals[row]), undoing, row == pilot

    eyes, world.budget = _eyes(world), Budget(TARGETING_WORK)
    ranked = sorted(nearest, key=reluctance)  # stable, so the nearest stays first among equals
    for row in world.budget.afford(ranked, 0):
        if (via := _seen_by(world, eyes, row)) is not None:
            yield Target(row, via, refusals[row])


def refusal(world: World, row: int) -> Refusal:
    thing, status = world.things[row], world.status
    if row == status.pilot:
        return Refusal.NONE  # letting go always works
    if thing.needs_key and not status.keys & KEY_BITS[thing.needs_key]:
        return Refusal.KEY
    no_cell = isinstance(thing, Socket) and not world.at.on[row] and not status.cells
    if no_cell or not world.at.powered[row]:
        return Refusal.POWER
    return Refusal.COOLING_DOWN if world.rules[row].shielded() else Refusal.NONE


def hack(world: World) -> None:
    """Hack the input's target. Inputs come from strangers' links, so reach is checked again."""
    row = world.input.target
    if not row or row not in _in_reach(world, TARGET).tolist():
        return
    if (via := _seen_by(world, _eyes(world), row)) is None:
        return
    if reason := refusal(world, row):
        world.emit(Happened.REFUSED, row, reason)
        return
    world.status.hacks += 1
    world.emit(Happened.HACK, row, via)
    world.rules[row].hack()


def _in_reach(world: World, component: int) -> Rows:
    x, y = world.centre(world.status.pilot)
    reach = x - REACH_ACROSS, y - REACH_UP, x + REACH_ACROSS, y + REACH_UP
    return world.within(world.rows(component | NEAR), *reach)


def _eyes(world: World) -> list[tuple[int, Point]]:
    pilot = world.status.pilot
    x, y = world.centre(pilot)
    own = x, (world.box(HERO)[1] if pilot == HERO else y)
    relays = _in_reach(world, RELAY)[:MOST_RELAYS].tolist()
    return [(pilot, own), *((row, world.centre(row)) for row in relays)]


def _seen_by(world: World, eyes: list[tuple[int, Point]], row: int) -> int | None:
    if row == world.status.pilot:
        return row
    x, y = world.centre(row)
    points = (x, y), (x, world.box(row)[1] + 1)  # peeking over a ledge is enough
    for via, eye in eyes:
        if via != row and any(clear(world, eye, point, row) for point in points):
            return via
    return None
