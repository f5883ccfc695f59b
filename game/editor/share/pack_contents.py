"""The drafts that a pack names, made into its levels. Only a run that still clears goes along."""

from msgspec.structs import replace

from game.editor.model.drafts import Entry
from game.editor.model.packs import PackDraft
from game.engine.replay import RunCheck
from game.formats.errors import StageError
from game.formats.pack import Pack, PackLevel, pack_of, placed
from game.formats.reader import Opened
from game.formats.run import Run, is_current, stage_hash

TURN = 0.012  # seconds of a frame

GONE = "its draft has been deleted; take it out of the pack"


class PackContents:
    """A draft keeps its last run, even one from before an edit. Such a run is played again."""

    def __init__(self) -> None:
        self._opened: dict[Entry, Opened | None] = {}
        self._checks: dict[Entry, RunCheck] = {}

    def work(self, entries: list[Entry]) -> bool:
        """One frame's share. Returns whether something more is known."""
        entry = next(filter(self.is_pending, entries), None)
        if entry is None:
            return False
        if entry not in self._opened:
            self._open(entry)
            return True
        return self._checks[entry].work(TURN)

    def is_pending(self, entry: Entry) -> bool:
        check = self._checks.get(entry)
        return check.verdict == "checking" if check else entry not in self._opened

    def run(self, entry: Entry) -> Run | None:
        if not (check := self._checks.get(entry)):
            return (opened := self._opened.get(entry)) and opened.run
        stamp = {"rules": check.stage.version, "stage": stage_hash(check.stage)}
        return replace(check.run, **stamp) if check.verdict == "cleared" else None

    def pack(self, draft: PackDraft, entries: dict[str, Entry]) -> Pack:
        """Not yet checked. A draft that is gone or unreadable is a `StageError`."""
        levels = []
        for number, member in enumerate(draft.members, 1):
            with placed(number):
                if not (entry := entries.get(member.draft)):
                    raise StageError(GONE)
                stage = (self._opened.get(entry) or entry.open()).stage
            levels.append(PackLevel(stage, member.briefing, self.run(entry)))
        return pack_of(levels, draft.title, draft.author)

    def _open(self, entry: Entry) -> None:
        try:
            stage, run, _ = self._opened[entry] = entry.open()
            if run and not is_current(run, stage):
                self._checks[entry] = RunCheck(stage, run)
        except StageError:
            self._opened[entry] = None
