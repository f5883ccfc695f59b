"""Hatches, which let enemies and crates out."""

from game.engine.columns import BODY
from game.engine.rules import RULES, Rules
from game.formats.kinds import KIND_NAMED
from game.formats.thing import Thing
from game.things.enemies.mind import EnemyEvent, EnemyTuning
from game.things.enemies.spec import Guard, Hatch


@RULES.of(Hatch)
class HatchRules(Rules[Hatch]):
    """`changed_at` is when it last let something out."""

    @staticmethod
    def offspring(thing: Hatch) -> list[Thing]:
        if thing.spawns in KIND_NAMED:
            return [KIND_NAMED[thing.spawns](thing.x, thing.y)] * thing.cap
        return [Guard(thing.x, thing.y, variant=thing.spawns)] * thing.cap

    def switch(self) -> None:
        self.at.on[self.row] = self.at.active[self.row]
        if self.at.on[self.row] and not self.at.due[self.row]:
            self.wake_in(1)

    def wake(self) -> None:
        world, row = self.world, self.row
        if not self.at.on[row]:
            return
        child = world.free_row(world.pools.get(row, range(0)))
        if not child or world.within(world.rows(BODY), *world.box(row)).size:
            self.wake_in(EnemyTuning.of(world).hatch_retry_ticks)
            return
        self.let_out(child)
        self.wake_in(self.thing.interval)

    def let_out(self, child: int) -> None:
        self.world.rules[child].spawn()
        if self.thing.mount:
            self._bring_along(child)
        self.at.changed_at[self.row] = self.world.status.tick
        self.emit(EnemyEvent.SPAWN, child)

    def _bring_along(self, child: int) -> None:
        """To where its mount has taken it, if there is room there."""
        world, at = self.world, self.at
        world.rules[child].ride(at.shift_x[self.row], at.shift_y[self.row])
        if not world.grid.holds(*world.box(child)[:2], at.width[child], at.height[child]):
            world.remove(child)
