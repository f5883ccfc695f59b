"""A run as a film. It opens over whatever offered it, and leaves that as it was."""

from collections.abc import Mapping
from functools import partial

from pygame import Rect, Surface, Vector2

from game.app.app import App
from game.app.play.clock import Clock
from game.app.play.play import effects_for
from game.app.watch.playback import Playback
from game.app.watch.taken_over import TakenOver
from game.app.watch.timeline import Timeline
from game.arithmetic import clamped
from game.assets import palette as ink
from game.audio.cues import Ui, hunted
from game.engine.budget import CATCH_UP_WORK, Budget
from game.engine.snapshot import state_hash
from game.formats.fields import SECOND, as_time
from game.formats.model import Stage
from game.formats.run import Run
from game.host.events import FocusLost, Pointer
from game.host.protocol import Frame, Plain
from game.render import font
from game.render.hud import Hud
from game.render.scene import Scene
from game.ui import style
from game.ui.bindings import Nav
from game.ui.gestures import tapped
from game.ui.keypad import Keycap, pitch_for
from game.ui.screen import Screen

SPEEDS = 0.25, 0.5, 1, 2, 4
MOST_SKIPS = 120  # that take a long run from end to end
TEACHING = 4.0  # seconds for which the keys are named, unless it is paused
HINTS = 16  # pixels
PAN = 4.0  # per second: how fast the view goes to the latest order, in Lockdown


