"""What a hatch has let out keeps to that hatch's flag, which is kept in its `post_dx` and `dy`."""

from typing import cast

from game.engine.orders import Spot
from game.engine.world import World
from game.formats.fields import SECOND, TILE
from game.things.enemies.graph import Fact, Mood
from game.things.enemies.hatch import HatchRules
from game.things.enemies.mind import Mind
from game.things.lockdown.state import LockdownColumns, LockdownEvent, LockdownTuning

OPEN_TICKS = SECOND // 2


class Squad:
    def __init__(self, world: World, row: int) -> None:
        self.world, self.at, self.row = world, LockdownColumns.of(world), row
        self.hatch = cast(HatchRules, world.rules[row])
        self.pool = world.pools.get(row, range(0))
        self.members = [one for n in self.pool if isinstance(one := world.rules[n], Mind)]

    @property
    def flag(self) -> Spot:
        at, row, hatch = self.at, self.row, self.hatch.thing
        return hatch.x + at.post_dx[row] // TILE, hatch.y + at.post_dy[row] // TILE

    @property
    def strength(self) -> int:
        return sum(self.at.flags[row] != 0 for row in self.pool)

    def refusal(self) -> str:
        since = self.at.changed_at[self.row]
        if self.strength == len(self.pool):
            return "ALL ARE OUT"
        return (
            "NOT READY"
            if since and self.world.status.tick < since + self.hatch.thing.interval
            else ""
        )

    def reinforce(self) -> None:
        child = self.world.free_row(self.pool)
        self.hatch.let_out(child)
        self.at.on[self.row], self.at.news[child] = 1, 0
        self.muster(leash=0)

    def plant(self, spot: Spot) -> None:
        at, row, hatch = self.at, self.row, self.hatch.thing
        at.post_dx[row], at.post_dy[row] = (spot[0] - hatch.x) * TILE, (spot[1] - hatch.y) * TILE
        self.muster(leash=0)

    def muster(self, leash: int | None = None) -> None:
        """Call back those who have strayed, unless they are in a fight."""
        world, at, row = self.world, self.at, self.row
        leash = LockdownTuning.of(world).leash if leash is None else leash
        if not at.active[row] and world.status.tick > at.changed_at[row] + OPEN_TICKS:
            at.on[row] = 0
        for one in self.members:
            if not at.flags[one.row]:
                continue
            at.post_dx[one.row] = at.post_dx[row]
            at.post_dy[one.row] = at.post_dy[row] - TILE * (one.behaviour.moves == "fly")
            left, top, _, _ = world.box(one.row)
            if abs(left - one.post_x) > leash or abs(top - one.post_y) > 3 * TILE // 2:
                seeking = at.mood[one.row] in (Mood.SEARCHING, Mood.CURIOUS)
                one.hear(Fact.FORGET if seeking else Fact.RALLIED)


def stamina(enemy: Mind) -> int:
    """The catches that it makes in all."""
    tuning = LockdownTuning.of(enemy.world)
    return tuning.shift * tuning.shifts.get(enemy.thing.variant, 1)


def tire(enemy: Mind, *, arrest: bool) -> None:
    """It has made a catch. A fixture tires only of arrests, and a boss never."""
    world, at, row = enemy.world, LockdownColumns.of(enemy.world), enemy.row
    at.wear[row] += LockdownTuning.of(world).shift if arrest else enemy.behaviour.moves != "fixed"
    if at.flags[row] and at.wear[row] >= stamina(enemy) and not enemy.behaviour.shielded:
        enemy.emit(LockdownEvent.OFF_DUTY, arrest)
        enemy.drive(0)
        at.spotted_until[row] = 0
        world.remove(row)
