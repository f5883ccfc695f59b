"""Playing a stage. What a clear is worth, and where it leads, is left to subclasses."""

import time
from collections.abc import Mapping, Sequence
from functools import partial
from math import inf

from pygame import Rect, Surface

from game.app.app import App
from game.app.play.banner import Banner
from game.app.play.breached import Breached
from game.app.play.clock import Clock
from game.app.play.command import Command
from game.app.play.dashboard import Dashboard
from game.app.play.hurry import SPEED as HURRIED
from game.app.play.hurry import Hurry
from game.app.play.map import Map
from game.app.play.medals import best_time
from game.app.play.party import Party, Seat
from game.app.play.pause import Pause
from game.app.play.result import Result, figures_of, result_of
from game.app.play.rollback import Scrubber
from game.app.routes import ToWatching
from game.app.story.dialogue import Briefing
from game.app.story.dossier import Dossier, Reader
from game.app.story.narrator import Narrator
from game.assets.palette import NIGHT, PINK, WHITE
from game.audio.cues import Ui, hunted
from game.engine.attempt import Attempt
from game.engine.budget import CATCH_UP_WORK, Budget
from game.engine.events import Event, Happened
from game.engine.snapshot import state_hash
from game.engine.track import Track
from game.engine.world import World
from game.formats.fields import SECOND
from game.formats.model import Room, Stage
from game.formats.run import JUMP, LEFT, RIGHT, Run
from game.host.events import FocusLost
from game.host.protocol import Frame, Plain
from game.render import font
from game.render.hud import Hud
from game.render.inspector import Inspector
from game.render.plan import Explored
from game.render.scene import Effects, Scene
from game.ui import style
from game.ui.gestures import tapped
from game.ui.menu import Item
from game.ui.screen import Screen

SLOW_MOTION = 0.25
DYING = 0.5  # seconds from a death to playing again
CHEERING = 0.7  # seconds from the exit to the tally
LOSING = 1.5  # seconds from the loss of the building to being asked what next
SECOND_CHANCE = 20  # seconds that it offers to go back
RECALL, RECALL_AT_REST = 0.001, 0.008  # seconds of each frame spent on a resumed attempt's past
LISTEN_EVERY = 7  # ticks between looks at whether the music should be tense
LESSON = "{move} move, {jump} jumps, {hack} hacks"
INSPECT, FREEZE, SINGLE_STEP = "F3", "Comma", "Period"


def effects_for(app: App, world: World) -> Effects:
    return Effects(
        app.wants(app.settings.shake) and not world.building,  # alarms never stop there
        app.wants(app.settings.flashes),
        not app.host.reduced_motion,
    )


