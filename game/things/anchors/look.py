"""Anchors, the mark on the one that a press would take, and the beam."""

from collections.abc import Hashable

import pygame
from pygame import Vector2

from game.assets.palette import CYAN, INK, TEAL, WHITE
from game.engine.events import Event
from game.engine.world import World
from game.render import sprites
from game.render.frame import ViewFrame
from game.render.looks import LOOKS, Look
from game.render.particles import Ring, Spray, Word
from game.render.passes import PASSES, Painter
from game.render.reactions import KICKED_UP, REACTIONS, Reaction
from game.things.anchors.rules import AnchorColumns, AnchorEvent
from game.things.anchors.spec import Anchor
from game.things.player.control import PlayerColumns

COUNTED_FROM = 3  # anchors in a chain
DOT_GAP, BEAD_GAP = 7, 14  # pixels


@LOOKS.of(Anchor)
class AnchorLook(Look):
    verb, command, shows_hack = "ZIP", "ssh -J anchor", True

    def likeness(self) -> Hashable:
        return Anchor, self.thing.needs_key

    def dress(self) -> None:
        self.add(self.art("on" if self.state.on else "off"), center=self.box.center)

    def draw_hint(self, frame: ViewFrame) -> bool:
        """A reticle, and dots along the way that he would go."""
        if AnchorColumns.of(self.world).anchor[frame.steered] == self.row:
            return True
        start, end = Vector2(frame.box(frame.steered).center), frame.box(self.row).center
        for along in range(2 * DOT_GAP, int(start.distance_to(end)) - 2 * DOT_GAP, DOT_GAP):
            x, y = start.move_towards(end, along)
            frame.surface.fill(INK, (x, y + 1, 2, 1))
            frame.surface.fill(CYAN, (x, y, 2, 1))
        frame.put(sprites.find("anchor", "chosen").frame(frame.clock), center=end)
        return True


@PASSES["ghosts"].append
class Beams(Painter):
    """Behind the players."""

    needs = Anchor

    def draw(self, frame: ViewFrame) -> None:
        world = self.world
        pulled = PlayerColumns.of(world).pulled
        for body in world.at.steers[world.heroes.start :]:
            if pulled[body]:
                _draw_beam(frame, body, AnchorColumns.of(world).anchor[body])


def _draw_beam(frame: ViewFrame, body: int, anchor: int) -> None:
    start, end = frame.box(body).center, Vector2(frame.box(anchor).center)
    for colour, width in (TEAL, 5), (CYAN, 3), (WHITE, 1):
        pygame.draw.line(frame.surface, colour, start, end, width)
    for along in range(-frame.tick * 3 % BEAD_GAP, int(end.distance_to(start)), BEAD_GAP):
        pygame.draw.circle(frame.surface, WHITE, end.move_towards(start, along), 2)
    frame.put(sprites.find("anchor", "pulling").frame(frame.tick), center=(int(end.x), int(end.y)))


@REACTIONS.of(AnchorEvent.ZIP)
def _zipped(world: World, event: Event) -> Reaction:
    count = (Word(f"x{event.value}", CYAN, 24),) * (event.value >= COUNTED_FROM)
    return Reaction((Ring("8ct", 12, 10), *count))


REACTIONS[AnchorEvent.FLING] = Reaction((Ring("8ct", 22, 16), Spray("8cct", 10, 22, 16)))
REACTIONS[AnchorEvent.VAULT] = Reaction((Ring("8lg", 14, 10), KICKED_UP), at_feet=True)
