"""What the player can hack from where they are, and the hack itself."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple, get_args

import numpy as np

from game.engine.budget import TARGETING_WORK, Budget
from game.engine.columns import NEAR, NOBODY, RELAY, TARGET
from game.engine.events import Happened
from game.engine.plugs import cable_reaches, inlets, plug_for
from game.engine.scalars import Rows
from game.engine.sight import Point, clear
from game.engine.world import World
from game.formats.fields import KeyColour

MOST_TARGETS = 64  # the nearest, when listing them
MOST_RELAYS = 8
KEY_BITS: dict[KeyColour, int] = {colour: 1 << n for n, colour in enumerate(get_args(KeyColour))}


class Refusal(IntEnum):
    NONE = 0
    KEY = 1
    POWER = 2  # it has none, or it is an empty socket and the hero has no cell
    COOLING_DOWN = 3
    CABLE = 4  # it is too short
    BUDGET = 5  # the stage allows no more hacks
    LOCKED = 6


class Target(NamedTuple):
    row: int
    via: int  # the row that sees it: the player's own, or a hacked camera
    refusal: Refusal


def targets(world: World, player: int, buttons: int | None = None) -> list[Target]:
    """Everything in reach and in sight. The first is the one that a quick press should hack.

    `buttons` are those that he holds, if they are newer than the last tick.
    """
    return [*ranked_targets(world, player, buttons)]


def ranked_targets(world: World, player: int, buttons: int | None = None) -> Iterator[Target]:
    """`targets`, with each line of sight left until it is asked for."""
    pilot = world.at.steers[player]
    if not (rows := _offered(world, pilot, player)).size:
        return
    (x, y), (xs, ys) = world.centre(pilot), world.centres(rows)
    distances = (xs - x) * (xs - x) + (ys - y) * (ys - y)
    order = distances.argsort(kind="stable")[:MOST_TARGETS]
    nearest = dict(zip(rows[order].tolist(), distances[order].tolist(), strict=True))
    held = world.at.buttons[player] if buttons is None else buttons
    jack = world.at.plug[player]
    refusals = {row: refusal_for(world, player, row) for row in nearest}

    def reluctance(row: int) -> tuple[bool, bool, bool, bool, int]:
        undoing = bool(world.at.hacked[row]) and row != pilot
        cost = world.rules[row].aim_cost(pilot, held, nearest[row])
        plugs = bool(plug_for(world, player, row))
        undoing = world.things[row].id in world.things[jack].links if plugs else undoing
        return bool(refusals[row]), not plugs, undoing or row == jack, row == pilot, cost

    eyes, world.budget = _eyes(world, pilot), Budget(TARGETING_WORK)
    ranked = sorted(nearest, key=reluctance)
    for row in world.budget.afford(ranked, 0):
        if (via := _seen_by(world, eyes, row)) is not None:
            yield Target(row, via, refusals[row])


def refusal_for(world: World, player: int, row: int) -> Refusal:
    """Why this player cannot hack a row. A plug goes in whatever its locks and power."""
    if world.hacks_left == 0 and not world.steerer(row):
        return Refusal.BUDGET
    if jack := plug_for(world, player, row):
        return Refusal.NONE if cable_reaches(world, jack, row) else Refusal.CABLE
    if world.at.cable[row] and not cable_reaches(world, row, player):
        return Refusal.CABLE
    return refusal(world, row)


def refusal(world: World, row: int) -> Refusal:
    """Why nobody can hack a row, or pick it up."""
    thing, status = world.things[row], world.status
    if world.steerer(row):
        return Refusal.NONE  # letting go always works
    if thing.needs_key and not status.keys & KEY_BITS[thing.needs_key]:
        return Refusal.KEY
    if world.at.locked_until[row] > status.tick:
        return Refusal.LOCKED
    if world.rules[row].lacks_power():
        return Refusal.POWER
    return Refusal.COOLING_DOWN if world.rules[row].shielded() else Refusal.NONE


def hack(world: World) -> None:
    for player, held in world.held.items():
        if held.target and world.at.flags[player]:
            world.acting = player
            _hack(world, world.at.steers[player], held.target)
    world.acting = NOBODY


def line_to(world: World, pilot: int, row: int) -> int | None:
    """The row that sees a target for him, or None if it is out of reach or out of sight."""
    if row not in _offered(world, pilot, world.steerer(pilot)).tolist():
        return None
    return _seen_by(world, _eyes(world, pilot), row)


def _hack(world: World, pilot: int, row: int) -> None:
    """Inputs come from strangers' links, so reach is checked again."""
    if (via := line_to(world, pilot, row)) is None:
        return
    if reason := refusal_for(world, world.acting, row):
        world.emit(Happened.REFUSED, row, reason)
        return
    world.status.hacks += 1
    if jack := plug_for(world, world.acting, row):
        world.emit(Happened.HACK, row, via)
        world.rules[jack].plug_into(row)
        return
    world.emit(Happened.HACK, row, via, "move" if world.rules[row].grapples else "")
    world.rules[row].hack()


def _offered(world: World, pilot: int, player: int) -> Rows:
    """The targets in reach, and whatever else could take a plug that he holds."""
    rows = world.rows(TARGET | NEAR)
    if jack := world.at.plug[player]:
        others = inlets(world, jack)
        rows = np.concatenate([rows, others[world.flags[others] & TARGET == 0]])
    return _in_reach(world, pilot, rows)


def _in_reach(world: World, pilot: int, rows: Rows) -> Rows:
    (x, y), across, up = world.centre(pilot), world.physics.reach_across, world.physics.reach_up
    return world.within(rows, x - across, y - up, x + across, y + up)


def _eyes(world: World, pilot: int) -> list[tuple[int, Point]]:
    """Those of the steered row, and then of the cameras that relay."""
    x, y = world.centre(pilot)
    own = x, (world.box(pilot)[1] if pilot in world.heroes else y)
    relays = _in_reach(world, pilot, world.rows(RELAY | NEAR))[:MOST_RELAYS].tolist()
    return [(pilot, own), *((row, world.centre(row)) for row in relays)]


def _seen_by(world: World, eyes: list[tuple[int, Point]], row: int) -> int | None:
    if row == eyes[0][0]:
        return row
    x, y = world.centre(row)
    points = (x, y), (x, world.box(row)[1] + 1)  # peeking over a ledge is enough
    for via, eye in eyes[:1] if world.rules[row].grapples else eyes:
        if via != row and any(clear(world, eye, point, row) for point in points):
            return via
    return None
