"""The text of the sign that the player is at, in a bubble."""

from typing import cast

import numpy as np

from game.engine.world import World
from game.formats.fields import TILE
from game.render.bubbles import Placer, around, bubble, draw_tether, with_controls
from game.render.frame import ViewFrame, inside
from game.render.looks import rows_of
from game.render.passes import Painter
from game.things.scenery.spec import Sign

READING_DISTANCE = 3 * TILE
OPENING_TICKS = 5
LOOK_EVERY = 5  # ticks


class Signs(Painter):
    needs = Sign

    def __init__(self, world: World) -> None:
        super().__init__(world)
        rows = [row for row in rows_of(world, Sign) if cast(Sign, world.things[row]).text]
        self._rows = np.array(rows, np.intp)
        self._reading = self._since = self._next_look = 0
        self._placer = Placer()

    def cut(self) -> None:
        self._next_look = 0

    def draw(self, frame: ViewFrame) -> None:
        if frame.clock >= self._next_look:
            self._next_look = frame.clock + LOOK_EVERY
            if (row := self._nearest(frame)) != self._reading:
                self._reading, self._since, self._placer = row, frame.clock, Placer()
        sign = frame.world.things[self._reading]
        if not isinstance(sign, Sign):
            return
        post = frame.box(self._reading)
        picture = bubble(with_controls(sign.text, frame.controls), inside(frame.surface).size)
        place = self._placer.place(frame, around(post, picture.size))
        opened = 1 if frame.calm else min((frame.clock - self._since + 1) / OPENING_TICKS, 1)
        draw_tether(frame.surface, post, place)
        shown = picture.get_rect().inflate(0, -round(picture.height * (1 - opened)))
        frame.surface.blit(picture, place.move(0, shown.top), shown)

    def _nearest(self, frame: ViewFrame) -> int:
        if not self._rows.size:
            return 0
        near = (self._beside(frame.seen_by(player)) for player in frame.world.living_players())
        return next(filter(None, near), 0)

    def _beside(self, frame: ViewFrame) -> int:
        row = frame.nearest(self._rows, 1)[0]
        reach = frame.box(row).inflate(2 * READING_DISTANCE, 2 * READING_DISTANCE)
        return row if reach.collidepoint(frame.box(frame.steered).center) else 0
