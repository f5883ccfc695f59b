"""Sound, display and accessibility."""

from collections.abc import Callable, Iterator
from functools import partial

from game.app.app import App
from game.app.menus.rebinding import show_controls
from game.app.menus.submenu import submenu
from game.ui.menu import Item, slider, switch

ASSIST = "Runs with this are marked, and earn no time medal."
CALM = "Starts off if your system asks for reduced motion."


def show_options(app: App) -> None:
    submenu(app, "options", "Options", _options)


def _setter(app: App, name: str) -> Callable[[object], None]:
    return lambda value: app.configure(**{name: value})


def _options(app: App) -> Iterator[Item]:
    settings, put = app.settings, partial(_setter, app)
    yield slider("Music", settings.music, put("music"))
    yield slider("Effects", settings.effects, put("effects"))
    yield switch("Mute", settings.muted, put("muted"))
    yield switch("Race ghosts", settings.ghosts, put("ghosts"))
    yield Item("Fullscreen", app.host.toggle_fullscreen)
    assists = partial(submenu, app, "accessibility", "Accessibility", _accessibility)
    yield Item("Accessibility", assists, "→")
    yield Item("Keyboard", partial(show_controls, app, "keyboard"), "→")
    yield Item("Gamepad", partial(show_controls, app, "gamepad"), "→")
    if app.stack[0].name == "title":
        yield Item("Credits", partial(app.open, "credits"), "→")


def _accessibility(app: App) -> Iterator[Item]:
    settings, put = app.settings, partial(_setter, app)
    note = f"Slows everything down. {ASSIST}"
    yield slider("Game speed", settings.speed, put("speed"), least=50, note=note)
    note = f"Only pits, lava and floods kill. {ASSIST}"
    yield switch("Invincibility", settings.invincible, put("invincible"), note)
    way, note = "Hold", "Hold to aim, and let go to hack."
    if settings.hack_toggle:
        way, note = "Toggle", "Press once to aim, and again to hack."
    yield Item("Hack button", partial(put("hack_toggle"), not settings.hack_toggle), way, note)
    yield switch("Screen shake", app.wants(settings.shake), put("shake"), CALM)
    note = f"Bright flashes and glitches. {CALM}"
    yield switch("Flashes", app.wants(settings.flashes), put("flashes"), note)
