"""Every way into a screen: routes, addresses, pastes, files and an embedding page's commands.

Screens are imported as they are reached, so that the first frame pays only for its own.
"""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from game.app.app import App
from game.app.routes import (
    SAVE_FILE,
    Route,
    ToEditor,
    ToLevel,
    ToLevelSelect,
    ToPack,
    ToPackEditor,
    ToPackSharing,
    ToSharing,
    ToWatching,
)
from game.app.waiting import Waiting
from game.audio.cues import Ui
from game.formats.documents import text_of
from game.formats.errors import StageError
from game.host.events import AddressChanged, Command, FileOpened, HostEvent, Pasted
from game.ui.sheet import question

if TYPE_CHECKING:
    from game.formats.opening import Found


@runtime_checkable
class Receiver(Protocol):
    """A screen that takes pastes and dropped files itself, whatever has been opened over it."""

    def receive(self, event: Pasted | FileOpened, found: "Found") -> None: ...


def show(app: App, route: Route) -> None:
    match route:
        case "title":
            from game.app.menus.title import Title

            app.host.set_fragment("")
            app.partner = ""
            app.go(Title(app))
        case "together" | "lockdown":
            from game.app.shared.series import show_levels

            show_levels(app, route)
        case "daily" | "calendar":
            from game.app.daily.calendar import Calendar, Today

            app.push(Today(app) if route == "daily" else Calendar(app))
        case "options":
            from game.app.menus.options import show_options

            show_options(app)
        case "saves":
            from game.app.menus.slots import show_slots

            show_slots(app)
        case "links":
            from game.app.shared.shelf import show_shelf

            show_shelf(app)
        case "credits":
            from game.app.menus.poster import ROOFTOP
            from game.app.story.credits import Credits

            app.push(Credits(app, ROOFTOP))
        case ToLevelSelect(level):
            from game.app.campaign.level_select import LevelSelect

            app.host.set_fragment("")
            app.go(LevelSelect(app, level))
        case ToLevel(level, brief):
            _play_level(app, level, brief)
        case ToEditor(stage, run):
            from game.editor import screen

            screen.edit(app, stage, run)
        case ToSharing(stage, run):
            from game.editor.share import sharing

            sharing.share(app, stage, run)
        case ToWatching(stage, run):
            from game.app.watch.watch import Watch

            app.push(Watch(app, stage, run))
        case ToPack(pack, draft):
            from game.app.shared.pack_select import try_pack

            try_pack(app, pack, draft)
        case ToPackEditor(pack):
            from game.editor import screen

            screen.opener_for(app).edit_pack(pack)
        case ToPackSharing(pack):
            from game.editor.share import sharing

            sharing.share_pack(app, pack)
        case _:
            _play_found(app, route)


def open_address(app: App, fragment: str) -> None:
    name, _, argument = fragment.partition("=")
    if name in ("play", "level") and argument in app.catalogue.levels:
        app.open(ToLevel(argument, brief=False))  # without waiting for the link codec to load
    elif name == "daily" or fragment.startswith(("play=", "level=", "play%", "level%", "daily%")):
        app.open(app.catalogue.identify(fragment))
    elif app.host.embedded:
        app.open(ToLevel(next(iter(app.catalogue.order), "")))
    else:
        app.open(ToEditor() if name == "edit" else "title")


def follow(app: App, events: Sequence[HostEvent]) -> None:
    """Act on whatever leads away from the current screen."""
    files = [event for event in events if isinstance(event, FileOpened)]
    for event in events:
        if isinstance(event, AddressChanged):
            open_address(app, event.fragment)
        elif isinstance(event, Command):
            app.patiently(partial(_obey, app, event))
        elif isinstance(event, Pasted) and not app.host.embedded:
            app.patiently(partial(_take, app, [event]))
    if files and not app.host.embedded:
        app.patiently(partial(_take, app, files))
    if app.profile.troubled:
        from game.app.menus.recovery import report_trouble

        app.patiently(partial(report_trouble, app, app.profile.troubled.pop(0)))


def _take(app: App, events: Sequence[Pasted | FileOpened]) -> None:
    """Of files that come together, only maps need more than the first."""
    from game.app.menus.slots import offer_import
    from game.formats.opening import MAP_PARTS, MAPS, SAVES, UNMEANT

    event = events[0]
    if isinstance(event, Pasted):
        file = FileOpened("The pasted text", event.text.encode(errors="replace"))
        files = [("Pasted map", app.catalogue.identify(event.text))]
    else:
        dropped = (one for one in events if isinstance(one, FileOpened))
        file, files = event, [(one.name, app.catalogue.identify(one.data)) for one in dropped]
    found = files[0][1]
    if found.kind in SAVES or (file.purpose, found.kind) == (SAVE_FILE, "json"):
        offer_import(app, file)
    elif file.purpose == SAVE_FILE:
        _refuse(app, "Nothing was imported", found.refusal("save"))
    elif not isinstance(app.stack[0], Receiver) and any(one.exclusive for one in app.stack):
        return
    elif any(one.kind in MAPS + MAP_PARTS for _, one in files):
        from game.editor import importing, screen

        importing.import_files(screen.opener_for(app), files)
    elif isinstance(app.stack[0], Receiver):
        app.stack[0].receive(event, found)
    elif file is event or found.kind not in UNMEANT:
        app.open(found)


def _obey(app: App, command: Command) -> None:
    from game.app.shared.shared_play import SharedPlay

    if command.name == "mute":
        app.configure(muted=command.muted)
    elif command.name == "load":
        app.open(app.catalogue.identify(command.level))
    elif isinstance(app.top, Waiting):  # it is meant for the level that is on its way
        app.top.actions.append(partial(_obey, app, command))
    elif isinstance(playing := app.stack[0], SharedPlay):
        playing.obey(command)


def _play_level(app: App, level: str, brief: bool) -> None:
    try:
        stage = app.catalogue.stage(level)
        if app.host.embedded or level not in app.catalogue.levels:
            from game.app.shared.shared_play import SharedPlay
            from game.formats.reader import Opened

            app.go(SharedPlay(app, Opened(stage), level))
            if not app.host.embedded:
                app.host.set_fragment(f"play={level}")
        else:
            from game.app.campaign.campaign_play import begin_level

            begin_level(app, level, brief)
    except StageError as error:
        _refuse(app, "This level does not open", error)


def _play_found(app: App, found: "Found") -> None:
    if found.kind == "id":
        _play_level(app, text_of(found.content), brief=False)
        return
    if found.kind == "daily":
        _play_daily(app, text_of(found.content))
        return
    from game.app.shared.shared_play import SharedPlay

    code = text_of(found.content) if found.kind == "link" else ""
    try:
        if found.is_pack:
            from game.app.shared.pack_select import open_pack

            open_pack(app, found.pack(), code)
        else:
            app.go(SharedPlay(app, found.level(), code=code))
    except StageError as error:
        name = "link" if code else "file" if isinstance(found.content, bytes) else "text"
        _refuse(app, f"This {'pack' if found.is_pack else name} does not open", error)


def _play_daily(app: App, words: str) -> None:
    from game.app.daily.daily_play import DailyPlay

    try:
        app.go(DailyPlay(app, words))
    except StageError as error:
        _refuse(app, "This daily contract does not open", error)


def _refuse(app: App, heading: str, error: StageError) -> None:
    """Say why, and leave the player where they were."""
    if not app.stack:
        from game.app.menus.title import Title

        app.go(Title(app))
    app.director.ui(Ui.DENIED)
    app.host.report("error", {"message": str(error)})
    question(app, heading, str(error), {"OK": None})
