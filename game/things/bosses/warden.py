"""Runs a warden's fight: a move at a time, each with its pose."""

from enum import auto
from functools import cached_property

from game.engine.columns import BUSY, NOBODY, TARGET
from game.engine.events import Happening
from game.engine.rules import AT_CHECKPOINTS, RULES, Rules
from game.engine.sight import Box, Point
from game.engine.units import PIXEL, sign
from game.engine.world import World
from game.formats.fields import MAX_WIRES, TILE, Offset
from game.formats.thing import Thing
from game.things.bosses.fight import (
    ATTACKS,
    FACTS,
    MOTIONS,
    Beat,
    Extent,
    Fight,
    Stance,
    fight_named,
)
from game.things.bosses.spec import PHASES, Angler, Auditor, Hound, Root, Warden
from game.things.bosses.state import BossColumns, BossEvent, things_in
from game.things.bosses.weak_spots import WEAKNESSES, Core, Hook, WeakSpot
from game.things.enemies.rules import EnemyRules
from game.things.enemies.shots import clear_shots

ARENA_UP, ARENA_DOWN = 14 * TILE, 6 * TILE  # from the feet of a warden at its post
GRACE = 3  # pixels of a hit area, all round, that do no harm


class WardenEvent(Happening):
    """A move `says` one of these."""

    ROAR = auto()
    GROWL = auto()
    CHARGE = auto()
    CRASH = auto()
    HOWL = auto()
    HISS = auto()
    STAMP = auto()
    GULP = auto()
    BITE = auto()
    FLOP = auto()
    GLARE = auto()
    SEIZE = auto()
    DOWNFALL = auto()


