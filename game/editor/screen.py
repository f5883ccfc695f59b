"""The editor's screen: hands each event to the part that wants it, and draws them in order."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace
from pygame import Surface

from game.app.app import App
from game.audio.cues import Ui
from game.editor.autosave import NOT_SAVED, Autosave
from game.editor.canvas.level_view import LevelView
from game.editor.canvas.trail import Trail
from game.editor.model import placing
from game.editor.model.area import Spot
from game.editor.model.level import ENDS, START, Level
from game.editor.model.parts import name_of, words_of
from game.editor.model.selection import Clipboard
from game.editor.open_level import EditorScreen, Opener
from game.editor.panels.drawer import Drawer
from game.editor.panels.forms import LevelForm, RoomForm, ThingForm
from game.editor.panels.library import Library
from game.editor.panels.toolbar import Toolbar
from game.editor.playtest import Playtest
from game.editor.share.handover import Handover
from game.editor.tools import hints
from game.editor.tools.commands import BenchCommands, Operation, chord_of
from game.editor.tools.drawing import Brush
from game.editor.tools.overlays import Overlays
from game.editor.tools.pointer import PointerRouter
from game.editor.tools.rooms import DrawRoom
from game.editor.tools.selecting import Carry, Pick, PlayFromHere
from game.editor.tools.tool import Gesture
from game.editor.tools.toolbox import Toolbox
from game.editor.tools.workbench import Workbench
from game.formats.fields import SECOND, TILE, Point, as_time
from game.formats.model import Stage
from game.formats.opening import LEVELS, UNMEANT, Found
from game.formats.run import Run
from game.host.events import ALT, SHIFT, Button, FileOpened, FocusLost, Pasted, Pointer, Wheel
from game.host.protocol import Frame, Plain
from game.ui.bindings import DIRECTIONS, Action
from game.ui.screen import Screen
from game.ui.sheet import question

LEFT_UNSAVED = "A draft is not stored, and will go with this page. The editor can download it."
KEPT = "Your own draft stays in the library."
PAN_SPEED = 380  # pixels a second, by the keys
WAYS: tuple[Action, ...] = ("left", "right", "up", "down")
REPEATING = ("undo", "redo", *WAYS)


def edit(app: App, stage: Stage | None = None, run: Run | None = None) -> None:
    opener_for(app).edit(stage, run)


def opener_for(app: App) -> Opener:
    return Opener(app, Editor)


class Editor(EditorScreen):
    name = "edit"
    exclusive = True

    def __init__(self, opener: Opener, level: Level, autosave: Autosave, example: str) -> None:
        self.app, self.level, self.autosave, self._opener = opener.app, level, autosave, opener
        self.bench = Workbench(self.app, level)
        self.toolbox = Toolbox(self.bench)
        self.picture = LevelView(level)
        self.trails: list[Trail] = []
        self._handover = Handover(self.bench, autosave, self.settle)
        self._commands = self._own_commands()
        self._commands |= BenchCommands(self.toolbox, lambda: self.pointer).table()
        self.toolbar = Toolbar(self.toolbox, self._commands)
        self._pointers = PointerRouter(self.toolbox, self._finished)
        self._overlays = Overlays(self.toolbox)
        self._concern = -1
        self._shifted = False
        self._example, self._bookmarked = example, ""
        self._arrivals: list[tuple[Pasted | FileOpened, Found]] = []

    @property
    def pointer(self) -> tuple[int, int] | None:
        """Where the mouse is, if that is over the level."""
        hover = self._pointers.hover
        return hover if hover and not self.toolbar.covers(*hover) else None

    # The screen

    def enter(self) -> None:
        self._bookmark()
        self.app.host.announce(f"Editing {self.level.header.title}.")
        self.app.director.stage_music(self.level.header)
        self.toolbar.keypad.hovered = ""
        self.toolbar.let_go()

    def leave(self) -> None:
        if self._handover.at_risk():  # an address or a page's command does not stop to ask
            self.app.notify(LEFT_UNSAVED, warning=True)

    def settle(self) -> None:
        """Finish any drag, and save."""
        self._pointers.drop_everything()
        self.toolbar.let_go()
        self.autosave.save()
        self._bookmark()

    def receive(self, event: Pasted | FileOpened, found: Found) -> None:
        """It is dealt with in `tend`, which sees the keys that came with it."""
        self._arrivals.append((event, found))

    def tend(self, frame: Frame) -> None:
        on_top = self.app.top is self
        if any(isinstance(event, FocusLost) for event in frame.events):
            Clipboard.fresh = False
            self.settle()
        self.autosave.restore_if_deleted(frame)
        if not on_top:
            self._pointers.drop_everything()
            self._handover.waiting_at = None
            self._do_chores(frame.seconds, active=False)
        chords = (chord_of(one) for one in frame.events if isinstance(one, Button) and one.down)
        while self._arrivals:
            by_keys = on_top and "Ctrl+V" in chords
            self.app.patiently(partial(self._take, *self._arrivals.pop(0), by_keys=by_keys))

    def update(self, frame: Frame) -> None:
        app, seconds = self.app, min(frame.seconds, 0.1)
        if self.bench.view.screen.size != frame.surface.size:
            self._arrange(frame.surface)  # otherwise a tap is judged by what was last drawn
        for event in frame.events:
            if app.top is not self:
                return
            if isinstance(event, Pointer):
                if self._pointers.busy or not self.toolbar.point(event):
                    self._pointers.point(event)
                if self._pointers.busy:
                    self.toolbar.let_go()
            elif isinstance(event, Wheel):
                self._pointers.wheel(event)
            elif isinstance(event, Button):
                self._key(event)
        panned = self._pan(seconds)
        self.toolbar.keypad.update(seconds)
        self._pointers.update(seconds)
        if not self._pointers.gesture:
            self._do_chores(seconds, active=bool(frame.events) or panned)
        app.director.update()

    def backdrop(self, surface: Surface) -> None:
        self._arrange(surface)
        view, calm = self.bench.view, self.app.host.reduced_motion
        self.picture.draw(surface, view, 0 if calm else int(self.app.time * SECOND))
        for trail in self.trails:
            trail.draw(surface, view)
        self._overlays.draw_workings(surface, self.picture.in_view)

    def prepare(self) -> bool:
        return self.picture.prepare()

    def draw(self, surface: Surface) -> None:
        self.backdrop(surface)
        overlays, gesture, pointer = self._overlays, self._pointers.gesture, self.pointer
        overlays.draw_concerns(surface, self.autosave.concerns)
        overlays.draw_selection(surface)
        overlays.draw_pointer(surface, gesture, pointer)
        if not gesture and not self.toolbar.keypad.asked_about():
            tried, map_box = bool(self.trails), self.toolbar.map_box
            hints.draw_line(surface, self.bench, tried=tried, map_box=map_box)
        self.toolbar.draw(surface, self.picture)
        if pointer and not gesture:
            hints.explain(surface, self.bench, pointer, self.autosave.concerns)

    def state(self) -> Mapping[str, Plain]:
        bench, level = self.bench, self.level
        grips = {str(grip.role): bench.view.point(*grip.place) for grip in bench.grips()}
        return {
            "title": level.header.title,
            "size": level.bounds[2:],
            "things": len(level.things) - len(ENDS),
            "edits": level.steps,
            "proven": self.autosave.prover.proof is not None,
            "saved": self.autosave.saved and not self.autosave.unsaved,
            "checking": self.autosave.prover.checking,
            "tool": self.toolbox.tool.name,
            "origin": bench.view.origin,
            "zoom": bench.view.zoom,
            "buttons": self.toolbar.keypad.state() | {"map": self.toolbar.map_box.center},
            "grips": {**grips, **bench.edge_points(), "plug": bench.plug_point()},
            "warnings": [concern.message for concern in self.autosave.concerns],
            "trail": sum(map(len, self.trails)),
        }

    # Commands

    def _own_commands(self) -> dict[str, Operation]:
        out, show, library = self._handover, self._open, self.open_library
        return {
            "play": Operation(self.play, "Play", "The same key brings you back.", "Enter PadA"),
            "here": Operation(self.play_from_pointer, "Play from the pointer", "", "Shift+Enter"),
            "parts": Operation(
                lambda: show(Drawer(self.toolbox)),
                "All parts",
                "Terrain, devices, enemies, scenery.",
                "P",
            ),
            "level": Operation(
                lambda: show(LevelForm(self.bench, "Level")),
                "Level",
                "Title, theme, music, goal and size.",
                "T",
            ),
            "library": Operation(library, "Levels", "Drafts, examples and files.", "Ctrl+O"),
            "settings": Operation(self.open_thing, "Settings", "Or choose the thing again.", "O"),
            "share": Operation(out.share, "Share", "Get a link to this level.", "Shift+S"),
            "download": Operation(out.download, "Download", "Save it as a file.", "Ctrl+S"),
            "unsaved": Operation(out.download_unsaved, "Not saved", NOT_SAVED),
            "warning": Operation(self.next_concern, "Warnings", "Go to the next one.", "N"),
            "back": Operation(self.back, "Back", "", "Esc PadB PadStart"),
        }

    def play(self, start: Spot | None = None) -> None:
        stage = self.level.stage()
        if start:
            hero = placing.fitted(self.level, self.level.things[START], start)
            stage = replace(stage, start=Point(hero.x, hero.y))
        self._pointers.drop_everything()
        loaded = self.autosave.preloader.take(stage)
        self.app.push(Playtest(self.app, stage, self.picture.terrain(), self._tried, loaded))
        self.app.director.ui(Ui.START)

    def play_from_pointer(self) -> None:
        view = self.bench.view
        self.play(view.spot_at(*self.pointer or view.clear.center))

    def open_thing(self) -> None:
        if (key := self.bench.selection.only) is not None and key not in ENDS:
            self._open(ThingForm(self.bench, key))

    def open_library(self) -> None:
        self.settle()
        self._open(Library(self.bench, self._opener, self._handover))

    def open_pack(self, key: str) -> None:
        self.settle()
        self._open(library := Library(self.bench, self._opener, self._handover))
        library.open_pack(key)

    def next_concern(self) -> None:
        if concerns := self.autosave.concerns:
            self._concern = (self._concern + 1) % len(concerns)
            message, x, y = concerns[self._concern]
            self.bench.view.look_at((x + 0.5, y + 0.5))
            key = self.bench.thing_at((x + 0.5, y + 0.5))
            self.bench.select(*(() if key is None else (key,)))
            self.bench.say(f"{self._concern + 1} of {len(concerns)}: {message}.")
            self.bench.sound(Ui.MOVE)

    def back(self) -> None:
        if self.bench.selection or self.bench.plugged is not None:
            self.bench.deselect()
        else:
            self.open_library()

    # The steps of a frame

    def _do_chores(self, seconds: float, *, active: bool) -> None:
        awaited = self._handover.waiting_at == self.level.steps
        self.autosave.update(seconds, active=active, awaited=awaited)
        self._bookmark()
        if awaited and not self.autosave.prover.checking:
            self._handover.share_once_checked()

    def _bookmark(self) -> None:
        place = self.autosave.draft.key or self._example
        if place != self._bookmarked and self in self.app.stack:
            self._bookmarked = place
            self._opener.bookmark(place)

    def _take(self, event: Pasted | FileOpened, found: Found, *, by_keys: bool) -> None:
        if isinstance(event, Pasted) and (
            found.kind in UNMEANT or (by_keys and Clipboard.outranks(found.content))
        ):
            return
        if isinstance(event, FileOpened) or found.kind not in LEVELS:
            self._opener.open_found(found)
            return
        paste = self._commands["paste"].run
        answers = {"Paste the parts I copied": paste} if by_keys and Clipboard.clip else {}
        answers["Play it"] = partial(self._handover.quit_to, found)
        answers["Remix it"] = partial(self._opener.open_found, found)
        text = NOT_SAVED if self._handover.at_risk() else KEPT
        question(
            self.app,
            f"You pasted a {'pack' if found.is_pack else 'level'}",
            text,
            {**answers, "Cancel": None},
        )

    def _arrange(self, surface: Surface) -> None:
        view, before = self.bench.view, self.bench.view.screen
        middle = view.place_at(*view.clear.center)
        self.toolbar.arrange(surface.size, self.autosave)
        if before.width == 1:
            start = self.level.things[START]
            at = view.clear.left + 3 * TILE, view.clear.bottom - 2 * TILE
            view.look_at((start.x, start.y + 1), at)
        elif before.size != surface.size:
            view.look_at(middle)
        gesture = self._pointers.gesture
        if self.app.top is self:
            view.keep_near(self.level.bounds.joined(gesture.outline if gesture else None))

    def _key(self, event: Button) -> None:
        self._shifted = bool(event.modifiers & SHIFT)
        if event.code == "Space":
            self._pointers.grabbing = event.down
        if not event.down or event.modifiers & ALT or self._pointers.gesture:
            return
        chord, bindings = chord_of(event), self.app.controls.bindings
        if event.code in bindings["mute"] and not event.modifiers and not event.repeat:
            self.app.toggle_mute()
        if not event.modifiers and any(event.code in bindings[way] for way in WAYS):
            return
        for name, command in self._commands.items():
            if chord in command.shortcuts.split() and (not event.repeat or name in REPEATING):
                command.run()
                return

    def _pan(self, seconds: float) -> bool:
        held = [DIRECTIONS[way] for way in WAYS if self.app.controls.held(way)]
        for across, down in () if self._shifted else held:
            self.bench.view.pan(across * PAN_SPEED * seconds, down * PAN_SPEED * seconds)
        return bool(held)

    def _open(self, panel: Screen) -> None:
        self._pointers.drop_everything()
        self.app.director.ui(Ui.PAGE)
        self.app.push(panel)

    def _finished(self, gesture: Gesture) -> None:
        if isinstance(gesture, Pick):
            self.toolbox.take(gesture.part())
        elif isinstance(gesture, PlayFromHere):
            self.toolbox.use(Brush)
            self.play(gesture.spot)
        elif isinstance(gesture, DrawRoom) and gesture.number is not None and not gesture.outline:
            self._open(RoomForm(self.bench, gesture.number))
        elif isinstance(gesture, Carry) and gesture.again and not gesture.wandered:
            self.open_thing()
        elif isinstance(gesture, Carry) and self.app.fingers and (thing := self.bench.chosen):
            self.bench.say(words_of(thing) or name_of(thing))

    def _tried(self, playtest: Playtest) -> None:
        """Come back to where the hero got to, with his trail and perhaps his clear."""
        view, hero = self.bench.view, self.level.things[START]
        self.trails = playtest.trails()
        x, y = playtest.world.centre(playtest.world.hero)
        view.reveal((x / TILE, y / TILE), view.clear.scale_by(0.4, 0.8))
        run = playtest.attempt.proof() if playtest.stage.start == Point(hero.x, hero.y) else None
        if run:
            self.autosave.prover.accept(run)
            self.bench.say(f"Cleared in {as_time(run.ticks)}. Share it: your ghost goes along.")
        elif playtest.attempt.cleared:
            self.bench.say("Cleared. Do it from the start, unaided, to put your ghost in the link.")