class Watch(Screen):
    name = "watch"

    def __init__(self, app: App, stage: Stage, run: Run) -> None:
        self._app, self._stage = app, stage
        self._playback = Playback(stage, run)
        self._world = self._playback.world
        self._scene, self._hud = Scene(stage, self._world), Hud()
        self._clock, self._timeline = Clock(), Timeline(self._playback)
        self._speed: float = 1
        self._paused = False
        self._age = self._undrawn = 0.0
        self._ordered = Vector2(self._scene.middle)

    def enter(self) -> None:
        app = self._app
        app.director.stage_music(self._stage)
        self._scene.effects = effects_for(app, self._world)
        self._timeline.let_go()
        keys = ", ".join(f"{key}: {does}" for key, does in self._hints())
        app.host.announce(f"Watching {self._stage.title}, {as_time(self._playback.length)}. {keys}")

    def update(self, frame: Frame) -> None:
        self._undrawn = min(frame.seconds, 0.1)
        self._age += self._undrawn
        self._steer(frame)
        if self._app.top is not self:
            return
        playback = self._playback
        if playback.wanted != playback.now:
            self._seek()
        elif self._running:
            self._play(frame.seconds * self._speed)
        self._scene.middle.move_towards_ip(
            self._ordered, self._scene.middle.distance_to(self._ordered) * PAN * self._undrawn
        )
        self._app.director.update(hunted=hunted(self._world), paused=self._paused)

    def prepare(self) -> bool:
        return self._scene.prepare()

    def backdrop(self, surface: Surface) -> None:
        self._scene.controls = self._app.controls.labels()
        blend = self._clock.blend if self._running else 1.0
        self._scene.draw(surface, self._world, blend, self._undrawn)
        self._undrawn = 0.0

    def draw(self, surface: Surface) -> None:
        app, playback = self._app, self._playback
        bar = self._timeline.draw(surface, self._keys(), pitch_for(app.fingers))
        self.backdrop(surface.subsurface(0, 0, surface.width, bar.top - 1))
        self._hud.draw(surface, self._world, playback.now)
        words = f"Watching {as_time(playback.length)}"
        at = surface.width - 4, 4
        font.draw(surface, words, at, ink.CYAN, anchor="topright", outline=True)
        if app.controls.device != "touch" and (self._age < TEACHING or not self._running):
            strip = bar.move_to(height=HINTS, bottom=bar.top - 1)
            surface.fill(ink.INK, strip)
            style.hints(surface, strip.center, self._hints())

    def state(self) -> Mapping[str, Plain]:
        playback, line = self._playback, self._timeline.line
        return {
            "title": self._stage.title,
            "tick": playback.now,
            "hash": state_hash(self._world),
            "length": playback.length,
            "paused": self._paused,
            "speed": self._speed,
            "menu": self._timeline.keypad.state(),
            "timeline": (line.left, line.right, line.centery),
        }

    @property
    def _running(self) -> bool:
        return not (self._paused or self._playback.ended or self._timeline.dragged)

    def _keys(self) -> list[Keycap]:
        ended, unplaced = self._playback.ended, Rect()
        play = "Again" if ended else "Play" if self._paused else "Pause"
        speed = f"{self._speed:g}\N{MULTIPLICATION SIGN}"
        return [
            Keycap("Back", unplaced, self._close, label="Back"),
            Keycap("Earlier", unplaced, partial(self._skip, -1), label="◀", repeats=True),
            Keycap("Pause", unplaced, self._toggle, label=play),
            Keycap("Later", unplaced, partial(self._skip, 1), label="▶", repeats=True),
            Keycap("Speed", unplaced, self._next_speed, label=speed),
            Keycap(
                "Take over",
                unplaced,
                None if ended else self._take_over,
                label="Take over",
                lit=not ended,
            ),
        ]

    def _hints(self) -> list[tuple[str, str]]:
        controls = self._app.controls
        return [
            (controls.confirm_label, "Pause" if self._running else "Play"),
            ("← →", "Step" if self._paused else "Skip"),
            ("↑ ↓", "Speed"),
            (controls.label("hack"), "Take over"),
        ]

    def _steer(self, frame: Frame) -> None:
        app = self._app
        for event in frame.events:
            if isinstance(event, FocusLost):
                self._paused = True
                self._timeline.let_go()
            elif isinstance(event, Pointer) and app.top is self:
                self._point(event)
        self._timeline.keypad.update(frame.seconds)
        if "hack" in app.controls.pressed and app.top is self:
            self._take_over()
        for nav in app.controls.nav:
            if app.top is self:
                self._navigate(nav)

    def _point(self, event: Pointer) -> None:
        if not self._timeline.point(event) and tapped(event):
            self._toggle()

    def _navigate(self, nav: Nav) -> None:
        if nav == "back":
            self._close()
        elif nav == "confirm":
            self._toggle()
        elif nav in ("left", "right"):
            self._skip(1 if nav == "right" else -1)
        else:
            place = SPEEDS.index(self._speed) + (1 if nav == "up" else -1)
            self._set_speed(SPEEDS[clamped(place, 0, len(SPEEDS) - 1)])

    def _play(self, seconds: float) -> None:
        world, budget = self._world, Budget(CATCH_UP_WORK)
        heard = []
        for _ in budget.afford(range(self._clock.advance(seconds)), 0):
            heard += (events := self._playback.step())
            self._scene.observe(world, events)
            budget.spend(world.budget.spent)
            if (
                world.building
                and (row := world.held[world.players[0]].target) in world.building.targets
            ):
                self._ordered = Vector2(world.centre(row))
        view = self._scene.frame.view if world.building and self._scene.frame else None
        self._app.director.hear(heard, *(view.center if view else world.centre(world.steered)))

    def _seek(self) -> None:
        playback, before = self._playback, self._playback.now
        playback.catch_up()
        self._clock.reset()
        if abs(playback.now - before) > SECOND // 2:
            self._scene.cut(self._world, quietly=True)
        self._scene.observe(self._world, [])

    def _skip(self, way: int) -> None:
        """By a single tick while it is paused."""
        playback = self._playback
        stride = 1 if self._paused else max(SECOND, playback.length // MOST_SKIPS)
        playback.seek(playback.wanted + way * stride)

    def _toggle(self) -> None:
        self._paused = not (self._paused or self._playback.ended)
        if self._playback.ended:
            self._playback.seek(0)
        self._app.director.ui(Ui.PAUSE if self._paused else Ui.RESUME)
        self._app.host.announce(
            f"Paused at {as_time(self._playback.now)}" if self._paused else "Playing"
        )

    def _next_speed(self) -> None:
        self._set_speed(SPEEDS[(SPEEDS.index(self._speed) + 1) % len(SPEEDS)])

    def _set_speed(self, speed: float) -> None:
        self._speed = speed
        self._app.director.ui(Ui.TOGGLE)
        self._app.host.announce(f"Speed {speed:g}")

    def _take_over(self) -> None:
        app, playback = self._app, self._playback
        if playback.ended:
            app.director.ui(Ui.DENIED)
            return
        self._paused = True
        app.director.ui(Ui.START)
        back = partial(app.return_to, self)
        app.push(TakenOver(app, self._stage, playback.handover(), playback.length, back))

    def _close(self) -> None:
        self._app.director.ui(Ui.BACK)
        self._app.pop()
