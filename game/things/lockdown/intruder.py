"""An intruder: an enemy's graph, travel and body, on the side of the heroes."""

from typing import cast

from msgspec.structs import replace

from game.engine.columns import BODY, DRIVEN, FLOOR, HEROES, INTRUDES, NOBODY, TARGET, THINKS
from game.engine.events import Happened
from game.engine.nav.connections import WALK
from game.engine.nav.search import Path
from game.engine.rules import RULES
from game.engine.sight import Point, clear
from game.engine.units import PIXEL, clamp, sign
from game.engine.world import World
from game.formats.fields import SECOND, TILE
from game.formats.tilemap import Tile
from game.things.enemies import senses
from game.things.enemies.graph import ACTIONS, EFFECTS, HELPLESS, Fact, Graph, Mood
from game.things.enemies.mind import Mind, enemy_at
from game.things.enemies.rules import EnemyRules
from game.things.enemies.spec import Enemy
from game.things.enemies.travel import go_to, leap, node_of
from game.things.lockdown import lifts
from game.things.lockdown.squads import tire
from game.things.lockdown.state import (
    COIN,
    TAKEN,
    LockdownColumns,
    LockdownEvent,
    LockdownTuning,
    earn,
)
from game.things.lockdown.survey import Survey, flip
from game.things.lockdown.trades import graph_of, trade_named
from game.things.player.control import DUCKED_HEIGHT

AHEAD = 14  # pixels at which he stops for a barrier, and ducks for a vent
ARM = 20  # from a terminal or the loot
LOOK_EVERY = 16  # ticks
MOST_SPOTTED = 6  # in one look


class Intruder(Enemy, frozen=True):
    """Its `variant` is its trade."""

    wave: int = 0  # counting from 0
    place: int = 0  # in that wave's file


