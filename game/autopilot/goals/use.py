"""The goals that are met by pressing Up at a thing."""

from collections.abc import Iterator

from game.autopilot.goals.goal import Goal, Option
from game.autopilot.late_replay import Take
from game.autopilot.moves import Hands, Move, stay
from game.autopilot.names import name_of
from game.autopilot.nav_graph import NavGraph
from game.autopilot.route import Step
from game.formats.errors import StageError
from game.formats.run import UP


class Press(Goal):
    def __init__(self, hands: Hands, step: Step) -> None:
        super().__init__(hands, step)
        if self.navigation.used_by != step.verb:
            raise StageError(f'"{step.verb}" does not work on {name_of(self.world, self.row)}')

    def met(self, node: int, graph: NavGraph, take: Take | None, began: int) -> bool:
        pressed = take is not None and any(held.buttons == UP for held in take.inputs)
        return pressed and self.at.changed_at[self.row] > began

    def seeds(self, graph: NavGraph) -> dict[int, int]:
        thing = self.world.things[self.row]
        return {graph.grid.node(thing.x, thing.y): 0}

    def options(self, graph: NavGraph, node: int, began: int) -> Iterator[Option]:
        if node in self.seeds(graph):
            yield Option("use", -1, self._use)

    def _use(self) -> Move:
        return [*stay(0, 3), *stay(UP, 6), *stay(0, 2)]


class Hide(Press):
    def met(self, node: int, graph: NavGraph, take: Take | None, began: int) -> bool:
        return self.at.hiding[self.world.hero] == self.row

    def obstacle(self) -> str:
        return "he must not be seen going in"
