"""The steps before a level, or its maker, leaves the editor: saving, naming and checking it."""

from collections.abc import Callable
from functools import partial

from game.app.routes import Route
from game.editor.autosave import NOT_SAVED, Autosave
from game.editor.share import naming
from game.editor.share.sharing import file_name, share
from game.editor.tools.workbench import Workbench
from game.formats.errors import StageError
from game.formats.model import Stage
from game.formats.reader import write_stage
from game.formats.run import Run
from game.host.dialog import Action
from game.ui.sheet import question


class Handover:
    def __init__(self, bench: Workbench, autosave: Autosave, settle: Callable[[], None]) -> None:
        self.waiting_at: int | None = None  # the step at which a share waits for the run's check
        self._bench, self._level, self._host = bench, bench.level, bench.app.host
        self._autosave, self._prover, self._settle = autosave, autosave.prover, settle

    def share(self) -> None:
        self._settle()
        bench, draft = self._bench, self._autosave.draft
        if naming.is_untitled(self._level.header) or naming.is_borrowed(bench, draft):
            naming.ask_for_names(bench, draft, Action("share", "Share"), self.share_once_checked)
        else:
            self.share_once_checked()

    def share_once_checked(self) -> None:
        self._prover.work()
        self.waiting_at = self._level.steps if self._prover.checking else None
        if self._prover.checking:
            self._bench.say("Checking that the recorded run clears it…")
        else:
            share(self._bench.app, self._level.stage(), self._prover.proof, checked=True)

    def download(self) -> None:
        def named() -> None:
            run = self._prover.likeliest() if self._prover.checking else self._prover.proof
            self._write(self._level.stage(), run)

        self._settle()
        if naming.is_borrowed(self._bench, draft := self._autosave.draft):
            naming.ask_for_names(self._bench, draft, Action("download", "Download"), named)
        else:
            named()

    def download_unsaved(self) -> None:
        self._settle()
        for entry in self._autosave.unsaved:
            try:
                self._write(*entry.open()[:2])
            except StageError:
                self._host.download(f"{entry.key}.json", entry.data)

    def at_risk(self) -> bool:
        """Whether a draft is only in memory, after one more try at storing it."""
        self._settle()
        return bool(self._autosave.unsaved)

    def quit_to(self, route: Route) -> None:
        leave: Callable[[], None] = partial(self._bench.app.open, route)
        if self.at_risk():
            ways = {"Download it": self.download_unsaved, "Quit anyway": leave}
            question(self._bench.app, "Not saved", NOT_SAVED, {**ways, "Back": None})
        else:
            leave()

    def _write(self, stage: Stage, run: Run | None) -> None:
        self._host.download(file_name(stage.title, "json"), write_stage(stage, run))
