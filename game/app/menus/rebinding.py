"""Choosing other keys and buttons."""

from collections.abc import Iterator
from functools import partial

from pygame import Rect, Surface

from game.app.app import App
from game.app.menus.submenu import submenu
from game.assets import palette as ink
from game.audio.cues import Ui
from game.host.protocol import Frame
from game.render import font
from game.ui import style
from game.ui.bindings import DEFAULTS, RESERVED, Action, Device, codes_on, device_of, rebound
from game.ui.gestures import tapped
from game.ui.menu import Item
from game.ui.screen import Screen
from game.ui.sheet import question

PATIENCE = 6  # seconds to wait for a press, in case that device is not there


def show_controls(app: App, device: Device) -> None:
    submenu(app, "controls", device, partial(_rows, device=device))


def _rows(app: App, device: Device) -> Iterator[Item]:
    def listen(action: Action) -> None:
        app.push(Listening(app, device, action))

    for action, codes in app.controls.bindings.items():
        if action != "pause":
            names = ", ".join(map(app.controls.name, codes_on(device, codes)))
            yield Item(action.capitalize(), partial(listen, action), names or "—")
    answers = {"Keep them": None, "Reset them": partial(_reset, app, device)}
    text = f"Your own choices for the {device} will be forgotten."
    yield Item("Reset to defaults", partial(question, app, "Reset to defaults?", text, answers))


def _reset(app: App, device: Device) -> None:
    changes = {}
    for action, codes in app.controls.bindings.items():
        others = tuple(code for code in codes if device_of(code) != device)
        restored = codes_on(device, DEFAULTS[action]) + others
        if set(restored) != set(DEFAULTS[action]):
            changes[action] = restored
    app.configure(bindings=changes)
    app.notify(f"The {device} is back to its defaults")


class Listening(Screen):
    name = "rebind"
    overlay = True
    exclusive = True

    def __init__(self, app: App, device: Device, action: Action) -> None:
        self._app, self._device, self._action = app, device, action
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
        app, before = self._app, self._app.controls.bindings
        app.configure(bindings=rebound(before, self._action, code))
        for other, codes in before.items():
            if other != self._action and code in codes:
                left = codes_on(self._device, app.controls.bindings[other])
                now = f"is now on {app.controls.name(left[0])}" if left else "now has none"
                lost = f"{other.capitalize()} has lost {app.controls.name(code)}, and {now}."
                app.notify(lost, warning=True)
