"""Saves the draft and looks it over, in the pauses between edits."""

from game.editor.model import advice
from game.editor.model.drafts import Draft
from game.editor.model.level import Level
from game.screens.app import App
from game.stage.warnings import Concern

# Seconds. Each chore costs by the size of the level, so a large one waits for idle hands.
SAVE_AFTER = 0.6
SAVE_AT_LATEST = 15.0
REVIEW_AFTER = 0.3
FEW_THINGS = 300


class Keeper:
    def __init__(self, app: App, level: Level, draft: Draft) -> None:
        self.draft = draft
        self.concerns: list[Concern] = []
        self._app, self._level = app, level
        self._saved = level.steps, level.proof
        self._reviewed = -1
        self._idle = self._unsaved_for = 0.0

    @property
    def saved(self) -> bool:
        return self._saved == (self._level.steps, self._level.proof)

    def update(self, seconds: float, *, active: bool) -> None:
        """Call it only between edits. It does one chore at most."""
        level = self._level
        self._idle = 0.0 if active else self._idle + seconds
        self._unsaved_for = 0.0 if self.saved else self._unsaved_for + seconds
        small = len(level.things) < FEW_THINGS
        if self._reviewed != level.steps and (small or self._idle > REVIEW_AFTER):
            self._reviewed, self.concerns = level.steps, advice.concerns(level)
        elif not self.saved and (self._idle > SAVE_AFTER or self._unsaved_for > SAVE_AT_LATEST):
            self.save()

    def save(self) -> None:
        """If there is anything to save. One that failed is tried again."""
        level, first = self._level, not self.draft.key
        if self.saved and self.draft.safe:
            return
        self._saved = level.steps, level.proof
        if self.draft.save(level.stage(), level.proof):
            news = "Another tab changed this draft, so your edits here are kept as a second one."
            self._app.notify(news, warning=True)
        if first:
            self._app.host.storage.persist()
