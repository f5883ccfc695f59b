"""Speeches, typed out one by one beside a portrait."""

from collections.abc import Callable, Mapping, Sequence

from pygame import Rect, Surface

from game.app.app import App
from game.app.story.portraits import face_of, spoken
from game.assets import palette as ink
from game.audio.cues import Ui
from game.formats.fields import SECOND
from game.formats.story import Speech
from game.host.protocol import Frame, Plain
from game.render import font
from game.ui import style
from game.ui.gestures import tapped
from game.ui.screen import Screen

TYPING = 55  # characters a second
WIDEST = 380


class Dialogue:
    """Confirm or a tap finishes the line, and then turns to the next."""

    def __init__(self, app: App, speeches: Sequence[Speech]) -> None:
        self._app = app
        self._speeches = list(speeches)
        self._typed = 0.0
        self._heard = False

    @property
    def finished(self) -> bool:
        return not self._speeches

    @property
    def text(self) -> str:
        return self._speeches[0].text if self._speeches else ""

    def update(self, frame: Frame) -> None:
        if self.finished:
            return
        speech, before = self._speeches[0], int(self._typed)
        if not self._heard:
            self._heard = True
            self._app.host.announce(spoken(speech))
        self._typed = min(len(speech.text), self._typed + frame.seconds * TYPING)
        if int(self._typed) // 4 > before // 4:
            self._app.director.ui(Ui.TYPE, 0.8 + len(speech.speaker) % 5 / 10)
        if "confirm" in self._app.controls.nav or any(map(tapped, frame.events)):
            if before < len(speech.text):
                self._typed = len(speech.text)
            else:
                self._app.director.ui(Ui.PAGE)
                self._speeches.pop(0)
                self._typed, self._heard = 0.0, False

    def draw(self, surface: Surface, top: int = 6) -> Rect:
        box = Rect(0, top, min(WIDEST, surface.width - 12), 0).move_to(centerx=surface.width // 2)
        if self.finished:
            return box
        speech = self._speeches[0]
        typing = self._typed < len(speech.text)
        face = face_of(speech, typing)
        picture = face.frame(int(self._app.time * SECOND)) if face else None
        indent = picture.width + 9 if picture else 2
        lines = font.wrap(speech.text, box.width - 2 * style.PAD - indent - 8)
        height = len(lines) * font.LINE + 13 * bool(speech.speaker)
        box.height = style.panel_height(max(height, picture.height if picture else 0), False)
        inside = style.panel(surface, box)
        x, y = inside.left + indent, inside.top
        if picture:
            setting = picture.get_rect(topleft=(inside.left + 1, inside.top))
            style.plate(surface, setting.inflate(4, 4), ink.ABYSS, ink.TEAL)
            surface.blit(picture, setting)
        if speech.speaker:
            y = font.draw(surface, speech.speaker.upper(), (x, y - 1), ink.CYAN).bottom + 2
        left = int(self._typed) if typing else len(speech.text)
        for line in lines:
            shown = Rect(x, y, font.width(line[: max(0, left)]) + 1, font.HEIGHT)
            with style.clipped(surface, shown):
                if left > 0:
                    font.draw(surface, line, (x, y), ink.WHITE if speech.speaker else ink.SAND)
            left, y = left - len(line) - 1, y + font.LINE
        if not typing:
            bob = int(self._app.time * 3) % 2
            at = inside.right, inside.bottom + bob + 1
            font.draw(surface, "▼", at, ink.LIME, anchor="bottomright")
        return box


class Briefing(Screen):
    """Told over the level itself. If it has been `seen` before, setting off skips it."""

    name = "briefing"
    overlay = True
    playing = True

    def __init__(
        self,
        app: App,
        speeches: Sequence[Speech],
        then: Callable[[], object] | None = None,
        *,
        seen: bool = False,
    ) -> None:
        self._app, self._then, self._seen = app, then, seen
        self._dialogue = Dialogue(app, speeches)

    def update(self, frame: Frame) -> None:
        controls = self._app.controls
        self._dialogue.update(frame)
        sets_off = self._seen and not {"left", "right"}.isdisjoint(controls.pressed)
        if self._dialogue.finished or sets_off or "back" in controls.nav:
            self._app.pop()
            if self._then:
                self._then()

    def draw(self, surface: Surface) -> None:
        controls = self._app.controls
        box = self._dialogue.draw(surface)
        onward = controls.confirm_label
        skip = controls.labels()["move"] if self._seen else controls.label("pause")
        keys = [(onward, "Next"), (skip, "Skip")]
        style.hints(surface, (box.centerx, box.bottom + 12), keys, backed=True)

    def state(self) -> Mapping[str, Plain]:
        return {"message": self._dialogue.text}
