"""Turns the host's buttons into what they mean: actions in play, and navigation in menus."""

from collections.abc import Callable
from functools import reduce
from operator import or_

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


class Controls:
    """`pressed` and `nav` list this frame's presses in order, even those already released."""

    def __init__(self, key_label: Callable[[str], str], device: Device) -> None:
        self.device = device
        self.pressed: list[Action] = []
        self.nav: list[Nav] = []
        self.codes: list[str] = []  # the same presses, unmapped
        self._key_label = key_label
        self._down: set[str] = set()
        self._repeating = ""
        self._repeat_in = 0.0
        self.bind({})

    def bind(self, bindings: Bindings) -> None:
        self.bindings = bindings
        self._actions = {code: action for action, codes in bindings.items() for code in codes}
        own = {code: AS_NAV[action] for code, action in self._actions.items() if action in AS_NAV}
        self._navs = own | MENU

    def read(self, frame: Frame) -> None:
        self.swallow()
        for event in frame.events:
            if isinstance(event, Button) and not event.down:
                self._down.discard(event.code)
            elif isinstance(event, Button):
                if not event.repeat and not event.modifiers & self._shortcut_modifiers(event.code):
                    self._press(event.code)
            elif isinstance(event, Pointer) and event.phase == "down":
                self.device = "touch" if event.touch else "keyboard"
            elif isinstance(event, FocusLost):
                self._down.clear()
        if self._repeating in self._down and not self.codes:
            self._repeat_in -= frame.seconds
            if self._repeat_in <= 0:
                self._repeat_in = REPEAT_GAP
                self.nav.append(self._navs[self._repeating])

    def swallow(self) -> None:
        """Forget this frame's presses, once they have been dealt with."""
        self.pressed, self.nav, self.codes = [], [], []

    def turn(self) -> None:
        """Another screen has come to the top. Of what is held, only directions go on, in play."""
        self.swallow()
        self._down = {code for code in self._down if self._navs.get(code) in DIRECTIONS}
        self._repeating = ""

    def held(self, action: Action) -> bool:
        return not self._down.isdisjoint(self.bindings[action])

    def label(self, action: Action, device: Device | None = None) -> str:
        """What to press for an action, on the device in use."""
        codes = codes_on(device or self.device, self.bindings[action])
        return self.name(codes[0]) if codes else "—"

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

    def labels(self) -> dict[str, str]:
        """What signs put in place of {jump} and the like."""
        named: dict[str, str] = {action: self.label(action) for action in self.bindings}
        return named | {"move": f"{named['left']} {named['right']}"}

    def _shortcut_modifiers(self, code: str) -> int:
        """Those that make a press the browser's or the editor's, and not the game's."""
        own = (MODIFIERS.get(key, 0) for key in (code, *self._actions))
        return (CONTROL | ALT) & ~reduce(or_, own)

    def _press(self, code: str) -> None:
        self.device = device_of(code)
        self._down.add(code)
        self.codes.append(code)
        if action := self._actions.get(code):
            self.pressed.append(action)
        if nav := self._navs.get(code):
            self.nav.append(nav)
            self._repeating = code if nav in DIRECTIONS else ""
            self._repeat_in = REPEAT_DELAY
