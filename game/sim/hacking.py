"""What the player can hack from where they are, and the hack itself."""

from enum import IntEnum
from typing import NamedTuple, get_args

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
    pilot = world.status.pilot
    x, y = world.centre(pilot)

    def distance(row: int) -> int:
        other_x, other_y = world.centre(row)
        return (other_x - x) ** 2 + (other_y - y) ** 2

    nearest = sorted(_in_reach(world, world.rows(TARGET | NEAR)), key=distance)[:MOST_TARGETS]
    eyes = _eyes(world)
    found = [
        Target(row, via, refusal(world, row))
        for row in nearest
        if (via := _seen_by(world, eyes, row)) is not None
    ]

    def reluctance(target: Target) -> tuple[bool, bool, bool]:
        letting_go = target.row == pilot
        undoing = bool(world.at.hacked[target.row]) and not letting_go
        return bool(target.refusal), undoing, letting_go

    return sorted(found, key=reluctance)  # stable, so the nearest stays first among equals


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
    if not row or row not in _in_reach(world, world.rows(TARGET | NEAR)):
        return
    if (via := _seen_by(world, _eyes(world), row)) is None:
        return
    if reason := refusal(world, row):
        world.emit(Happened.REFUSED, row, reason)
        return
    world.status.hacks += 1
    world.emit(Happened.HACK, row, via)
    world.rules[row].hack()


def _in_reach(world: World, rows: Rows) -> list[int]:
    x, y = world.centre(world.status.pilot)
    reach = x - REACH_ACROSS, y - REACH_UP, x + REACH_ACROSS, y + REACH_UP
    found: list[int] = world.within(rows, *reach).tolist()
    return found


def _eyes(world: World) -> list[tuple[int, Point]]:
    pilot = world.status.pilot
    x, y = world.centre(pilot)
    own = x, (world.box(HERO)[1] if pilot == HERO else y)
    relays = _in_reach(world, world.rows(RELAY | NEAR))[:MOST_RELAYS]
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
