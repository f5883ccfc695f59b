"""Things that the player walks into: what can be collected, checkpoints and the exit."""

from typing import TypeVar

from game.sim.enemies.graph import Fact
from game.sim.events import Happened
from game.sim.hacking import KEY_BITS, refusal
from game.sim.rules import Rules, rules_for
from game.sim.things.shots import clear_shots
from game.sim.world import BUSY, CLEARED, FLOOR, HERO, HEROES, PLAYERS, PLAYING, THINKS, World
from game.stage.fields import SECOND, TILE
from game.stage.things import Checkpoint, Decal, Intel, Key, Sign, Thing, Trinket

T = TypeVar("T", bound=Thing)


class Exit(Thing, frozen=True):
    pass


@rules_for(Decal, Sign)
class SceneryRules(Rules[Thing]):
    pass


class Pickup(Rules[T]):
    """`on` once collected. From then on it drives its links."""

    cares = PLAYERS

    def touch(self, body: int) -> None:
        if refusal(self.world, self.row):
            return
        self.collect()
        self.turn(True, None)
        self.drive()
        self.world.remove(self.row)

    def hack(self) -> None:
        self.touch(HERO)

    def collect(self) -> None:
        raise NotImplementedError


@rules_for(Trinket)
class TrinketRules(Pickup[Trinket]):
    def collect(self) -> None:
        self.world.status.trinkets += 1
        self.emit(Happened.TRINKET)


@rules_for(Intel)
class IntelRules(Pickup[Intel]):
    def collect(self) -> None:
        self.world.status.intel += 1
        self.emit(Happened.INTEL)


@rules_for(Key)
class KeyRules(Pickup[Key]):
    def collect(self) -> None:
        self.world.status.keys |= KEY_BITS[self.thing.colour]
        self.emit(Happened.KEY)


@rules_for(Checkpoint)
class CheckpointRules(Rules[Checkpoint]):
    """`on` once reached. It covers the hero's tracks, so that play never resumes under fire."""

    cares, size = HEROES, (TILE, 4 * TILE)

    def touch(self, body: int) -> None:
        if self.at.powered[self.row] and not self.at.on[self.row]:
            self.turn(True, None)
            self.drive()
            self.world.mark(self.row, BUSY)

    def step(self) -> None:
        """Waits for ground that will stay, in case the hero jumped through it."""
        world = self.world
        left, _, right, feet = world.box(HERO)
        on_a_block = world.within(world.solid.nonzero()[0], left, feet, right, feet + 1).size
        if self.at.contact[HERO] & FLOOR and not (self.at.riding[HERO] or on_a_block):
            world.mark(self.row, BUSY, False)
            world.status.checkpoint = self.row
            world.news[world.rows(THINKS)] |= Fact.FORGET
            clear_shots(world)
            self.emit(Happened.CHECKPOINT)


def goal_met(world: World) -> bool:
    stage, status = world.stage, world.status
    return {
        "exit": True,
        "trinkets": status.trinkets == world.trinket_total,
        "unseen": not status.seen,
        "time": not stage.time_limit or status.tick <= stage.time_limit,
    }[stage.goal]


@rules_for(Exit)
class ExitRules(Rules[Exit]):
    cares, size = HEROES, (TILE // 2, 2 * TILE)

    def touch(self, body: int) -> None:
        status = self.world.status
        if not goal_met(self.world):
            if not self.at.due[self.row]:
                self.emit(Happened.EXIT_REFUSED)
            self.wake_in(SECOND)
        elif status.outcome == PLAYING:
            status.outcome = CLEARED
            self.emit(Happened.CLEAR)
