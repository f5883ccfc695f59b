"""Says where one of two players is while out of view, and when a dead one will be back."""

from game.assets.palette import LIME, PINK
from game.formats.fields import SECOND
from game.render import font
from game.render.frame import ViewFrame, inside, way_to
from game.render.passes import Painter

COLOURS = LIME, PINK  # by seat


class Stragglers(Painter):
    def draw(self, frame: ViewFrame) -> None:
        world, at = self.world, self.world.at
        for seat, player in enumerate(world.players):
            if player == frame.player:
                continue
            if at.flags[player]:
                body = at.steers[player]
                words, place = way_to(frame.view, world.centre(body)), frame.box(body).center
            elif at.returns_at[player]:
                seconds = max(-((frame.tick - at.returns_at[player]) // SECOND), 1)
                words, place = f"in {seconds}", frame.box(frame.player).move(0, -14).midtop
            else:
                continue
            if words:
                label = font.render(f"P{seat + 1} {words}", COLOURS[seat], outline=True)
                box = label.get_rect(center=place).clamp(inside(frame.surface))
                frame.surface.blit(label, box)
