"""Who is playing, and on what. The second player has a pad or some keys, and the first the rest."""

from collections.abc import Callable, Iterable
from typing import Final, cast

from game.app.app import App
from game.app.play.aiming import Aiming
from game.app.play.input_latch import InputLatch, buttons_of
from game.engine.world import World
from game.formats.run import Input, Turn
from game.render.hacking import Aim
from game.ui.bindings import (
    SECOND_DEFAULTS,
    Action,
    Bindings,
    Device,
    codes_on,
    device_of,
    with_changes,
)
from game.ui.controls import Press
from game.ui.menu import Item

KEYBOARD: Final = "keyboard"


class Seat:
    """One player's share of the controls, and what it is doing."""

    def __init__(self, player: int) -> None:
        self.player = player
        self.pressed: list[Action] = []
        self.aiming, self.latch = Aiming(player), InputLatch(player)
        self.buttons = 0  # that are held, as a tick is given them
        self._held: set[Action] = set()

    def held(self, action: Action) -> bool:
        return action in self._held

    def read(self, bindings: Bindings, presses: Iterable[Press], down: Iterable[Press]) -> None:
        actions = {code: action for action, codes in bindings.items() for code in codes}
        self.pressed = [actions[code] for code, _ in presses if code in actions]
        self._held = {actions[code] for code, _ in down if code in actions}
        self.buttons = buttons_of(self._held)

    def take(self, world: World) -> Input:
        target, self.aiming.chosen = self.aiming.chosen, 0
        return Input(self.latch.take(world), target)


class Party:
    """`app.partner` is the second player's source, so that she stays from level to level."""

    def __init__(self, app: App, world: World) -> None:
        self._app, self._controls = app, app.controls
        self._all = [*map(Seat, world.players)]
        self._alone = self._all[:1]
        self._leader = app.controls.source  # what the first player last used
        self._second: Bindings = {}
        self._hers: Bindings = {}  # those, and the keys that she may borrow
        self._down: set[Press] | None = None  # as last shared out
        self.inviting = self._needs_two = world.stage.players > 1

    @property
    def seats(self) -> list[Seat]:
        return self._all if self._app.partner else self._alone

    @property
    def sources(self) -> tuple[str, str]:
        return self._leader if self._app.partner else self._controls.device, self._app.partner

    @property
    def aiming(self) -> bool:
        first, second = self._all[0], self._all[-1]  # Lockdown has only one seat
        return first.aiming.active or (second.aiming.active and bool(self._app.partner))

    @property
    def acting(self) -> bool:
        return any(s.latch.busy or s.aiming.active or s.aiming.chosen for s in self.seats)

    @property
    def aims(self) -> list[Aim]:
        """Those that are shown."""
        return [
            Aim(seat.aiming.selected, seat.aiming.targets, number)
            for number, seat in enumerate(self.seats)
            if seat.aiming.shown
        ]

    def pressed(self, action: Action) -> bool:
        first, second = self._all[0], self._all[-1]
        return action in first.pressed or action in second.pressed

    def held(self, action: Action) -> bool:
        first, second = self._all[0], self._all[-1]
        return first.held(action) or second.held(action)

    def take(self, world: World) -> Turn:
        return tuple(seat.take(world) for seat in self.seats)

    def cancel_aims(self) -> None:
        for seat in self._all:
            seat.aiming.cancel()

    def let_go(self) -> None:
        self.cancel_aims()
        for seat in self._all:
            seat.latch.forget()

    def enter(self) -> None:
        """A menu may have changed the keys, and a pad that was plugged in again may be another."""
        app = self._app
        self._second = with_changes(app.settings.second_bindings, SECOND_DEFAULTS)
        self._hers, self._down = self._seconds_bindings(), None
        if app.controls.source != app.partner or app.partner == KEYBOARD:
            self._leader = app.controls.source

    def read(self) -> bool:
        """Share out this frame's buttons. True if the second player has joined or left."""
        app, controls, before = self._app, self._controls, self._app.partner
        presses = []
        for press in controls.presses:
            if not app.partner and self._joins(press):
                app.partner, self.inviting = press.source, self._needs_two
                controls.down.discard(press)  # joining is not yet a move
            elif self._is_seconds(press) and press.code in self._second["join"]:
                app.partner = ""
            else:
                presses.append(press)
                self._leader = self._leader if self._is_seconds(press) else press.source
        if not presses and controls.down == self._down and app.partner == before:
            for seat in self._all:
                seat.pressed = []
            return False
        self._down = set(controls.down)
        for number, seat in enumerate(self._all):
            own = (
                [p for p in all_ if self._is_seconds(p) == number]
                for all_ in (presses, controls.down)
            )
            seat.read(self._hers if number else controls.bindings, *own)
        return app.partner != before

    def invitation(self) -> str:
        keys = codes_on(KEYBOARD, self._second["jump"])
        key = f"{self._controls.name(keys[0])}, or " if keys else ""
        return f"Press {key}any button of another gamepad"

    def labels(self) -> tuple[dict[str, str], dict[str, str]]:
        """The names of each player's controls."""
        controls, partner = self._controls, self._app.partner
        if not partner:
            return controls.labels(), {}
        first = {
            action: tuple(code for code in codes if not self._is_seconds(Press(code, self._leader)))
            for action, codes in controls.bindings.items()
        }
        own, second = (cast(Device, source.split()[0]) for source in (self._leader, partner))
        return controls.labels(first, own), controls.labels(self._second, second)

    def pause_row(self, changed: Callable[[], object]) -> Item:
        def choose() -> None:
            self.inviting = self._needs_two or not self._app.partner
            self._app.pop()  # first, or her pad would be taken for the leader's
            self._app.partner = ""
            changed()

        return Item("Player 2 leaves" if self._app.partner else "Add a player", choose)

    def _joins(self, press: Press) -> bool:
        """One person who picks up a pad, or goes back to the keys, is not two."""
        (code, source), controls = press, self._controls
        if device_of(code) == KEYBOARD:
            meant = code in self._second["jump"] + self._second["join"]
            return meant and not any(code in codes for codes in controls.bindings.values())
        mirrored = (code, self._leader) in controls.down  # some systems list one pad twice
        if device_of(code) == "touch" or source == self._leader or mirrored or "Stick" in code:
            return False
        in_use = any(held.source == self._leader for held in controls.down)
        another_pad = self._leader.startswith("gamepad")
        wanted = another_pad or in_use or self.inviting or code in self._second["join"]
        return wanted and code not in controls.bindings["pause"]

    def _is_seconds(self, press: Press) -> bool:
        if press.source != self._app.partner:
            return False
        bound = any(press.code in codes for codes in self._second.values())
        return bound or press.source != self._leader

    def _seconds_bindings(self) -> Bindings:
        """With the keyboard to herself, she has the first player's keys as well as her own."""
        first, second = self._controls.bindings, self._second
        taken = {code for codes in second.values() for code in codes}
        spare = {
            action: tuple(code for code in codes_on(KEYBOARD, codes) if code not in taken)
            for action, codes in first.items()
        }
        return {
            action: spare.get(action, ()) + second.get(action, ()) for action in {**first, **second}
        }
