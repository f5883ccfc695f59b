"""How much a campaign makes its player think: measures of each level, and their totals."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product

from game.autopilot.audit import Audit, Verdict, label
from game.autopilot.dead_ends import DeadEnds
from game.autopilot.measures import Choice, Measures
from game.autopilot.mechanics import MECHANICS
from game.autopilot.names import name_of
from game.autopilot.navigation import Navigator
from game.autopilot.red_bot import RedBot
from game.engine.ways import ways_taken
from game.formats.fields import SECOND
from game.formats.story import Campaign, Listing

FEWEST_MINUTES = 40
MOST_IDLE, MOST_IDLE_IN_A_LEVEL = 0.15, 0.25
FEWEST_CHOICES = 0.6
MOST_SIGNS = 40
FEWEST_WAYS = 3  # through a heist
FEWEST_USES = 3  # levels that use a mechanic
OPENING_LEVELS = 2  # which may be cleared without thought
MOST_LISTED = 5

Findings = Iterator[tuple[str, Verdict]]


class LevelSurvey:
    """Of the main solution, except where it says otherwise."""

    def __init__(self, audit: Audit, listing: Listing, *, opening: bool = False) -> None:
        self.audit, self.listing, self.opening = audit, listing, opening
        shown = audit.showings
        self.clears = {name: one.measures for name, one in shown.items() if not one.failure}
        self.main = self.clears.get("") or Measures(audit.world)
        self.mechanics = set[str]().union(*(one.mechanics for one in self.clears.values()))
        self.signs = sum(one.instructs for one in Navigator(audit.world))

    def findings(self, *, quick: bool = False) -> Findings:
        yield "waiting", self.waiting()
        yield "choices", self.choices()
        yield "signs", Verdict(True, str(self.signs))
        yield "mechanics", Verdict(True, _listed(self.mechanics))
        if self.listing.role == "heist":
            yield "ways", self.ways()
        if not quick:
            yield "needs thought", self.needs_thought
            yield "no dead end", self.no_dead_end

    def waiting(self) -> Verdict:
        main = self.main
        longest = sorted(main.waits, key=lambda wait: -wait[1])[:MOST_LISTED]
        waits = ", ".join(f"{ticks} from tick {began}" for began, ticks in sorted(longest))
        detail = f"no button for {_share(main.idle, main.ticks)} ticks; longest: {waits or 'none'}"
        return Verdict(main.idle <= MOST_IDLE_IN_A_LEVEL * main.ticks, detail)

    @cached_property
    def lone_hacks(self) -> list[Choice]:
        needed = {choice.row for one in self.clears.values() for choice in one.choices}
        return self.main.lone_hacks(needed)

    def choices(self) -> Verdict:
        """Only the campaign's total has a bar."""
        hacks, lone = len(self.main.choices), self.lone_hacks
        names = ", ".join(name_of(self.audit.world, choice.row) for choice in lone) or "none"
        share = _share(hacks - len(lone), hacks)
        return Verdict(True, f"another useful target at {share} hacks; alone: {names}")

    def ways(self) -> Verdict:
        """Three recorded ways, each with a mechanic of its own, and one of them unseen."""
        by_way: dict[str, list[str]] = {}
        for name, measures in self.clears.items():
            taken = [way.name for way in ways_taken(self.listing, measures.world)]
            by_way.setdefault(" + ".join(taken) or "no listed way", []).append(name)
        listed = [way.name for way in self.listing.ways]
        best = max(product(*(by_way[way] for way in listed if way in by_way)), key=self._merit)
        lines = [f"{way}: no solution takes it alone" for way in listed if way not in by_way]
        for way, names in by_way.items():
            for name in names:
                own = f", alone in {_listed(self._own(name, best))}" * (name in best)
                seen = "seen" if self.audit.showings[name].status.seen else "unseen"
                uses = _listed(self.clears[name].mechanics)
                lines.append(f"{way} ({label(name)}): {seen}{own}; uses {uses}")
        distinct, unseen = self._merit(best)
        summary = f"{distinct} have their own mechanic, {'some' if unseen else 'none'} unseen"
        holds = distinct >= max(FEWEST_WAYS, len(listed)) and unseen
        return Verdict(holds, "\n".join([summary, *lines]))

    @cached_property
    def needs_thought(self) -> Verdict:
        if self.opening:
            return Verdict(True, "an opening level need not")
        bot = RedBot(self.audit.stage)
        cleared, hacks = bot.clears(), ", ".join(step.hack for step in bot.done if step.hack)
        outcome = "clears it" if cleared else "runs out of effort" if bot.spent else "sticks"
        return Verdict(not cleared, f"the bot {outcome} after hacking {hacks or 'nothing'}")

    @cached_property
    def no_dead_end(self) -> Verdict:
        found = DeadEnds(self.audit.stage, [one.waypoints for one in self.clears.values()]).first()
        return Verdict(not found, found or "none within one mistake of a solution")

    def _own(self, name: str, among: Sequence[str]) -> set[str]:
        others = (self.clears[other].mechanics for other in among if other != name)
        return self.clears[name].mechanics.difference(*others)

    def _merit(self, names: Sequence[str]) -> tuple[int, bool]:
        unseen = any(not self.audit.showings[name].status.seen for name in names)
        return sum(bool(self._own(name, names)) for name in names), unseen


