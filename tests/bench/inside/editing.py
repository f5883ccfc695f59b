"""Drives the running game's editor with made-up events, and times its frames."""

import gc
import math
import time
from functools import cache

import pygame
from msgspec.structs import replace

from game.app.app import App
from game.editor.model import painting
from game.editor.model.area import Area
from game.editor.model.level import Level
from game.editor.screen import edit
from game.editor.tools.drawing import Rectangle
from game.formats.fields import Point, Region
from game.formats.model import STAGE_VERSION, Stage
from game.host.events import Button, Pointer
from game.host.protocol import WIDE, Frame
from game.things.beams.spec import Lamp, Laser
from game.things.carriers.spec import Crate
from game.things.doors.spec import Door
from game.things.enemies.spec import Guard
from game.things.logic.spec import Terminal
from game.things.pickups.spec import Trinket

SIZES = {"usual": (120, 34, 50), "tenfold": (400, 102, 500), "largest": (1024, 256, 8192)}
STOREY, ROOM = 8, 16  # tiles
CAST = (Trinket, Crate, Guard, Lamp, Laser, Trinket)
FRAMES = 120


@cache
def stage_of(size):
    """Storeys of rooms, each with a wired door. There is room for one more thing."""
    width, height, count = SIZES[size]
    floors = range(STOREY, height, STOREY)
    regions = [Region("backdrop", 0, STOREY, width, height)]
    regions += [Region("ground", 0, y, width, y + 2) for y in floors]
    rooms = [(x, y - 1) for y in floors for x in range(0, width - ROOM + 1, ROOM)]
    regions += [Region("ground", x + 14, y - 5, x + 15, y - 1) for x, y in rooms]
    placed = []
    for number in range(count - 1):
        turn, room = divmod(number, len(rooms))
        x, y = rooms[room]
        if turn == 0:
            placed.append(Door(x + 14, y, f"door{room}"))
        elif turn == 1:
            placed.append(Terminal(x + 12, y, links=(f"door{room}",)))
        else:
            placed.append(CAST[(room + turn) % len(CAST)](x + 4 + 2 * turn % 7, y))
    ends = {"start": Point(1, floors[len(floors) // 2] - 1), "exit": Point(width - 2, STOREY - 1)}
    stage = Stage(version=STAGE_VERSION, width=width, height=height, **ends)
    return replace(stage, regions=tuple(regions), things=tuple(placed))


@cache
def running_app():
    gc.unfreeze()  # the loader hides all that start-up made from the collector
    app = next(one for one in gc.get_objects() if isinstance(one, App))
    gc.freeze()
    return app


class Session:
    def __init__(self, size):
        self.app = running_app()
        self.surface = pygame.Surface(WIDE)
        edit(self.app, stage_of(size))
        self.bench, self.toolbox = self.app.top.bench, self.app.top.toolbox
        for _ in range(40):
            self.frame()

    def frame(self, *events):
        """In milliseconds."""
        frame, began = Frame(1 / 60, events, self.surface), time.perf_counter()
        self.app.read(frame)
        self.app.update(frame)
        self.app.draw(frame)
        return 1000 * (time.perf_counter() - began)

    def strokes(self, path):
        """Four drags of half a second, along a path from 0 to 1."""
        times, length = [], FRAMES // 4
        for number in range(FRAMES):
            phase = {0: "down", length - 1: "up"}.get(number % length, "move")
            times.append(self.frame(Pointer(phase, *map(round, path(number / FRAMES)))))
        return times

    def brush(self):
        return self.strokes(lambda t: (60 + 360 * t, 110 + 60 * math.sin(12 * t)))

    def rectangle(self):
        self.toolbox.use(Rectangle)
        return self.strokes(lambda t: (60 + 300 * t + 400 * (t % 0.25), 50 + 500 * (t % 0.25)))

    def carry(self):
        self.toolbox.take(Guard(0, 0))
        return self.strokes(lambda t: (80 + 300 * t, 120))[: FRAMES // 4]

    def pan(self):
        self.frame(Button("ArrowRight", True))
        times = [self.frame() for _ in range(FRAMES)]
        self.frame(Button("ArrowRight", False))
        return times

    def pan_zoomed_out(self):
        self.bench.view.zoom_by(-1)
        return self.pan()

    def pan_far_out(self):
        self.bench.view.zoom_by(-3)
        return self.pan()

    def rest(self):
        """The pause after an edit, in which it is checked and saved."""
        self.frame(Pointer("down", 200, 120), Pointer("up", 200, 120))
        return [self.frame() for _ in range(FRAMES)]


def frames_ms(size, work):
    """The median frame, the 95th percentile and the worst."""
    times = sorted(getattr(Session(size), work)())
    return [times[len(times) // 2], times[len(times) * 95 // 100], times[-1]]


def swap_ms(size, rested=True):
    """From the key to the end of the next screen's first frame: into play, and back."""
    session, times = Session(size), []
    session.rest()
    if not rested:
        session.brush()
    for screen in ("play", "edit"):
        times.append(session.frame(Button("Enter", True), Button("Enter", False)))
        assert session.app.top.name == screen
        for _ in range(10):
            session.frame()
    return times


def undo_ms(size, steps):
    """One undo and one redo, with so many strokes in the history."""
    level = Level(stage_of(size))
    for step in range(steps):
        x, y = step * 7 % 100, step % 28
        painting.cover(level, Area(x, y, x + 6, y + 3), ("glass", "ladder", "empty")[step % 3])
        level.commit()
    began = time.perf_counter()
    moves = sum(level.undo() for _ in range(steps)) + sum(level.redo() for _ in range(steps))
    return 2000 * (time.perf_counter() - began) / moves
