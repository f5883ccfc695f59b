"""The bar under a run that is being watched: its buttons, and a line to drag along."""

from collections.abc import Sequence

from pygame import Rect, Surface

from game.app.watch.playback import Playback
from game.assets import palette as ink
from game.host.events import Pointer
from game.render import font
from game.ui import style
from game.ui.keypad import Keycap, Keypad, draw_key

WIDEST_LABEL = "Pause"  # of those that change, so that no button moves
INSET = 8  # pixels at each end of the line, which can still be grabbed


class Timeline:
    def __init__(self, playback: Playback) -> None:
        self.keypad = Keypad()
        self.line = Rect()
        self._playback = playback
        self._grip: int | None = None  # the pointer that drags along the line

    @property
    def dragged(self) -> bool:
        return self._grip is not None

    def point(self, event: Pointer) -> bool:
        """Whether the event was the bar's."""
        if event.phase == "down" and self.line.inflate(2 * INSET, 0).collidepoint(event.x, event.y):
            self._grip = event.id
        if self._grip != event.id:
            return self.keypad.point(event)
        self._playback.seek(
            round((event.x - self.line.left) / self.line.width * self._playback.length)
        )
        if event.phase in ("up", "cancel"):
            self._grip = None
        return True

    def let_go(self) -> None:
        self._grip = None
        self.keypad.let_go()

    def draw(self, surface: Surface, keys: Sequence[Keycap], pitch: int) -> Rect:
        """The line goes before the last two keys, or above them all on an upright screen."""
        upright = style.upright(surface)
        bar = Rect(0, 0, surface.width, pitch * (1 + upright)).move_to(bottom=surface.height)
        surface.fill(ink.NIGHT, bar)
        surface.fill(ink.PETROL, bar.move_to(height=1, bottom=bar.top))
        widths = [_width(key, pitch) for key in keys]
        spare, x, placed = bar.width - sum(widths), 0, []
        for number, (key, width) in enumerate(zip(keys, widths, strict=True)):
            if number == len(keys) - 2:
                gap = bar.move_to(height=pitch) if upright else Rect(x, bar.top, spare, pitch)
                self.line = gap.inflate(-2 * INSET, 0)
                x += spare
            placed.append(key._replace(box=Rect(x, bar.bottom - pitch, width, pitch)))
            x += width
        keypad = self.keypad
        keypad.keys = placed
        for key in placed:
            draw_key(
                surface, key, pointed=key.name == keypad.hovered, pressed=key.name == keypad.held
            )
        self._draw_line(surface)
        return bar

    def _draw_line(self, surface: Surface) -> None:
        playback, line = self._playback, self.line
        length = max(1, playback.length)
        cells = line.move_to(height=7, centery=line.centery)
        style.meter(surface, cells, playback.now / length, ink.CYAN)
        x = line.left + line.width * playback.wanted // length
        style.plate(surface, Rect(x - 3, line.centery - 8, 7, 16), ink.WHITE, ink.INK, 1)


def _width(key: Keycap, pitch: int) -> int:
    if len(key.label) == 1:
        return pitch
    return max(map(font.width, (key.label, WIDEST_LABEL))) + 14