class Play(Screen):
    name = "play"
    playing = True

    def __init__(
        self, app: App, stage: Stage, level: str = "", loaded: World | None = None
    ) -> None:
        self.app, self.stage, self.level = app, stage, level
        self.attempt = Attempt(stage, loaded)
        self.world = self.attempt.world
        self.scene = Scene(stage, self.world)
        self.ghosts: list[Track] = []
        self.pacer: Track | None = None  # one more, that `line_up` leaves alone
        self.banner = Banner()
        self.waiting = 0.0  # seconds for which the world holds still, unless the player acts
        self.latest_intel = ""
        self.briefing = stage.briefing
        self._narrator = Narrator(app, self.world, self._read_found)
        self._explored, self._hurry = Explored(self.world), Hurry()
        self._room: Room | None = None
        self._hunted = -1, False  # and when that was looked at
        self._sources = "", ""
        self._hud, self._inspector = Hud(), Inspector()
        self._clock, self._party = Clock(), Party(app, self.world)
        self._dashboard: Dashboard | None = None
        if self.world.building:
            self._party = Command(app, self.world, self.world.building, self.scene)
            self._dashboard = Dashboard(app, self._party, self.pause)
            self.pointed = True
        self._scrubber: Scrubber | None = None
        self._ended_for = self._undrawn = 0.0
        self._inspecting = self._frozen = False

    # For subclasses

    def finish(self, result: Result) -> None:
        """The hero has reached the exit, and has had time to cheer."""
        self.restart()

    def notice(self, event: Event) -> None:
        """Something has happened in the world."""

    @property
    def players(self) -> int:
        """How many are at the controls."""
        return len(self._party.seats)

    def line_up(self) -> None:
        """Choose the ghosts, as `players` has changed."""

    def pause_rows(self) -> Sequence[Item]:
        """What the pause menu offers besides the usual."""
        return ()

    def runs_to_watch(self) -> Mapping[str, Run | None]:
        """By the words that follow "Watch"."""
        return {}

    def watch_rows(self) -> list[Item]:
        return [
            Item(
                f"Watch {name}", partial(self.app.open, ToWatching(self.stage, run)), best_time(run)
            )
            for name, run in self.runs_to_watch().items()
            if run
        ]

    def pause(self) -> None:
        self._party.cancel_aims()
        self._scrubber = None
        self.app.push(Pause(self.app, self.stage.title, self.world.status.played, self._pause_menu))

    def restart(self) -> None:
        self.attempt.restart()
        self._narrator.start_over()
        self._cut(Ui.START)
        self.waiting = 0.0
        if self.attempt.abandoned:
            self.banner.show("Restarted", f"{self.app.controls.label('rollback')} undoes it")

    def play_again(self) -> None:
        self.app.return_to(self)
        self.restart()

    def brief(self, *, seen: bool = True) -> None:
        if self.briefing:
            self.app.return_to(self)
            self.app.push(Briefing(self.app, self.briefing, seen=seen))

    def show_waiting(self) -> None:
        act = "Give an order" if self.world.building else "Move"
        self.banner.show(self.stage.title, f"Where you left off. {act} to go on.", seconds=5)

    def documents(self) -> list[tuple[str, str | None]]:
        """The Intel that the pause menu offers to read."""
        things, has = self.world.things, self.world.at.on
        return [("", things[row].document if has[row] else None) for row in self.world.intel_rows]

    # The screen

    def enter(self) -> None:
        app = self.app
        if left := app.unfinished.pop((self.level, self.stage), ()):
            self.attempt.abandoned = left
        app.director.stage_music(self.stage, self._room)
        self._hurry.stop()
        self.scene.effects = effects_for(app, self.world)
        self._sources = "", ""
        self._party.enter()
        self._clock.reset()

    def leave(self) -> None:
        self.app.unfinished[self.level, self.stage] = self.attempt.leavings()

    def update(self, frame: Frame) -> None:
        app, controls, party = self.app, self.app.controls, self._party
        looked_away = any(isinstance(event, FocusLost) for event in frame.events)
        if ("pause" in controls.pressed or looked_away) and not self.attempt.cleared:
            self.pause()
            return
        if party.read():
            self._greet()
        if isinstance(party, Command):
            party.steer(frame, listening=not (self._scrubber or self.world.status.outcome))
            if app.top is not self:
                return
        if party.pressed("restart") and not self.attempt.cleared:
            self.restart()
        if party.sources != self._sources:
            self._sources = party.sources
            self.scene.controls, self.scene.second_controls = party.labels()
        if controls.presses:
            self._inspect(controls.codes)
        self.banner.update(frame.seconds)
        self._undrawn = min(frame.seconds, 0.1)
        rolling = party.held("rollback") or party.pressed("rollback")
        if not self.stage.rollback:
            rolling = False
            if party.pressed("rollback") and not self.attempt.cleared:
                self._refuse_rollback()
        if rolling and not self.attempt.cleared:
            self._roll_back(frame.seconds)
        elif self.attempt.dead or self.attempt.cleared:
            self._scrubber = None
            self._wind_down(self._undrawn)
        else:
            self._scrubber = None
            self._play(frame)
        if self.attempt.recalling:
            self._recall()
        self._look_around()
        if app.top is self:
            hacking, rewinding = bool(party.aims), self._scrubber is not None
            if (now := self.world.status.played // LISTEN_EVERY) != self._hunted[0]:
                self._hunted = now, hunted(self.world)
            app.director.update(hunted=self._hunted[1], hacking=hacking, rewinding=rewinding)

    def backdrop(self, surface: Surface) -> None:
        world, blend = self.world, self._clock.blend
        self.scene.hints, self.scene.seats = self.app.top is self, self.players
        self.scene.covered = [self.banner.box, *[key.box for key in self._hurry.keypad.keys]]
        aim, other, *_ = *self._party.aims, None, None
        racing = [*self.ghosts, *figures_of(self.pacer)] if self.app.settings.ghosts else ()
        back = self._scrubber is not None
        self.scene.draw(
            surface,
            world,
            blend,
            self._undrawn,
            aim=aim,
            other_aim=other,
            rollback=back,
            ghosts=racing,
        )
        self._undrawn = 0.0

    def draw(self, surface: Surface) -> None:
        self.backdrop(surface)
        if self._dashboard and self.scene.frame:
            self._dashboard.draw(self.scene.frame, bool(self.waiting))
        else:
            played, deaths = self.world.status.played, self.attempt.deaths
            self._hud.draw(surface, self.world, played, deaths, self.scene.chores)
            self._hurry.draw(surface, self.app.controls)
        self.banner.draw(surface, calm=not self.scene.effects.weather)
        if self._party.inviting and not self.app.partner:
            self._draw_invitation(surface)
        if (view := self.scene.frame) and not (self._party.aims or self._scrubber):
            self._narrator.draw(view)
        if self._scrubber:
            self._scrubber.draw(surface, self.app.controls)
        if self._inspecting and self.scene.frame:
            self._inspector.draw(self.scene.frame, self.attempt.track)
            keys = [(",", "Run" if self._frozen else "Freeze"), (".", "Step")]
            style.hints(surface, (surface.width // 2, surface.height - 10), keys)

    def prepare(self) -> bool:
        return self.scene.prepare()

    def state(self) -> Mapping[str, Plain]:
        left, top, _, _ = self.world.box(self.world.players[0])
        status, seats = self.world.status, self._party.seats
        return {
            "level": self.level,
            "title": self.stage.title,
            "tick": status.played,
            "x": left,
            "y": top,
            "deaths": self.attempt.deaths,
            "hash": state_hash(self.world),
            "view": (self.scene.camera.left, self.scene.camera.top),
            "hacks": status.hacks,
            "aiming": self._party.aiming,
            "target": seats[0].aiming.selected,
            "players": len(seats),
            "second": self.world.box(self.world.players[1])[:2] if seats[1:] else None,
            "second_target": seats[1].aiming.selected if seats[1:] else None,
            "assisted": self.attempt.assisted,
            "cleared": self.attempt.cleared,
            "ghosts": len(self.ghosts),
            "par_ghost": self.pacer is not None,
            "said": self._narrator.voices.text,
            **(self._dashboard.state() if self._dashboard else {}),
        }

    # The steps of a frame

    def _play(self, frame: Frame) -> None:
        controls, settings, party = self.app.controls, self.app.settings, self._party
        seats = party.seats
        was_idle = not (seats[0].latch.busy or seats[-1].latch.busy)
        moving = party.aiming or (seats[0].buttons | seats[-1].buttons) & (LEFT | RIGHT | JUMP)
        frame = self._hurry.update(frame, party.held("hurry"), not (moving or self.waiting))
        if not party.aiming:
            if self._narrator.take_input(frame):
                return
            self._narrator.update(self.scene.frame, 0 if self.waiting else self._undrawn)
        for seat in seats:
            self._aim(seat, frame)
            seat.latch.read(seat, seat.aiming.active)
        acting = party.acting
        self.waiting = 0.0 if acting else max(0.0, self.waiting - frame.seconds)
        if self._frozen:
            ticks = controls.codes.count(SINGLE_STEP)
        elif self.waiting or self.scene.frozen:
            ticks = 0
        else:
            speed = settings.speed / 100 * (SLOW_MOTION if party.aiming else 1)
            speed *= HURRIED if self._hurry.active else 1
            hurry = was_idle and acting and speed == 1
            ticks = self._clock.advance(frame.seconds * speed, hurry)
        events: list[Event] = []
        budget = Budget(CATCH_UP_WORK)  # a frame that overruns does not try to catch up
        for _ in budget.afford(range(ticks), 0):
            self.attempt.invincible = settings.invincible
            self.attempt.assisted |= settings.speed < 100 or self._frozen
            events += self._tick()
            budget.spend(self.world.budget.spent)
        if not events:
            return
        view = self.scene.frame.view if self.world.building and self.scene.frame else None
        ears = view.center if view else self.world.centre(self.world.steered)
        self.app.director.hear(events, *ears)
        for event in events:
            self._react(event)

    def _tick(self) -> list[Event]:
        timings = self._inspector.timings if self._inspecting else None
        events = self.attempt.step(*self._party.take(self.world), timings=timings)
        self.scene.observe(self.world, events)
        return events

    def _greet(self) -> None:
        """The second player has joined, left, or been sent for."""
        self.line_up()
        if self.app.partner:
            first, second = map(LESSON.format_map, self._party.labels())
            self.banner.show(f"Player 2: {second}", f"Player 1: {first}", seconds=6)
            self.app.host.announce(f"Player 2 has joined: {second}. Player 1: {first}.")
        elif self._party.inviting:
            self.app.host.announce(f"Player 2: {self._party.invitation()}.")

    def _draw_invitation(self, surface: Surface) -> None:
        heading = "This level needs two players" if self.stage.players > 1 else "Player 2"
        lines = heading, *font.wrap(self._party.invitation(), surface.width - 32)
        box = Rect(0, 0, max(map(font.width, lines)) + 16, len(lines) * font.LINE + 8)
        box.midbottom = surface.width // 2, surface.height - 16
        style.plate(surface, box, NIGHT, PINK, 3)
        for number, line in enumerate(lines):
            at = box.centerx, box.top + 4 + number * font.LINE
            font.draw(surface, line, at, WHITE if number else PINK, anchor="midtop")

    def _aim(self, seat: Seat, frame: Frame) -> None:
        aiming, was_active, before = seat.aiming, seat.aiming.active, seat.aiming.selected
        aiming.update(self.world, seat, self.app.settings.hack_toggle)
        for at in filter(None, map(tapped, frame.events)) if seat is self._party.seats[0] else ():
            aiming.tap(self.world, *self.scene.to_world(at))
        if "back" in self.app.controls.nav and not self.app.controls.pressed:
            aiming.cancel()
        if was_active and not aiming.active:
            self._clock.reset()
        elif was_active and aiming.selected != before:
            self.app.director.ui(Ui.TARGET)

    def _react(self, event: Event) -> None:
        if event.what is Happened.INTEL:
            self.latest_intel = self.world.things[event.row].document or ""
        elif event.what is Happened.DEATH and self.attempt.dead:
            self._party.cancel_aims()
            self.app.host.report("death", {"level": self.level, "deaths": self.attempt.deaths})
        elif event.what is Happened.CLEAR:
            self._party.cancel_aims()
        self._narrator.notice(event)
        self.notice(event)

    def _look_around(self) -> None:
        if not (view := self.scene.frame):
            return
        self._explored.note(view.view, self.world.centre(self.world.steered))
        if (room := self.scene.camera.room) and room is not self._room:
            if self._room and room.name:
                self.banner.show(room.name, "", seconds=2)
                self.app.host.announce(room.name)
            self._room = room
            self.app.director.stage_music(self.stage, room)

    def _roll_back(self, seconds: float) -> None:
        if self._scrubber is None:
            self._party.let_go()
            self._clock.reset()
            self._scrubber = Scrubber(self.attempt, lambda: self.scene.cut(self.world))
            self._ended_for = self.waiting = 0.0
        self._scrubber.update(self.app.controls, seconds)
        if self._scrubber.resting and self.waiting != inf:
            self.show_waiting()
        self.waiting = inf if self._scrubber.resting else 0.0
        self.scene.observe(self.world, [])

    def _refuse_rollback(self) -> None:
        """A slip onto Restart can still be undone."""
        if self.attempt.abandoned and self.attempt.barely_begun:
            self.attempt.undo_restart()
            self._cut(Ui.START)
            self.waiting = inf
            self.show_waiting()
        else:
            self.banner.show("No Rollback", "This level's maker has turned it off.")
            self.app.director.ui(Ui.DENIED)

    def _recall(self) -> None:
        at_rest = self.waiting or self._scrubber
        deadline = time.perf_counter() + (RECALL_AT_REST if at_rest else RECALL)
        while self.attempt.recalling:
            self.attempt.recall()
            if time.perf_counter() > deadline:
                break

    def _wind_down(self, seconds: float) -> None:
        self._ended_for += seconds
        self._clock.reset()
        if self.attempt.cleared and self._ended_for >= CHEERING:
            self.finish(result_of(self.attempt))
        elif self.attempt.dead and (building := self.world.building):
            if self._ended_for >= LOSING:
                back = Item(f"Roll back {SECOND_CHANCE} seconds", self._take_second_chance)
                rows = [back] * self.stage.rollback + [Item("Try again", self.play_again)]
                rows += self.pause_rows()
                self.app.push(Breached(self.app, self.stage.title, building.report(), rows))
        elif self.attempt.dead and self._ended_for >= DYING:
            self.attempt.respawn()
            self._cut(Ui.RESPAWN)

    def _take_second_chance(self) -> None:
        self.app.return_to(self)
        self.attempt.rewind_to(self.world.status.played - SECOND_CHANCE * SECOND)
        self._cut(Ui.RESPAWN)
        self.waiting = inf
        self.show_waiting()

    def _cut(self, sound: Ui) -> None:
        self._ended_for, self._scrubber = 0.0, None
        self._party.let_go()
        self._clock.reset()
        self._hurry.stop()
        self.scene.cut(self.world)
        self.app.director.ui(sound)

    def _inspect(self, codes: Sequence[str]) -> None:
        self._inspecting ^= INSPECT in codes
        frozen = self._frozen != (FREEZE in codes) or SINGLE_STEP in codes
        self._frozen = self._inspecting and frozen

    def _pause_menu(self) -> list[Item]:
        rows = [] if self.world.building else [Item("Map", self._show_map)]
        rows += self._narrator.pause_rows(partial(self.app.return_to, self))
        if self.world.status.checkpoint:
            rows.append(Item("Back to checkpoint", self._back_to_checkpoint))
        rows.append(Item("Restart", self.play_again))
        if self.briefing:
            rows.append(Item("Briefing", self.brief))
        if self.documents():
            rows.append(Item("Dossier", self._read))
        if (self.app.partner or self.app.controls.device != "touch") and not self.world.building:
            rows.append(self._party.pause_row(self._greet))
        rows += self.watch_rows()
        return [*rows, Item("Options", partial(self.app.open, "options")), *self.pause_rows()]

    def _show_map(self) -> None:
        """The way here counts as explored, though it may have been in an earlier sitting."""
        track, view = self.attempt.track, Rect((0, 0), self.app.size)
        for tick in range(self.world.status.played, -1, -SECOND):
            x, feet, *_ = track[tick]
            self._explored.note(view.move_to(center=(x, feet)), (x, feet - 1))
        self.app.push(Map(self.app, self.world, self._explored))

    def _back_to_checkpoint(self) -> None:
        self.app.return_to(self)
        self.attempt.respawn()
        self._cut(Ui.RESPAWN)

    def _read_found(self, text: str) -> None:
        self.app.director.ui(Ui.PAGE)
        found = [(place, each) for place, each in self.documents() if each is not None]
        page = next((n for n, (_, each) in enumerate(found) if each == text), None)
        self.app.push(Reader(self.app, [("", text)] if page is None else found, page or 0))

    def _read(self) -> None:
        self.app.push(Dossier(self.app, self.documents(), self.latest_intel))
