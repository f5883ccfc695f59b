from functools import partial

from pygame import Surface

from game.assets.palette import RED
from game.formats.fields import TILE, Direction
from game.render import sprites
from game.render.looks import LOOKS, Glow, Look
from game.render.textart import Animation, picture
from game.things.beams.spec import Fan, Lamp, Laser

EMITTER_DEPTH = 4  # pixels
LONGEST_STRIP = 8 * TILE
MOST_GLOWS = 10  # along one laser
LONGEST_CORD = 4  # tiles
_OPPOSITE: dict[str, Direction] = {"up": "down", "down": "up", "left": "right", "right": "left"}


class BeamLook(Look):
    verb, rooted, icon_fields = "SWITCH", True, (("length", 2),)

    @staticmethod
    def reach(thing: Laser | Fan) -> int:
        return thing.length

    @classmethod
    def shows(cls, thing: Laser | Fan) -> dict[str, int]:
        return {"width": 1, "height": 1} if thing.mount else {}

    def dress(self) -> None:
        """Its emitter."""
        way = self.thing.direction
        self.add(self.usual(), lambda f: sprites.pointing(f, way), False, **self.base_for(way))
        self.badge_at = self.home.center

    def stream(self, art: Animation, direction: Direction) -> None:
        """Art repeated along the box, in lengths that beams can share."""
        box, upright = self.box, direction in ("up", "down")
        start = EMITTER_DEPTH * (self.thing.direction in ("down", "right"))
        end = start + (box.height if upright else box.width) - EMITTER_DEPTH

        def strip(length: int, frame: Surface) -> Surface:
            frame = sprites.pointing(frame, direction)
            size = (frame.width, length) if upright else (length, frame.height)
            return sprites.tiled(frame, *size)

        for at in range(start, end, LONGEST_STRIP):
            anchor = {"midtop": (box.centerx, at)} if upright else {"midleft": (at, box.centery)}
            self.add(art, partial(strip, min(end - at, LONGEST_STRIP)), False, **anchor)


@LOOKS.of(Laser)
class LaserLook(BeamLook):
    command, timer, deadly = "kill -9 laser", "due", True

    def caption(self) -> str:
        return "laser" if self.world.at.on[self.row] else "laser (off)"

    def dress(self) -> None:
        beam = "beam" if self.state.on else "warning" if self.state.imminent else "trace"
        self.stream(self.art(beam), self.thing.direction)
        if self.state.on:
            self._light_the_walls()
        super().dress()

    def _light_the_walls(self) -> None:
        box, upright = self.box, self.thing.direction in ("up", "down")
        length = box.height if upright else box.width
        for along in range(TILE // 2, length, max(TILE, length // MOST_GLOWS)):
            self.shine(Glow(RED, 24), (box.centerx, along) if upright else (along, box.centery))


@LOOKS.of(Fan)
class FanLook(BeamLook):
    command = "fanctl --flip"

    def dress(self) -> None:
        if self.state.on:
            way = self.thing.direction
            self.stream(self.art("wind"), way if self.state.on > 0 else _OPPOSITE[way])
        super().dress()


@LOOKS.of(Lamp)
class LampLook(Look):
    verb, command = "SWITCH", "toggle /dev/light"

    def effect(self) -> str:
        return "SWITCH OFF" if self.world.at.on[self.row] else "SWITCH ON"

    def dress(self) -> None:
        ceiling = next((n for n in range(LONGEST_CORD) if self.wall_at(0, -n - 1)), None)
        if ceiling is None:
            self.add(self.art("bracket"), midtop=self.box.midtop)
        else:
            cord = picture(["0540"] * (ceiling * TILE + 3))
            self.add_picture(cord, midbottom=(self.box.centerx, 3))
        self.add(self.usual())
        self.badge_at = self.box.centerx, -2  # on the cord, or it would hide the shade
