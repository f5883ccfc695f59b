"""Every way into a screen: addresses, pastes, files, an embedding page's commands, and each other.

Screens are imported as they are reached, so that the first frame pays only for its own.
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from game.app.app import App
from game.audio.cues import Ui
from game.formats.campaign import level_ids
from game.formats.documents import text_of
from game.formats.errors import StageError
from game.formats.model import Stage
from game.formats.reader import Opened
from game.formats.run import Run
from game.host.events import AddressChanged, Command, FileOpened, HostEvent, Pasted
from game.ui.sheet import question

if TYPE_CHECKING:
    from game.formats.opening import Found

SAVE_FILE = "save"  # the purpose of a file chosen for import


@runtime_checkable
class Receiver(Protocol):
    """A screen that takes pastes and dropped files itself, whatever has been opened over it."""

    def receive(self, event: Pasted | FileOpened, found: "Found") -> None: ...


def title(app: App) -> None:
    from game.app.menus.title import Title

    app.host.set_fragment("")
    app.go(Title(app))


def lift(app: App, level: str = "") -> None:
    from game.app.campaign.level_select import Lift

    app.host.set_fragment("")
    app.go(Lift(app, level))


def exploit(app: App, level: str, *, brief: bool = True) -> None:
    """Play one of the campaign's, from where it was left."""
    _try(app, lambda: _play_exploit(app, level, brief))


def ending(app: App) -> None:
    from game.app.campaign.ending import show_ending

    app.host.set_fragment("")
    show_ending(app)


def options(app: App) -> None:
    from game.app.menus.options import Options

    app.push(Options(app))


def dossier(app: App) -> None:
    from game.app.story.dossier import Dossier

    app.push(Dossier(app, list(app.catalogue.found(app.save))))


def links(app: App) -> None:
    from game.app.shared.links import Links

    app.push(Links(app))


def credits(app: App) -> None:
    from game.app.menus.poster import ROOFTOP
    from game.app.story.credits import Credits

    app.push(Credits(app, ROOFTOP, None, app.pop))


def slots(app: App) -> None:
    from game.app.menus.slots import Slots

    app.push(Slots(app))


def edit(app: App, stage: Stage | None = None, run: Run | None = None) -> None:
    app.workshop.edit(app, stage, run)


def identified(app: App, data: str | bytes) -> "Found":
    from game.formats.opening import identify

    return identify(data, {*app.catalogue.order, *level_ids(app.catalogue.folder)})


def open_text(app: App, text: str) -> None:
    """A campaign id, a link to a campaign exploit or a shared level, a code, or a stage's JSON."""
    play(app, identified(app, text))


def play(app: App, found: "Found") -> None:
    """Play it, or else say what it is."""
    if found.kind == "exploit":
        exploit(app, text_of(found.content), brief=False)
    elif found.kind == "link":
        _try(app, lambda: _visit(app, found.level(), code=text_of(found.content)), "link")
    else:
        name = "file" if isinstance(found.content, bytes) else "text"
        _try(app, lambda: _visit(app, found.level()), name)


def open_address(app: App, fragment: str) -> None:
    route, _, argument = fragment.partition("=")
    if route in ("play", "level") and argument in app.catalogue.exploits:
        exploit(app, argument, brief=False)  # without waiting for the link codec to load
    elif fragment.startswith(("play=", "level=", "play%", "level%")):
        open_text(app, fragment)
    elif app.host.embedded:
        exploit(app, next(iter(app.catalogue.order), ""))
    elif route == "edit":
        edit(app)
    else:
        title(app)


def follow(app: App, events: Iterable[HostEvent]) -> None:
    """Act on whatever leads away from the current screen."""
    for event in events:
        if isinstance(event, AddressChanged):
            open_address(app, event.fragment)
        elif isinstance(event, Command):
            _obey(app, event)
        elif isinstance(event, Pasted | FileOpened) and not app.host.embedded:
            _take(app, event)
    if app.profile.troubled:
        from game.app.menus.recovery import report_trouble

        report_trouble(app, app.profile.troubled.pop(0))


def _take(app: App, event: Pasted | FileOpened) -> None:
    from game.app.menus.slots import offer_import
    from game.formats.opening import SAVES, UNMEANT

    if isinstance(event, Pasted):
        found = identified(app, event.text)
        file = FileOpened("The pasted text", event.text.encode(errors="replace"))
    else:
        found, file = identified(app, event.data), event
    if found.kind in SAVES or (file.purpose, found.kind) == (SAVE_FILE, "json"):
        offer_import(app, file)
    elif file.purpose == SAVE_FILE:
        _refuse(app, "Nothing was imported", found.refusal("save"))
    elif isinstance(app.stack[0], Receiver):
        app.stack[0].receive(event, found)
    elif any(screen.exclusive for screen in app.stack):
        return
    elif file is event or found.kind not in UNMEANT:
        play(app, found)


def _obey(app: App, command: Command) -> None:
    from game.app.shared.shared_play import SharedPlay

    if command.name == "mute":
        app.configure(muted=command.muted)
    elif command.name == "load":
        open_text(app, command.level)
    elif isinstance(playing := app.stack[0], SharedPlay):
        playing.obey(command)


def _play_exploit(app: App, level: str, brief: bool) -> None:
    stage = app.catalogue.stage(level)
    if app.host.embedded or level not in app.catalogue.exploits:
        _visit(app, Opened(stage), level)
        return
    from game.app.campaign.campaign_play import begin_level

    if app.host.fragment != f"play={level}":
        app.host.set_fragment("")  # a reload should not lead back to some earlier level
    begin_level(app, level, brief)


def _visit(app: App, opened: Opened, level: str = "", code: str = "") -> None:
    from game.app.shared.shared_play import SharedPlay

    app.go(SharedPlay(app, opened, level, code))


def _try(app: App, open_level: Callable[[], None], name: str = "exploit") -> None:
    """A level that does not open says why, and leaves the player where they were."""
    try:
        open_level()
    except StageError as error:
        _refuse(app, f"This {name} does not open", error)


def _refuse(app: App, heading: str, error: StageError) -> None:
    if not app.stack:
        from game.app.menus.title import Title

        app.go(Title(app))
    app.director.ui(Ui.DENIED)
    app.host.report("error", {"message": str(error)})
    question(app, heading, str(error), {"OK": None})
