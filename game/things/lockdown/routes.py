"""Where intruders are heading, and where the next wave will: dotted lines, a colour for a trade."""

from collections.abc import Hashable
from functools import cache, lru_cache
from itertools import pairwise, repeat

from pygame import Surface

from game.assets.palette import CYAN, INK, ORANGE, PINK, WHITE
from game.engine.columns import INTRUDES
from game.engine.nav.connections import WALK
from game.engine.sight import Point
from game.engine.units import sign
from game.engine.world import World
from game.formats.fields import TILE
from game.render.frame import ViewFrame
from game.render.passes import Painter
from game.things.enemies.travel import node_of
from game.things.lockdown.defence import Defence
from game.things.lockdown.intruder import IntruderRules, intruder_at

COLOURS = {"runner": ORANGE, "sneak": CYAN, "hacker": PINK}
LANES = {"runner": (0, 10), "sneak": (-4, 6), "hacker": (4, 2)}  # in a tile, so that none is hidden
PHASES, PHASE_TICKS = 4, 6
EVERY = 8  # frames between looks at the routes, each of which may make one search
FORECAST_EVERY = 6  # looks between fresh guesses at the coming wave's
MOST_ROUTES, MOST_STEPS = 32, 400

Step = tuple[str, int, int, bool]  # a trade, two nodes, and whether anyone has set out on it
Blit = tuple[Surface, Point]


class Routes(Painter):
    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._dots = lru_cache(maxsize=2048)(self._find_dots)
        self.cut()

    def cut(self) -> None:
        self._routes: dict[int, tuple[Hashable, list[int]]] = {}  # by row: what it rests on, nodes
        self._searched_at: dict[int, int] = {}  # the longest ago goes first
        self._steps: list[Step] = []
        self._blits: list[list[Blit]] = []  # the pulses of each phase, and then all of the dots
        self._laid_out_for: Hashable = None
        self._frames = 0

    def draw(self, frame: ViewFrame) -> None:
        if not isinstance(defence := self.world.building, Defence):
            return
        if self._frames % EVERY == 0:
            self._follow(defence)
        corner, due = frame.view.topleft, self._frames % EVERY == EVERY // 2
        if self._laid_out_for != corner or (due and self._find_steps()):
            self._laid_out_for, self._blits = corner, [[] for _ in range(PHASES + 1)]
            for step in self._steps:
                for phase, blit in self._dots(step, corner):
                    self._blits[phase].append(blit)
        self._frames += 1
        frame.surface.fblits(self._blits[PHASES])
        if not frame.calm:
            frame.surface.fblits(self._blits[frame.clock // PHASE_TICKS % PHASES])

    def _follow(self, defence: Defence) -> None:
        world, at, look = self.world, defence.at, self._frames // EVERY
        inside = [intruder_at(world, row) for row in world.rows(INTRUDES).tolist()]
        coming = {(one.thing.x, one.thing.y, one.thing.variant): one for one in defence.next_wave()}
        routes, searched = {}, False
        shown = [*inside, *coming.values()][:MOST_ROUTES]
        for one in sorted(shown, key=lambda one: self._searched_at.get(one.row, -1)):
            row, (rested_on, nodes) = one.row, self._routes.get(one.row, (None, []))
            heading = at.goal_x[row], at.goal_y[row], at.objective[row]
            grounds = heading if at.flags[row] else look // (FORECAST_EVERY * len(coming))
            if grounds != rested_on and not searched and (fresh := self._route(one)):
                rested_on, nodes, searched = grounds, fresh, True
                self._searched_at[row] = look
            if at.flags[row] and (here := world.grid.index(*world.centre(row))) in nodes:
                nodes = nodes[nodes.index(here) :]
            routes[row] = rested_on, nodes
        self._routes = routes

    def _route(self, one: IntruderRules) -> list[int]:
        at, row, survey, trade = one.at, one.row, one.survey, one.thing.variant
        if at.flags[row]:
            afoot = at.objective[row] and not at.passage[row] and at.connection[row] in (0, WALK)
            steps = one.route().steps if afoot else []
            return [node_of(one), *(step.to for step in steps)] if steps else []
        nodes = [survey.node_at(trade, row)]
        for terminal in True, False:
            objective = survey.choose(trade, nodes[-1], terminal=terminal)
            path = survey.route(trade, nodes[-1], objective, survey.knowledge())
            nodes += [step.to for step in path.steps if objective]
        return nodes

    def _find_steps(self) -> bool:
        """Say whether they have changed."""
        steps: dict[tuple[str, tuple[int, int]], bool] = {}
        for inside, row in sorted((self.world.at.flags[row] != 0, row) for row in self._routes):
            trade, (_, nodes) = intruder_at(self.world, row).thing.variant, self._routes[row]
            steps |= dict.fromkeys(zip(repeat(trade), pairwise(nodes)), inside)
        listed = [(trade, *ends, inside) for (trade, ends), inside in steps.items()][-MOST_STEPS:]
        changed, self._steps = listed != self._steps, listed
        return changed

    def _find_dots(self, step: Step, corner: Point) -> list[tuple[int, Blit]]:
        """A coming wave's are sparser, and do not pulse."""
        (trade, start, end, inside), grid, dots = step, self.world.grid, []
        (x, y), (to_x, to_y), (across, down) = grid.corner(start), grid.corner(end), LANES[trade]
        gap = TILE // 2 if inside else TILE
        count = max(abs(to_x - x), abs(to_y - y)) // gap
        for n in range(1, count + 1):
            left, top = x + (to_x - x) * n // count, y + (to_y - y) * n // count
            at = left + TILE // 2 - 2 + across - corner[0], top + down - corner[1]
            onward = left * sign(to_x - x) or top * sign(to_y - y)
            dots.append((PHASES, (_dot(trade, pulse=False), at)))
            dots += [(onward // gap % PHASES, (_dot(trade, pulse=True), at))] * inside
        return dots


@cache
def _dot(trade: str, *, pulse: bool) -> Surface:
    surface = Surface((4 + pulse, 4 + pulse))
    surface.fill(INK)
    surface.fill(COLOURS[trade], (1, 1, 2 + pulse, 2 + pulse))
    surface.fill(WHITE, (1, 1, 2 * pulse, 2))
    return surface
