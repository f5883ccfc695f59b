"""Sound, display and accessibility."""

from collections.abc import Callable

from game.app.app import App
from game.app.menus.rebinding import Rebinding
from game.ui.menu import Item, slider, switch
from game.ui.sheet import Sheet

ASSIST = "Runs with this are marked, and earn no time medal."


def _setter(app: App, name: str) -> Callable[[object], None]:
    return lambda value: app.configure(**{name: value})


class Options(Sheet):
    name = "options"

    def __init__(self, app: App) -> None:
        self.app = app
        super().__init__(app, "Options", self._rows)

    def _rows(self) -> list[Item]:
        app, settings = self.app, self.app.settings
        rows = [
            slider("Music", settings.music, _setter(app, "music")),
            slider("Effects", settings.effects, _setter(app, "effects")),
            switch("Mute", settings.muted, _setter(app, "muted")),
            switch("Race ghosts", settings.ghosts, _setter(app, "ghosts")),
            Item("Fullscreen", app.host.toggle_fullscreen),
            Item("Accessibility", lambda: app.push(Accessibility(app)), "→"),
            Item("Keyboard", lambda: app.push(Rebinding(app, "keyboard")), "→"),
            Item("Gamepad", lambda: app.push(Rebinding(app, "gamepad")), "→"),
        ]
        if app.stack[0].name == "title":
            rows.append(Item("Credits", lambda: app.open("credits"), "→"))
        return [*rows, Item("Back", self.back)]


class Accessibility(Sheet):
    name = "accessibility"

    def __init__(self, app: App) -> None:
        self.app = app
        super().__init__(app, "Accessibility", self._rows)

    def _rows(self) -> list[Item]:
        app, settings = self.app, self.app.settings
        return [
            slider(
                "Game speed",
                settings.speed,
                _setter(app, "speed"),
                least=50,
                note=f"Slows everything down. {ASSIST}",
            ),
            switch(
                "Invincibility",
                settings.invincible,
                _setter(app, "invincible"),
                f"Only pits, lava and floods kill. {ASSIST}",
            ),
            Item(
                "Hack button",
                lambda: app.configure(hack_toggle=not settings.hack_toggle),
                "Toggle" if settings.hack_toggle else "Hold",
                "Press once to aim, and again to hack."
                if settings.hack_toggle
                else "Hold to aim, and let go to hack.",
            ),
            switch(
                "Screen shake",
                app.wants(settings.shake),
                _setter(app, "shake"),
                "Starts off if your system asks for reduced motion.",
            ),
            switch(
                "Flashes",
                app.wants(settings.flashes),
                _setter(app, "flashes"),
                "Bright flashes and glitches. Starts off if your system asks for reduced motion.",
            ),
            Item("Back", self.back),
        ]
