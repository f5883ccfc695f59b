"""The shape of a cable: hanging between two points, or swinging after them. Only for the eye."""

from functools import lru_cache
from math import dist

from game.engine.grid import FLOORS, TileGrid
from game.engine.sight import Point
from game.formats.fields import TILE
from game.render.frame import ViewFrame

PIECES = 20
DEEPEST = 44  # pixels of sag
STIFFNESS, TENSION, DRAG = 0.035, 0.4, 0.9  # toward its resting place, and toward its neighbours
PLUG_SPEED = 0.45  # the share of its way that the plug goes in a step
MOST_STEPS = 3  # in a frame


def hanging(frame: ViewFrame, start: Point, end: Point) -> list[Point]:
    """Between two points of the screen. Where it would sag through a floor, it lies on it."""
    left, top = frame.view.topleft
    ends = (start[0] + left, start[1] + top), (end[0] + left, end[1] + top)
    return [(x - left, y - top) for x, y in at_rest(frame.world.grid, *ends)]


@lru_cache(maxsize=32)
def at_rest(grid: TileGrid, start: Point, end: Point) -> tuple[Point, ...]:
    """`hanging`, between two points of the stage."""
    places = _curve(start, end, 1)
    return tuple((round(x), round(min(y, _floor(grid, x, taut, y)))) for x, taut, y in places)


def _curve(
    start: tuple[float, float], end: tuple[float, float], slack: float
) -> list[tuple[float, float, float]]:
    """Each joint's place across, and down when the cable is taut and when it hangs."""
    (x0, y0), (x1, y1) = start, end
    sag = slack * min(DEEPEST, 6 + dist(start, end) / 5)
    shares = (n / PIECES for n in range(PIECES + 1))
    return [
        (x0 + (x1 - x0) * s, y := y0 + (y1 - y0) * s, y + 4 * sag * s * (1 - s)) for s in shares
    ]


def _floor(grid: TileGrid, x: float, high: float, low: float) -> float:
    """Where a joint that sank from `high` would come to lie, or `low` if nothing stops it."""
    if 0 <= x < grid.width * TILE:
        rows = range(max(int(high) // TILE + 1, 0), min(int(low + 2) // TILE + 1, grid.height))
        for row in rows:
            if grid.shapes[grid.node(int(x) // TILE, row)] in FLOORS:
                return max(row * TILE - 2, high)
    return low


class Cord:
    """Each joint is on a spring to its resting place, so it swings and yet can never fly apart."""

    def __init__(self, frame: ViewFrame, start: Point, end: Point) -> None:
        left, top = frame.view.topleft
        self._joints = [complex(x + left, y + top) for x, y in hanging(frame, start, end)]
        self._before, self._clock = self._joints[:], frame.clock

    def follow(self, frame: ViewFrame, start: Point, end: Point, slack: float) -> list[Point]:
        """Move on to this frame, and return its joints on screen. `slack` is from 0 to 1."""
        corner = complex(*frame.view.topleft)
        steps, self._clock = min(frame.clock - self._clock, MOST_STEPS), frame.clock
        for _ in range(steps):
            self._step(frame.world.grid, complex(*start) + corner, complex(*end) + corner, slack)
        return [(round((at - corner).real), round((at - corner).imag)) for at in self._joints]

    def _step(self, grid: TileGrid, start: complex, end: complex, slack: float) -> None:
        now, before = self._joints, self._before
        plug = end if abs(end - now[-1]) < TILE / 2 else now[-1] + (end - now[-1]) * PLUG_SPEED
        if plug != end:  # its flight takes the cable along, which would otherwise whip far past it
            now, before = (
                [at + (plug - self._joints[-1]) * n / PIECES for n, at in enumerate(joints)]
                for joints in (now, before)
            )
        curve = _curve((start.real, start.imag), (plug.real, plug.imag), slack)
        astray = [at - complex(x, y) for at, (x, _, y) in zip(now, curve, strict=True)]
        stiffness, after = STIFFNESS + 0.3 * (1 - slack), [start]
        for n in range(1, PIECES):
            pull = TENSION * (astray[n - 1] + astray[n + 1] - 2 * astray[n]) - stiffness * astray[n]
            at = now[n] + (now[n] - before[n]) * DRAG + pull
            after.append(complex(at.real, _floor(grid, at.real, curve[n][1], at.imag)))
        self._before, self._joints = now, [*after, plug]