def survey_of(level: str, audit: Audit, story: Campaign) -> LevelSurvey:
    listed = (one for zone in story.zones for one in zone.exploits if one.id == level)
    opening = level in story.order[:OPENING_LEVELS]
    return LevelSurvey(audit, next(listed, Listing(level)), opening=opening)


def totals(levels: Sequence[LevelSurvey], *, quick: bool = False) -> Findings:
    ticks, idle = sum(one.main.ticks for one in levels), sum(one.main.idle for one in levels)
    hacks = sum(len(one.main.choices) for one in levels)
    chosen = hacks - sum(len(one.lone_hacks) for one in levels)
    minutes, signs = ticks / SECOND / 60, sum(one.signs for one in levels)
    length = f"{minutes:.1f} minutes; at least {FEWEST_MINUTES}"
    yield "length", Verdict(minutes >= FEWEST_MINUTES, length)
    waiting = f"no button for {_share(idle, ticks)} ticks; at most {MOST_IDLE:.0%}"
    yield "waiting", Verdict(idle <= MOST_IDLE * ticks, waiting)
    choices = f"another target at {_share(chosen, hacks)} hacks; at least {FEWEST_CHOICES:.0%}"
    yield "choices", Verdict(chosen >= FEWEST_CHOICES * hacks, choices)
    yield "signs", Verdict(signs <= MOST_SIGNS, f"{signs}; at most {MOST_SIGNS}")
    lines, scarce = [], []
    for name, mechanic in sorted(MECHANICS.items()):
        users = [one.listing.id for one in levels if name in one.mechanics]
        lines.append(f"{name}: {' '.join(users) or 'none'}")
        scarce += [name] * (mechanic.featured and len(users) < FEWEST_USES)
    yield (
        "mechanics",
        Verdict(
            not scarce,
            "\n".join([f"in fewer than {FEWEST_USES} levels: {_listed(scarce)}", *lines]),
        ),
    )
    failing: dict[str, list[str]] = {}
    for level in levels:
        for name, verdict in level.findings(quick=quick):
            failing.setdefault(name, []).extend([level.listing.id] * (not verdict.holds))
    lines = [f"{name}: {' '.join(ids)}" for name, ids in failing.items() if ids]
    yield "every level", Verdict(not lines, "\n".join(lines) or "meets the bars for a level")


def _share(part: int, whole: int) -> str:
    return f"{part / max(whole, 1):.0%} ({part}) of {whole}"


def _listed(names: Iterable[str]) -> str:
    return ", ".join(sorted(names)) or "none"
