"""The story as it is told during play: voices, Intel where it is found, and hints."""

from collections.abc import Callable, Iterator
from functools import partial

from game.app.app import App
from game.app.story.card import Card, Offer
from game.app.story.hints import Hints
from game.app.story.voices import Voices
from game.audio.cues import Ui
from game.engine.events import Event, Happened
from game.engine.world import World
from game.formats.fields import TILE
from game.host.protocol import Frame
from game.render.frame import ViewFrame
from game.saves.intel import heading_and_body
from game.ui.menu import Item

PROGRESS = Happened.HACK, Happened.CHECKPOINT, Happened.KEY, Happened.INTEL
NEW_GROUND = 6 * TILE  # the side of the squares that are progress to enter


class Narrator:
    """It reads the world and never writes it, so a run is the same whatever was said."""

    def __init__(self, app: App, world: World, read: Callable[[str], object]) -> None:
        """`read` opens a document of Intel."""
        self._app, self._world, self._read = app, world, read
        self.voices, self.card, self._hints = Voices(app), Card(), Hints(world)

    def notice(self, event: Event) -> None:
        thing = self._world.things[event.row]
        if event.what in PROGRESS:
            self._hints.note((event.what, event.row))
        if event.what is Happened.SPEECH:
            self.voices.queue(thing.script, event.row, again=bool(event.value))
        elif event.what is Happened.INTEL:
            text = thing.document or ""
            heading, body = heading_and_body(text)
            self.card.show(Offer(heading, body, "Read", partial(self._read, text), event.row))
            self._app.host.announce(f"Intel: {text}")

    def start_over(self) -> None:
        self.voices.start_over()
        self.card.withdraw()

    def update(self, view: ViewFrame | None, seconds: float) -> None:
        """`seconds` have been played."""
        x, y = self._world.centre(self._world.steered)
        self._hints.note((x // NEW_GROUND, y // NEW_GROUND))
        if row := self._hints.due(seconds):
            self._offer_hint(row)
        if view:
            self.voices.update(view, seconds)

    def take_input(self, frame: Frame) -> bool:
        """Whether this frame's presses were for the card."""
        return self.card.update(frame, self._app.controls, self._world)

    def draw(self, view: ViewFrame) -> None:
        if self.card.offer:
            self.card.draw(view, self._key)
        self.voices.draw(view)

    def pause_rows(self, resume: Callable[[], object]) -> Iterator[Item]:
        def ask() -> None:
            resume()
            self._give_hint(row)

        if row := self._hints.nearest():
            count = len(self._world.things[row].advice)
            yield Item("Hint", ask, f"{min(self._hints.given(row) + 1, count)} of {count}")

    @property
    def _key(self) -> str:
        controls = self._app.controls
        return "Tap" if controls.device == "touch" else controls.label("up")

    def _offer_hint(self, row: int) -> None:
        words = "Mo: Shall I say it plainer?" if self._hints.given(row) else "Mo: Want a hint?"
        self.card.show(Offer(words, "", "Yes", partial(self._give_hint, row), self._world.steered))
        self._app.host.announce(f"{words} Press {self._app.controls.label('up')}.")
        self._app.director.ui(Ui.RADIO)

    def _give_hint(self, row: int) -> None:
        self.voices.interrupt(self._hints.take(row))
