"""Turns the host's buttons into what they mean: actions in play, and navigation in menus."""

from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import NamedTuple

from game.host.events import ALT, CONTROL, Button, FocusLost, Pointer
from game.host.protocol import Frame
from game.ui.bindings import DIRECTIONS, MENU, Action, Bindings, Device, Nav, codes_on, device_of

REPEAT_DELAY = 0.35  # seconds before a held direction repeats in a menu
REPEAT_GAP = 0.08
ARROWS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓"}
AS_NAV: dict[Action, Nav] = {
    "left": "left", "right": "right", "up": "up", "down": "down", "jump": "confirm",
}  # fmt: skip
MODIFIERS = {"ControlLeft": CONTROL, "ControlRight": CONTROL, "AltLeft": ALT, "AltRight": ALT}


class Press(NamedTuple):
    code: str
    source: str  # its device, with a number if that is a gamepad

    @classmethod
    def of(cls, button: Button) -> "Press":
        device = device_of(button.code)
        return cls(button.code, f"{device} {button.pad}" if device == "gamepad" else device)


class Controls:
    """`pressed` and `nav` list this frame's presses in order, even those already released."""

    def __init__(self, key_label: Callable[[str], str], device: Device) -> None:
        self.device = device
        self.pressed: list[Action] = []
        self.nav: list[Nav] = []
        self.presses: list[Press] = []  # the same, unmapped
        self.down: set[Press] = set()
        self.source: str = device  # of the latest press
        self._key_label = key_label
        self._repeating = ""
        self._repeat_in = 0.0
        self.bind({})

    @property
    def codes(self) -> list[str]:
        return [press.code for press in self.presses]

    def bind(self, bindings: Bindings) -> None:
        self.bindings = bindings
        self._actions = {code: action for action, codes in bindings.items() for code in codes}
        own = {code: AS_NAV[action] for code, action in self._actions.items() if action in AS_NAV}
        self._navs = own | MENU

    def read(self, frame: Frame) -> None:
        self.swallow()
        for event in frame.events:
            if isinstance(event, Button) and not event.down:
                self.down.discard(Press.of(event))
            elif isinstance(event, Button):
                if not event.repeat and not event.modifiers & self._shortcut_modifiers(event.code):
                    self._press(Press.of(event))
            elif isinstance(event, Pointer) and event.phase == "down":
                self.source = self.device = "touch" if event.touch else "keyboard"
            elif isinstance(event, FocusLost):
                self.down.clear()
        if any(code == self._repeating for code, _ in self.down) and not self.presses:
            self._repeat_in -= frame.seconds
            if self._repeat_in <= 0:
                self._repeat_in = REPEAT_GAP
                self.nav.append(self._navs[self._repeating])

    def swallow(self) -> None:
        """Forget this frame's presses, once they have been dealt with."""
        self.pressed, self.nav, self.presses = [], [], []

    def turn(self) -> None:
        """Another screen has come to the top. Of what is held, only directions go on, in play."""
        self.swallow()
        self.down = {press for press in self.down if self._navs.get(press.code) in DIRECTIONS}
        self._repeating = ""

    def held(self, action: Action) -> bool:
        return any(code in self.bindings[action] for code, _ in self.down)

    def label(self, action: Action, device: Device | None = None) -> str:
        """What to press for an action, on the device in use."""
        return self._first_name(codes_on(device or self.device, self.bindings[action]))

    @property
    def confirm_label(self) -> str:
        return {"keyboard": "Space", "gamepad": "A", "touch": "Tap"}[self.device]

    def name(self, code: str) -> str:
        if device_of(code) == "keyboard" and not code.startswith("Arrow"):
            return self._key_label(code)
        bare = code.removeprefix("Pad").removeprefix("Touch").removeprefix("Arrow")
        if bare.startswith("Stick"):
            return f"Stick {ARROWS.get(bare.removeprefix('Stick'), '')}"
        return ARROWS.get(bare, bare)

    def labels(
        self, bindings: Bindings | None = None, device: Device | None = None
    ) -> dict[str, str]:
        """What signs put in place of {jump} and the like."""
        named: dict[str, str] = {
            action: self._first_name(codes_on(device or self.device, codes))
            for action, codes in (bindings or self.bindings).items()
        }
        return named | {"move": f"{named['left']} {named['right']}"}

    def _first_name(self, codes: tuple[str, ...]) -> str:
        return self.name(codes[0]) if codes else "—"

    def _shortcut_modifiers(self, code: str) -> int:
        """Those that make a press the browser's or the editor's, and not the game's."""
        own = (MODIFIERS.get(key, 0) for key in (code, *self._actions))
        return (CONTROL | ALT) & ~reduce(or_, own)

    def _press(self, press: Press) -> None:
        code, self.source = press
        self.device = device_of(code)
        self.down.add(press)
        self.presses.append(press)
        if action := self._actions.get(code):
            self.pressed.append(action)
        if nav := self._navs.get(code):
            self.nav.append(nav)
            self._repeating = code if nav in DIRECTIONS else ""
            self._repeat_in = REPEAT_DELAY
