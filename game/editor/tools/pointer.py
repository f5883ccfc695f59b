"""Shares out the mouse and the fingers between editing, panning and zooming."""

import math
from collections.abc import Callable

from game.editor.tools.selecting import Carry
from game.editor.tools.tool import Gesture
from game.editor.tools.toolbox import Toolbox
from game.host.events import ALT, CONTROL, SHIFT, Pointer, Wheel

Point = tuple[int, int]

LEFT, MIDDLE, RIGHT = range(3)
SECOND_FINGER = 0.35  # seconds within which it makes the first finger's stroke a mistake
PINCH_STEP = 1.5  # the change in the fingers' spread that zooms by a step
WHEEL_PIXELS = 48
WHEEL_STEP = 0.4  # notches; a touchpad's pinch comes in small fractions of one
EDGE = 6  # pixels from the edge of the clear view in which a drag scrolls it
EDGE_SPEED = 200  # pixels a second


class PointerRouter:
    def __init__(self, toolbox: Toolbox, finished: Callable[[Gesture], None]) -> None:
        self.gesture: Gesture | None = None
        self.hover: Point | None = None  # where the mouse is
        self.grabbing = False  # Space is down, so a drag pans
        self._toolbox, self._bench, self._finished = toolbox, toolbox.bench, finished
        self._down: dict[int, Point] = {}
        self._began = 0.0
        self._was_clear = False  # the drag has been away from the edges
        self._spread = self._wheeled = 0.0

    @property
    def busy(self) -> bool:
        return bool(self._down)

    def point(self, event: Pointer) -> None:
        at = event.x, event.y
        self.hover = None if event.touch else at
        if event.phase == "down":
            self._press(event)
        elif event.id in self._down:
            self._drag(event.id, at)
            if event.phase != "move":
                del self._down[event.id]
                self._end(keep=event.phase == "up")
                self._spread = self._fingers()[1] if self._down else 0

    def wheel(self, event: Wheel) -> None:
        view = self._bench.view
        if event.modifiers & CONTROL:
            self._wheeled -= event.down
            if abs(self._wheeled) >= WHEEL_STEP:
                view.zoom_by(1 if self._wheeled > 0 else -1, (event.x, event.y))
                self._wheeled = 0
        elif event.modifiers & SHIFT:
            view.pan((event.right or event.down) * WHEEL_PIXELS, 0)
        else:
            view.pan(event.right * WHEEL_PIXELS, event.down * WHEEL_PIXELS)

    def update(self, seconds: float) -> None:
        """Scroll under a drag that has reached the edge, and follow a view that has moved."""
        if self.gesture is None:
            return
        view, (x, y) = self._bench.view, next(iter(self._down.values()))
        room = view.clear.inflate(-2 * EDGE, -2 * EDGE)
        if room.collidepoint(x, y):
            self._was_clear = True
        elif self._was_clear and self.gesture.wandered:
            step = EDGE_SPEED * seconds
            across, down = (x >= room.right) - (x < room.left), (y >= room.bottom) - (y < room.top)
            view.pan(step * across, step * down)
        self.gesture.move(view.place_at(x, y))

    def drop_everything(self) -> None:
        """Keep what has been done so far, and forget the pointers."""
        self._down.clear()
        self.grabbing = False
        if self.gesture:
            self.gesture = None
            self._bench.edit()

    def _press(self, event: Pointer) -> None:
        bench, at = self._bench, (event.x, event.y)
        self._down[event.id] = at
        if len(self._down) > 1:
            deliberate = bench.app.time - self._began > SECOND_FINGER
            self._end(keep=bool(self.gesture and self.gesture.wandered and deliberate))
            self._spread = self._fingers()[1]
        elif event.button != MIDDLE and not self.grabbing:
            erasing, picking = event.button == RIGHT, bool(event.modifiers & ALT)
            self._before = bench.selection, bench.plugged
            self.gesture = self._toolbox.begin(at, erasing=erasing, picking=picking)
            self._began, self._was_clear = bench.app.time, False
            self.gesture.press()

    def _drag(self, pointer: int, at: Point) -> None:
        view, (before, _) = self._bench.view, self._fingers()
        self._down[pointer] = at
        if self.gesture:
            self.gesture.move(view.place_at(*at))
            return
        (x, y), spread = self._fingers()
        view.pan(before[0] - x, before[1] - y)
        if min(spread, self._spread) and not 1 / PINCH_STEP < spread / self._spread < PINCH_STEP:
            view.zoom_by(1 if spread > self._spread else -1, (round(x), round(y)))
            self._spread = spread

    def _end(self, *, keep: bool) -> None:
        bench, gesture, self.gesture = self._bench, self.gesture, None
        if gesture and keep:
            bench.edit(gesture.release)
            self._finished(gesture)
        elif gesture:
            selection, plugged = self._before
            bench.level.cancel()
            if isinstance(gesture, Carry) and gesture.wandered:
                bench.let_go()
            else:
                bench.selection, bench.plugged = selection, plugged

    def _fingers(self) -> tuple[tuple[float, float], float]:
        """The middle of the first two, and the distance between them."""
        first, second, *_ = [*self._down.values()] * 2
        return ((first[0] + second[0]) / 2, (first[1] + second[1]) / 2), math.dist(first, second)
