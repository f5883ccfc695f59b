"""Small stages that each show a plan at work.

A folder has a `stage.json`, and one or more ways through it: `route.json` with its recording
`solution.json`, or `route.NAME.json` with `solution.NAME.json`.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from game.autopilot.route import read_route
from game.autopilot.search import fly_route
from game.engine.build import load
from game.engine.replay import replayed
from game.engine.tick import tick
from game.formats.reader import read_run, read_stage, write_run
from game.formats.run import is_current

FOLDER = Path(__file__).parent


class Scenario(NamedTuple):
    """Named "folder", or "folder.NAME"."""

    name: str

    def file(self, stem):
        folder, dot, way = self.name.partition(".")
        return FOLDER / folder / f"{stem}{'' if stem == 'stage' else dot + way}.json"

    @property
    def stage(self):
        return read_stage(self.file("stage").read_bytes())

    @property
    def route(self):
        return read_route(self.file("route").read_bytes())

    @property
    def run(self):
        return read_run(self.file("solution").read_bytes())

    def fault(self):
        """Why it has to be recorded again, or nothing."""
        if not self.file("solution").exists():
            return "it has no solution"
        if not is_current(self.run, self.stage):
            return "its stage has changed"
        replay = replayed(self.stage, self.run)
        if not replay.cleared:
            return "its solution does not clear it"
        return "its solution is seen" if self.route.unseen and replay.world.status.seen else ""

    def record(self):
        run = fly_route(self.stage, self.route, late=False).run
        self.file("solution").write_bytes(write_run(run))

    def ticks(self):
        """Plays the solution, and yields the world and the events after each tick."""
        world = load(self.stage)
        for turn in self.run.turns():
            yield world, tick(world, *turn)


class Played:
    """A solution played to its end. Things are named by their ids."""

    def __init__(self, scenario):
        self.events = []  # each with its tick
        for self.world, events in scenario.ticks():
            self.events += [(self.world.status.played, event) for event in events]

    def row(self, name):
        return [thing.id for thing in self.world.things].index(name)

    def when(self, what, name=None):
        """The ticks of the events with that name, such as "DOOR_OPEN", of any thing or of one."""
        return [
            now
            for now, event in self.events
            if event.what.name == what and (name is None or event.row == self.row(name))
        ]


@cache
def played(name):
    return Played(Scenario(name))


SCENARIOS = [
    Scenario(route.parent.name + route.stem.removeprefix("route"))
    for route in sorted(FOLDER.glob("*/route*.json"))
]
