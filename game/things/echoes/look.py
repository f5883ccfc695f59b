"""Echo pads, the frame round the picture while one records, and doubles with their paths."""

from collections.abc import Hashable
from functools import lru_cache

from pygame import Rect, Surface

from game.assets.palette import AMBER, CYAN, INK, MIST, PINK, TEAL, WHITE, Colour
from game.engine.columns import TARGET
from game.engine.world import World
from game.render import font, sprites
from game.render.frame import ViewFrame, inside
from game.render.hud import NOTICES, Notice
from game.render.looks import LOOKS, Look
from game.render.particles import Ring, Spray, Word
from game.render.passes import PASSES, Painter
from game.render.reactions import REACTIONS, Reaction
from game.render.textart import blank, quick
from game.things.echoes import tape
from game.things.echoes.rules import Double, EchoColumns, EchoEvent, Recorder
from game.things.echoes.spec import Echo
from game.things.player.figure import HeroLook

SHADES, ASTRAY_SHADES = "dtcc8", "bomy8"
DOT_EVERY, DOTS_AHEAD = 5, 24  # ticks of a tape between the dots of its path, and how many
FADING = 60  # ticks for which a double flickers before it goes
CORNER = 22  # pixels


@LOOKS.of(Echo)
class EchoLook(Look):
    verb, command, shows_hack, watchful, headroom = "RECORD", "fork --record", True, True, 12
    passes_hacks = False

    def likeness(self) -> Hashable:
        return Echo, self.thing.needs_key, self.thing.doubles, self._used(), self._ready()

    def dress(self) -> None:
        live = "ready" if self._ready() else "idle"
        place = self.add(self.art(live if self.state.powered else "off"))
        most = self.thing.doubles
        for n in range(most):  # a lamp for each double that it has left to give
            lamp = self.art("spent" if n < self._used() else "spare")
            self.add(lamp, midtop=(place.centerx + 5 * n - 5 * (most - 1) // 2, place.bottom - 3))

    def _ready(self) -> bool:
        return bool(self.world.at.flags[self.row] & TARGET)

    def _used(self) -> int:
        at = EchoColumns.of(self.world)
        return sum(at.flags[row] and at.pad[row] == self.row for row in self.world.doubles)


@LOOKS.of(Recorder)
class RecorderLook(Look):
    verb, shows_hack, traced = "STOP", True, False

    def dress(self) -> None:
        """It is shown by its countdown."""

    def promise(self) -> str:
        return "stop recording"

    def draw_hint(self, frame: ViewFrame) -> bool:
        at = frame.surface.width // 2, frame.surface.height - 8
        words = f"{frame.controls['hack']}: stop recording"
        font.draw(frame.surface, words, at, WHITE, anchor="midbottom", outline=True)
        return True

    def describe(self) -> list[str]:
        return []


@LOOKS.of(Double)
class DoubleLook(HeroLook):
    def tinted(self, picture: Surface, frame: ViewFrame) -> Surface:
        at = EchoColumns.of(self.world)
        if at.astray[self.row]:
            return _torn(sprites.in_shades(picture, ASTRAY_SHADES), frame.tick // 4 % 5)
        picture = sprites.in_shades(picture, SHADES)
        fading = 0 < at.due[self.row] - frame.tick < FADING
        return _torn(picture, frame.tick // 3 % 5) if fading else picture

    def describe(self) -> list[str]:
        at, beats = EchoColumns.of(self.world), tape.length(tape.tape_of(self.world, self.row))
        played = min(self.world.status.tick - at.born_at[self.row], beats)
        return [f"{played}/{beats}", *["astray"] * at.astray[self.row]]


@lru_cache(maxsize=128)
def _torn(picture: Surface, phase: int) -> Surface:
    """Bands of it slip sideways, as on a bad tape."""
    torn = blank(picture.width + 4, picture.height)
    for n, top in enumerate(range(0, picture.height, 3)):
        slip = (0, 2, 0, -2, 0)[(n * 2 + phase) % 5]
        torn.blit(picture, (2 + slip, top), Rect(0, top, picture.width, 3))
    return quick(torn)


@PASSES["ghosts"].append
class Paths(Painter):
    """Where each double is going. For one astray, where it should have been."""

    needs = Echo

    def draw(self, frame: ViewFrame) -> None:
        world, at = self.world, EchoColumns.of(self.world)
        for double in filter(at.flags.__getitem__, world.doubles):
            beats, now = tape.tape_of(world, double), frame.tick - at.born_at[double]
            first = now - now % DOT_EVERY + DOT_EVERY
            ahead = range(first, tape.length(beats), DOT_EVERY)[:DOTS_AHEAD]
            _draw_dots(frame, beats, ahead, AMBER if at.astray[double] else CYAN)
            if at.astray[double]:
                meant = sprites.find("echo", "meant").frame(frame.tick)
                frame.put(meant, midbottom=frame.on_screen(tape.beat_at(beats, now).feet))
        if world.status.origin:
            beats = tape.tape_of(world, at.double[world.pools[Recorder][0]])
            _draw_dots(frame, beats, range(0, tape.length(beats), DOT_EVERY), PINK)


def _draw_dots(frame: ViewFrame, beats: bytes, indices: range, colour: Colour) -> None:
    places = {frame.on_screen(tape.beat_at(beats, index).feet) for index in indices}
    dot = _dot(colour)
    frame.surface.fblits((dot, (x - 1, y - 8)) for x, y in places)


@lru_cache
def _dot(colour: Colour) -> Surface:
    dot = Surface((2, 3))
    dot.fill(INK)
    dot.fill(colour, (0, 0, 2, 2))
    return dot


@PASSES["marks"].append
class Viewfinder(Painter):
    """The corners of the picture say that all this is going to be turned back."""

    needs = Echo

    def draw(self, frame: ViewFrame) -> None:
        if not self.world.status.origin:
            return
        edge = inside(frame.surface).inflate(-6, -6)
        for corner in "topleft", "topright", "bottomleft", "bottomright":
            for size in (CORNER, 2), (2, CORNER):
                frame.surface.fill(
                    PINK, Rect((0, 0), size).move_to(**{corner: getattr(edge, corner)})
                )


@NOTICES.append
def _recording(world: World) -> Notice | None:
    return (50, ("", "RECORDING", PINK)) if world.status.origin else None


_STATIC = Spray("8cct", 16, 26, 26, size=3)
REACTIONS[EchoEvent.ECHO_RECORD] = Reaction((Ring("8kz", 30, 18),), outcome="recording")
REACTIONS[EchoEvent.ECHO_REPLAY] = Reaction(
    (Ring("8ct", 44, 24), _STATIC), stop=18, flash=TEAL, always=True
)
_ASTRAY, _GONE = Word("ASTRAY", AMBER, 80), Word("DOUBLE GONE", MIST)
REACTIONS[EchoEvent.DOUBLE_ASTRAY] = Reaction((Ring("ymo", 20), _ASTRAY), afar=_ASTRAY)
REACTIONS[EchoEvent.DOUBLE_GONE] = Reaction((Ring("8ct", 24), _STATIC), afar=_GONE)
