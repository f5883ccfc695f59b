from enum import auto

from game.engine.columns import ALIVE, BODY, CRATES, MASSES, PLAYERS, SHOTS, THINKS, OwnColumns
from game.engine.events import Happening
from game.engine.rules import RULES, Rules, T
from game.engine.units import PIXEL
from game.formats.fields import TILE
from game.formats.thing import Thing
from game.rulesets import Tuning
from game.things.doors.spec import Breakable, Crumbling, Door
from game.things.pickups.spec import Trinket


class DoorEvent(Happening):
    DOOR_OPEN = auto()
    DOOR_SHUT = auto()
    SHAKE = auto()  # a crumbling block is about to fall
    CRUMBLE = auto()
    BUMP = auto()  # a breakable block hopped
    BREAK = auto()
    SLAM = auto()  # a door was opened into the row `value`
    ADMIT = auto()  # a guard opened a staff door
    LATCH = auto()  # and it shut behind him


class DoorTuning(Tuning, frozen=True):
    section = "doors"
    retry_ticks: int  # before it tries again to shut on a body
    shake_ticks: int
    regrow_ticks: int
    fuse_ticks: int  # from one breakable block to the next
    swing: int = 0  # pixels from a door, within which opening it stuns
    admit_ticks: int = 0  # for which a staff door stays open behind a guard


class DoorColumns(OwnColumns):
    held_until: memoryview  # open for a guard
    swung: memoryview  # the way that it swung into someone, when it last opened


class Blocker(Rules[T]):
    def set_solid(self, solid: bool) -> None:
        world, row = self.world, self.row
        if self.at.solid[row] != solid:
            self.at.solid[row] = solid
            world.budget.spend(10 + world.grid.block(world.box(row), 1 if solid else -1))

    def close(self) -> bool:
        """Turn solid, unless a body is in the way: then try again soon."""
        if not self.at.solid[self.row] and self._holds_a_body():
            self.wake_in(DoorTuning.of(self.world).retry_ticks)
            return False
        self.set_solid(True)
        return True

    def _holds_a_body(self) -> bool:
        # Narrowed by height first: a stage may shut thousands of doors on thousands of bodies.
        box, bodies = self.world.box(self.row), self.world.rows(BODY)
        self.world.budget.spend(5 + bodies.size // 300)
        tops = self.world.y[bodies]
        level = bodies[(tops < box[3] * PIXEL) & (tops >= (box[1] - TILE) * PIXEL)]
        return bool(self.world.within(level, *box).size)


@RULES.of(Door)
class DoorRules(Blocker[Door]):
    """`on` while open."""

    at: DoorColumns
    opens_with_power = True

    def start(self) -> None:
        door, grid = self.thing, self.world.grid
        if door.staff and self.upright:
            for x in range(door.x, min(door.x + door.width, grid.width)):
                grid.doorways[grid.node(x, door.y)] = self.row

    @property
    def upright(self) -> bool:
        return self.thing.width <= self.thing.height

    def switch(self) -> None:
        at, row = self.at, self.row
        wanted, held = self.thing.open != at.active[row], at.held_until[row]
        if wanted and at.solid[row]:
            self._slam()
        if held > self.world.status.tick:
            at.due[row], is_open = held, True
        else:
            is_open = wanted or not self.close()
            at.held_until[row] *= is_open and not wanted
        self.set_solid(not is_open)
        guards = DoorEvent.LATCH, DoorEvent.ADMIT  # which make no noise
        self.turn(is_open, guards if held else (DoorEvent.DOOR_SHUT, DoorEvent.DOOR_OPEN))

    wake = switch

    def admit(self) -> None:
        if self.thing.open == self.at.active[self.row]:
            ticks = DoorTuning.of(self.world).admit_ticks
            self.at.held_until[self.row] = self.world.status.tick + ticks
            self.at.swung[self.row] = 0
            self.switch()

    def in_its_swing(self) -> list[int]:
        """The enemies that opening it would stun."""
        world, swing = self.world, DoorTuning.of(self.world).swing
        if not (swing and self.upright):
            return []
        left, top, right, bottom = world.box(self.row)
        near = world.within(world.rows(THINKS), left - swing, top, right + swing, bottom)
        return [row for row in near.tolist() if world.rules[row].can_be_stunned()]

    def _slam(self) -> None:
        world = self.world
        self.at.swung[self.row] = 0
        for enemy in world.budget.afford(self.in_its_swing(), 2):
            way = 1 if world.centre(enemy)[0] > world.centre(self.row)[0] else -1
            self.at.swung[self.row] = way
            self.emit(DoorEvent.SLAM, enemy)
            world.rules[enemy].strike(way)


@RULES.of(Crumbling)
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
            self.set_solid(False)
            self.at.changed_at[self.row] = self.world.status.tick
            self.emit(DoorEvent.CRUMBLE)
            self.wake_in(DoorTuning.of(self.world).regrow_ticks)
        else:
            self.turn(not self.close(), None)

    def _shake(self) -> None:
        if not self.at.on[self.row]:
            self.turn(True, (DoorEvent.SHAKE, DoorEvent.SHAKE))
            self.wake_in(DoorTuning.of(self.world).shake_ticks)


@RULES.of(Breakable)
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
            self.emit(DoorEvent.BUMP)

    def light_fuse(self) -> None:
        if not self.at.on[self.row]:
            self.turn(True, None)
            self.wake_in(DoorTuning.of(self.world).fuse_ticks)

    def wake(self) -> None:
        if self.at.on[self.row]:
            self._shatter()
        else:
            self.close()

    def _shatter(self) -> None:
        world, row = self.world, self.row
        self.emit(DoorEvent.BREAK)
        self.set_solid(False)
        self.drive()
        world.remove(row)
        for trinket in world.pools.get(row, ()):
            world.rules[trinket].spawn()
        left, top, right, bottom = world.box(row)
        around = world.within(world.rows(ALIVE), left - 1, top - 1, right + 1, bottom + 1)
        unlit = around[world.on[around] == 0]
        world.budget.spend(unlit.size // 4)
        for other in unlit.tolist():
            if isinstance(neighbour := world.rules[other], BreakableRules):
                neighbour.light_fuse()
