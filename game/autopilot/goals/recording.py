"""The goals that begin and end a recording. The steps between them are what the double will do."""

from collections.abc import Iterator
from functools import partial

from game.autopilot.goals.goal import Goal, Option
from game.autopilot.goals.in_place import can_hack
from game.autopilot.late_replay import Take
from game.autopilot.moves import Hands, Move, stay
from game.autopilot.names import name_of, tile_of
from game.autopilot.nav_graph import NavGraph
from game.autopilot.route import Step
from game.formats.errors import StageError
from game.formats.run import Input


class Record(Goal):
    def __init__(self, hands: Hands, step: Step) -> None:
        super().__init__(hands, step)
        if not self.navigation.records:
            raise StageError(f"{name_of(self.world, self.row)} is not an echo pad")

    def met(self, node: int, graph: NavGraph, take: Take | None, began: int) -> bool:
        return bool(take and self.world.status.origin)

    def seeds(self, graph: NavGraph) -> dict[int, int]:
        return {graph.grid.node(*tile_of(self.world, self.row)): 0}

    def options(self, graph: NavGraph, node: int, began: int) -> Iterator[Option]:
        if node in self.seeds(graph) or can_hack(self.world, self.row):
            yield Option("record", -1, partial(self.hands.hack, self.row, self.posture))

    def obstacle(self) -> str:
        return "a recording is already being made" if self.world.status.origin else ""


class Replay(Record):
    roams = False

    def met(self, node: int, graph: NavGraph, take: Take | None, began: int) -> bool:
        return take is not None and not self.world.status.origin

    def seeds(self, graph: NavGraph) -> None:  # type: ignore[override]
        return None

    def options(self, graph: NavGraph, node: int, began: int) -> Iterator[Option]:
        if self.world.status.origin:
            yield Option("replay", -1, self._stop)

    def obstacle(self) -> str:
        return "" if self.world.status.origin else "the recording had already ended"

    def _stop(self) -> Move:
        recorder = next(one.row for one in self.hands.navigator if one.ends_recording)
        for held in *stay(self.posture), Input(self.posture, recorder):
            if self.world.status.origin:
                yield held
        yield from stay(0, 4)
