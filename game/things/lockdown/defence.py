"""The building: its budget, its orders, the waves that come, and how it ends."""

from bisect import bisect_left
from itertools import takewhile

from game.engine.columns import INTRUDES, TARGET
from game.engine.events import Happened
from game.engine.orders import Offer, Order, Report, Spot
from game.engine.world import CLEARED, DEAD, PLAYING, World
from game.formats.fields import SECOND
from game.formats.run import DOWN, JUMP, LEFT, RIGHT, UP, Input
from game.things.enemies.spec import Hatch
from game.things.lockdown.intruder import IntruderRules, intruder_at
from game.things.lockdown.spec import Breach, Desk
from game.things.lockdown.squads import Squad
from game.things.lockdown.state import (
    COIN,
    NEVER_TAKEN,
    REBOOTED,
    TAKEN,
    LockdownColumns,
    LockdownEvent,
    LockdownTuning,
    earn,
)
from game.things.lockdown.survey import Survey, flip, is_trapdoor
from game.things.lockdown.tips import TipRules
from game.things.logic.spec import Terminal

MOST_TARGETS, MOST_TIPS = 64, 32  # the first so many
MUSTER_EVERY = 16  # ticks
VERBS = {"door": ("OPEN", "SHUT"), "trapdoor": ("OPEN", "SHUT"), "laser": ("FIRE", "CUT")}


