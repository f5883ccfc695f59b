"""Choosing other keys and buttons."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from pygame import Rect, Surface

from game.app.app import App
from game.app.menus.submenu import submenu
from game.assets import palette as ink
from game.audio.cues import Ui
from game.host.protocol import Frame
from game.render import font
from game.ui import style
from game.ui.bindings import (
    DEFAULTS,
    RESERVED,
    SECOND_DEFAULTS,
    Action,
    Bindings,
    Device,
    codes_on,
    device_of,
    rebound,
    with_changes,
)
from game.ui.gestures import tapped
from game.ui.menu import Item
from game.ui.screen import Screen
from game.ui.sheet import question

PATIENCE = 6  # seconds to wait for a press, in case that device is not there


class Layout(NamedTuple):
    """One player's bindings."""

    setting: str
    defaults: Bindings

    def of(self, app: App) -> Bindings:
        return with_changes(getattr(app.settings, self.setting), self.defaults)


FIRST, SECOND = Layout("bindings", DEFAULTS), Layout("second_bindings", SECOND_DEFAULTS)
LABELS: dict[Action, str] = {"join": "Join or leave"}


def show_controls(app: App, device: Device, layout: Layout = FIRST) -> None:
    title = device if layout is FIRST else f"Player 2's {device}"
    submenu(app, "controls", title, partial(_rows, device=device, layout=layout))


def _rows(app: App, device: Device, layout: Layout) -> Iterator[Item]:
    def listen(action: Action) -> None:
        app.push(Listening(app, device, action, layout))

    for action, codes in layout.of(app).items():
        if action != "pause":
            names = ", ".join(map(app.controls.name, codes_on(device, codes)))
            yield Item(
                LABELS.get(action, action.capitalize()), partial(listen, action), names or "—"
            )
    if layout is FIRST:
        yield Item("Player 2", partial(show_controls, app, device, SECOND), "→")
    answers = {"Keep them": None, "Reset them": partial(_reset, app, device, layout)}
    text = f"Your own choices for the {device} will be forgotten."
    yield Item("Reset to defaults", partial(question, app, "Reset to defaults?", text, answers))


def _reset(app: App, device: Device, layout: Layout) -> None:
    changes = {}
    for action, codes in layout.of(app).items():
        others = tuple(code for code in codes if device_of(code) != device)
        restored = codes_on(device, layout.defaults[action]) + others
        if set(restored) != set(layout.defaults[action]):
            changes[action] = restored
    app.configure(**{layout.setting: changes})
    app.notify(f"The {device} is back to its defaults")


class Listening(Screen):
    name = "rebind"
    overlay = True
    exclusive = True

    def __init__(self, app: App, device: Device, action: Action, layout: Layout) -> None:
        self._app, self._device, self._action, self._layout = app, device, action, layout
        self._left = float(PATIENCE)
        self._prompt = f"Press a {'key' if device == 'keyboard' else 'button'} for {action}"
        self._way_out = f"{app.controls.label('pause', device)} cancels"

    def enter(self) -> None:
        self._app.host.announce(f"{self._prompt}. {self._way_out}.")

    def update(self, frame: Frame) -> None:
        app = self._app
        self._left -= min(frame.seconds, 0.1)
        codes = codes_on(self._device, tuple(app.controls.codes))
        if codes and codes[0] not in RESERVED:
            self._bind(codes[0])
            app.director.ui(Ui.SAVED)
            app.pop()
        elif "back" in app.controls.nav or self._left <= 0 or any(map(tapped, frame.events)):
            app.director.ui(Ui.BACK)
            app.pop()

    def draw(self, surface: Surface) -> None:
        box = Rect(0, 0, 220, 78).move_to(center=surface.get_rect().center)
        inside = style.panel(surface, box, "Rebind")
        font.draw(surface, self._prompt, inside.midtop, ink.WHITE, anchor="midtop")
        style.meter(surface, Rect(box.centerx - 60, inside.top + 19, 119, 7), self._left / PATIENCE)
        font.draw(surface, self._way_out, inside.midbottom, ink.SILVER, anchor="midbottom")

    def _bind(self, code: str) -> None:
        app, layout = self._app, self._layout
        before = layout.of(app)
        app.configure(**{layout.setting: rebound(before, self._action, code, layout.defaults)})
        if device_of(code) == "keyboard":
            self._warn_of_sharing(code)
        for other, codes in before.items():
            if other != self._action and code in codes:
                left = codes_on(self._device, layout.of(app)[other])
                now = f"is now on {app.controls.name(left[0])}" if left else "now has none"
                lost = f"{other.capitalize()} has lost {app.controls.name(code)}, and {now}."
                app.notify(lost, warning=True)

    def _warn_of_sharing(self, code: str) -> None:
        taken = {key for codes in SECOND.of(self._app).values() for key in codes}
        for action, codes in FIRST.of(self._app).items():
            alone = code in codes and taken.issuperset(codes_on("keyboard", codes))
            if alone and (self._layout is SECOND or self._app.partner):
                clash = f"On a shared keyboard, player 1 now has no key for {action}."
                self._app.notify(clash, warning=True)
