"""In a route for two, the players take turns."""

from collections.abc import Iterator
from functools import partial

from game.autopilot.goals.goal import Goal, Option
from game.autopilot.late_replay import Take
from game.autopilot.moves import stay
from game.autopilot.nav_graph import NavGraph


class HandOver(Goal):
    """The one whose turn it was comes to rest, in the posture that he is then left in."""

    roams = False

    def met(self, node: int, graph: NavGraph, take: Take | None, began: int) -> bool:
        return take is not None and self.hands.supported and not self.at.vx[self.world.steered]

    def options(self, graph: NavGraph, node: int, began: int) -> Iterator[Option]:
        yield Option("hand over", -1, partial(stay, self.posture))
