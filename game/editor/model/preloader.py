"""Loads a level's world in the pauses between edits, so that even a huge one plays at once."""

from collections.abc import Iterator
from time import perf_counter

from game.editor.model.level import Level
from game.engine.build import load_in_steps
from game.engine.world import World
from game.formats.model import Stage

TURN = 0.006  # seconds of each frame


class Preloader:
    def __init__(self, level: Level) -> None:
        self._level, self._loaded_at = level, -1
        self._steps: Iterator[World] = iter(())
        self._world: World | None = None

    def work(self) -> None:
        if self._loaded_at != self._level.steps:
            self._loaded_at, self._world = self._level.steps, None
            self._steps = load_in_steps(self._level.stage())
        until = perf_counter() + TURN
        for self._world in self._steps:  # noqa: B020
            if perf_counter() > until:
                return

    def take(self, stage: Stage) -> World | None:
        """This stage's world, if it has been begun. Whatever is left to load is loaded now."""
        world, steps = self._world, self._steps
        self._loaded_at, self._world, self._steps = -1, None, iter(())
        return [world, *steps][-1] if world and world.stage == stage else None
