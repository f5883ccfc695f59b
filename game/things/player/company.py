"""Keeps two players together: the second joins and leaves, and either returns beside the other."""

from enum import auto

from game.engine.columns import AREA, FLOOR, HEROES, NEAR, PLATFORM, OwnColumns
from game.engine.events import Happening
from game.engine.rules import AT_DEPARTURES
from game.engine.systems.sleep import rezone
from game.engine.units import PIXEL
from game.engine.world import World
from game.rulesets import Tuning


class CompanyEvent(Happening):
    ARRIVE = auto()  # a player joined, or returned beside the other
    DEPART = auto()  # a player dropped out, or was fetched from afar


class Company(Tuning, frozen=True):
    """The defaults are version 1's, whose ruleset is older than play for two."""

    section = "company"
    return_ticks: int = 90  # after dying, or being left behind
    apart_across: int = 352  # beyond which one camera cannot hold both
    apart_up: int = 192
    beside: int = 11


class CompanyColumns(OwnColumns):
    parted_x: memoryview  # where he was when the two were last together, in pixels
    parted_y: memoryview


def keep_company(world: World) -> None:
    at, (first, second) = CompanyColumns.of(world), world.players
    if world.seats == 1:
        if at.flags[second] or at.returns_at[second]:
            _drop_out(world)
        return
    if at.flags[first] and at.flags[second]:
        _watch_distance(world)
    for player, other in (first, second), (second, first):
        wanted = at.returns_at[player] or not at.flags[player]
        if wanted and at.returns_at[player] <= world.status.tick and _steady(world, other):
            _return(world, player, other)


def let_go(world: World, hero: int) -> None:
    """Of all that he steers or holds."""
    if (robot := world.at.steers[hero]) not in (hero, 0):
        world.rules[robot].unhack()
    for release in AT_DEPARTURES:
        release(world, hero)


def take_out(world: World, hero: int) -> None:
    let_go(world, hero)
    world.remove(hero)
    world.at.steers[hero] = 0


def put(world: World, hero: int, x: int, y: int) -> None:
    """Bring a hero into play afresh, at rest, with his box's corner here."""
    at = world.at
    take_out(world, hero)
    world.rules[hero].spawn()
    at.x[hero], at.y[hero], at.contact[hero] = x, y, FLOOR
    at.buttons[hero] = world.held[hero].buttons  # a held Jump is not a new press
    _offer_shoulders(world)
    rezone(world)


def _offer_shoulders(world: World) -> None:
    """Two can stand on each other. One alone is no area at all, as he never was."""
    together = all(world.at.flags[player] for player in world.players)
    for player in world.living_players():
        world.at.cares[player] = HEROES * together
        world.mark(player, AREA | PLATFORM, together)


def _drop_out(world: World) -> None:
    at, (first, second) = CompanyColumns.of(world), world.players
    if not at.flags[first]:
        _return(world, first, second)
    if at.flags[second]:
        world.emit(CompanyEvent.DEPART, second)
    take_out(world, second)
    at.returns_at[first] = at.returns_at[second] = 0
    _offer_shoulders(world)


def _watch_distance(world: World) -> None:
    """Once they are too far apart, the one who has moved the less since is left behind."""
    at, company = CompanyColumns.of(world), Company.of(world)
    places = {player: world.centre(player) for player in world.players}
    (x, y), (other_x, other_y) = places.values()
    if abs(x - other_x) <= company.apart_across and abs(y - other_y) <= company.apart_up:
        for player, place in places.items():
            at.parted_x[player], at.parted_y[player] = place
            at.returns_at[player] = 0
    elif not any(at.returns_at[player] for player in places):
        moved = {
            player: abs(x - at.parted_x[player]) + abs(y - at.parted_y[player])
            for player, (x, y) in places.items()
        }
        at.returns_at[min(moved, key=moved.__getitem__)] = world.status.tick + company.return_ticks


def _steady(world: World, player: int) -> bool:
    """Whether he has a footing, so that nobody is brought back over a pit."""
    at = world.at
    footing = at.contact[player] & FLOOR or at.floats[player] or world.status.tick == 1
    return bool(at.flags[player] and footing)


def _return(world: World, player: int, other: int) -> None:
    at = CompanyColumns.of(world)
    if at.flags[player]:
        world.emit(CompanyEvent.DEPART, player)
    put(world, player, at.x[other] + _room_beside(world, other) * PIXEL, at.y[other])
    at.height[player], at.facing[player] = at.height[other], at.facing[other]
    at.floats[player], at.returns_at[other] = at.floats[other], 0
    world.emit(CompanyEvent.ARRIVE, player)


def _room_beside(world: World, player: int) -> int:
    """Pixels to a place as safe as his own: on ground, and in nothing that he is not in."""
    grid, (left, top, right, feet) = world.grid, world.box(player)
    middle, areas = (left + right) // 2, world.rows(AREA | NEAR)

    def surroundings(shift: int) -> tuple[int, set[int]]:
        touched = world.within(areas, left + shift, top, right + shift, feet).tolist()
        return grid.tiles[grid.index(middle + shift, feet - 1)], {player, *touched}

    behind = -world.at.facing[player] * Company.of(world).beside
    for shift in behind, -behind:
        clear = grid.fits(left + shift, top, right - left, feet - top)
        grounded = not grid.fits(middle + shift, feet, 1, 1)
        if clear and grounded and surroundings(shift) == surroundings(0):
            return shift
    return 0
