"""The recorded solution that a cleared level offers to race, and to watch."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice

from game.app.campaign.layouts import is_earlier
from game.app.campaign.stored_ghost import load_ghost
from game.app.catalogue import Catalogue
from game.assets.palette import YELLOW
from game.engine.attempt import Attempt
from game.engine.build import load
from game.engine.replay import Replay
from game.engine.track import Track
from game.formats.campaign import load_solution, solution_names
from game.formats.errors import StageError
from game.formats.fields import TILE
from game.formats.model import Stage
from game.formats.run import Run
from game.parts import NotHereYet
from game.render import font
from game.render.frame import ViewFrame
from game.saves.model import Save
from game.saves.progress import cleared

LEAD = 8  # ticks by which it keeps ahead: more than a frame can play
MOST_TICKS = 6  # in a frame, when it has to catch up


def par_run(level: str, stage: Stage, folder: str) -> Run | None:
    """The first solution within the stage's par, or else the fastest."""
    found = (load_solution(level, name, folder) for name in solution_names(level, folder))
    return min(filter(None, found), key=lambda run: max(run.ticks, stage.par), default=None)


class ParGhost:
    """Unless it is `stored`, it is played just ahead of the player, to be there from the start."""

    def __init__(self, stage: Stage, run: Run, stored: Track | None = None) -> None:
        self._ticks: Iterator[int] = iter(())
        self._length = run.ticks
        if stored:
            self.track = stored
        else:
            replay = Replay(load(stage))
            self.track, self._ticks = replay.track, replay.play(run)

    def keep_ahead_of(self, played: int) -> bool:
        """Take one frame's turn. False while it is still behind."""
        for _ in islice(self._ticks, max(0, min(MOST_TICKS, played + LEAD - len(self.track)))):
            pass
        return len(self.track) > min(played, self._length)

    def draw_name(self, frame: ViewFrame) -> None:
        """Which tells it from the player's own best."""
        played = frame.world.status.played
        x, y = frame.on_screen(self.track[played][:2])
        font.draw(frame.surface, "Par", (x, y - TILE - 2), YELLOW, anchor="midbottom", outline=True)


class Par:
    """What one level offers. Only a clear shows it, so that nothing is spoilt."""

    def __init__(self, catalogue: Catalogue, level: str, attempt: Attempt) -> None:
        self._catalogue, self._level, self._attempt = catalogue, level, attempt
        self.ghost: ParGhost | None = None

    def earned_run(self, save: Save) -> Run | None:
        with suppress(NotHereYet):
            if cleared(save, self._level):
                return self._run
        return None

    def pace(self, save: Save) -> Track | None:
        """Take one frame's turn. The ghost turns up in the attempt after a first clear."""
        attempt = self._attempt
        if not (self.ghost or attempt.cleared) and (run := self.earned_run(save)):
            stored = load_ghost(self._level, self._catalogue.folder, attempt.stage, run)
            self.ghost = ParGhost(attempt.stage, run, stored)
        ghost = self.ghost
        return ghost.track if ghost and ghost.keep_ahead_of(attempt.world.status.played) else None

    @cached_property
    def _run(self) -> Run | None:
        stage = self._attempt.stage
        with suppress(StageError):
            if not is_earlier(self._catalogue, self._level, stage):
                return par_run(self._level, stage, self._catalogue.folder)
        return None
