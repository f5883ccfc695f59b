"""Saves the draft, looks it over and replays its run, in the pauses between edits."""

from game.app.app import App
from game.editor.model.drafts import PREFIX, Draft, Entry, unsaved
from game.editor.model.level import Level
from game.editor.model.preloader import Preloader
from game.editor.model.proof import Prover
from game.editor.model.warnings import Concern, warnings
from game.formats.run import Run
from game.host.events import StorageChanged
from game.host.protocol import Frame

# Seconds. Each chore costs by the size of the level, so a large one waits for idle hands.
SAVE_AFTER = 0.6
SAVE_AT_LATEST = 15.0
RETRY_EVERY = 1.0
REVIEW_AFTER = 0.3
AWAITED_TURN = 0.02  # of each frame, for a check that the maker is waiting for
FEW_THINGS = 300
NOT_SAVED = "This browser is not storing a draft. Download it as a file to keep it."
FORKED = "Another tab changed this draft, so your edits here are kept as a second version."


class Autosave:
    def __init__(self, app: App, level: Level, run: Run | None, draft: Draft) -> None:
        self.draft = draft
        self.prover = Prover(level, run)
        self.preloader = Preloader(level)
        self.concerns: list[Concern] = []
        self.unsaved: list[Entry] = []  # every draft that storage refused
        self._app, self._level = app, level
        self._saved = self._version()
        self._reviewed = self._steps = -1
        self._idle = self._unsaved_for = self._retry_in = 0.0
        self._trouble = ""

    @property
    def saved(self) -> bool:
        return self._saved == self._version()

    def update(self, seconds: float, *, active: bool, awaited: bool) -> None:
        """Call it only between edits. It does one chore at most."""
        level = self._level
        self._idle = 0.0 if active or self._steps != level.steps else self._idle + seconds
        self._steps = level.steps
        self._unsaved_for = 0.0 if self.saved else self._unsaved_for + seconds
        self._retry_in -= seconds
        at_leisure = len(level.things) < FEW_THINGS or self._idle > REVIEW_AFTER
        if self._reviewed != level.steps and at_leisure:
            self._reviewed = level.steps
            self.concerns = warnings(level.stage(terrain=False), level.cells, draft=True)
        elif not self.saved and (self._idle > SAVE_AFTER or self._unsaved_for > SAVE_AT_LATEST):
            self.save()
        elif self.unsaved and self._retry_in <= 0:
            self.retry()
        elif awaited:
            self.prover.work(AWAITED_TURN)
        elif at_leisure and not self._app.top.playing:
            self.prover.work()
            if len(level.things) >= FEW_THINGS and self.saved and not self.prover.checking:
                self.preloader.work()
        self._tell_of_the_run()

    def save(self, *, unchanged_too: bool = False) -> None:
        first = not self.draft.key
        if unchanged_too or not self.saved:
            self._saved = self._version()
            if self.draft.save(self._level.stage(), self.prover.likeliest()):
                self._app.notify(FORKED, warning=True)
            if first:
                self._app.host.storage.persist()
        if self.unsaved or not self.draft.safe:
            self.retry()

    def restore_if_deleted(self, frame: Frame) -> None:
        """By another tab: what is open in this one is still wanted. It waits for a pause."""
        changed = any(isinstance(event, StorageChanged) for event in frame.events)
        if changed and self.draft.key and self._app.host.storage.read(self.draft.key) is None:
            self._saved = None

    def retry(self, *, search: bool = False) -> None:
        """Write the drafts that are only in memory. A `search` for more reads them all."""
        storage = self._app.host.storage
        keys = {self.draft.key, *(entry.key for entry in self.unsaved)} - {""}
        keys.update(storage.keys(PREFIX) if search else ())
        for entry in unsaved(storage, keys):
            draft = self.draft if entry.key == self.draft.key else Draft(storage, entry)
            if entry.envelope is None:
                storage.write(entry.key, entry.data)
            elif draft.write(entry.envelope):
                keys.add(draft.key)
                self._app.notify(FORKED, warning=True)
        self.unsaved, self._retry_in = unsaved(storage, keys), RETRY_EVERY

    def _version(self) -> object:
        return self._level.steps, self.prover.recordings[:1], self.draft.original

    def _tell_of_the_run(self) -> None:
        before, self._trouble = self._trouble, self.prover.trouble
        if self._trouble and not before:
            way_on = "Undo, or clear" if self._level.can_undo else "Clear"
            self._app.notify(f"The recorded run {self._trouble}. {way_on} it again for a ghost.")
        elif before and not self._trouble:
            self._app.notify("The level is clear-checked again.")
