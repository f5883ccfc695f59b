"""The rules of every enemy: a body or a fixture that is run by a behaviour graph."""

from game.sim.enemies import actions, effects, senses
from game.sim.enemies.graph import HELPLESS, HUNTING, Fact, Mood, Node, graph_named
from game.sim.events import Happened
from game.sim.rules import Rules, rules_for
from game.sim.systems.sleep import rezone
from game.sim.things.hero import harms
from game.sim.units import DEGREE, PIXEL, clamp, per_tick, sign
from game.sim.world import (
    BODY,
    BUSY,
    CRATES,
    DRIVEN,
    ENEMIES,
    HERO,
    MASSES,
    PILOTED,
    PLATFORM,
    RELAY,
    SHOTS,
    TARGET,
    THINKS,
    World,
)
from game.stage.fields import MAX_LINKS, TILE
from game.stage.things import Boss, Camera, Crawler, Drone, Enemy, Guard, Turret

STUNNING_SPEED = 2 * PIXEL
_IDLE = Mood.IDLE.value  # a crowd touches thousands of times a tick, and an enum is slow to read
_COMPONENTS = {"walk": BODY | DRIVEN, "fly": BODY | DRIVEN, "fixed": 0, "hover": BUSY}


@rules_for(Guard, Drone, Crawler, Turret, Camera, Boss)
class EnemyRules(Rules[Enemy]):
    """`on` while it is about to attack, which ends at `due`. `value` counts a boss's wounds."""

    components, group, cares, relays = THINKS, ENEMIES, MASSES | SHOTS, False

    def __init__(self, world: World, row: int, thing: Enemy) -> None:
        super().__init__(world, row, thing)
        self.graph = graph_named(thing.variant or thing.tag)
        self.behaviour = self.graph.behaviour
        self.ways = world.ways(self.behaviour.mobility)
        self.post_x = thing.x * TILE + (TILE - self.behaviour.width) // 2
        self.post_y = (thing.y + 1) * TILE - self.behaviour.height

    @property
    def node(self) -> Node:
        return self.graph.nodes[self.at.state[self.row]]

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
                self.hear(Fact.ALARM, senses.hero_point(world))

    def think(self) -> None:
        at, row = self.at, self.row
        self.world.budget.spend(10)
        facts = senses.facts(self)
        for when, unless, to in self.node.exits:
            if facts & when == when and not facts & unless:
                self.enter(to)
                break
        if at.flags[row]:
            state = self.node.state
            at.pace[row] = per_tick(state.pace) * self.behaviour.speed // 100
            at.news[row] = Fact.ARRIVED * actions.ACTIONS[state.action](self)

    def enter(self, state: int) -> None:
        world, at, row, behaviour = self.world, self.at, self.row, self.behaviour
        node, now = self.graph.nodes[state], world.status.tick
        world.budget.spend(8)
        if node.mood != at.mood[row] or node.mood == Mood.ATTACKING:
            at.changed_at[row] = now
        at.state[row], at.mood[row], at.on[row] = state, node.mood, "aim" in node.state.enter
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
            self.drive(MAX_LINKS * (node.mood in HUNTING))
        for effect in node.state.enter:
            effects.EFFECTS[effect](self)

    def _take_controls(self, piloted: bool) -> None:
        status = self.world.status
        self.at.group[self.row] = PILOTED if piloted else ENEMIES
        if piloted and status.pilot != self.row:
            previous, status.pilot = status.pilot, self.row
            if previous != HERO:
                self.world.rules[previous].unhack()
        elif not piloted and status.pilot == self.row:
            status.pilot = HERO
            rezone(self.world)

    def hear(self, news: int, where: tuple[int, int] | None = None) -> None:
        """Take in what its state listens for."""
        if self.node.heeds & news:
            self.at.news[self.row] |= news
            if where:
                self.at.known_x[self.row], self.at.known_y[self.row] = where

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
        elif body == HERO:
            dangerous = at.mood[row] not in HELPLESS and not self.behaviour.harmless
            if dangerous and harms(world, row, HERO):
                world.rules[HERO].destroy("enemy")
        elif group == SHOTS and at.on[body] and not at.hacked[row] and at.value[body] != row:
            world.rules[body].destroy("enemy")
            self.suffer(Fact.SHOT)
        elif group == CRATES and max(at.vy[body], abs(at.vx[body]) * 2) >= STUNNING_SPEED:
            self.suffer(Fact.STRUCK)

    def suffer(self, blow: int) -> None:
        if self.node.heeds & blow:
            self.hear(blow)
            self.think()

    def blocked(self) -> None:
        self.at.news[self.row] |= Fact.BLOCKED

    def destroy(self, hazard: str) -> None:
        if hazard not in self.behaviour.immune:
            self._take_controls(False)
            self.emit(Happened.DESTROYED)
            self.drive(MAX_LINKS * self.behaviour.shielded)
            self.world.remove(self.row)
