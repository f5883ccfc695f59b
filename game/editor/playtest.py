"""Playing the level that is being edited."""

from collections.abc import Callable, Mapping, Sequence

from pygame import Rect, Surface

from game.app.app import App
from game.app.play.play import Play
from game.app.play.result import Result
from game.editor.canvas import figures
from game.editor.canvas.trail import Trail
from game.editor.tools.commands import chord_of
from game.engine.events import Event, Happened
from game.engine.world import World
from game.formats.model import Stage
from game.host.events import Button, Pointer
from game.host.protocol import Frame, Plain
from game.render.terrain.view import TerrainView
from game.ui.keypad import Keycap, Keypad, draw_key, pitch_for
from game.ui.menu import Item


class Playtest(Play):
    """`done` hears of it when it ends, however that comes about."""

    exclusive = True

    def __init__(
        self,
        app: App,
        stage: Stage,
        terrain: TerrainView,
        done: Callable[["Playtest"], None],
        loaded: World | None,
    ) -> None:
        super().__init__(app, stage, "draft", loaded)
        self.scene.terrain = terrain
        self._done = done
        self._lost: Trail | None = None
        self._keypad = Keypad()

    def trails(self) -> list[Trail]:
        """This life's, and that of the last one lost."""
        lost = [self._lost] if self._lost and not self.attempt.cleared else []
        return lost if self.attempt.dead else [*lost, Trail(self.attempt.track)]

    def notice(self, event: Event) -> None:
        if event.what is Happened.DEATH and self.attempt.dead:
            self._lost = Trail(self.attempt.track, died=True)

    def finish(self, result: Result) -> None:
        self._back()

    def pause_rows(self) -> Sequence[Item]:
        return [Item("Back to the editor", self._back)]

    def leave(self) -> None:
        self._done(self)

    def update(self, frame: Frame) -> None:
        events = []
        for event in frame.events:
            if isinstance(event, Button) and event.down and not event.repeat:
                bound = any(event.code in codes for codes in self.app.controls.bindings.values())
                if chord_of(event).endswith("Enter") and not bound:
                    self._back()
            if not (isinstance(event, Pointer) and self._keypad.point(event)):
                events.append(event)
            if self.app.top is not self:
                return
        super().update(frame._replace(events=events))

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        pitch = pitch_for(self.app.fingers)
        box = Rect(0, surface.height - pitch, 2 * pitch, pitch)
        key = Keycap("edit", box, self._back, figures.button_icon("brush"), "Edit")
        self._keypad.keys = [key]
        draw_key(surface, key, pointed=bool(self._keypad.hovered))

    def state(self) -> Mapping[str, Plain]:
        return {**super().state(), "buttons": self._keypad.state()}

    def _back(self) -> None:
        while self in self.app.stack:
            self.app.pop()
