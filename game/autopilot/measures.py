"""What a solution asks of the player: how much waiting, how many choices, which mechanics."""

from collections.abc import Collection
from typing import NamedTuple

from game.autopilot.imagining import imagining
from game.autopilot.mechanics import MECHANICS
from game.autopilot.navigation import Navigator
from game.engine.columns import THINKS
from game.engine.events import Happened
from game.engine.hacking import targets
from game.engine.snapshot import WorldState, capture
from game.engine.world import World
from game.formats.fields import SECOND
from game.formats.run import Input

WAYPOINT_TICKS = SECOND // 4


class Offer(NamedTuple):
    row: int
    red: bool  # not hacked
    matters: bool  # hacking it would turn an enemy, or change where the hero can go


class Choice(NamedTuple):
    tick: int
    row: int  # that was hacked
    others: list[Offer]  # that could have been, except anchors


class Measures:
    """Call `before` and `after` around each tick of a run."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.ticks = self.idle = 0
        self.waits: list[tuple[int, int]] = []  # with no button held: from which tick, and how long
        self.choices: list[Choice] = []  # the hacks, except those that are moves
        self.mechanics: set[str] = set()
        self.waypoints: list[WorldState] = []
        self._navigator, self._offered = Navigator(world), list[Offer]()
        self._unused = dict(MECHANICS)  # which the navigator has had the families declare

    def before(self, held: Input) -> None:
        world = self.world
        if held.target and not world.rules[held.target].grapples:
            rows = {one.row for one in targets(world, world.hero) if not one.refusal} - {
                held.target
            }
            self._offered = [self._offer(row) for row in rows if not world.rules[row].grapples]
        if held.target or self.ticks % WAYPOINT_TICKS == 0:
            self.waypoints.append(capture(world))
        if held == Input():
            goes_on = bool(self.waits) and sum(self.waits[-1]) == self.ticks
            began, length = self.waits.pop() if goes_on else (self.ticks, 0)
            self.waits.append((began, length + 1))
            self.idle += 1
        self.ticks += 1

    def after(self, held: Input) -> None:
        world = self.world
        hacked = any(e.what is Happened.HACK and e.row == held.target for e in world.events)
        if hacked and not world.rules[held.target].grapples:
            self.choices.append(Choice(self.ticks, held.target, self._offered))
        for name in [name for name, one in self._unused.items() if one.in_use(world)]:
            self.mechanics.add(name)
            del self._unused[name]

    def lone_hacks(self, needed: Collection[int]) -> list[Choice]:
        """Those made with no other useful target in reach. `needed` is all that solutions hack."""
        lone = []
        for n, choice in enumerate(self.choices):
            to_come = {later.row for later in self.choices[n:]}
            useful = (
                other.row in to_come or (other.red and (other.matters or other.row in needed))
                for other in choice.others
            )
            lone += [choice] * (not any(useful))
        return lone

    def _offer(self, row: int) -> Offer:
        world, layout = self.world, self._navigator.layout()
        red, enemy = not world.at.hacked[row], bool(world.at.flags[row] & THINKS)
        with imagining(world, row):
            return Offer(row, red, enemy or self._navigator.layout() != layout)