class Defence:
    """Like a thing's rules, it keeps nothing that changes."""

    def __init__(self, world: World) -> None:
        self.world, self.at, self.seat = world, LockdownColumns.of(world), world.hero
        self.tuning, self.survey = LockdownTuning.of(world), Survey(world)
        things, rules = world.things, world.rules
        self.desk = next((one for one in things if isinstance(one, Desk)), Desk(0, 0))
        self.crew = [one for one in rules if isinstance(one, IntruderRules)]
        self.crew.sort(key=lambda one: one.thing.wave)
        self._waves = [one.thing.wave for one in self.crew]
        self.waves = 1 + max(self._waves, default=-1)
        self.tips = [one for one in rules if isinstance(one, TipRules)][:MOST_TIPS]
        self.targets = [*filter(self._takes_orders, range(len(things)))][:MOST_TARGETS]
        self.breaches = [row for row in self.targets if isinstance(things[row], Breach)]
        hatches = (row for row in self.targets if isinstance(things[row], Hatch))
        self.squads = {row: Squad(world, row) for row in hatches}

    def open(self) -> None:
        """Set the world up for its first tick."""
        world, at, survey = self.world, self.at, self.survey
        for row in self.seat, *world.exits:
            world.remove(row)
        world.cares[world.loot] = 0  # it takes work, and not a touch
        for row in survey.terminals.tolist():
            world.mark(row, TARGET, False)  # so no guard locks it
        at.funds[self.seat] = self.desk.funds * COIN
        at.wave_at[self.seat] = self.desk.interval // 2
        for intruder in self.crew:
            intruder.brief(survey)
        for squad in self.squads.values():
            x, y = squad.flag
            sides = ([*takewhile(self.has_footing, ((x + n, y), (x + 2 * n, y)))] for n in (1, -1))
            squad.plant([(x, y), *max(sides, key=len)][-1])
        for first in self.crew[:1]:  # a search for nothing learns the ways, before they are needed
            trade = first.thing.variant
            survey.route(trade, survey.node_at(trade, first.row), 0, survey.knowledge())

    def step(self) -> None:
        world, at, seat, now = self.world, self.at, self.seat, self.world.status.tick
        if self._concludes():
            return
        earn(world, self._income())
        self._obey(world.held[seat])
        at.wave_at[seat] += any(tip.holds_the_waves for tip in self.tips)
        if at.wave[seat] < self.waves and now >= at.wave_at[seat]:
            self._begin_wave()
        for row in world.budget.afford(world.rows(INTRUDES).tolist(), 0):
            intruder = intruder_at(world, row)
            if (row - now) % intruder.tuning.think_every == 0 and at.flags[row]:
                intruder.think()
        for row, squad in self.squads.items():
            if (row - now) % MUSTER_EVERY == 0:
                squad.muster()

    def _concludes(self) -> bool:
        world, at, seat = self.world, self.at, self.seat
        if world.loot.size and not world.loot_left:
            world.status.outcome = DEAD
            world.emit(LockdownEvent.BUILDING_LOST, int(world.loot[0]))
        elif self.crew and at.dealt_with[seat] == len(self.crew):
            world.status.outcome = CLEARED
            world.emit(Happened.CLEAR, next((n for n in world.loot.tolist() if at.flags[n]), seat))
        return world.status.outcome != PLAYING

    def next_wave(self) -> list[IntruderRules]:
        wave = self.at.wave[self.seat]
        return self.crew[bisect_left(self._waves, wave) : bisect_left(self._waves, wave + 1)]

    # As a `Building`

    def offer(self, order: Order) -> Offer:
        offer = self._terms(order)
        short = not offer.refusal and offer.price * COIN > self.at.funds[self.seat]
        return offer._replace(refusal="NOT ENOUGH FUNDS") if short else offer

    def flag(self, row: int) -> Spot | None:
        squad = self.squads.get(row)
        return squad.flag if squad and squad.members else None

    def has_footing(self, spot: Spot) -> bool:
        (x, y), grid = spot, self.survey.grid
        inside = 0 <= x < grid.width and 0 <= y < grid.height
        return inside and self.survey.ways_of("runner").footing(grid.node(x, y))

    def report(self) -> Report:
        at, seat, taken = self.at, self.seat, self._taken()
        return Report(
            at.funds[seat] // COIN,
            self.tuning.most_funds,
            self._income() * SECOND / COIN,
            at.wave[seat],
            self.waves,
            max(at.wave_at[seat] - self.world.status.tick, 0),
            bisect_left(self._waves, at.wave[seat]) - at.dealt_with[seat],
            len(taken),
            len(taken) - taken.count(TAKEN),
            taken.count(NEVER_TAKEN),
        )

    # Orders

    def _takes_orders(self, row: int) -> bool:
        thing = self.world.things[row]
        device = thing.hackable and thing.tag in self.tuning.prices and not self.at.group[row]
        return bool(self.at.flags[row]) and (device or isinstance(thing, Hatch | Breach | Terminal))

    def _terms(self, order: Order) -> Offer:
        at, row, prices, thing = (
            self.at,
            order.row,
            self.tuning.prices,
            self.world.things[order.row],
        )
        if order.to:
            refusal = "" if self.has_footing(order.to) else "NO FLOOR THERE"
            return Offer("RALLY", prices["flag"], refusal)
        if isinstance(thing, Breach):
            return self._calling()
        jammed = at.jammed_until[row] > self.world.status.tick
        fault = "JAMMED" if jammed else "" if at.powered[row] else "NO POWER"
        if isinstance(thing, Hatch):
            refusal = fault or self.squads[row].refusal()
            return Offer(thing.spawns.upper(), prices[thing.spawns], refusal)
        if isinstance(thing, Terminal):
            taken = at.taken[row] == TAKEN
            return Offer("REBOOT", prices["terminal"] * taken, fault if taken else "IT IS YOURS")
        name = "trapdoor" if is_trapdoor(self.world, row) else thing.tag
        verb = VERBS.get(name, ("FLIP", "FLIP"))[at.on[row] != 0]
        busy = "HELD BY A WIRE" if at.inputs[row] else "NOT READY" if at.reset_at[row] else ""
        return Offer(verb, prices[name], fault or busy)

    def _calling(self) -> Offer:
        """The next wave, at once, for half of the income that waiting would have brought."""
        report = self.report()
        bonus = report.countdown * self._income() // (2 * COIN)
        if report.wave == report.waves:
            return Offer("CALL", 0, "NO MORE WAVES")
        held = any(tip.holds_the_waves for tip in self.tips)
        return Offer("CALL THE WAVE", -bonus, "NOT YET" if held else "")

    def _obey(self, held: Input) -> None:
        at, seat, (buttons, row) = self.at, self.seat, held
        flag = self.flag(row)
        if flag and buttons & (LEFT | RIGHT | UP | DOWN):
            at.carried_x[seat] += bool(buttons & RIGHT) - bool(buttons & LEFT)
            at.carried_y[seat] += bool(buttons & DOWN) - bool(buttons & UP)
            return
        if flag and buttons & JUMP:
            self._give(Order(row, (flag[0] + at.carried_x[seat], flag[1] + at.carried_y[seat])))
        elif row and row in self.targets:
            self._give(Order(row))
        at.carried_x[seat] = at.carried_y[seat] = 0

    def _give(self, order: Order) -> None:
        world, at, row, offer = self.world, self.at, order.row, self.offer(order)
        if offer.refusal:
            world.emit(LockdownEvent.ORDER_REFUSED, row, cause=offer.refusal)
            return
        thing = world.things[row]
        earn(world, -offer.price * COIN)
        world.emit(LockdownEvent.ORDER_GIVEN, row, offer.price)
        for tip in self.tips:
            tip.notice((order.to and self.flag(row)) or (thing.x, thing.y))
        if order.to:
            self.squads[row].plant(order.to)
        elif row in self.squads:
            self.squads[row].reinforce()
        elif isinstance(thing, Breach):
            at.wave_at[self.seat] = world.status.tick
        elif isinstance(thing, Terminal):
            at.taken[row] = REBOOTED
            world.rules[row].unhack()
        else:
            flip(world, row)

    # Time

    def _taken(self) -> list[int]:
        self.world.budget.spend(self.survey.terminals.size // 30)
        return self.world.columns["taken"][self.survey.terminals].tolist()  # type: ignore[no-any-return]

    def _income(self) -> int:
        """For a tick. The building has a share of its own, and each terminal another."""
        shares = 1 + len(taken := self._taken())
        return self.desk.income * COIN // SECOND * (shares - taken.count(TAKEN)) // shares

    def _begin_wave(self) -> None:
        world, at, seat = self.world, self.at, self.seat
        for intruder in self.next_wave():
            intruder.wake_in(1 + intruder.thing.place * self.tuning.file_ticks)
        at.wave[seat] += 1
        at.wave_at[seat] = world.status.tick + self.desk.interval
        for row in self.breaches:
            at.drives[row], world.status.signals_stale = at.wave[seat], True
        world.emit(LockdownEvent.WAVE_BEGINS, next(iter(self.breaches), seat), at.wave[seat])
