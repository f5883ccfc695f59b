"""Lifts as connections between floors, and how an intruder takes one."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple, cast

from game.engine.columns import BUSY, FLOOR
from game.engine.grid import TileGrid
from game.engine.nav.connections import FLY, WALK, Connection, Mobility, Ways
from game.engine.orders import Spot
from game.engine.world import World
from game.formats.fields import SECOND, TILE
from game.things.carriers.rules import ElevatorRules
from game.things.carriers.spec import Elevator, Motion
from game.things.enemies.mind import Mind
from game.things.enemies.travel import head_for, leap

RIDE = FLY + 1
MOST_LIFTS, MOST_STOPS = 32, 4
WAITING = 10  # what a ride costs, besides its length
LEVEL = 3  # pixels from a stop, within which a lift is there
BOARDING = 24  # ticks of a pause that it takes to get on


class Passage(NamedTuple):
    lift: int
    start: Spot  # its stops
    end: Spot
    board: int  # and the nodes beside them
    alight: int


class WaysWithLifts(Ways):
    def __init__(self, world: World, grid: TileGrid, mobility: Mobility) -> None:
        super().__init__(grid, mobility)
        lifts = [row for row, thing in enumerate(world.things) if isinstance(thing, Elevator)]
        self.passages = [one for row in lifts[:MOST_LIFTS] for one in self._offered(world, row)]
        self.numbers = {(one.board, one.alight): n for n, one in enumerate(self.passages, 1)}
        for board, alight in self.numbers:  # its grid never changes, so these stay in the cache
            cost = WAITING + mobility.walk * self.distance(board, alight)
            self.leaving(board).append(Connection(alight, RIDE, cost))

    def _offered(self, world: World, row: int) -> Iterator[Passage]:
        lift = cast(ElevatorRules, world.rules[row])
        stops = dict.fromkeys(lift.stops(lift.thing.normal) + lift.stops(lift.thing.hacked))
        docks = [(stop, node) for stop in [*stops][:MOST_STOPS] for node in self._docks(lift, stop)]
        for (start, board), (end, alight) in permutations(docks, 2):
            if start != end:
                yield Passage(row, start, end, board, alight)

    def _docks(self, lift: ElevatorRules, stop: Spot) -> Iterator[int]:
        """On each side: level with its deck, or else a hop below."""
        grid, (left, top) = self.grid, stop
        for x in left - 1, left + lift.thing.width:
            if 0 <= x < grid.width and 0 < top < grid.height:
                nodes = grid.node(x, top - 1), grid.node(x, top)
                yield from [*filter(self.footing, nodes)][:1]


def take(rider: Mind, passage: Passage) -> bool:
    """Wait for the lift, get on, and get off. Say whether that is over, however it went."""
    world, at, row, lift = rider.world, rider.at, rider.row, passage.lift
    if not at.contact[row] & FLOOR:
        return False
    (left, _, _, feet), (deck_left, deck_top, deck_right, _) = world.box(row), world.box(lift)
    (board_x, board_y), (alight_x, _) = map(world.grid.corner, (passage.board, passage.alight))
    inset = (TILE - at.width[row]) // 2

    def on_deck(toward: int) -> int:
        return min(max(toward, deck_left), deck_right - TILE) + inset

    if at.riding[row] == lift and _is_at(world, lift, passage.end):
        head_for(rider, alight_x + inset)
        at.connection[row], at.wait_until[row] = WALK, world.status.tick + 2 * SECOND
        return True
    if at.riding[row] == lift:
        head_for(rider, place := on_deck(alight_x))
        at.pace[row] *= abs(place - left) > LEVEL
    elif abs(feet - board_y - TILE) > TILE:
        return True  # he fell
    elif _is_at(world, lift, passage.start) and _will_wait(world, lift):
        head_for(rider, on_deck(board_x))
        if feet > deck_top + LEVEL + 1:
            leap(rider, feet - deck_top)
    else:
        head_for(rider, board_x + inset)
    return False


def needs_flipping(rider: Mind, passage: Passage) -> bool:
    """Whether the lift, as it runs now, will never come for him, or never take him there."""
    world, lift = rider.world, passage.lift
    stops = cast(ElevatorRules, world.rules[lift]).stops(_motion(world, lift))
    if rider.at.riding[rider.row] == lift:
        return passage.end not in stops
    return passage.start not in stops and lift not in world.riding


def _motion(world: World, lift: int) -> Motion:
    thing = cast(Elevator, world.things[lift])
    return thing.hacked if world.at.on[lift] else thing.normal


def _is_at(world: World, lift: int, stop: Spot) -> bool:
    left, top, _, _ = world.box(lift)
    return max(abs(left - stop[0] * TILE), abs(top - stop[1] * TILE)) <= LEVEL


def _will_wait(world: World, lift: int) -> bool:
    pause = cast(ElevatorRules, world.rules[lift]).at.rests_until[lift] - world.status.tick
    swings = world.at.flags[lift] & BUSY and _motion(world, lift).mode == "oscillate"
    return pause > BOARDING or not swings