@RULES.of(Intruder)
class IntruderRules(EnemyRules):
    """Until he comes in, `due` is when he will."""

    at: LockdownColumns
    thing: Intruder
    ways: lifts.WaysWithLifts
    survey: Survey
    components, group, cares = BODY | DRIVEN | INTRUDES, 0, 0  # `start` gives him a group
    shared_pool = None

    def __init__(self, world: World, row: int, thing: Intruder) -> None:
        super().__init__(world, row, thing)
        self.trade, self.terms = trade_named(thing.variant, world.version), LockdownTuning.of(world)
        leaps = {"leap_pace": self.terms.leap_pace, "leap_margin": self.terms.leap_margin}
        self.tuning = replace(self.tuning, **leaps)

    def find_graph(self) -> Graph:
        return graph_of(self.thing.variant, self.world.version)

    def brief(self, survey: Survey) -> None:
        self.survey, self.ways = survey, survey.ways_of(self.thing.variant)

    def start(self) -> None:
        world, at, row = self.world, self.at, self.row
        self.place(self.post_x, self.trade.width, self.trade.height)
        at.group[row], at.leaves_at[row] = HEROES, world.status.tick + self.terms.patience_ticks
        at.facing[row] = 1 if 2 * self.thing.x < world.grid.width else -1
        self.enter(self.graph.start)

    def buried(self) -> None:
        self.leave()

    def wake(self) -> None:
        if self.at.flags[self.row]:
            super().wake()
        elif self.world.rows(INTRUDES).size < self.terms.most_inside:
            self.spawn()
        else:
            self.wake_in(SECOND)

    def _take_controls(self, piloted: bool) -> None:
        """Nobody steers him."""

    def blocked(self) -> None:
        """He hops over a crate when he comes to push it."""

    def leave(self) -> None:
        self.at.dealt_with[self.world.hero] += 1
        self.world.remove(self.row)

    # What he knows

    def facts(self) -> int:
        world, at, row = self.world, self.at, self.row
        found = at.news[row] | Fact.FORGET * (world.status.tick >= at.leaves_at[row])
        looks = world.status.tick % LOOK_EVERY < self.tuning.think_every
        robot = self._look_around() if looks else NOBODY
        if self.node.heeds & Fact.NEEDED:
            return found | Fact.NEEDED * self._is_needed(at.task[row])
        if not (self.node.heeds & Fact.BLOCKED and (at.contact[row] & FLOOR or at.floats[row])):
            return found
        if not self._keep_objective():
            return found | Fact.FORGET
        tasks = {Fact.BLOCKED: self._obstacle(), Fact.BESIDE: self._at_hand(), Fact.PREY: robot}
        fact = next((fact for fact, task in tasks.items() if task), 0)
        at.task[row] = tasks.get(fact, NOBODY)
        return found | fact

    def _look_around(self) -> int:
        """Tell the rest of the enemies that he sees. Returns one that he can turn, if any."""
        world, at, row, robot = self.world, self.at, self.row, NOBODY
        (x, y), reach = senses.eye(self), (self.thing.sight + 2) * TILE
        near = world.within(
            world.rows(THINKS), x - reach, y - reach // 2, x + reach, y + reach // 2
        )
        for other in near[:MOST_SPOTTED].tolist():
            eye = senses.eye(enemy_at(world, other))
            if at.mood[other] in HELPLESS or not clear(world, (x, y), eye):
                continue
            if at.spotted_until[other] <= world.status.tick and at.connection[row] == WALK:
                at.connection[row] = 0  # news, so he plans afresh
                if self.node.heeds & Fact.BLOCKED and self.survey.is_wanted(at.objective[row]):
                    at.objective[row] = NOBODY
            self._spot(other)
            if self.trade.turns_robots and at.flags[other] & TARGET and not at.floats[row]:
                robot = robot or other
        return robot

    def _spot(self, enemy: int) -> None:
        world, at = self.world, self.at
        x, y = senses.eye(enemy_at(world, enemy))
        if world.grid.holds(x, y, 1, 1):
            at.spotted_at[enemy] = world.grid.index(x, y) * at.facing[enemy]
            at.spotted_until[enemy] = world.status.tick + self.terms.memory_ticks

    def _keep_objective(self) -> int:
        at, row, objective = self.at, self.row, self.at.objective[self.row]
        if not self.survey.is_wanted(objective):
            at.visits[row] += objective != NOBODY
            self.world.budget.spend(200 + (self.survey.terminals.size + self.world.loot.size) // 4)
            terminal = at.visits[row] < self.trade.terminals
            at.objective[row] = self.survey.choose(
                self.thing.variant, node_of(self), terminal=terminal
            )
        return at.objective[row]

    def _at_hand(self) -> int:
        world, objective = self.world, self.at.objective[self.row]
        (x, y), (to_x, to_y) = world.centre(self.row), world.centre(objective)
        if abs(to_x - x) > ARM or self.at.floats[self.row]:
            return NOBODY
        under = node_of(self) == self.survey.node_at(self.thing.variant, objective)
        return objective if abs(to_y - y) < TILE or under else NOBODY

    def _obstacle(self) -> int:
        world, at, row = self.world, self.at, self.row
        if at.passage[row]:
            passage = self.ways.passages[at.passage[row] - 1]
            return passage.lift * lifts.needs_flipping(self, passage)
        left, top, right, feet = world.box(row)
        across = clamp((at.goal_x[row] - at.x[row]) // PIXEL, AHEAD)
        down = clamp((at.goal_y[row] - at.y[row]) // PIXEL, AHEAD) * at.floats[row]
        way = left + min(across, 0), top + min(down, 0), right + max(across, 0), feet + max(down, 1)
        met = world.within(self.survey.barriers, *way).tolist()
        return next(filter(self.survey.bars, world.budget.afford(met, 2)), NOBODY)

    def _is_needed(self, task: int) -> bool:
        at, row = self.at, self.row
        if task == at.objective[row]:
            return self.survey.is_wanted(task)
        if at.flags[task] & THINKS:
            return at.mood[task] not in HELPLESS
        if at.passage[row]:
            return self._obstacle() == task
        return bool(at.flags[task]) and self.survey.bars(task)

    # What he does

    def route(self) -> Path:
        survey, objective = self.survey, self.at.objective[self.row]
        return survey.route(self.thing.variant, node_of(self), objective, survey.knowledge())

    def advance(self) -> bool:
        """Make for his objective. Say whether there is no way there."""
        world, at, row = self.world, self.at, self.row
        if at.passage[row]:
            at.passage[row] *= not lifts.take(self, self.ways.passages[at.passage[row] - 1])
            return False
        if not at.objective[row]:
            return False
        stumped = go_to(self, world.centre(at.objective[row]), _plan)
        if at.connection[row] == lifts.RIDE:
            to = world.grid.index(at.goal_x[row] // PIXEL, at.goal_y[row] // PIXEL)
            at.passage[row] = self.ways.numbers[node_of(self), to]
            at.connection[row] = at.pace[row] = 0
        elif at.pushing[row] and at.contact[row] & FLOOR:
            leap(self, TILE)
        at.pushing[row] = 0
        self._stoop()
        every = self.trade.footfall_ticks
        runs = every and at.vx[row] and at.contact[row] & FLOOR
        if runs and world.status.tick % every < self.tuning.think_every:
            self.emit(Happened.STEP)
        return stumped

    def _stoop(self) -> None:
        at, row, grid = self.at, self.row, self.world.grid
        left, top, right, feet = self.world.box(row)
        ahead = left + clamp(at.goal_x[row] // PIXEL - left, AHEAD)
        columns = left, right - 1, ahead, ahead + right - left - 1
        low = any(grid.tiles[grid.index(x, feet - 1)] == Tile.VENT for x in columns)
        height = DUCKED_HEIGHT if low else self.trade.height
        if height != at.height[row] and grid.fits(left, feet - height, right - left, height):
            at.y[row] += (feet - height - top) * PIXEL
            at.height[row] = height

    def set_to_work(self) -> None:
        """What was not made to be hacked takes twice as long."""
        world, at, row, task = self.world, self.at, self.row, self.at.task[self.row]
        forced = task != at.objective[row] and not world.things[task].hackable
        self.wake_in(self.node.state.ticks * (1 + forced) * 100 // self.trade.skill)
        at.facing[row] = sign(world.centre(task)[0] - world.centre(row)[0]) or at.facing[row]

    def finish_work(self) -> None:
        world, at, row, task = self.world, self.at, self.row, self.at.task[self.row]
        rules, now = world.rules[task], world.status.tick
        if rules.loot:
            rules.hack()
            if not at.flags[task]:
                self.leave()
            return
        at.jammed_until[task] = now + self.terms.jam_ticks
        if task == at.objective[row]:
            at.taken[task], at.leaves_at[row] = TAKEN, now + self.terms.patience_ticks
            world.emit(LockdownEvent.TERMINAL_TAKEN, task)
            if not at.hacked[task]:
                rules.hack()
            return
        world.emit(LockdownEvent.DEVICE_JAMMED, task)
        if not isinstance(rules, Mind):
            flip(world, task)
        elif rules.behaviour.when_hacked == "pilot" or rules.behaviour.shielded:
            rules.suffer(Fact.STRUCK)
        else:
            rules.hack()
            at.quarry[task], at.reset_at[task] = (
                row - world.heroes.start,
                now + self.terms.turned_ticks,
            )

    def think_again(self) -> None:
        """He does without the terminals. With no way to the loot either, he soon loses heart."""
        at, row = self.at, self.row
        if self.world.rules[at.objective[row]].loot:
            at.leaves_at[row] -= self.terms.patience_ticks // 8
        at.visits[row], at.objective[row] = self.trade.terminals, NOBODY

    def go_away(self) -> None:
        self.emit(LockdownEvent.INTRUDER_GONE)
        self.leave()

    # What befalls him

    def destroy(self, hazard: str, by: int = NOBODY) -> None:
        world, seized = self.world, hazard == "enemy"
        if not self.at.flags[self.row]:
            return
        if isinstance(enemy := world.rules[by], Mind):
            self._spot(by)
            if self._ambushes(enemy) if seized else self._survives():
                return
            tire(enemy, arrest=seized)
        earn(world, self.terms.reward * COIN)
        world.emit(LockdownEvent.INTRUDER_CAUGHT, self.row, self.terms.reward, hazard)
        self.leave()

    def _survives(self) -> bool:
        self.at.wear[self.row] += 1
        if survives := self.at.wear[self.row] < self.trade.hits:
            self.emit(LockdownEvent.INTRUDER_HIT)
            self.hear(Fact.STRUCK)
        return survives

    def _ambushes(self, enemy: Mind) -> bool:
        world, at, other = self.world, self.at, enemy.row
        way = sign(world.centre(other)[0] - world.centre(self.row)[0])
        unaware = way == at.facing[other] and at.mood[other] != Mood.ATTACKING
        if floors := self.trade.ambushes and unaware and enemy.can_be_stunned():
            enemy.strike(way)
        return floors


def _plan(mind: Mind, _point: Point) -> Path:
    """He takes no step toward what he knows that he cannot reach."""
    intruder = cast(IntruderRules, mind)
    path = intruder.route()
    intruder.world.budget.spend(200)
    hopeless = not path.complete and path.expanded < intruder.terms.search_nodes
    return path._replace(steps=[]) if hopeless else path


def intruder_at(world: World, row: int) -> IntruderRules:
    return cast(IntruderRules, world.rules[row])


ACTIONS["advance"] = IntruderRules.advance
EFFECTS.update(set_to_work=IntruderRules.set_to_work, finish_work=IntruderRules.finish_work)
EFFECTS.update(think_again=IntruderRules.think_again, go_away=IntruderRules.go_away)
