"""The editor's screen: hands each event to the part that wants it, and draws them in order."""

from collections.abc import Mapping

from msgspec.structs import replace
from pygame import Surface

from game.app.app import App
from game.audio.cues import Ui
from game.editor import open_level
from game.editor.autosave import Autosave
from game.editor.canvas.picture import Picture
from game.editor.canvas.trail import Trail
from game.editor.model import placing
from game.editor.model.area import Spot
from game.editor.model.clipboard import Clipboard
from game.editor.model.drafts import Draft
from game.editor.model.level import ENDS, START, Level
from game.editor.model.parts import name_of, words_of
from game.editor.panels.toolbar import Status, Toolbar
from game.editor.playtest import Playtest
from game.editor.share import naming
from game.editor.tools import hints
from game.editor.tools.commands import chord_of, commands
from game.editor.tools.gestures import Carry, Drop, Gesture
from game.editor.tools.overlays import Overlays
from game.editor.tools.pointer import PointerRouter
from game.editor.tools.workbench import Workbench
from game.formats.errors import StageError
from game.formats.fields import SECOND, TILE, Point, as_time
from game.formats.opening import LEVELS, UNMEANT, Found
from game.formats.run import Run
from game.host import dialog
from game.host.events import (
    ALT,
    SHIFT,
    Button,
    FileOpened,
    FocusLost,
    Pasted,
    Pointer,
    Wheel,
)
from game.host.protocol import Frame, Plain
from game.ui.bindings import DIRECTIONS, Action
from game.ui.screen import Screen

PAN_SPEED = 380  # pixels a second, by the keys
WAYS: tuple[Action, ...] = ("left", "right", "up", "down")
REPEATING = ("undo", "redo", *WAYS)


