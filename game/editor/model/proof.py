"""The runs that have cleared a level, replayed after each edit to see whether one still does."""

from typing import NamedTuple

from msgspec.structs import replace

from game.editor.model.level import ENDS, EXIT, START, Level
from game.engine.build import shared_rows
from game.engine.replay import SPARE, RunCheck
from game.engine.rules import RULES
from game.formats.model import Stage
from game.formats.run import Run, stage_hash

MOST_RUNS = 6  # an earlier one may be what clears the level after an undo

# A thing's key, and 0 for itself or else which of its offspring. Or a pool's kind, and which row.
Name = tuple[int | type, int]


class Recording(NamedTuple):
    """A run names what it hacks by row, and rows shift as things come and go. Keys do not."""

    run: Run
    hacked: dict[int, Name]

    @staticmethod
    def on(level: Level, run: Run) -> "Recording":
        rows = {target for _, _, target in run.stretches + run.second}
        return Recording(run, {row: name for row, name in _names(level).items() if row in rows})

    def run_on(self, level: Level) -> Run:
        rows = {name: row for row, name in _names(level).items()}
        now = {then: rows.get(name, 0) for then, name in self.hacked.items()}
        first, second = (
            tuple((ticks, held, now.get(row, 0)) for ticks, held, row in stretches)
            for stretches in (self.run.stretches, self.run.second)
        )
        return replace(self.run, stretches=first, second=second)


class Prover:
    """Call its methods only between edits."""

    def __init__(self, level: Level, run: Run | None) -> None:
        self.recordings = [Recording.on(level, run)] if run else []  # the last to clear it first
        self.trouble = ""  # why none clears it, in words to follow "The run"
        self._level = level
        self._steps = -1
        self._stage: Stage | None = None
        self._untried: list[Recording] = []
        self._check: RunCheck | None = None
        self._proof: Run | None = None

    @property
    def proof(self) -> Run | None:
        """A run that has been played on the level just as it now is, and cleared it."""
        return self._proof if self._steps == self._level.steps else None

    @property
    def checking(self) -> bool:
        return bool(self._untried or (self.recordings and self._steps != self._level.steps))

    def likeliest(self) -> Run | None:
        """The run to keep with the level. One that fails now may clear after the next edit."""
        return self.proof or (self.recordings[0].run_on(self._level) if self.recordings else None)

    def accept(self, run: Run) -> None:
        """A clear that has just been played. Only a better proof stands in its way."""
        self._catch_up()
        best = self._proof
        if best and (best.assisted, best.ticks) <= (run.assisted, run.ticks):
            return
        # One that was still to be tried may be the better, so it gets its turn.
        self.recordings = [Recording.on(self._level, run), *self.recordings][:MOST_RUNS]
        self._proof, self.trouble = run, ""

    def work(self, seconds: float = SPARE) -> None:
        """One frame's share."""
        if not self.checking or self._catch_up() or not (self._untried and self._stage):
            return
        recording = self._untried[0]
        check = self._check = self._check or RunCheck(self._stage, recording.run_on(self._level))
        if not check.work(seconds):
            return
        self._untried, self._check = self._untried[1:], None
        if check.verdict == "cleared":
            self._untried, best = [], self._proof
            if not best or (check.run.assisted, check.run.ticks) < (best.assisted, best.ticks):
                self.recordings.sort(key=lambda one: one is not recording)
                stamp = {"rules": self._stage.version, "stage": stage_hash(self._stage)}
                self._proof, self.trouble = replace(check.run, **stamp), ""
        elif not self._untried and not self._proof:
            self.trouble = check.trouble

    def _catch_up(self) -> bool:
        """Whether the checks had to start over."""
        if self._steps == self._level.steps:
            return False
        self._steps, stage = self._level.steps, replace(self._level.stage(), title="", author="")
        if stage == self._stage:
            return False
        self._stage, self._untried = stage, self.recordings[:]
        self._check = self._proof = None
        return True


def _names(level: Level) -> dict[int, Name]:
    """By row."""
    keys = [START, *sorted(level.things.keys() - ENDS), EXIT]
    names: list[Name] = [(key, 0) for key in keys]
    for key in keys:
        thing = level.things[key]
        if offspring := RULES[type(thing)].offspring(thing):
            names += [(key, number + 1) for number in range(len(offspring))]
    pools = shared_rows(level.stage(terrain=False)).items()
    pooled = {row: (kind, row - rows.start) for kind, rows in pools for row in rows}
    return dict(enumerate(names)) | pooled
