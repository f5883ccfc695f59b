"""Opens whatever a player drops or pastes."""

from typing import NamedTuple

from game.stage.model import Stage
from game.stage.reader import read_stage
from game.stage.run import Run


class Opened(NamedTuple):
    stage: Stage
    run: Run | None = None  # not yet verified
    notes: tuple[str, ...] = ()  # what was dropped or invented on the way in


def open_data(data: bytes | str) -> Opened:
    return Opened(read_stage(data))
