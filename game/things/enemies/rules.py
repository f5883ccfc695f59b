"""The rules of every enemy: a body or a fixture that is run by a behaviour graph."""

from typing import ClassVar

from game.engine.columns import (
    AWAKE,
    BODY,
    BUSY,
    CRATES,
    DRIVEN,
    ENEMIES,
    FLOOR,
    HEROES,
    MASSES,
    NOBODY,
    PILOTED,
    PLATFORM,
    RELAY,
    SHOTS,
    TARGET,
    THINKS,
)
from game.engine.events import Event, Happened
from game.engine.hooks import SharedPool
from game.engine.rules import AT_CHECKPOINTS, RULES
from game.engine.scalars import bounded
from game.engine.systems.contacts import harms
from game.engine.systems.sleep import rezone
from game.engine.tick import SYSTEMS
from game.engine.units import DEGREE, clamp, per_tick, sign
from game.engine.world import World
from game.formats.fields import MAX_WIRES
from game.things.enemies import actions, aiming, effects, errands, hatch, senses, switch  # noqa: F401 (they declare)
from game.things.enemies.graph import ACTIONS, EFFECTS, HELPLESS, HUNTING, Fact, Mood
from game.things.enemies.mind import EnemyEvent, EnemyTuning, Mind, enemy_at
from game.things.enemies.shots import Shot, clear_shots
from game.things.enemies.spec import Camera, Crawler, Drone, Guard, Turret
from game.things.enemies.travel import open_doors

_IDLE = Mood.IDLE.value  # a crowd touches thousands of times a tick, and an enum is slow to read
_COMPONENTS = {"walk": BODY | DRIVEN, "fly": BODY | DRIVEN, "fixed": 0, "hover": BUSY}


