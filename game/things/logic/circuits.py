"""The wires of gates and sockets: always shown, and lit while live, so that they can be read."""

from functools import cache
from itertools import chain, islice

import numpy as np

from game.assets.palette import GREEN, SILVER, YELLOW, Colour
from game.engine.sight import Point
from game.engine.world import World
from game.formats.fields import TILE
from game.formats.thing import Thing
from game.render import wires
from game.render.frame import ViewFrame
from game.render.looks import LOOKS, is_unseen, rows_of
from game.render.passes import Painter
from game.things.logic.spec import Gate

MOST_TRACES = 24  # on one screen
MOST_MOVING = 3  # powered things whose wires follow them, and sockets for each
MOST_IN_ALL = 8192  # a stage can hold sixteen times as many, which would stall its opening


class Circuits(Painter):
    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._trace()

    def _trace(self) -> None:
        world, things, self._rewired = self.world, self.world.things, self.world.status.rewired
        gates = set(rows_of(world, Gate))

        @cache
        def shown(row: int) -> bool:
            traced = LOOKS[type(things[row])].traced and not world.rules[row].has_plug
            return traced and not is_unseen(world, row)

        joined = (
            (source, target)
            for source, targets in enumerate(world.wiring.signals)
            for target in targets
            if (source in gates or target in gates) and shown(source) and shown(target)
        )
        sockets = world.wiring.sockets
        self._moving = np.array([r for r in sockets if not LOOKS[type(things[r])].traced], np.intp)
        powering = (
            (socket, target) for target in filter(shown, sockets) for socket in sockets[target]
        )
        self._traces = [
            (source, (*wires.route(_pin(things[source]), _pin(things[target])),))
            for source, target in islice(chain(joined, powering), MOST_IN_ALL)
        ]
        self._bounds = [wires.bounds_of(points) for _, points in self._traces]

    def draw(self, frame: ViewFrame) -> None:
        world = frame.world
        if world.status.rewired != self._rewired:
            self._trace()
        for index in frame.view.collidelistall(self._bounds)[:MOST_TRACES]:
            source, points = self._traces[index]
            wires.lay(frame, points, _colour(world, source), ringed=True, still=True)
        for target in frame.nearest(self._moving, MOST_MOVING):
            for socket in world.wiring.sockets[target][:MOST_MOVING]:
                span = frame.box(socket).union(frame.box(target))
                if world.at.flags[target] and span.colliderect(frame.surface.get_rect()):
                    way = wires.between(frame, socket, target)
                    wires.draw_cable(frame.surface, way, _colour(world, socket))


def _colour(world: World, source: int) -> Colour:
    if world.rules[source].supplies_power:
        return YELLOW if world.at.on[source] and world.at.powered[source] else SILVER
    return GREEN if wires.is_live(world, source) else wires.DEAD


def _pin(thing: Thing) -> Point:
    return thing.x * TILE + thing.footprint[0] * TILE // 2, thing.y * TILE + TILE * 3 // 4
