"""The stack of screens, and what they all share: input, sound, settings, saves and notices."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from pygame import Surface

from game import paths
from game.app.catalogue import Catalogue, absence
from game.app.routes import Route
from game.app.spare_time import SpareTime
from game.app.waiting import Waiting
from game.arithmetic import clamped
from game.assets.palette import INK
from game.audio.director import Director
from game.host.dialog import Dialog
from game.host.events import Answer, FocusLost, HostEvent, StorageChanged, StorageFailed
from game.host.protocol import Frame, Host, Plain
from game.parts import NotHereYet
from game.render import font
from game.saves.backup import DRAFTS, add_draft
from game.saves.model import Save, Settings
from game.saves.profile import Profile
from game.ui import style
from game.ui.bindings import Action, with_changes
from game.ui.controls import Controls
from game.ui.echoes import Echoes
from game.ui.screen import Screen
from game.ui.toasts import Toasts

if TYPE_CHECKING:
    from game.engine.attempt import SavedAttempt
    from game.formats.model import Stage

WIPE = 0.22  # seconds
RETRY = 3.0  # seconds between tries at what storage has refused
SLAT = 18  # pixels

NO_LEVEL: Mapping[str, Plain] = dict.fromkeys(("level", "tick", "x", "y", "deaths", "hash"))


class App:
    def __init__(self, host: Host, router: Callable[["App", Route], None]) -> None:
        self.host, self.time = host, 0.0
        self._router = router
        self.catalogue = Catalogue(paths.LEVELS)
        self.profile = Profile(host.storage, self.catalogue.campaign.id)
        self.controls = Controls(host.key_label, "touch" if host.touch_screen else "keyboard")
        self.partner = ""  # the source of the second player's presses, while there is one
        self.director = Director(host.sound, lambda: self.time)
        self.stack: list[Screen] = []
        # Attempts at levels that have no save, by id and stage, for as long as the page is open.
        self.unfinished: dict[tuple[str, Stage], tuple[SavedAttempt, ...]] = {}
        self.size = (0, 0)  # of the last frame
        self._toasts = Toasts()
        self._answer: Callable[[Answer], object] | None = None
        self.echoes = Echoes()
        self._events: Sequence[HostEvent] = ()  # of this frame, for the top screen
        self._turned = self._littered = False
        self._spare_time = SpareTime()
        self._wipe = self._retried = 0.0
        self._apply_settings()
        host.expose_state(self.state)
        if self.catalogue.missing and not host.embedded:
            self.notify(f"{absence(self.catalogue.missing)}.", warning=True)

    @property
    def top(self) -> Screen:
        return self.stack[-1]

    @property
    def settings(self) -> Settings:
        return self.profile.settings.value

    @property
    def save(self) -> Save:
        return self.profile.slot().value

    @property
    def fingers(self) -> bool:
        return self.controls.device == "touch" or self.size[0] <= self.size[1]

    def wants(self, effect: bool | None) -> bool:
        """Whether shake or flashes are on, given their setting."""
        return not self.host.reduced_motion if effect is None else effect

    def open(self, route: Route) -> None:
        """Go to a screen without importing it."""
        self.patiently(lambda: self._router(self, route))

    def patiently(self, action: Callable[[], object]) -> None:
        """Do it now, or once the part of the game that it needs has been downloaded."""
        before = self.stack[:]
        try:
            action()
        except NotHereYet as late:
            self.stack[:] = [screen for screen in self.stack if screen in before]
            self._wait_for(late.part).actions.append(action)

    def go(self, screen: Screen) -> None:
        """Close every screen, and show this one."""
        self._wipe = WIPE if self.stack and not self.host.reduced_motion else 0.0
        self.close_all()
        self.push(screen)
        self._littered = any(self.size)  # before the first frame, nothing has been thrown away

    def close_all(self) -> None:
        while self.stack:
            self.stack.pop().leave()

    def push(self, screen: Screen) -> None:
        self.stack.append(screen)
        self._arrive()

    def pop(self) -> None:
        self.stack.pop().leave()
        if self.stack:
            self._arrive()

    def return_to(self, screen: Screen) -> None:
        while self.top is not screen:
            self.pop()

    def notify(self, text: str, *, warning: bool = False) -> None:
        self._toasts.add(text, warning)
        self.host.announce(text)

    def ask(self, dialog: Dialog, then: Callable[[Answer], object] | None = None) -> None:
        """Show one of the page's own dialogs. `then` hears of any button but a dismissal."""
        self._answer = then
        self.host.show_dialog(dialog)

    def configure(self, **changes: object) -> None:
        self.profile.settings.change(lambda settings: replace(settings, **changes))
        self._apply_settings()

    def toggle_mute(self) -> None:
        self.configure(muted=not self.settings.muted)
        self.notify("Sound off" if self.settings.muted else "Sound on")

    def read(self, frame: Frame) -> None:
        if self._littered:
            self._littered = False
            self.host.collect_garbage()
        self._spare_time.begin_frame()
        seconds = min(frame.seconds, 0.1)
        self.time += seconds
        self.size = frame.surface.size
        self._turned = False
        font.catch_up(self.host.glyph_file)
        self._events = list(self.echoes.without(frame.events, seconds, playing=self.top.playing))
        self.controls.read(Frame(frame.seconds, self._events, frame.surface))
        for event in frame.events:
            if isinstance(event, Answer):
                then, self._answer = self._answer, None
                if then and event.action:
                    self.patiently(partial(then, event))
            elif isinstance(event, StorageChanged):
                self.profile.refresh(event.key)
                self._apply_settings()
            elif isinstance(event, StorageFailed):
                self.notify(f"Nothing is being saved: {event.reason}.", warning=True)

    def update(self, frame: Frame) -> None:
        for screen in self.stack[:]:
            if screen in self.stack:
                screen.tend(frame)
        steers_menu = self.controls.nav and not self.top.playing
        if "mute" in self.controls.pressed and not (self.top.exclusive or steers_menu):
            self.toggle_mute()
        # The input that opened a screen is not that screen's to act on.
        seconds, events = (0, ()) if self._turned else (frame.seconds, self._events)
        try:
            self.top.update(Frame(seconds, events, frame.surface))
        except NotHereYet as late:
            self._wait_for(late.part)
        self.director.catch_up()
        self.host.set_playing(self.top.playing and not self.top.pointed)
        if self.time > self._retried + RETRY or (frame.events and FocusLost() in frame.events):
            self._retry_storage()

    def draw(self, frame: Frame) -> None:
        surface = frame.surface
        try:
            self._draw_screens(surface)
        except NotHereYet as late:
            surface.fill(INK)
            (self.top if isinstance(self.top, Waiting) else self._wait_for(late.part)).draw(surface)
        if self._wipe > 0:
            self._draw_wipe(surface)
            self._wipe -= min(frame.seconds, 1 / 30)
        self._toasts.draw(surface, min(frame.seconds, 0.1))
        self._spare_time.use(self.stack[0].prepare)

    def state(self) -> Mapping[str, Plain]:
        state = dict(NO_LEVEL)
        for screen in self.stack:
            state |= screen.state()
        return state | {"screen": self.top.name, "muted": self.settings.muted}

    def _arrive(self) -> None:
        self._turned = True
        self._answer = None
        self.host.close_dialog()
        self.echoes.turn()
        self.controls.turn()
        self.top.enter()

    def _wait_for(self, part: str) -> Waiting:
        if self.stack and isinstance(self.top, Waiting):
            self.stack.pop()  # what was asked for last is what the player wants
        waiting = Waiting(self, part, self.pop if self.stack else lambda: self.open("title"))
        self.push(waiting)
        return waiting

    def _draw_screens(self, surface: Surface) -> None:
        if self.top.overlay:
            beneath = next((screen for screen in reversed(self.stack) if not screen.overlay), None)
            beneath.backdrop(surface) if beneath else surface.fill(INK)
            if not self.top.playing:
                style.tint(surface)
        self.top.draw(surface)

    def _retry_storage(self) -> None:
        self._retried, storage = self.time, self.host.storage
        editing = self.stack[0].name == "edit"  # which retries the drafts, and tracks them
        for key in storage.waiting():
            is_draft = key.startswith(DRAFTS)
            if key not in storage.waiting() or (is_draft and editing):
                continue
            if (displaced := storage.retry(key)) and is_draft:
                add_draft(self.profile, key, displaced)
            self.profile.refresh(key)

    def _apply_settings(self) -> None:
        settings = self.settings
        self.controls.bind(with_changes(settings.bindings))
        does: tuple[Action, ...] = ("left", "right", "jump", "hack", "pause")
        left, right, jump, hack, pause = (self.controls.label(each, "keyboard") for each in does)
        keys = f"{left} and {right} move, {jump} jumps, {hack} hacks, {pause} pauses"
        self.host.set_label(f"The game. {keys}.")
        self.director.set_volumes(settings.music / 100, settings.effects / 100, settings.muted)

    def _draw_wipe(self, surface: Surface) -> None:
        """Slats that open from the top down."""
        for y in range(0, surface.height, SLAT):
            shut = 2 * self._wipe / WIPE - 1 + y / surface.height
            surface.fill(INK, (0, y, surface.width, round(SLAT * clamped(shut, 0, 1))))
