from enum import auto

from game.engine.columns import BODY, BUSY, FLOOR, HEROES, NOBODY
from game.engine.events import Happened, Happening
from game.engine.rules import AT_CHECKPOINTS, RULES, Rules, T
from game.engine.tick import SYSTEMS
from game.engine.world import CLEARED, DEAD, PLAYING, World
from game.formats.fields import SECOND, TILE
from game.formats.run import INVINCIBLE
from game.formats.thing import Exit, Hero
from game.things.player.company import Company, keep_company, take_out
from game.things.player.control import HERO_HEIGHT, HERO_WIDTH, Controller
from game.things.player.spec import Checkpoint


class PlayerEvent(Happening):
    EXIT_REFUSED = auto()  # the stage's goal is not met


@RULES.of(Hero)
class HeroRules(Rules[Hero]):
    components, group, size = BODY, HEROES, (HERO_WIDTH, HERO_HEIGHT)

    def start(self) -> None:
        self.at.steers[self.row] = self.row

    def buried(self) -> None:
        self.world.grid.dig(self.thing.x * TILE, self.thing.y * TILE)

    def spared(self, hazard: str) -> bool:
        invincible = self.world.held[self.row].buttons & INVINCIBLE
        return bool(invincible) and hazard not in ("pit", "lava", "flood")

    def destroy(self, hazard: str, by: int = NOBODY) -> None:
        """The attempt ends with the last player, who stays in the world to be seen dying."""
        world, row = self.world, self.row
        if world.status.outcome != PLAYING or self.spared(hazard) or not self.at.flags[row]:
            return
        world.emit(Happened.DEATH, row, by, hazard)
        if world.living_players() == [row]:
            world.status.outcome = DEAD
        else:
            take_out(world, row)
            self.at.returns_at[row] = world.status.tick + Company.of(world).return_ticks


@SYSTEMS.of("player.control")
def control_players(world: World) -> None:
    keep_company(world)
    for hero in world.living():
        Controller(world, hero).control()


@RULES.of(Checkpoint)
class CheckpointRules(Rules[Checkpoint]):
    """`on` once reached. It covers the hero's tracks, so that play never resumes under fire."""

    cares, size = HEROES, (TILE, 4 * TILE)

    def touch(self, body: int) -> None:
        for_real = body in self.world.players and not self.world.status.origin
        if for_real and self.at.powered[self.row] and not self.at.on[self.row]:
            self.turn(True, None)
            self.drive()
            self.world.mark(self.row, BUSY)

    def step(self) -> None:
        """Waits for ground that will stay, in case the hero jumped through it."""
        world = self.world
        hero = world.nearest_player(self.row)
        left, _, right, feet = world.box(hero)
        on_a_block = world.within(world.solid.nonzero()[0], left, feet, right, feet + 1).size
        if self.at.contact[hero] & FLOOR and not (self.at.riding[hero] or on_a_block):
            world.mark(self.row, BUSY, False)
            world.status.checkpoint = self.row
            for cover_tracks in AT_CHECKPOINTS:
                cover_tracks(world)
            self.emit(Happened.CHECKPOINT)


def goal_met(world: World) -> bool:
    stage, status = world.stage, world.status
    return {
        "exit": True,
        "trinkets": status.trinkets == world.trinket_total,
        "unseen": not status.seen,
        "time": not stage.time_limit or status.played <= stage.time_limit,
        "lockdown": False,
    }[stage.goal]


@RULES.of(Exit)
class WayOut(Rules[T]):
    cares, size, leads_out = HEROES, (TILE // 2, 2 * TILE), True

    def shuttered(self) -> bool:
        return False

    def is_open(self) -> bool:
        return goal_met(self.world) and not self.world.loot_left and not self.shuttered()

    def touch(self, body: int) -> None:
        status = self.world.status
        if body not in self.world.players:
            return
        if not self.is_open():
            if not self.at.due[self.row]:
                self.emit(PlayerEvent.EXIT_REFUSED)
            self.wake_in(SECOND)
        elif status.outcome == PLAYING:
            status.outcome = CLEARED
            self.emit(Happened.CLEAR)