class Editor(Screen):
    name = "edit"
    exclusive = True

    def __init__(self, app: App, level: Level, run: Run | None, draft: Draft, example: str) -> None:
        self.app, self.level = app, level
        self.bench = bench = Workbench(app, level)
        self.keeper = Autosave(app, level, run, draft)
        self.picture = Picture(self.level)
        self.trails: list[Trail] = []
        self._commands = commands(self)
        self._toolbar = Toolbar(bench, self._commands)
        self._pointing = PointerRouter(bench, self._finished)
        self._overlays = Overlays(bench)
        self._concern = -1
        self._shifted = False
        self._example, self._bookmarked = example, ""
        self._arrivals: list[tuple[Pasted | FileOpened, Found]] = []
        self._sharing_at: int | None = None  # the step at which a share waits for the run's check

    @property
    def pointer(self) -> tuple[int, int] | None:
        """Where the mouse is, if that is over the level."""
        hover = self._pointing.hover
        return hover if hover and not self._toolbar.covers(*hover) else None

    # The screen

    def enter(self) -> None:
        self._bookmark()
        self.app.host.announce(f"Editing {self.level.header.title}.")
        self.app.director.stage_music(self.level.header)
        self._toolbar.keypad.hovered = ""
        self._toolbar.let_go()

    def leave(self) -> None:
        self.settle()

    def settle(self) -> None:
        """Finish any drag, and save."""
        self._pointing.drop_everything()
        self._toolbar.let_go()
        self.keeper.save()
        self._bookmark()

    def receive(self, event: Pasted | FileOpened, found: Found) -> None:
        """It is dealt with in `tend`, which sees the keys that came with it."""
        self._arrivals.append((event, found))

    def tend(self, frame: Frame) -> None:
        on_top = self.app.top is self
        if any(isinstance(event, FocusLost) for event in frame.events):
            Clipboard.fresh = False
            self.settle()
        if not on_top:
            self._pointing.drop_everything()
            self._sharing_at = None
            self._do_chores(frame.seconds, active=False)
        chords = (chord_of(one) for one in frame.events if isinstance(one, Button) and one.down)
        while self._arrivals:
            self._take(*self._arrivals.pop(0), by_keys=on_top and "Ctrl+V" in chords)

    def update(self, frame: Frame) -> None:
        app, seconds = self.app, min(frame.seconds, 0.1)
        if self.bench.view.screen.size != frame.surface.size:
            self._arrange(frame.surface)  # otherwise a tap is judged by what was last drawn
        for event in frame.events:
            if app.top is not self:
                return
            if isinstance(event, Pointer):
                if self._pointing.busy or not self._toolbar.point(event):
                    self._pointing.point(event)
                if self._pointing.busy:
                    self._toolbar.let_go()
            elif isinstance(event, Wheel):
                self._pointing.wheel(event)
            elif isinstance(event, Button):
                self._key(event)
        panned = self._pan(seconds)
        self._toolbar.keypad.update(seconds)
        self._pointing.update(seconds)
        if not self._pointing.gesture:
            self._do_chores(seconds, active=bool(frame.events) or panned)
        app.director.update()

    def backdrop(self, surface: Surface) -> None:
        self._arrange(surface)
        view, calm = self.bench.view, self.app.host.reduced_motion
        self.picture.draw(surface, view, 0 if calm else int(self.app.time * SECOND))
        for trail in self.trails:
            trail.draw(surface, view)
        self._overlays.draw_workings(surface, self.picture.in_view)

    def draw(self, surface: Surface) -> None:
        self.backdrop(surface)
        overlays, gesture, pointer = self._overlays, self._pointing.gesture, self.pointer
        overlays.draw_concerns(surface, self.keeper.concerns)
        overlays.draw_selection(surface)
        overlays.draw_pointer(surface, gesture, pointer)
        if not gesture and not self._toolbar.keypad.asked_about():
            tried, map_box = bool(self.trails), self._toolbar.map_box
            hints.draw_line(surface, self.bench, tried=tried, map_box=map_box)
        self._toolbar.draw(surface, self.picture)
        if pointer and not gesture:
            hints.explain(surface, self.bench, pointer, self.keeper.concerns)

    def state(self) -> Mapping[str, Plain]:
        bench, level = self.bench, self.level
        grips: dict[str, Plain] = {
            grip.role: bench.view.point(*grip.place) for grip in bench.grips()
        }
        return {
            "title": level.header.title,
            "size": level.bounds[2:],
            "things": len(level.things) - len(ENDS),
            "edits": level.steps,
            "proven": self.keeper.prover.proof is not None,
            "saved": self.keeper.saved and not self.keeper.unsaved,
            "checking": self.keeper.prover.checking,
            "tool": bench.tool,
            "origin": bench.view.origin,
            "zoom": bench.view.zoom,
            "buttons": self._toolbar.keypad.state() | {"map": self._toolbar.map_box.center},
            "grips": {**grips, **bench.edge_points(), "plug": bench.plug_point()},
            "warnings": [concern.message for concern in self.keeper.concerns],
            "trail": sum(map(len, self.trails)),
        }

    # Commands

    def play(self, start: Spot | None = None) -> None:
        stage = self.level.stage()
        if start:
            hero = placing.fitted(self.level, self.level.things[START], start)
            stage = replace(stage, start=Point(hero.x, hero.y))
        self._pointing.drop_everything()
        self.app.push(Playtest(self.app, stage, self.picture.terrain(), self._tried))
        self.app.director.ui(Ui.START)

    def play_from_pointer(self) -> None:
        view = self.bench.view
        self.play(view.spot_at(*self.pointer or view.clear.center))

    def open_parts(self) -> None:
        from game.editor.panels.drawer import Drawer

        self._open(Drawer(self))

    def open_level(self) -> None:
        from game.editor.panels.forms import LevelForm

        self._open(LevelForm(self))

    def open_thing(self) -> None:
        from game.editor.panels.forms import ThingForm

        if (key := self.bench.selection.only) is not None and key not in ENDS:
            self._open(ThingForm(self, key))

    def open_library(self) -> None:
        from game.editor.panels.library import Library

        self.settle()
        self._open(Library(self))

    def share(self) -> None:
        self.settle()
        bench, draft = self.bench, self.keeper.draft
        if naming.is_untitled(self.level.header) or naming.is_borrowed(bench, draft):
            naming.ask_for_names(bench, draft, dialog.Action("share", "Share"), self._share_checked)
        else:
            self._share_checked()

    def download(self) -> None:
        def named() -> None:
            prover = self.keeper.prover
            run = prover.likeliest() if prover.checking else prover.proof
            open_level.download(self.app, self.level.stage(), run)

        self.settle()
        if naming.is_borrowed(self.bench, draft := self.keeper.draft):
            naming.ask_for_names(self.bench, draft, dialog.Action("download", "Download"), named)
        else:
            named()

    def download_unsaved(self) -> None:
        self.settle()
        for entry in self.keeper.unsaved:
            try:
                open_level.download(self.app, *entry.open()[:2])
            except StageError:
                self.app.host.download(f"{entry.key}.json", entry.data)

    def next_concern(self) -> None:
        if concerns := self.keeper.concerns:
            self._concern = (self._concern + 1) % len(concerns)
            message, x, y = concerns[self._concern]
            self.bench.view.look_at((x + 0.5, y + 0.5))
            key = self.bench.thing_at((x + 0.5, y + 0.5))
            self.bench.select(*(() if key is None else (key,)))
            self.bench.say(f"{self._concern + 1} of {len(concerns)}: {message}.")
            self.bench.sound(Ui.MOVE)

    def back(self) -> None:
        bench = self.bench
        if bench.selection or bench.plugged is not None:
            bench.deselect()
        else:
            self.open_library()

    # The steps of a frame

    def _do_chores(self, seconds: float, *, active: bool) -> None:
        awaited = self._sharing_at == self.level.steps
        self.keeper.update(seconds, active=active, awaited=awaited)
        self._bookmark()
        if awaited and not self.keeper.prover.checking:
            self._share_checked()

    def _bookmark(self) -> None:
        place = self.keeper.draft.key or self._example
        if place != self._bookmarked and self in self.app.stack:
            self._bookmarked = place
            open_level.bookmark(self.app, place)

    def _take(self, event: Pasted | FileOpened, found: Found, *, by_keys: bool) -> None:
        if isinstance(event, Pasted) and (
            found.kind in UNMEANT or (by_keys and Clipboard.outranks(found.content))
        ):
            return
        if isinstance(event, FileOpened) or found.kind not in LEVELS:
            open_level.open_found(self.app, found)
        else:
            instead = self._commands["paste"].run if by_keys and Clipboard.clip else None
            open_level.offer_pasted(self.app, found, instead)

    def _share_checked(self) -> None:
        from game.editor.share.sharing import share

        prover, self._sharing_at = self.keeper.prover, None
        prover.work()
        if prover.checking:
            self._sharing_at = self.level.steps
            self.bench.say("Checking that the recorded run clears it…")
        else:
            share(self.app, self.level.stage(), prover.proof, checked=True)

    def _arrange(self, surface: Surface) -> None:
        view, before = self.bench.view, self.bench.view.screen
        middle = view.place_at(*view.clear.center)
        keeper = self.keeper
        status = Status(len(keeper.concerns), not keeper.unsaved, bool(keeper.prover.proof))
        self._toolbar.arrange(surface.size, status)
        if before.width == 1:
            start = self.level.things[START]
            at = view.clear.left + 3 * TILE, view.clear.bottom - 2 * TILE
            view.look_at((start.x, start.y + 1), at)
        elif before.size != surface.size:
            view.look_at(middle)
        gesture = self._pointing.gesture
        if self.app.top is self:
            view.keep_near(self.level.bounds.joined(gesture.outline if gesture else None))

    def _key(self, event: Button) -> None:
        self._shifted = bool(event.modifiers & SHIFT)
        if event.code == "Space":
            self._pointing.grabbing = event.down
        if not event.down or event.modifiers & ALT or self._pointing.gesture:
            return
        chord, bindings = chord_of(event), self.app.controls.bindings
        if event.code in bindings["mute"] and not event.modifiers and not event.repeat:
            self.app.toggle_mute()
        if not event.modifiers and any(event.code in bindings[way] for way in WAYS):
            return
        for name, command in self._commands.items():
            if chord in command.shortcuts and (not event.repeat or name in REPEATING):
                command.run()
                return

    def _pan(self, seconds: float) -> bool:
        held = [DIRECTIONS[way] for way in WAYS if self.app.controls.held(way)]
        for across, down in () if self._shifted else held:
            self.bench.view.pan(across * PAN_SPEED * seconds, down * PAN_SPEED * seconds)
        return bool(held)

    def _open(self, panel: Screen) -> None:
        self._pointing.drop_everything()
        self.app.director.ui(Ui.PAGE)
        self.app.push(panel)

    def _finished(self, gesture: Gesture) -> None:
        if isinstance(gesture, Drop):
            self.bench.use("brush")
            self.play(gesture.spot)
        elif isinstance(gesture, Carry) and gesture.asks_for_settings:
            self.open_thing()
        elif isinstance(gesture, Carry) and self.app.fingers and (thing := self.bench.chosen):
            self.bench.say(words_of(thing) or name_of(thing))

    def _tried(self, trial: Playtest) -> None:
        """Come back to where the hero got to, with his trail and perhaps his clear."""
        view, hero = self.bench.view, self.level.things[START]
        self.trails = trial.trails()
        x, y = trial.world.centre(trial.world.hero)
        view.reveal((x / TILE, y / TILE), view.clear.scale_by(0.4, 0.8))
        run = trial.attempt.proof() if trial.stage.start == Point(hero.x, hero.y) else None
        if run:
            self.keeper.prover.accept(run)
            self.bench.say(f"Cleared in {as_time(run.ticks)}. Share it: your ghost goes along.")
        elif trial.attempt.cleared:
            self.bench.say("Cleared. Do it from the start, unaided, to put your ghost in the link.")