@RULES.of(Guard, Drone, Crawler, Turret, Camera)
class EnemyRules(Mind):
    components, group, cares, relays = THINKS, ENEMIES, MASSES | SHOTS, False
    shared_pool: ClassVar[SharedPool | None] = SharedPool(Shot, each=12, most=256)

    def start(self) -> None:
        world, at, row, behaviour = self.world, self.at, self.row, self.behaviour
        self.place(self.post_x, behaviour.width, behaviour.height)
        world.mark(row, _COMPONENTS[behaviour.moves] | TARGET * behaviour.shielded)
        if not any(node.heeds & Fact.HACKED for node in self.graph.nodes):
            world.mark(row, TARGET, False)
        at.facing[row] = 1 if self.thing.facing == "right" else -1
        at.pitch[row] = self.thing.tilt * DEGREE
        ahead = [n for n, stop in enumerate(self.thing.patrol) if sign(stop.dx) == at.facing[row]]
        at.leg[row] = ahead[0] if ahead else 0
        self.enter(self.graph.start)
        if world.status.tick:  # out of a hatch: reinforcements know where to look
            self.think()
            if senses.hunted(world):
                self.hear(Fact.ALARM, senses.head_of(world, self.player))

    def facts(self) -> int:
        return senses.facts(self) | (self.at.errand[self.row] and errands.facts(self))

    def think(self) -> None:
        at, row = self.at, self.row
        self.world.budget.spend(10)
        facts = self.facts()
        if (to := self.node.exit_for(facts)) is not None:
            self.enter(to)
        if at.flags[row]:
            state = self.node.state
            at.pace[row] = per_tick(state.pace) * self.speed // 100
            at.news[row] = Fact.ARRIVED * ACTIONS[state.action](self)
            if self.ways.doorways:
                open_doors(self)

    def enter(self, state: int) -> None:
        world, at, row, behaviour = self.world, self.at, self.row, self.behaviour
        node, now = self.graph.nodes[state], world.status.tick
        world.budget.spend(8)
        if node.mood != at.mood[row] or node.mood == Mood.ATTACKING:
            at.changed_at[row] = now
        at.state[row], at.mood[row] = state, node.mood
        at.aiming[row] = "aim" in node.state.enter
        at.due[row] = now + node.state.ticks if node.state.ticks else 0
        at.news[row] = 0
        actions.halt(self)

        role = behaviour.when_hacked if node.mood == Mood.HACKED else "nothing"
        world.mark(row, RELAY, role == "relay")
        world.mark(row, PLATFORM, role == "mount" or node.mood == Mood.STUNNED)
        self._take_controls(role == "pilot")
        if node.mood != Mood.HACKED and node.mood != Mood.INERT and at.hacked[row]:
            self.unhack()
        if not behaviour.shielded:
            self.drive(MAX_WIRES * (node.mood in HUNTING))
        for effect in node.state.enter:
            EFFECTS[effect](self)
        if node.mood != Mood.WORKING:
            at.errand[row] = NOBODY

    def _take_controls(self, piloted: bool) -> None:
        world, at, row = self.world, self.at, self.row
        at.group[row], steerer = PILOTED if piloted else ENEMIES, world.steerer(row)
        if piloted and not steerer:
            player = self.player
            previous, at.steers[player] = at.steers[player], row
            if previous != player:
                world.rules[previous].unhack()
        elif steerer and not piloted:
            at.steers[steerer] = steerer
            rezone(world)

    def steer(self, across: int, jump: bool) -> None:
        self._nudge(across, 0, self.tuning.crawler_pace)
        if jump and self.at.contact[self.row] & FLOOR:
            self.at.vy[self.row] = -self.tuning.crawler_hop
            self.emit(Happened.JUMP)

    def carry(self, rider: int, across: int, down: int) -> bool:
        """A hacked drone does. It goes nowhere that would scrape its rider off."""
        at, fits = self.at, self.world.grid.fits
        if not (at.hacked[self.row] and at.floats[self.row] and at.flags[self.row]):
            return False
        (left, top, _, _), size = self.world.box(rider), (at.width[rider], at.height[rider])
        at.facing[rider] = across or at.facing[rider]
        across *= fits(left + 3 * across, top, *size)
        down *= fits(left, top + 3 * down, *size)
        self._nudge(across, down, self.tuning.drone_pace)
        return True

    def _nudge(self, across: int, down: int, pace: int) -> None:
        at, row = self.at, self.row
        at.goal_x[row], at.goal_y[row] = at.x[row] + across * pace, at.y[row] + down * pace
        at.pace[row], at.facing[row] = pace, across or at.facing[row]

    def wake(self) -> None:
        self.at.news[self.row] |= Fact.TIMEOUT
        self.think()

    def switch(self) -> None:
        if not self.world.status.tick:
            self.think()

    def hack(self) -> None:
        if self.at.hacked[self.row]:
            self.unhack()
        else:
            super().hack()
            self.at.quarry[self.row] = max(self.world.acting - self.world.heroes.start, 0)
        self.think()

    def shielded(self) -> bool:
        return not self.node.state.exposed if self.behaviour.shielded else super().shielded()

    def step(self) -> None:
        at, row = self.at, self.row
        at.x[row] += clamp(at.goal_x[row] - at.x[row], at.pace[row])
        at.y[row] += clamp(at.goal_y[row] - at.y[row], at.pace[row])

    def touch(self, body: int) -> None:
        world, at, row = self.world, self.at, self.row
        group = at.group[body]
        if group == ENEMIES:
            if at.mood[body] == _IDLE and not at.flags[row] & PLATFORM:
                behind = (at.x[row] - at.x[body]) * at.facing[body] <= 0
                at.news[body] |= 0 if behind else Fact.BLOCKED
        elif group == HEROES:
            dangerous = at.mood[row] not in HELPLESS and not self.behaviour.harmless
            if dangerous and not at.hiding[body] and harms(world, row, body):
                world.rules[body].destroy("enemy", row)
        elif group == SHOTS and at.friendly[body] and not at.hacked[row] and at.owner[body] != row:
            world.rules[body].destroy("enemy")
            self.suffer(Fact.SHOT)
        elif group == CRATES and max(at.vy[body], 2 * abs(at.vx[body])) >= self.tuning.stun_speed:
            self.suffer(Fact.STRUCK)

    def listen(self, noise: Event, radius: int) -> None:
        senses.listen(self, noise, radius)

    def watches(self, player: int) -> bool:
        return senses.sees(self, player)

    def can_be_stunned(self) -> bool:
        down = self.at.mood[self.row] in (Mood.STUNNED, Mood.HACKED) or self.behaviour.shielded
        return bool(self.node.heeds & Fact.STRUCK) and not down

    def strike(self, way: int) -> None:
        at, row, speed = self.at, self.row, self.tuning.knock_speed
        self.suffer(Fact.STRUCK)
        if self.behaviour.moves == "walk":
            at.vx[row], at.vy[row], at.thrown[row] = way * speed // 2, -speed, 1

    # As an `Errand`

    def needs_tending(self) -> bool:
        return bool(self.at.flags[self.row]) and self.at.mood[self.row] == Mood.STUNNED

    def tend(self) -> None:
        self.emit(EnemyEvent.ROUSE)
        self.wake_in(1)

    def write_off(self) -> None:
        self.at.tended[self.row] = self.at.changed_at[self.row]

    def blocked(self) -> None:
        self.at.news[self.row] |= Fact.BLOCKED

    def destroy(self, hazard: str, by: int = NOBODY) -> None:
        if hazard not in self.behaviour.immune:
            self._take_controls(False)
            self.emit(Happened.DESTROYED)
            self.drive(MAX_WIRES * self.behaviour.shielded)
            self.world.remove(self.row)


@SYSTEMS.of("enemies.think")
def think(world: World) -> None:
    """A share of them each tick. In between, they carry on toward their goals."""
    if not world.rows(THINKS | AWAKE).size:
        return
    columns, every = world.columns, EnemyTuning.of(world).think_every
    pitch, rate = columns["pitch"], columns["turn_rate"]
    pitch += bounded(columns["turn_to"] - pitch, -rate, rate)
    turn = world.status.tick % every
    due = world.having(THINKS | AWAKE)[turn::every].nonzero()[0]
    for n in world.budget.afford(due.tolist(), 0):
        if world.at.flags[row := turn + n * every]:
            enemy_at(world, row).think()


@AT_CHECKPOINTS.append
def _forget(world: World) -> None:
    world.columns["news"][world.rows(THINKS)] |= Fact.FORGET
    clear_shots(world)
