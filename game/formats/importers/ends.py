"""Invents a start or an exit, so that the one leads to the other."""

from game.formats.importers.reach import Reach, Spot
from game.formats.model import Stage

MOST_AREAS = 40
CRAMPED = 4  # places to stand
JUMP_HEIGHT = 3  # tiles


def invented_start(stage: Stage, exit_: Spot | None) -> Spot:
    """The leftmost place in the part of the map that has the exit, the things and the room."""
    reach = Reach(stage)
    # The top row is usually a roof.
    places = [spot for spot in reach.places if spot[1]] or reach.places
    if not places:
        return 0, 0
    areas: dict[Spot, set[Spot]] = {}
    covered: set[Spot] = set()
    for spot in places:
        if spot not in covered and len(areas) < MOST_AREAS and not reach.is_spent:
            areas[spot] = reach.from_spot(spot)
            covered |= areas[spot]
    by_things = {spot for thing in stage.things for spot in _around((thing.x, thing.y))}
    largest = max(map(len, areas.values()))
    lowest = dict(reversed(places))

    def drawbacks(spot: Spot) -> tuple[bool, ...]:
        area = areas[spot]
        over_rooms = sum((x, lowest.get(x, y)) not in area for x, y in area)
        return (
            len(area) < min(largest, CRAMPED),
            exit_ is not None and area.isdisjoint(_around(exit_)),
            area.isdisjoint(by_things),
            2 * len(area) < largest,
            2 * over_rooms > len(area),  # a roof
        )

    return min(areas, key=drawbacks)


def invented_exit(stage: Stage, start: Spot) -> Spot:
    """The rightmost place within reach, or the farthest if the level plainly runs another way."""
    area = sorted(Reach(stage).from_spot(start)) or [start]

    def distance(spot: Spot) -> int:
        return abs(spot[0] - start[0]) + abs(spot[1] - start[1])

    farthest = max(area, key=distance)
    return farthest if distance(farthest) > 4 * distance(area[-1]) else area[-1]


def _around(spot: Spot) -> list[Spot]:
    """The places from which it can be touched."""
    return [(spot[0] + dx, spot[1] + dy) for dx in (-1, 0, 1) for dy in range(-1, JUMP_HEIGHT + 1)]