@RULES.of(Hound, Auditor, Angler, Root)
class WardenRules(Rules[Warden]):
    """`changed_at` is when its move began."""

    at: BossColumns
    components, relays = BUSY, False
    shared_pool = EnemyRules.shared_pool

    @staticmethod
    def offspring(thing: Warden) -> list[Thing]:
        return [Hook(thing.x, thing.y), Core(thing.x, thing.y)]

    @cached_property
    def fight(self) -> Fight:
        return fight_named(self.thing.tag, self.world.version)

    @property
    def beat(self) -> Beat:
        return self.fight.beats[self.at.beat[self.row]]

    @property
    def age(self) -> int:
        return self.world.status.tick - self.at.changed_at[self.row]

    @property
    def spot(self) -> int:
        """The row that a player aims at in this phase, or NOBODY."""
        pool = self.world.pools.get(self.row)
        return pool[self.beat.phase.weakness != "kick"] if pool else NOBODY

    @property
    def post(self) -> Point:
        """The middle of its feet there, kept inside the stage."""
        thing, grid = self.thing, self.world.grid
        stop = (Offset(), *thing.posts)[min(self.at.wounds[self.row], len(thing.posts))]
        x = max(0, min(thing.x + stop.dx, grid.width - 1))
        y = max(0, min(thing.y + stop.dy, grid.height - 1))
        return x * TILE + self.at.width[self.row] // 2, (y + 1) * TILE

    @property
    def arena(self) -> Box:
        (x, y), across = self.post, self.thing.range * TILE + self.at.width[self.row] // 2
        return x - across, y - ARENA_UP, x + across, y + ARENA_DOWN

    def start(self) -> None:
        at, row = self.at, self.row
        at.facing[row] = 1 if self.thing.facing == "right" or not self.fight.turns else -1
        self.world.mark(row, TARGET, False)  # only its weak spot is hacked
        at.beat[row], at.aim_x[row] = self.fight.numbers[0]["asleep"], self.post[0]

    def step(self) -> None:
        at, row, move = self.at, self.row, self.beat.move
        self.world.budget.spend(40)
        at.y[row] += at.lifted[row]
        at.arrived[row] = MOTIONS[move.motion](self)
        flown = min(self.age, move.ticks)
        at.lifted[row] = (
            4 * move.leap * PIXEL * flown * (move.ticks - flown) // (move.ticks**2 or 1)
        )
        at.y[row] -= at.lifted[row]
        self._strike()
        if (weak := self.beat.pose.weak) and WEAKNESSES[self.beat.phase.weakness](
            self.world, self.spot, self.place_of(weak)
        ):
            self._wound()
        elif not self._pulling():
            taken = (to for fact, to in self.beat.exits.items() if FACTS[fact](self))
            if (to := next(taken, None)) is not None:
                self._begin(to)
        at.crashed[row] = 0
        self._show_weak_spot()

    def place_of(self, extent: Extent, *, aimed: bool = False) -> Box:
        """Where part of a pose is in the stage."""
        (across, down, width, height), (left, top, right, _) = extent, self.world.box(self.row)
        if aimed:
            left = self.at.aim_x[self.row] + across
        else:
            left = left + across if self.at.facing[self.row] > 0 else right - across - width
        return left, top + down, left + width, top + down + height

    def intruders(self) -> list[int]:
        """The heroes in its arena, doubles included, from the nearest."""
        world, (left, top, right, bottom) = self.world, self.arena
        middle, places = world.centre(self.row)[0], {h: world.centre(h) for h in world.living()}
        inside = (
            hero for hero, (x, y) in places.items() if left <= x < right and top <= y < bottom
        )
        return sorted(inside, key=lambda hero: abs(places[hero][0] - middle))

    def face(self, x: int) -> None:
        if self.fight.turns:
            way = sign(x - self.world.centre(self.row)[0])
            self.at.facing[self.row] = way or self.at.facing[self.row]

    def call_off(self) -> None:
        if Stance.ASLEEP < self.beat.stance < Stance.REELING:
            self._begin(self.fight.numbers[self.at.wounds[self.row]]["flee"])

    def _pulling(self) -> bool:
        """A kick that has been started is always allowed to land."""
        spot = self.world.rules[self.spot]
        return isinstance(spot, WeakSpot) and bool(spot.kickers())

    def _begin(self, number: int) -> None:
        at, row = self.at, self.row
        self._seize(0)
        at.y[row] += at.lifted[row]
        at.beat[row], at.changed_at[row], at.lifted[row] = number, self.world.status.tick, 0
        at.stance[row] = self.beat.stance
        for name in self.beat.move.enter:
            ATTACKS[name](self)
        if says := self.beat.move.says:
            self.emit(WardenEvent[says.upper()])
        self._seize(MAX_WIRES)

    def _seize(self, wires: int) -> None:
        if tag := self.beat.move.seizes:
            for row in things_in(self.world, self.arena, tag):
                self.at.drives[row], self.world.status.signals_stale = wires, True

    def _strike(self) -> None:
        world = self.world
        for limb in self.beat.pose.limbs:
            left, top, right, bottom = box = self.place_of(limb.extent, aimed=limb.aimed)
            for hero in world.living() if limb.hurts else ():
                x0, y0, x1, y1 = world.box(hero)
                if max(left - x1, x0 - right, top - y1, y0 - bottom) < -GRACE:
                    world.rules[hero].destroy("boss", self.row)
            for row in things_in(self.world, box, limb.presses) if limb.presses else ():
                world.rules[row].touch(self.row)

    def _wound(self) -> None:
        at, row = self.at, self.row
        self._seize(0)
        at.wounds[row] += 1
        beaten = at.wounds[row] == PHASES
        self.drive(MAX_WIRES if beaten else at.wounds[row])
        self.emit(BossEvent.BOSS_HURT, at.wounds[row])
        clear_shots(self.world)
        numbers = self.fight.numbers[min(at.wounds[row], PHASES - 1)]
        self._begin(numbers["beaten" if beaten else "hurt"])

    def _show_weak_spot(self) -> None:
        weak, weakness = self.beat.pose.weak, self.beat.phase.weakness
        for row in self.world.pools.get(self.row, ()):
            spot = self.world.rules[row]
            assert isinstance(spot, WeakSpot)
            aimed_at = weak and row == self.spot and weakness in ("kick", "hack")
            spot.show(self.place_of(weak) if weak and aimed_at else None, self.beat.phase.chain)


@AT_CHECKPOINTS.append
def _call_off_fights(world: World) -> None:
    for row in world.budget.afford(world.rows(BUSY).tolist(), 1):
        if isinstance(warden := world.rules[row], WardenRules):
            warden.call_off()
