"""Every way into a screen: addresses, pastes, files, an embedding page's commands, and each other.

Screens are imported as they are reached, so that the first frame pays only for its own.
"""

from collections.abc import Callable, Iterable

from game.audio.cues import Ui
from game.host.events import AddressChanged, Command, FileOpened, HostEvent, Pasted
from game.screens.app import App
from game.stage.errors import StageError
from game.stage.model import Stage
from game.stage.reader import Opened
from game.ui.sheet import question

SAVE_FILE = "save"  # the purpose of a file chosen for import


def title(app: App) -> None:
    from game.screens.title import Title

    app.host.set_fragment("")
    app.go(Title(app))


def lift(app: App, level: str = "") -> None:
    from game.screens.lift import Lift

    app.host.set_fragment("")
    app.go(Lift(app, level))


def exploit(app: App, level: str, *, brief: bool = True) -> None:
    """Play one of the campaign's, from where it was left."""
    _try(app, lambda: _play_exploit(app, level, brief))


def ending(app: App) -> None:
    from game.screens.ending import show_ending

    app.host.set_fragment("")
    show_ending(app)


def options(app: App) -> None:
    from game.screens.options import Options

    app.push(Options(app))


def dossier(app: App) -> None:
    from game.screens.dossier import Dossier

    app.push(Dossier(app, list(app.catalogue.found(app.save))))


def links(app: App) -> None:
    from game.screens.links import Links

    app.push(Links(app))


def credits(app: App) -> None:
    from game.screens.credits import Credits
    from game.screens.poster import ROOFTOP

    app.push(Credits(app, ROOFTOP, None, app.pop))


def slots(app: App) -> None:
    from game.screens.slots import Slots

    app.push(Slots(app))


def edit(app: App, stage: Stage | None = None) -> None:
    app.workshop.edit(app, stage)


def shared(app: App, data: str | bytes, name: str = "link") -> None:
    """Play a link, a bare code, or the contents of a file."""
    from game.stage.link import code_in, decode
    from game.stage.opening import open_data

    if isinstance(data, str):
        _try(app, lambda: _visit(app, decode(data), code=code_in(data)), name)
    else:
        _try(app, lambda: _visit(app, open_data(data)), name)


def open_address(app: App, fragment: str) -> None:
    route, _, argument = fragment.partition("=")
    if route == "play":
        exploit(app, argument.strip().rstrip(".,;:!?)"), brief=False)
    elif route == "level":
        shared(app, fragment)
    elif app.host.embedded:
        exploit(app, next(iter(app.catalogue.order), ""))
    elif route == "edit":
        edit(app)
    else:
        title(app)


def open_text(app: App, text: str) -> None:
    """A campaign id, a link to a campaign exploit or a shared level, a code, or a stage's JSON."""
    text = text.strip()
    if "#play=" in text:
        open_address(app, text.partition("#")[2])
    elif text in app.catalogue.exploits or (len(text) < 12 and "-" in text):
        exploit(app, text, brief=False)
    elif text.startswith("{"):
        shared(app, text.encode(errors="replace"), "stage")
    else:
        shared(app, text)


def follow(app: App, events: Iterable[HostEvent]) -> None:
    """Act on whatever leads away from the current screen."""
    for event in events:
        if isinstance(event, AddressChanged):
            open_address(app, event.fragment)
        elif isinstance(event, Command):
            _obey(app, event)
        elif app.host.embedded:
            continue
        elif isinstance(event, FileOpened) and event.purpose == SAVE_FILE:
            _import_save(app, event)
        elif any(screen.exclusive for screen in app.stack):
            continue
        elif isinstance(event, Pasted):
            _paste(app, event.text)
        elif isinstance(event, FileOpened):
            _drop(app, event)
    if app.profile.troubled:
        from game.screens.recovery import report_trouble

        report_trouble(app, app.profile.troubled.pop(0))


def _paste(app: App, text: str) -> None:
    from game.stage.link import looks_like_link

    if looks_like_link(text) or "#play=" in text or '"regions"' in text:
        open_text(app, text)


def _drop(app: App, file: FileOpened) -> None:
    if b'"campaign":' in file.data and b'"width"' not in file.data:
        _import_save(app, file)
    else:
        shared(app, file.data, "file")


def _import_save(app: App, file: FileOpened) -> None:
    from game.screens.slots import offer_import

    offer_import(app, file)


def _obey(app: App, command: Command) -> None:
    from game.screens.visit import Visit

    if command.name == "mute":
        app.configure(muted=command.muted)
    elif command.name == "load":
        open_text(app, command.level)
    elif isinstance(playing := app.stack[0], Visit):
        playing.obey(command)


def _play_exploit(app: App, level: str, brief: bool) -> None:
    stage = app.catalogue.stage(level)
    if app.host.embedded or level not in app.catalogue.exploits:
        _visit(app, Opened(stage), level)
        return
    from game.screens.mission import begin_mission

    if app.host.fragment != f"play={level}":
        app.host.set_fragment("")  # a reload should not lead back to some earlier level
    begin_mission(app, level, brief)


def _visit(app: App, opened: Opened, level: str = "", code: str = "") -> None:
    from game.screens.visit import Visit

    app.go(Visit(app, opened, level, code))


def _try(app: App, open_level: Callable[[], None], name: str = "exploit") -> None:
    """A level that does not open says why, and leaves the player where they were."""
    try:
        open_level()
    except StageError as error:
        if not app.stack:
            from game.screens.title import Title

            app.go(Title(app))
        app.director.ui(Ui.DENIED)
        app.host.report("error", {"message": str(error)})
        question(app, f"This {name} does not open", str(error), {"OK": None})
