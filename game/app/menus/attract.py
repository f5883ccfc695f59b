"""A recorded solution, playing while the title waits."""

from contextlib import suppress

from pygame import Surface

from game.app.app import App
from game.app.play.clock import Clock
from game.engine.build import load
from game.engine.tick import tick
from game.formats.campaign import load_solution
from game.formats.errors import StageError
from game.formats.fields import SECOND
from game.formats.model import Stage
from game.formats.run import Run
from game.parts import NotHereYet
from game.render.scene import Effects, Scene
from game.saves.progress import cleared

LONGEST = 25 * SECOND


class Attract:
    def __init__(self, stage: Stage, run: Run, *, weather: bool) -> None:
        self.finished = False
        self._world = load(stage)
        self._scene = Scene(stage, self._world)
        self._scene.effects = Effects(shake=False, flashes=False, weather=weather)
        self._scene.hints = False
        self._inputs = run.inputs()
        self._clock = Clock()
        self._undrawn = 0.0

    def update(self, seconds: float) -> None:
        self._undrawn = min(seconds, 0.1)
        for _ in range(self._clock.advance(seconds)):
            held = next(self._inputs, None)
            if held is None or self._world.status.outcome or self._world.status.tick > LONGEST:
                self.finished = True
                return
            self._scene.observe(self._world, tick(self._world, held))

    def prepare(self) -> bool:
        return self._scene.prepare()

    def draw(self, surface: Surface) -> None:
        self._scene.draw(surface, self._world, self._clock.blend, self._undrawn)
        self._undrawn = 0.0


def demonstration(app: App, turn: int) -> Attract | None:
    """The first level and those already cleared take turns, so that nothing is spoilt."""
    order = app.catalogue.order
    levels = [level for level in order if level == order[0] or cleared(app.save, level)]
    with suppress(StageError, NotHereYet):
        level = levels[turn % len(levels)] if levels else ""
        if run := load_solution(level, folder=app.catalogue.folder):
            return Attract(app.catalogue.stage(level), run, weather=not app.host.reduced_motion)
    return None
