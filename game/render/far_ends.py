"""Where a chosen target's wires leave the screen, a tag says what they lead to."""

from itertools import pairwise

from game.assets.palette import CYAN
from game.engine.sight import Point
from game.render import wires
from game.render.console import MOST_NAMED, counted_kinds, is_listed
from game.render.frame import ViewFrame, way_to
from game.render.labels import label, pointing, put_label

_ASIDE = 0, -1, 1, -2, 2, -3, 3, -4, 4  # steps along the screen's edge, to a clear place


def name_far_ends(frame: ViewFrame, row: int) -> None:
    """There is one tag for each side of the screen, on the first wire to leave by it."""
    world, screen = frame.world, frame.surface.get_rect()
    exits: dict[int, tuple[str, Point]] = {}
    tags: dict[str, tuple[Point, list[int]]] = {}
    for source, target, _ in wires.circuit(world, row):
        if target in exits or screen.colliderect(wires.body_of(frame, target)):
            continue
        way, place = exits[target] = exits.get(source) or _exit(frame, source, target)
        if is_listed(world, target):
            tags.setdefault(way, (place, []))[1].append(target)
    for way, (place, rows) in tags.items():
        names = ", ".join(counted_kinds(world, rows)[:MOST_NAMED]).upper()
        picture = label(pointing(names, way), CYAN, CYAN)
        on_wire = picture.get_rect(center=place)
        across, down = (0, picture.height) if way in "←→" else (picture.width // 2, 0)
        put_label(frame, picture, *(on_wire.move(n * across, n * down) for n in _ASIDE))


def _exit(frame: ViewFrame, source: int, target: int) -> tuple[str, Point]:
    """The side by which a wire leaves the screen, and its last point on it."""
    screen, points = frame.surface.get_rect(), wires.between(frame, source, target)
    shown = [line for a, b in pairwise(points) if (line := screen.clipline(a, b))]
    place = shown[-1][1] if shown else points[-1]
    return way_to(screen.inflate(-4, -4), place), place
