"""One level of a pack, which leads on to the next."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from game.app.app import App
from game.app.play.result import result_of
from game.app.shared.pack_progress import PackProgress
from game.app.shared.shared_play import SharedPlay
from game.engine.events import Event, Happened
from game.formats.fields import SECOND
from game.formats.reader import Opened
from game.host.protocol import Plain
from game.ui.menu import Item


class PackPlay(SharedPlay):
    in_pack = True

    def __init__(
        self, app: App, progress: PackProgress, index: int, back: Callable[[], object]
    ) -> None:
        """`back` leads to the pack's level select."""
        self._progress, self._index, self._back = progress, index, back
        level, count = progress.pack.levels[index], len(progress.pack.levels)
        super().__init__(app, Opened(level.stage, level.run))
        self.briefing = level.briefing + self.briefing
        self.banner.show(self.stage.title, f"Level {index + 1} of {count}")

    def details(self) -> Mapping[str, Plain]:
        progress = self._progress
        place = {"number": self._index + 1, "levels": len(progress.pack.levels)}
        so_far = {"cleared": progress.cleared, "seconds": progress.total.ticks / SECOND}
        return {**super().details(), "pack": {**place, **so_far}}

    def state(self) -> Mapping[str, Plain]:
        return {**super().state(), **self.details()}

    def notice(self, event: Event) -> None:
        if event.what is Happened.CLEAR:
            self._progress.note(self._index, result_of(self.attempt))
        super().notice(event)

    def leave(self) -> None:
        super().leave()
        self._progress.refresh()

    def tally_rows(self) -> list[Item]:
        """Onward, and from the last level round to any that was skipped."""
        progress, following = self._progress, self._index + 1
        ahead = [*range(following, len(progress.pack.levels)), *progress.uncleared]
        again, levels, *rest = super().tally_rows()
        if not progress.uncleared:
            levels = levels._replace(label="See the total time")
        if not ahead:
            return [levels, again, *rest]
        return [Item("Next level", partial(self._go_to, ahead[0])), again, levels, *rest]

    def pause_rows(self) -> Sequence[Item]:
        progress = self._progress
        count = f"{progress.cleared}/{len(progress.pack.levels)}"
        return [Item("All levels", self._back, count), *super().pause_rows()]

    def _go_to(self, index: int) -> None:
        self.app.go(PackPlay(self.app, self._progress, index, self._back))
