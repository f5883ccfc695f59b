"""The rules that every level of a campaign obeys, each as a check with a verdict in words."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from game import paths
from game.autopilot.flood_fill import FloodFill
from game.autopilot.imagining import put_hero
from game.autopilot.late_replay import LATE, LateReplay, Mishap, Moment, whereabouts
from game.autopilot.measures import Measures
from game.autopilot.names import duration, name_of
from game.autopilot.navigation import Navigator
from game.engine.build import load
from game.engine.columns import TARGET
from game.engine.events import Happened
from game.engine.snapshot import WorldState, capture, restore
from game.engine.world import CLEARED, Status
from game.formats import campaign
from game.formats.fields import SECOND, TILE
from game.formats.model import Stage
from game.formats.run import Input, Run, is_current

SAFE_TICKS = 3 * SECOND
SCREEN_WIDTH, SCREEN_HEIGHT = 480, 270


class Verdict(NamedTuple):
    holds: bool
    detail: str


class Showing(NamedTuple):
    """What came of playing a solution."""

    status: Status
    measures: Measures
    failure: str = ""  # empty if it cleared
    lateness: str = ""  # empty if slower hands cleared too


class Audit:
    """`solutions` are by name, and the main one's is empty. Each is played only once."""

    def __init__(self, stage: Stage, solutions: dict[str, Run]) -> None:
        self.stage, self.solutions = stage, solutions
        self.world = load(stage)
        self._arrivals: list[tuple[int, WorldState]] = []  # at checkpoints

    @cached_property
    def showings(self) -> dict[str, Showing]:
        return {name: self._show(run, late=not name) for name, run in self.solutions.items()}

    def recorded(self) -> Verdict:
        """Every solution clears, unassisted, and was recorded on the stage as it is."""
        if "" not in self.solutions:
            return Verdict(False, "there is no main solution")
        for name, run in self.solutions.items():
            fresh = is_current(run, self.stage)
            problem = self.showings[name].failure or ("used an assist" if run.assisted else "")
            if problem or not fresh:
                stale = "" if fresh else " (the stage or the rules have changed: record it again)"
                return Verdict(False, f"{label(name)}: {problem or 'is out of date'}{stale}")
        times = (
            f"{label(name)} in {duration(s.status.played)}" for name, s in self.showings.items()
        )
        return Verdict(True, ", ".join(times))

    def complete(self) -> Verdict:
        """The main solution takes every trinket and all Intel."""
        main = self.showings.get("")
        got = (main.status.trinkets, main.status.intel) if main and not main.failure else (0, 0)
        total = self.world.trinket_total, len(self.world.intel_rows)
        detail = f"trinkets {got[0]}/{total[0]}, Intel {got[1]}/{total[1]}"
        return Verdict(bool(main and not main.failure) and got == total, detail)

    def unseen(self) -> Verdict:
        """Some solution is never seen."""
        names = [name for name, status in self._clears() if not status.seen]
        return Verdict(bool(names), ", ".join(map(label, names)) or "no solution stays unseen")

    def par(self) -> Verdict:
        """Some solution is within par."""
        best = min((status.played for _, status in self._clears()), default=None)
        if best is None or not self.stage.par:
            return Verdict(False, "no solution clears" if best is None else "the stage has no par")
        return Verdict(
            best <= self.stage.par, f"best {duration(best)}, par {duration(self.stage.par)}"
        )

    def safe(self) -> Verdict:
        """Three idle seconds, at the start or a checkpoint, are neither seen nor fatal."""
        replay = LateReplay(self.stage, late=False)
        world, _ = replay.world, self.showings  # playing them fills `_arrivals`
        places = [(world.hero, replay.start.state), *self._arrivals]
        checkpoints = {one.row for one in Navigator(world) if one.checkpoint}
        for row in sorted(checkpoints - {row for row, _ in places}):
            restore(world, replay.start.state)  # no solution comes here, so he is put here
            put_hero(world, world.box(row)[0], world.box(row)[3] - TILE)
            places.append((row, capture(world)))
        for row, state in places:
            restore(world, state)
            world.status.seen = 0
            try:
                replay.play(Moment(state), [Input()] * SAFE_TICKS, unseen=True)
            except Mishap as mishap:
                place = name_of(world, row) if row != world.hero else "the start"
                return Verdict(False, f"from {place}: {mishap}")
        return Verdict(True, f"the start, and checkpoints: {len(dict(places)) - 1}")

    def needs_hacking(self) -> Verdict:
        """With 120% of his reach, and nothing hacked, the hero finds no way to the exit."""
        way = " > ".join(f"{x},{y}" for x, y in FloodFill(self.stage).way_out())
        return Verdict(not way, f"without a hack: {way}" if way else "no way out without a hack")

    def forgiving(self) -> Verdict:
        """The main solution's inputs still clear when each wait is left 12 ticks late."""
        main = self.showings.get("")
        problem = (main.failure or main.lateness) if main else "there is no main solution"
        return Verdict(not problem, problem or f"clears when {LATE} ticks late")

    def first_screen(self) -> Verdict:
        """There is something to hack on the first screen."""
        world, (x, y) = self.world, self.world.centre(self.world.hero)
        left = max(min(x - SCREEN_WIDTH // 2, self.stage.width * TILE - SCREEN_WIDTH), 0)
        top = max(min(y - SCREEN_HEIGHT // 2, self.stage.height * TILE - SCREEN_HEIGHT), 0)
        screen = left + 8, top + 8, left + SCREEN_WIDTH - 8, top + SCREEN_HEIGHT - 8
        names = [name_of(world, row) for row in world.within(world.rows(TARGET), *screen).tolist()]
        return Verdict(bool(names), ", ".join(names) or "no hack target is in view at the start")

    def _clears(self) -> list[tuple[str, Status]]:
        return [(name, shown.status) for name, shown in self.showings.items() if not shown.failure]

    def _show(self, run: Run, *, late: bool) -> Showing:
        replay = LateReplay(self.stage, late=late)
        world, measures = replay.world, Measures(replay.world)

        def watched() -> Iterator[Input]:
            for held in run.inputs():
                measures.before(held)
                yield held
                measures.after(held)
                for event in world.events:
                    if event.what is Happened.CHECKPOINT:
                        self._arrivals.append((event.row, capture(world)))

        try:
            take = replay.play(replay.start, watched())
        except Mishap as mishap:
            return Showing(world.status, measures, f"{mishap}, at tick {world.status.played}")
        if world.status.outcome != CLEARED:
            return Showing(world.status, measures, f"ends {whereabouts(world)}, short of the exit")
        try:
            replay.follow(replay.start, take)
        except Mishap as mishap:
            return Showing(world.status, measures, lateness=str(mishap))
        return Showing(world.status, measures)


RULES: dict[str, Callable[[Audit], Verdict]] = {
    "recorded": Audit.recorded,
    "complete": Audit.complete,
    "unseen": Audit.unseen,
    "par": Audit.par,
    "safe": Audit.safe,
    "needs hacking": Audit.needs_hacking,
    "forgiving": Audit.forgiving,
    "first screen": Audit.first_screen,
}


def audit_of(level: str, folder: str = paths.LEVELS) -> Audit:
    names = campaign.solution_names(level, folder)
    runs = {name: run for name in names if (run := campaign.load_solution(level, name, folder))}
    return Audit(campaign.load_stage(level, folder), runs)


def label(name: str) -> str:
    return name or "main"
