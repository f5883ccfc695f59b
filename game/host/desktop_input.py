"""Turns pygame's events into the host's, under the names that a browser would give them."""

from collections.abc import Callable, Iterator
from string import ascii_uppercase, digits

import pygame
from pygame._sdl2 import controller

from game.host.events import ALT, CONTROL, SHIFT, Button, FocusLost, HostEvent, Pointer, Wheel

# SDL's scancodes are USB usage numbers, which run in these unbroken stretches.
_STRETCHES = {
    4: [f"Key{letter}" for letter in ascii_uppercase],
    30: [f"Digit{digit}" for digit in digits[1:] + "0"],
    40: ["Enter", "Escape", "Backspace", "Tab", "Space", "Minus", "Equal", "BracketLeft"],
    48: ["BracketRight", "Backslash", "Backslash", "Semicolon", "Quote", "Backquote", "Comma"],
    55: ["Period", "Slash", "CapsLock", *(f"F{number}" for number in range(1, 13))],
    73: ["Insert", "Home", "PageUp", "Delete", "End", "PageDown"],
    79: ["ArrowRight", "ArrowLeft", "ArrowDown", "ArrowUp"],
    84: [f"Numpad{key}" for key in ("Divide", "Multiply", "Subtract", "Add", "Enter")],
    89: [*(f"Numpad{digit}" for digit in digits[1:] + "0"), "NumpadDecimal", "IntlBackslash"],
    224: [key + side for side in ("Left", "Right") for key in ("Control", "Shift", "Alt", "Meta")],
}
KEYS = {first + n: code for first, codes in _STRETCHES.items() for n, code in enumerate(codes)}

# In the order of SDL's controller buttons and axes. An axis has a name for each way.
_BUTTONS = "A", "B", "X", "Y", "Select", "", "Start", "LS", "RS", "LB", "RB"
PAD_BUTTONS = dict(enumerate((*_BUTTONS, "Up", "Down", "Left", "Right")))
PAD_AXES = {
    0: {"PadStickLeft": -1, "PadStickRight": 1},
    1: {"PadStickUp": -1, "PadStickDown": 1},
    4: {"PadLT": 1},
    5: {"PadRT": 1},
}
PUSHED, STILL_PUSHED = 16384, 11469  # apart, so that a stick resting on the edge does not chatter
MOUSE_BUTTONS = (pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)


def modifiers(bits: int) -> int:
    control = pygame.KMOD_CTRL | pygame.KMOD_GUI
    masks = {SHIFT: pygame.KMOD_SHIFT, CONTROL: control, ALT: pygame.KMOD_ALT}
    return sum(flag for flag, mask in masks.items() if bits & mask)


class Devices:
    def __init__(self, locate: Callable[[tuple[int, int]], tuple[int, int]]) -> None:
        """`locate` turns a point of the window into one of the surface."""
        self.labels: dict[str, str] = {}
        self._locate = locate
        self._held: set[tuple[str, int]] = set()  # each code with its pad
        self._drag: Pointer | None = None
        self._pads: list[controller.Controller] = []  # a pad is heard only while it is open
        self._numbers: dict[int, int] = {}  # by SDL's id, which is new each time it is plugged in
        controller.init()

    def translate(self, event: pygame.Event) -> Iterator[HostEvent]:
        held = modifiers(pygame.key.get_mods())
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP if event.scancode in KEYS:
                yield from self._key(event)
            case pygame.MOUSEBUTTONDOWN if event.button in MOUSE_BUTTONS:
                x, y = self._locate(event.pos)
                self._drag = Pointer("down", x, y, button=event.button - 1, modifiers=held)
                yield self._drag
            case pygame.MOUSEBUTTONUP if event.button in MOUSE_BUTTONS and self._drag:
                self._drag = None
                yield Pointer("up", *self._locate(event.pos), 0, event.button - 1, modifiers=held)
            case pygame.MOUSEMOTION:
                yield Pointer("move", *self._locate(event.pos), modifiers=held)
            case pygame.MOUSEWHEEL:
                x, y = self._locate(pygame.mouse.get_pos())
                yield Wheel(x, y, event.precise_x, -event.precise_y, held)
            case pygame.CONTROLLERDEVICEADDED:
                self._pads.append(controller.Controller(event.device_index))
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP:
                if name := PAD_BUTTONS.get(event.button):
                    down = event.type == pygame.CONTROLLERBUTTONDOWN
                    yield from self._set(Button(f"Pad{name}", down, pad=self._number(event)))
            case pygame.CONTROLLERAXISMOTION:
                pad = self._number(event)
                for code, sign in PAD_AXES.get(event.axis, {}).items():
                    threshold = STILL_PUSHED if (code, pad) in self._held else PUSHED
                    yield from self._set(Button(code, event.value * sign > threshold, pad=pad))
            case pygame.CONTROLLERDEVICEREMOVED | pygame.WINDOWFOCUSLOST:
                self._numbers.pop(getattr(event, "instance_id", -1), None)
                yield from self.release_all()
                yield FocusLost()

    def release_all(self) -> Iterator[HostEvent]:
        for code, pad in sorted(self._held):
            yield from self._set(Button(code, down=False, pad=pad))
        if self._drag:
            yield Pointer("cancel", self._drag.x, self._drag.y)
            self._drag = None

    def _key(self, event: pygame.Event) -> Iterator[Button]:
        code, down = KEYS[event.scancode], event.type == pygame.KEYDOWN
        label = pygame.key.name(event.key)
        if len(label) == 1:
            self.labels[code] = label
        if down and (code, 0) in self._held:
            yield Button(code, down, modifiers(event.mod), label, repeat=True)
        else:
            yield from self._set(Button(code, down, modifiers(event.mod), label))

    def _number(self, event: pygame.Event) -> int:
        """The lowest that is free, so that a pad which is plugged in again has its old one."""
        if event.instance_id not in self._numbers:
            free = set(range(len(self._numbers) + 1)) - set(self._numbers.values())
            self._numbers[event.instance_id] = min(free)
        return self._numbers[event.instance_id]

    def _set(self, button: Button) -> Iterator[Button]:
        if button.down != ((key := (button.code, button.pad)) in self._held):
            self._held ^= {key}
            yield button
