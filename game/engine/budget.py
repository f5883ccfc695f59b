"""The work that one tick may do, so that no stage can freeze the game.

Work is counted and never timed, so a run plays the same on every machine. A unit takes a little
under a microsecond natively. The figures are part of the rules: changing one changes how the most
crowded stages play.
"""

from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

TICK_WORK = 56_000  # a tick of the campaign does less than a fiftieth of this
LOAD_WORK = 700_000
CATCH_UP_WORK = 12_000  # a frame that has spent this on ticks takes no more
DRAWING_WORK = 20_000  # for the part of a picture that grows with the stage
TARGETING_WORK = 15_000  # for listing what can be hacked, between ticks
LEAST_WORK = 1_500  # for each system, whatever those before it have spent


class Budget:
    def __init__(self, limit: int = TICK_WORK) -> None:
        self.limit, self.spent = limit, 0

    @property
    def exhausted(self) -> bool:
        return self.spent > self.limit

    def spend(self, work: int) -> None:
        """For what costs more in a larger stage. Charge the same whether or not a cache helps."""
        self.spent += work

    def afford(self, items: Iterable[T], each: int) -> Iterator[T]:
        """The first of the items, for as long as the budget lasts: nearly always all of them."""
        limit = max(self.limit, self.spent + LEAST_WORK)
        for item in items:
            self.spent += each
            yield item
            if self.spent > limit:
                return
