"""Playing on from the middle of a run. It is practice, and sets no record and earns no medal."""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf

from game.app.app import App
from game.app.play.play import Play
from game.app.play.result import Result
from game.app.routes import ToSharing
from game.audio.cues import Ui
from game.engine.attempt import SavedAttempt
from game.formats.fields import as_lead, as_time
from game.formats.model import Stage
from game.ui.menu import Item
from game.ui.sheet import Sheet


class TakenOver(Play):
    def __init__(
        self, app: App, stage: Stage, start: SavedAttempt, rival: int, back: Callable[[], object]
    ) -> None:
        """`rival` is how many ticks the whole run takes, and `back` leads to watching it."""
        super().__init__(app, stage, "practice")
        self._start, self._rival, self._back = start, rival, back
        self._take_over()

    def restart(self) -> None:
        super().restart()
        self._take_over()

    def leave(self) -> None:
        """Nothing is kept to come back to."""

    def pause_rows(self) -> Sequence[Item]:
        return [Item("Back to the run", self._back)]

    def finish(self, result: Result) -> None:
        app = self.app
        rows = [Item("Try again", self.play_again), *self.pause_rows()]
        if not app.host.embedded and (proof := self.attempt.proof()):
            rows.insert(
                1, Item("Share, as assisted", partial(app.open, ToSharing(self.stage, proof)))
            )
        verdict = as_lead(self._rival - result.ticks, "the run")
        text = f"{as_time(result.ticks)}* — {verdict}.\nThis was practice, so it sets no record."
        app.director.ui(Ui.TALLY)
        app.push(_Outcome(app, self.stage.title, lambda: rows, text=text, aside="TAKEN OVER"))

    def _take_over(self) -> None:
        self.attempt.resume(self._start)
        self.scene.cut(self.world)
        self.waiting = inf
        act = "Give an order" if self.world.building else "Move"
        heading = f"Taken over at {as_time(self._start.elapsed)}"
        self.banner.show(heading, f"{act} to go on. This sets no record.", seconds=5)
        self.app.host.announce(f"{heading}. {act} to go on.")


class _Outcome(Sheet):
    name = "practised"

    def back(self) -> None:
        self.menu.focus_on(len(self.menu.items) - 1)
        self.menu.announce()
