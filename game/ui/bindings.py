"""Which key or button does what. Codes are physical, so WASD stays put on any layout."""

from collections.abc import Mapping
from typing import Literal

Action = Literal[
    "left", "right", "up", "down", "jump", "hack", "rollback", "restart", "hurry", "mute", "pause",
    "join",
]  # fmt: skip
Nav = Literal["left", "right", "up", "down", "confirm", "back"]
Device = Literal["keyboard", "gamepad", "touch"]
Bindings = Mapping[Action, tuple[str, ...]]

DIRECTIONS: dict[str, tuple[int, int]] = {
    "left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1),
}  # fmt: skip

DEFAULTS: Bindings = {
    "left": ("ArrowLeft", "KeyA", "PadLeft", "PadStickLeft", "TouchLeft"),
    "right": ("ArrowRight", "KeyD", "PadRight", "PadStickRight", "TouchRight"),
    "up": ("ArrowUp", "KeyW", "PadUp", "PadStickUp", "TouchUp"),
    "down": ("ArrowDown", "KeyS", "PadDown", "PadStickDown", "TouchDown"),
    "jump": ("Space", "PadA", "TouchJump"),
    "hack": ("KeyX", "KeyE", "PadX", "PadRT", "PadRB", "TouchHack"),
    "rollback": ("KeyR", "PadLB", "PadLT", "TouchRollback"),
    "restart": ("Backspace", "PadSelect"),
    "hurry": ("KeyF", "PadY"),
    "mute": ("KeyM",),
    "pause": ("Escape", "PadStart", "TouchPause"),
}
# The second player's. On a keyboard that the two share, these keys are no longer the first's.
SECOND_DEFAULTS: Bindings = {
    "left": ("ArrowLeft", "PadLeft", "PadStickLeft"),
    "right": ("ArrowRight", "PadRight", "PadStickRight"),
    "up": ("ArrowUp", "PadUp", "PadStickUp"),
    "down": ("ArrowDown", "PadDown", "PadStickDown"),
    "jump": ("KeyL", "Numpad0", "PadA"),
    "hack": ("KeyK", "NumpadDecimal", "PadX", "PadRT", "PadRB"),
    "rollback": ("KeyO", "PadLB", "PadLT"),
    "join": ("Delete", "PadSelect"),
    "pause": DEFAULTS["pause"],
}

# These work in menus whatever has been rebound, and these pause, so nobody is ever locked out.
MENU: dict[str, Nav] = {
    "ArrowLeft": "left", "PadLeft": "left", "PadStickLeft": "left",
    "ArrowRight": "right", "PadRight": "right", "PadStickRight": "right",
    "ArrowUp": "up", "PadUp": "up", "PadStickUp": "up",
    "ArrowDown": "down", "PadDown": "down", "PadStickDown": "down",
    "Enter": "confirm", "NumpadEnter": "confirm", "Space": "confirm", "PadA": "confirm",
    "Escape": "back", "PadB": "back", "PadStart": "back", "TouchPause": "back",
}  # fmt: skip
RESERVED = (*DEFAULTS["pause"], "Tab", "F3")


def device_of(code: str) -> Device:
    if code.startswith("Pad"):
        return "gamepad"
    return "touch" if code.startswith("Touch") else "keyboard"


def codes_on(device: Device, codes: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(code for code in codes if device_of(code) == device)


def with_changes(changes: Mapping[str, tuple[str, ...]], defaults: Bindings = DEFAULTS) -> Bindings:
    """The defaults, under what the player has rebound."""
    taken = {code for codes in changes.values() for code in codes}  # perhaps before an action came
    bindings = {
        action: changes.get(action, tuple(code for code in codes if code not in taken))
        for action, codes in defaults.items()
    }
    return bindings | {"pause": DEFAULTS["pause"]}


def rebound(
    bindings: Bindings, action: Action, code: str, defaults: Bindings = DEFAULTS
) -> dict[str, tuple[str, ...]]:
    """The changes from the defaults once `code` does `action`, instead of that device's others.

    An action that loses its only key to this gets the freed ones in exchange, but none that
    opens or closes things in menus, unless it is Jump, whose keys do so anyway.
    """
    device = device_of(code)
    freed = tuple(old for old in codes_on(device, bindings[action]) if old != code)
    spare = tuple(old for old in freed if MENU.get(old) not in ("confirm", "back"))
    changes: dict[str, tuple[str, ...]] = {}
    for other, codes in bindings.items():
        if other == action:
            codes = (code, *(old for old in codes if device_of(old) != device))
        elif code in codes:
            codes = tuple(old for old in codes if old != code)
            if not codes_on(device, codes):
                codes += freed if other == "jump" else spare
        if codes != defaults[other]:
            changes[other] = codes
    return changes
