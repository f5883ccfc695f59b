"""Hands on the buttons. A move watches the world, and yields an input for each tick it lasts."""

from collections.abc import Callable, Iterable
from itertools import product

from game.autopilot.arcs import FULL_HOLD, Style
from game.autopilot.nav_graph import Edge, NavGraph, Way
from game.autopilot.navigation import BOUNCES, Navigator
from game.engine.columns import COVER, FLOOR, NEAR, WALL
from game.engine.grid import LINTEL
from game.engine.units import PIXEL, sign
from game.engine.world import World
from game.formats.fields import SECOND, TILE
from game.formats.run import DOWN, JUMP, LEFT, RIGHT, UP, Input

Move = Iterable[Input]

BEAT = 12  # ticks: waits come in these
LONGEST_STRIDE = 40  # ticks
LONGEST_FLIGHT = 6 * SECOND
NEAR_ENOUGH = 4  # pixels off the mark that are not worth another press


def toward(way: int) -> int:
    return RIGHT if way > 0 else LEFT if way < 0 else 0


def stay(buttons: int, ticks: int = BEAT) -> Move:
    return [Input(buttons)] * ticks


def until(done: Callable[[], bool], move: Move) -> Move:
    for held in move:
        yield held
        if done():
            return


class Hands:
    """Steers the hero, or the crawler that he has hacked."""

    def __init__(self, world: World) -> None:
        self.world, self.at, self.navigator = world, world.at, Navigator(world)
        self.gait = self.navigator[world.hero].gait

    @property
    def x(self) -> int:
        return self.world.centre(self.world.steered)[0]

    @property
    def feet(self) -> int:
        return self.world.box(self.world.steered)[3]

    @property
    def grounded(self) -> bool:
        body = self.world.steered
        return bool(self.at.contact[body] & FLOOR) and self.at.vy[body] >= 0

    @property
    def swimming(self) -> bool:
        return self.navigator[self.world.steered].swimming

    @property
    def supported(self) -> bool:
        body = self.world.steered
        return self.grounded or self.swimming or bool(self.at.floats[body] or self.at.held_by[body])

    @property
    def bounced(self) -> bool:
        return any(event.what in BOUNCES for event in self.world.events)

    def locate(self, graph: NavGraph) -> int:
        """The node that holds the body up, or else the tile that it is in."""
        body, index = self.world.steered, graph.grid.index
        left, _, right, feet = self.world.box(body)
        x, spread = self.x, (self.x, left, right - 1)
        if self.swimming:
            return index(x, feet - 4 if index(x, feet - 8) not in graph.water else feet - 8)
        if not self.supported:
            for across, up in product((0, -5, 5), (8, 3, 13)) if graph.anchors else ():
                if (node := index(x + across, feet - up) + 2 * graph.high) in graph.anchors:
                    return node
            speed = -self.at.vy[body]
            for node in (index(x, feet - 1), *(index(across, feet + 8) for across in spread)):
                if node in graph.bouncers and speed > self.gait.jump_speed:
                    return node + graph.high * (speed > graph.bouncers[node].speed)
            for node in (index(x, feet - 8), index(left, feet - 1), index(right - 1, feet - 1)):
                if node in graph.updraft:
                    return node
            return index(x, feet - 8)
        nodes = [index(across, y) for across in spread for y in (feet - 8, feet + 3)]
        firm = self.grounded and not self.at.riding[body]
        choices = graph.ground if firm else graph.nodes
        return next((node for node in nodes if node in choices), nodes[0])

    def follow(self, graph: NavGraph, node: int, edge: Edge, ducked: bool) -> Move:
        x, top = graph.grid.corner(edge.aim)
        x, floor = self._middle(x, top + TILE), top + TILE
        ladder = edge.aim in graph.ladders and edge.aim not in graph.ground
        here = node % graph.high
        ahead = edge.aim if edge.way in (Way.WALK, Way.SWIM) else here + sign(x - self.x)
        low = ducked or LINTEL in (graph.grid.shapes[here], graph.grid.shapes[ahead])
        if edge.way is Way.SWIM:
            return self._swim(x, floor, edge.aim - here, low)
        if edge.way is Way.WALK and edge.aim in graph.updraft:
            return self.drift(x)
        if edge.way is Way.WALK:
            return self._walk(x, DOWN * low, ladder, edge.aim in graph.bouncers)
        if edge.way is Way.CLIMB:
            return self._climb(floor, edge.aim < node)
        if edge.way is Way.RISE:
            return until(lambda: self.feet <= floor, self._steering(x, 2 * LONGEST_STRIDE))
        if edge.way is Way.DROP_THROUGH:
            return self._drop_through(x)
        start = self._middle(graph.grid.corner(here)[0], self.feet)
        draught = graph.updraft if edge.aim in graph.updraft else {}

        def caught() -> bool:
            return abs(self.x - x) < TILE // 2 and self.locate(graph) in draught

        grip = floor if ladder else None
        posture, high = DOWN * (low and not edge.style.hold), edge.to >= graph.high
        return self._fly(start, x, edge.style, posture, grip, high, caught)

    def fall(self, graph: NavGraph) -> Move:
        falling = stay(0, LONGEST_FLIGHT)
        return until(lambda: self._landed() or self.locate(graph) in graph.updraft, falling)

    def hack(self, row: int, buttons: int) -> Move:
        """With a moment's pause on either side, so that an onlooker can follow."""
        return [*stay(buttons, 5), Input(buttons, row), *stay(buttons, 5)]

    def hop_onto(self, row: int) -> Move:
        yield from stay(0, 4)
        x = self.world.centre(row)[0]
        hold = 8 if self.feet - self.world.box(row)[1] < 3 * TILE // 2 else FULL_HOLD
        yield from self._fly(self.x, x, Style(0, hold), 0, None, False, lambda: False)

    def push(self, crate: int, x: int) -> Move:
        way = sign(x - self.world.centre(crate)[0])
        stalled = 0
        while (x - self.world.centre(crate)[0]) * way > 0 and stalled < LONGEST_STRIDE:
            yield Input(toward(way))
            stalled = 0 if self.at.carry_x[crate] else stalled + 1
            if not self.at.flags[crate] or not self.at.contact[crate] & FLOOR:
                break
        yield from stay(0, 6)

    def fly_drone(self, drone: int, x: int, y: int) -> Move:
        for _ in range(LONGEST_STRIDE):
            here_x, here_y = self.world.centre(drone)
            across, down = x - here_x, y - here_y
            buttons = toward(across) * (abs(across) > 1) | UP * (down < -1) | DOWN * (down > 1)
            if not buttons:
                return
            yield Input(buttons)

    def _middle(self, left: int, floor: int) -> int:
        """Of a tile, or of the crate that is the footing there."""
        world, middle = self.world, left + TILE // 2
        crates = world.within(world.rows(COVER | NEAR), middle - 2, floor, middle + 2, floor + 4)
        return world.centre(int(crates[0]))[0] if crates.size else middle

    def _walk(self, x: int, posture: int, ladder: bool, bouncer: bool) -> Move:
        way, airborne, body = sign(x - self.x), 0, self.world.steered
        for _ in range(LONGEST_STRIDE):
            grip = UP * (ladder and not self.at.floats[body] and abs(x - self.x) < TILE // 2)
            was = self.x
            yield Input(toward(way) | (grip or posture))
            airborne = 0 if self.supported else airborne + 1
            bounced = bouncer and self.bounced
            there = (x - self.x) * way <= 1 and not (bouncer or airborne)
            stopped = self.at.contact[body] & WALL and self.x == was
            if there or bounced or stopped or airborne > BEAT or abs(self.x - was) > TILE:
                return

    def _swim(self, x: int, floor: int, stride: int, low: bool) -> Move:
        """Into the next tile, which is `stride` on. Against a wall, he tries lower down."""
        for _ in range(LONGEST_STRIDE):
            gap, high = x - self.x, floor - self.feet
            if abs(stride) > 1:
                yield Input(self._steer(x) | (DOWN if stride > 0 else UP))
                if self.feet >= floor - 2 if stride > 0 else self.feet <= floor:
                    return
            elif gap * stride > 1:
                sinks = low or (high > 0 and self.at.contact[self.world.steered] & WALL)
                yield Input(toward(gap) | (DOWN if sinks else UP * (high < -3)))
            else:
                return

    def _climb(self, floor: int, up: bool) -> Move:
        rungs, way = stay(UP if up else DOWN, LONGEST_STRIDE), -1 if up else 1
        return until(lambda: (self.feet - floor) * way >= 0 and self.supported, rungs)

    def drift(self, x: int) -> Move:
        return until(lambda: abs(x - self.x) <= NEAR_ENOUGH, self._steering(x, LONGEST_STRIDE))

    def _drop_through(self, x: int) -> Move:
        yield from (*stay(DOWN, 4), *stay(DOWN | JUMP, 4))
        yield from until(self._landed, self._steering(x, LONGEST_FLIGHT))

    def _landed(self) -> bool:
        return self.supported or self.bounced

    def _steering(self, x: int, ticks: int) -> Move:
        return (Input(self._steer(x)) for _ in range(ticks))

    def _steer(self, x: int) -> int:
        """Hold a direction, and let go once, in time to drift to a stop over `x`."""
        body, gap = self.world.steered, x - self.x
        speed = self.at.vx[body] if body == self.world.hero else 0
        miss = gap - speed * abs(speed) // (2 * self.gait.braking * PIXEL)
        holding = self.at.buttons[self.world.hero] & toward(miss) and miss * gap > 0
        if abs(miss) > (1 if holding else NEAR_ENOUGH):
            return toward(miss)
        coasting = self.at.thrown[body] and abs(speed) > self.gait.braking
        return toward(-speed) if coasting else 0

    def _fly(
        self,
        start: int,
        x: int,
        style: Style,
        posture: int,
        ladder_floor: int | None,
        high_bounce: bool,
        caught: Callable[[], bool],
    ) -> Move:
        world, body = self.world, self.world.steered
        way = (sign(x - start) or 1) * (sign(style.lead) or 1)
        brink = start + way * abs(style.lead)
        if style.hold and world.at.buttons[world.hero] & JUMP:
            yield Input(world.at.buttons[world.hero] & ~JUMP)
        for _ in range(LONGEST_STRIDE if style.hold and self.swimming else 0):
            if self.at.depth[body] < self.at.height[body] * PIXEL * 3 // 4:
                break
            yield Input(UP)  # he leaps only from the surface
        # A jump from a ladder starts at once, but a drop has to let go of it first.
        run_up = self.grounded if style.hold else self.supported
        for _ in range(LONGEST_STRIDE if run_up else 0):
            ready = (brink - self.x) * way <= 1 and self.at.vx[body] * way >= 0
            if style.hold and (ready or (not style.lead and (style.delay or x == start))):
                break
            if not style.hold and not self.supported:
                break
            yield Input(toward(way) | posture)
        for tick in range(LONGEST_FLIGHT):
            buttons = self._steer(x if tick >= style.delay else brink)
            late = tick > self.gait.coyote_ticks + 1 and self.at.vy[body] > 0
            buttons |= JUMP * (tick < style.hold or (high_bounce and (late or style.hold > 12)))
            if ladder_floor is not None and abs(x - self.x) < TILE // 2 - 1:
                buttons |= UP * (self.feet <= ladder_floor + 4 and tick > 2)
            was = self.x
            yield Input(buttons)
            bounced = self.bounced and self.at.vy[body] < -self.gait.jump_speed
            if self.supported or bounced or caught() or abs(self.x - was) > TILE:
                return
