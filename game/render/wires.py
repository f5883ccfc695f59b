"""Wires between things, routed like the traces of a circuit board."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from math import ceil, dist

import pygame
from pygame import Rect, Surface

from game.assets.palette import INK, TAN, Colour
from game.engine.sight import Point
from game.engine.units import sign
from game.engine.world import World
from game.formats.fields import TILE
from game.render.cords import hanging
from game.render.frame import ViewFrame
from game.render.looks import LOOKS, is_unseen
from game.render.textart import blank, quick

MOST_WIRES = 32  # in one circuit
DEAD = TAN  # a lasting wire that carries no signal
CHAMFER = 6
LONGEST_UNCLIPPED = 20 * TILE
LARGEST_KEPT = 80_000  # pixels of a wire's picture
RISE = 18  # a wire between things on one level arches over them

Route = tuple[Point, ...]


def body_of(frame: ViewFrame, row: int) -> Rect:
    """Where wires and brackets meet a thing, on screen."""
    thing = frame.world.things[row]
    if LOOKS[type(thing)].rooted:
        return Rect(frame.on_screen(frame.world.home(row)), (TILE, TILE))
    return frame.box(row)


def shown_from(world: World, source: int) -> Iterator[int]:
    """Where a row's wires lead, but for its cargo. They pass straight through what is unseen."""
    queue, reached = [source], {source}
    for row in islice(queue, MOST_WIRES):
        for target in world.wiring.wires[row]:
            if world.rules[target].cargo or target in reached:
                continue
            reached.add(target)
            if is_unseen(world, target):
                queue.append(target)
            else:
                yield target


def circuit(world: World, source: int) -> list[tuple[int, int, int]]:
    """The wires that follow from a row, nearest first: from, to, and how many came before."""
    found: list[tuple[int, int, int]] = []
    queue, reached = [(source, 0)], {source}
    for row, depth in queue:
        for target in shown_from(world, row):
            found.append((row, target, depth))
            if len(found) == MOST_WIRES:
                return found
            if target not in reached:
                reached.add(target)
                queue.append((target, depth + 1))
    return found


def between(frame: ViewFrame, source: int, target: int) -> list[Point]:
    ends = body_of(frame, source).center, body_of(frame, target).center
    return hanging(frame, *ends) if frame.world.rules[source].has_plug else route(*ends)


def is_live(world: World, source: int) -> bool:
    return bool((world.at.active if world.rules[source].relays else world.at.drives)[source])


def route(start: Point, end: Point) -> list[Point]:
    (x0, y0), (x1, y1) = start, end
    if abs(x1 - x0) < 2 * CHAMFER:
        return [start, (x0, y1 - sign(y1 - y0) * abs(x1 - x0)), end]
    cut, level = sign(x1 - x0) * CHAMFER, min(y0, y1) - RISE
    bend = level + CHAMFER
    return [start, (x0, bend), (x0 + cut, level), (x1 - cut, level), (x1, bend), end]


def draw_wire(surface: Surface, points: list[Point], colour: Colour) -> None:
    draw_cable(surface, points, colour)
    pygame.draw.circle(surface, INK, points[-1], 5)
    pygame.draw.circle(surface, colour, points[-1], 4, 2)


def draw_cable(surface: Surface, points: list[Point], colour: Colour) -> None:
    """In a dark sleeve, which parts it from the busiest wall."""
    # A long one is clipped here, because a line costs its whole length, even off the screen.
    screen = surface.get_rect().inflate(4, 4)
    pieces: list[Sequence[Point]] = [points]
    if dist(points[0], points[-1]) > LONGEST_UNCLIPPED:
        pieces = [shown for a, b in pairwise(points) if (shown := screen.clipline(a, b))]
    for paint, width in (INK, 4), (colour, 2):
        for piece in pieces:
            pygame.draw.lines(surface, paint, False, piece, width)


def lay(frame: ViewFrame, points: Route, colour: Colour, *, ringed: bool, still: bool) -> None:
    """A wire or a cable between points of the stage. One that lies `still` is drawn only once."""
    if kept := still and _laid(points, colour, ringed):
        frame.surface.blit(kept[0], frame.on_screen(kept[1]))
    else:
        on_screen = [*map(frame.on_screen, points)]
        (draw_wire if ringed else draw_cable)(frame.surface, on_screen, colour)


@lru_cache(maxsize=64)
def _laid(points: Route, colour: Colour, ringed: bool) -> tuple[Surface, Point] | None:
    box = bounds_of(points).inflate(12, 12)
    if box.width * box.height > LARGEST_KEPT:
        return None
    picture, within = blank(*box.size), [(x - box.left, y - box.top) for x, y in points]
    (draw_wire if ringed else draw_cable)(picture, within, colour)
    return quick(picture), box.topleft


def bounds_of(points: Route) -> Rect:
    xs, ys = zip(*points, strict=True)
    left, top = min(xs), min(ys)
    return Rect(left, top, max(xs) + 1 - left, max(ys) + 1 - top)


def length(points: list[Point]) -> float:
    return sum(dist(a, b) for a, b in pairwise(points))


def beads(points: Sequence[Point], first: float, spacing: float, most: int) -> list[Point]:
    """Points along a route, the first of them `first` pixels from its start."""
    found: list[Point] = []
    along, (x, y) = first, points[0]
    for to in points:
        if along < (span := dist((x, y), to)) > 0:
            across, down = (to[0] - x) / span, (to[1] - y) / span
            count = min(ceil((span - along) / spacing), most)
            ahead = [along + n * spacing for n in range(max(ceil(-along / spacing), 0), count)]
            found += [(round(x + across * at), round(y + down * at)) for at in ahead]
            along, most = along + count * spacing, most - count
        along, (x, y) = along - span, to
    return found


def draw_beads(surface: Surface, places: Iterable[Point], colour: Colour, size: int) -> None:
    """Squares, which spread from their places as thick lines do."""
    square, back = _square(colour, size), (size - 1) // 2
    surface.fblits([(square, (x - back, y - back)) for x, y in places])


@lru_cache
def _square(colour: Colour, size: int) -> Surface:
    surface = blank(size, size)
    surface.fill(colour)
    return quick(surface)
