"""Says where a player is when that is not plain: out of view, dead, or steering from afar."""

from game.assets.palette import LIME, PINK
from game.engine.sight import Point
from game.formats.fields import SECOND
from game.render import font
from game.render.frame import ViewFrame, way_to
from game.render.labels import pointing, put_label
from game.render.passes import Painter

COLOURS, NAMES = (LIME, PINK), ("NIB", "PIP")  # by seat


class Stragglers(Painter):
    def draw(self, frame: ViewFrame) -> None:
        world, at = self.world, self.world.at
        for seat, player in enumerate(world.players):
            body = at.steers[player]
            if at.flags[player] and body != player:
                way = way_to(frame.view, world.centre(player)) or "↓"
                _say(frame, pointing(NAMES[seat], way), seat, frame.box(player).move(0, -16).midtop)
            if player == frame.player:
                continue
            if not at.flags[player] and at.returns_at[player]:
                seconds = max(-((frame.tick - at.returns_at[player]) // SECOND), 1)
                place = frame.box(frame.player).move(0, -14).midtop
                _say(frame, f"P{seat + 1} in {seconds}", seat, place)
            elif at.flags[player] and (way := way_to(frame.view, world.centre(body))):
                _say(frame, f"P{seat + 1} {way}", seat, frame.box(body).center)


def _say(frame: ViewFrame, words: str, seat: int, place: Point) -> None:
    picture = font.render(words, COLOURS[seat], outline=True)
    box = picture.get_rect(center=place)
    put_label(frame, picture, *(box.move(0, lines * box.height) for lines in (0, -1, 1, -2, 2)))
