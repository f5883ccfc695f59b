"""What joins two things: the beam that holds a load, and the strut under a mounted device."""

import pygame
from pygame import Vector2

from game.assets.palette import ASH, GREEN, INK, LIME, SILVER
from game.formats.fields import TILE
from game.render.frame import ViewFrame
from game.render.passes import PASSES, Painter
from game.render.wires import body_of

BEAD_GAP = 6  # pixels
MOST_STRUTS = 32


@PASSES["ghosts"].append
class LoadBeams(Painter):
    def draw(self, frame: ViewFrame) -> None:
        for carrier in self.world.load.nonzero()[0].tolist():
            hand, load = frame.box(carrier).center, frame.box(self.world.at.load[carrier])
            far = Vector2(load.center)
            for along in range(frame.tick % BEAD_GAP, int(far.distance_to(hand)), BEAD_GAP):
                frame.surface.fill(LIME, (far.move_towards(hand, along), (2, 2)))
            grip = load.inflate(4, 4)
            colour = LIME if frame.tick // 8 % 2 else GREEN
            for x, inward in (grip.left, 2), (grip.right - 1, -2):
                top, bottom = grip.top, grip.bottom - 1
                bracket = (x + inward, top), (x, top), (x, bottom), (x + inward, bottom)
                pygame.draw.lines(frame.surface, colour, False, bracket)


@PASSES["traces"].append
class Struts(Painter):
    """Behind both: straight up or down from the device, and then along to the deck."""

    def draw(self, frame: ViewFrame) -> None:
        if not (mounted := self.world.wiring.mounted):
            return
        seen, screen = set(frame.visible.tolist()), frame.surface.get_rect()
        for row, mount in [pair for pair in mounted if pair[0] in seen][:MOST_STRUTS]:
            (x, y), deck = body_of(frame, row).center, frame.box(mount)
            level, to = deck.centery, min(max(x, deck.left + TILE // 4), deck.right - TILE // 4)
            upright = pygame.Rect(x - 1, min(y, level), 2, abs(y - level) + 1)
            beam = pygame.Rect(min(x, to) - 1, level - 1, abs(x - to) + 2, 2)
            for colour, grow in (INK, 2), (ASH, 0):
                for bar in upright, beam:
                    frame.surface.fill(colour, bar.inflate(grow, grow).clip(screen))
            frame.surface.fill(SILVER, upright.move(-1, 0).clip(upright).clip(screen))
