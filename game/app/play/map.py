"""The map, which pans freely while the game is paused."""

from collections.abc import Mapping

from pygame import Rect, Surface, Vector2

from game.app.app import App
from game.arithmetic import clamped
from game.assets import palette as ink
from game.audio.cues import Ui
from game.engine.world import World
from game.formats.fields import TILE
from game.host.events import Pointer, Wheel
from game.host.protocol import Frame, Plain
from game.render import font
from game.render.plan import Explored, Plan
from game.ui import style
from game.ui.bindings import DIRECTIONS, Action
from game.ui.keypad import Keycap, Keypad, draw_key, pitch_for
from game.ui.screen import Screen

SHRINKS = 2, 4, 1  # the stage's pixels to one of the map's, in the order that Zoom takes them
PAN_SPEED = 300  # pixels a second
WHEEL_PIXELS = 40
WAYS: tuple[Action, ...] = "left", "right", "up", "down"


class Map(Screen):
    name = "map"

    def __init__(self, app: App, world: World, explored: Explored) -> None:
        self._app, self._world = app, world
        self._plan, self._bounds = Plan(world, explored), explored.bounds
        self._middle, self._zoom = Vector2(world.centre(world.steered)), 0
        self._grip: tuple[int, Vector2] | None = None  # a pointer, and where it last was
        self._keypad = Keypad()
        self._picture = Surface((1, 1))
        self._drawn: object = None

    def enter(self) -> None:
        stage, (x, y) = self._world.stage, self._world.centre(self._world.steered)
        room = stage.room_at(x // TILE, y // TILE)
        self._app.host.announce(f"Map. You are in {(room and room.name) or stage.title}.")

    def update(self, frame: Frame) -> None:
        controls, pan = self._app.controls, Vector2()
        for way in filter(controls.held, WAYS):
            pan += Vector2(DIRECTIONS[way]) * PAN_SPEED * min(frame.seconds, 0.1)
        for event in frame.events:
            if isinstance(event, Wheel):
                pan += Vector2(event.right, event.down) * WHEEL_PIXELS
            elif isinstance(event, Pointer) and not self._keypad.point(event):
                pan += self._drag(event)
        self._middle += pan * SHRINKS[self._zoom]
        if "confirm" in controls.nav:
            self._next_zoom()
        if "back" in controls.nav:
            self._close()

    def draw(self, surface: Surface) -> None:
        shrink, controls = SHRINKS[self._zoom], self._app.controls
        pitch = pitch_for(self._app.fingers)
        size = surface.width, surface.height - pitch
        self._keep_in_view(size[0] * shrink, size[1] * shrink)
        if (shows := (size, *self._middle, shrink)) != self._drawn:
            if self._picture.size != size:
                self._picture = Surface(size, 0, surface)
            self._plan.draw(self._picture, (self._middle.x, self._middle.y), shrink)
            self._drawn = shows
        surface.blit(self._picture, (0, pitch))
        bar = surface.fill(ink.NIGHT, (0, 0, surface.width, pitch))
        surface.fill(ink.PETROL, (0, pitch, surface.width, 1))
        back = Rect(0, 0, 2 * pitch, pitch).move_to(right=bar.right)
        self._keypad.keys = [
            Keycap("Zoom", back.move(-back.width, 0), self._next_zoom, label="Zoom"),
            Keycap("Back", back, self._close, label="Back"),
        ]
        for key in self._keypad.keys:
            draw_key(surface, key, pointed=key.name == self._keypad.hovered)
        title = font.fit(self._world.stage.title.upper(), back.left - back.width - 12)
        font.draw(surface, title, (7, bar.centery), anchor="midleft")
        if controls.device != "touch":
            keys = [("← → ↑ ↓", "Look"), (controls.confirm_label, "Zoom")]
            keys.append((controls.label("pause"), "Back"))
            style.hints(surface, (bar.centerx, surface.height - 10), keys)

    def state(self) -> Mapping[str, Plain]:
        return {"menu": self._keypad.state(), "map": (*map(round, self._middle),)}

    def _drag(self, event: Pointer) -> Vector2:
        at, grip = Vector2(event.x, event.y), self._grip
        if event.phase == "down":
            self._grip = event.id, at
        elif grip and grip[0] == event.id:
            self._grip = (event.id, at) if event.phase == "move" else None
            return grip[1] - at
        return Vector2()

    def _keep_in_view(self, width: int, height: int) -> None:
        """What has been explored stays on the screen, or fills most of it."""
        room = self._bounds.inflate(-width * 3 // 4, -height * 3 // 4)
        for axis, ends in enumerate([(room.left, room.right), (room.top, room.bottom)]):
            self._middle[axis] = clamped(self._middle[axis], min(ends), max(ends))

    def _next_zoom(self) -> None:
        self._zoom = (self._zoom + 1) % len(SHRINKS)
        self._app.director.ui(Ui.TOGGLE)

    def _close(self) -> None:
        self._app.director.ui(Ui.BACK)
        self._app.pop()
