"""Where intruders are heading, and where the next wave will: dotted lines, a colour for a trade."""

from collections.abc import Hashable, Iterator
from functools import cache
from itertools import pairwise

from pygame import Surface

from game.assets.palette import CYAN, INK, ORANGE, PINK, WHITE
from game.engine.columns import INTRUDES
from game.engine.nav.connections import WALK
from game.engine.sight import Point
from game.engine.world import World
from game.formats.fields import TILE
from game.render.frame import ViewFrame
from game.render.passes import Painter
from game.render.textart import blank, quick
from game.things.enemies.travel import node_of
from game.things.lockdown.defence import Defence
from game.things.lockdown.intruder import IntruderRules, intruder_at

COLOURS = {"runner": ORANGE, "sneak": CYAN, "hacker": PINK}
LANES = {"runner": (0, 10), "sneak": (-4, 6), "hacker": (4, 2)}  # in a tile, so that none is hidden
PHASES, PHASE_TICKS = 4, 6
EVERY = 6  # frames between looks at whether a route has changed
MOST_SEARCHES, MOST_ROUTES, MOST_DOTS = 2, 32, 600


class Routes(Painter):
    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.cut()

    def cut(self) -> None:
        self._routes: dict[int, tuple[Hashable, list[int]]] = {}  # by row: what it rests on, nodes
        self._dots: dict[tuple[str, Point], int] = {}  # with their phases; -1 for a coming wave's
        self._blits: dict[Hashable, list[tuple[Surface, Point]]] = {}
        self._frames = 0

    def draw(self, frame: ViewFrame) -> None:
        if not isinstance(defence := self.world.building, Defence):
            return
        if self._frames % EVERY == 0:
            self._survey(defence)
        self._frames += 1
        phase = 0 if frame.calm else frame.clock // PHASE_TICKS % PHASES
        if (key := (phase, frame.view.topleft)) not in self._blits:
            self._blits[key] = [
                (_dot(trade, 0 if own < 0 else 1 + (own == phase)), frame.on_screen(at))
                for (trade, at), own in self._dots.items()
            ]
        frame.surface.fblits(self._blits[key])

    def _survey(self, defence: Defence) -> None:
        world, at, known = self.world, defence.at, defence.survey.knowledge()
        inside = [intruder_at(world, row) for row in world.rows(INTRUDES).tolist()]
        coming = {(one.thing.x, one.thing.y, one.thing.variant): one for one in defence.next_wave()}
        routes, searches = {}, MOST_SEARCHES
        for one in [*inside, *coming.values()][:MOST_ROUTES]:
            row, (rested_on, nodes) = one.row, self._routes.get(one.row, (None, []))
            grounds = (
                (at.goal_x[row], at.goal_y[row], at.objective[row]) if at.flags[row] else known
            )
            if grounds != rested_on and searches and (fresh := self._route(one)):
                rested_on, nodes, searches = grounds, fresh, searches - 1
            if at.flags[row] and (here := node_of(one)) in nodes:
                nodes = nodes[nodes.index(here) :]
            routes[row] = rested_on, nodes
        if routes != self._routes or len(self._blits) > PHASES:
            self._routes, self._blits = routes, {}
            dots = (dot for row in reversed(routes) for dot in self._dots_of(row))
            self._dots = dict([*dict(dots).items()][-MOST_DOTS:])

    def _route(self, one: IntruderRules) -> list[int]:
        at, row, survey, trade = one.at, one.row, one.survey, one.thing.variant
        if at.flags[row]:
            afoot = at.objective[row] and not at.passage[row] and one.ways.leaving(node_of(one))
            steps = one.route().steps if afoot and at.connection[row] in (0, WALK) else []
            return [node_of(one), *(step.to for step in steps)] if steps else []
        nodes = [survey.node_at(trade, row)]
        for terminal in True, False:
            objective = survey.choose(trade, nodes[-1], terminal=terminal)
            path = survey.route(trade, nodes[-1], objective, survey.knowledge())
            nodes += [step.to for step in path.steps if objective]
        return nodes

    def _dots_of(self, row: int) -> Iterator[tuple[tuple[str, Point], int]]:
        one, grid = intruder_at(self.world, row), self.world.grid
        trade, inside = one.thing.variant, bool(one.at.flags[row])
        (across, down), gap = LANES[trade], TILE // 2 if inside else TILE
        for (x, y), (to_x, to_y) in pairwise(map(grid.corner, self._routes[row][1])):
            count = max(abs(to_x - x), abs(to_y - y)) // gap
            for n in range(1, count + 1):
                left, top = x + (to_x - x) * n // count, y + (to_y - y) * n // count
                onward = (left * (1 if to_x > x else -1), top * (1 if to_y > y else -1))[to_x == x]
                phase = onward // gap % PHASES if inside else -1
                yield (trade, (left + TILE // 2 - 2 + across, top + down)), phase


@cache
def _dot(trade: str, size: int) -> Surface:
    """0 is for a route that nobody has set out on, and 2 for the pulse along one."""
    surface, side = blank(5, 5), (2, 2, 3)[size]
    surface.fill(INK, (0, 0, side + 2, side + 2))
    surface.fill(COLOURS[trade], (1, 1, side, side))
    if size == 2:
        surface.fill(WHITE, (1, 1, 2, 2))
    return quick(surface)
