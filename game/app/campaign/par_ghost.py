"""The recorded solution that a cleared level offers to race, and to watch."""

from collections.abc import Iterator
from itertools import islice

from game.assets.palette import YELLOW
from game.engine.build import load
from game.engine.replay import Replay
from game.formats.campaign import load_solution, solution_names
from game.formats.fields import TILE
from game.formats.model import Stage
from game.formats.run import Run
from game.render import font
from game.render.frame import ViewFrame

LEAD = 8  # ticks by which it keeps ahead: more than a frame can play
MOST_TICKS = 6  # in a frame, when it has to catch up


def par_run(level: str, stage: Stage, folder: str) -> Run | None:
    """The first solution within the stage's par, or else the fastest."""
    found = (load_solution(level, name, folder) for name in solution_names(level, folder))
    return min(filter(None, found), key=lambda run: max(run.ticks, stage.par), default=None)


class ParGhost:
    """It is played just ahead of the player, so it is there from the first tick."""

    def __init__(self, stage: Stage, run: Run) -> None:
        replay = Replay(load(stage))
        self.track = replay.track
        self._ticks: Iterator[int] = replay.play(run)
        self._length = run.ticks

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
