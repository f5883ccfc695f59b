"""Things that write themselves into the tiles: doors, and blocks that crumble or break."""

from typing import TypeVar

from game.sim.events import Happened
from game.sim.rules import Rules, rules_for
from game.sim.units import PIXEL
from game.sim.world import ALIVE, BODY, CRATES, MASSES, PLAYERS, SHOTS, World
from game.stage.fields import SECOND, TILE
from game.stage.things import Breakable, Crumbling, Door, Thing, Trinket

T = TypeVar("T", bound=Thing)

RETRY_TICKS = 4
SHAKE_TICKS = 30
REGROW_TICKS = 3 * SECOND
FUSE_TICKS = 5


def set_solid(world: World, row: int, solid: bool) -> None:
    if world.at.solid[row] != solid:
        world.at.solid[row] = solid
        world.budget.spend(10 + world.grid.block(world.box(row), 1 if solid else -1))


def _holds_a_body(world: World, row: int) -> bool:
    # Narrowed by height first, since a stage may shut thousands of doors on thousands of bodies.
    box, bodies = world.box(row), world.rows(BODY)
    world.budget.spend(5 + bodies.size // 300)
    tops = world.y[bodies]
    level = bodies[(tops < box[3] * PIXEL) & (tops >= (box[1] - TILE) * PIXEL)]
    return bool(world.within(level, *box).size)


class Blocker(Rules[T]):
    def close(self) -> bool:
        """Turn solid, unless a body is in the way: then try again soon."""
        world, row = self.world, self.row
        if not self.at.solid[row] and _holds_a_body(world, row):
            self.wake_in(RETRY_TICKS)
            return False
        set_solid(world, row, True)
        return True


@rules_for(Door)
class DoorRules(Blocker[Door]):
    """`on` while open."""

    def switch(self) -> None:
        is_open = self.thing.open != self.at.active[self.row] or not self.close()
        set_solid(self.world, self.row, not is_open)
        self.turn(is_open, (Happened.DOOR_SHUT, Happened.DOOR_OPEN))

    wake = switch


@rules_for(Crumbling)
class CrumblingRules(Blocker[Crumbling]):
    """`on` from the first step until it is back: shaking while `solid`, and gone when not."""

    cares = MASSES

    def switch(self) -> None:
        if not self.at.solid[self.row] and not self.at.on[self.row]:
            self.wake()
        elif self.at.active[self.row]:
            self._shake()

    def touch(self, body: int) -> None:
        if self.world.box(body)[3] == self.world.box(self.row)[1] and not self.at.floats[body]:
            self._shake()

    def wake(self) -> None:
        if self.at.solid[self.row]:
            set_solid(self.world, self.row, False)
            self.at.changed_at[self.row] = self.world.status.tick
            self.emit(Happened.CRUMBLE)
            self.wake_in(REGROW_TICKS)
        else:
            self.turn(not self.close(), None)

    def _shake(self) -> None:
        if not self.at.on[self.row]:
            self.turn(True, (Happened.SHAKE, Happened.SHAKE))
            self.wake_in(SHAKE_TICKS)


@rules_for(Breakable)
class BreakableRules(Blocker[Breakable]):
    """`on` once its fuse is lit. `changed_at` is also when it last hopped."""

    cares = PLAYERS | CRATES | SHOTS

    @staticmethod
    def offspring(thing: Breakable) -> list[Thing]:
        return [Trinket(thing.x, thing.y)] if thing.trinket else []

    def switch(self) -> None:
        if self.at.active[self.row]:
            self.light_fuse()
        else:
            self.close()

    def touch(self, body: int) -> None:
        at, row = self.at, self.row
        _, top, _, bottom = self.world.box(row)
        _, head, _, feet = self.world.box(body)
        if at.group[body] == SHOTS:
            self.world.rules[body].destroy("wall")
            self._shatter()
        elif at.group[body] == CRATES:
            if feet <= top or at.thrown[body]:
                self._shatter()
        elif head >= bottom and at.vy[body] < 0:
            at.changed_at[row] = self.world.status.tick
            self.emit(Happened.BUMP)

    def light_fuse(self) -> None:
        if not self.at.on[self.row]:
            self.turn(True, None)
            self.wake_in(FUSE_TICKS)

    def wake(self) -> None:
        if self.at.on[self.row]:
            self._shatter()
        else:
            self.close()

    def _shatter(self) -> None:
        world, row = self.world, self.row
        self.emit(Happened.BREAK)
        set_solid(world, row, False)
        self.drive()
        world.remove(row)
        for trinket in world.pools.get(row, ()):
            world.rules[trinket].spawn()
        left, top, right, bottom = world.box(row)
        around = world.within(world.rows(ALIVE), left - 1, top - 1, right + 1, bottom + 1)
        unlit = around[world.on[around] == 0]
        world.budget.spend(unlit.size // 4)
        for other in unlit.tolist():
            neighbour = world.rules[other]
            if isinstance(neighbour, BreakableRules):
                neighbour.light_fuse()
