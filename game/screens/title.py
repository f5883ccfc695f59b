"""The title. Its first row starts or resumes the game, so one press is enough."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect, Surface

from game.host.events import StorageChanged
from game.host.protocol import Frame, Plain
from game.saves.progress import cleared, progress
from game.screens import routes
from game.screens.app import App
from game.screens.diorama import Diorama
from game.screens.poster import ROOFTOP, draw_name
from game.screens.warmup import warm_up
from game.ui import style
from game.ui.gestures import tapped
from game.ui.menu import Item, Menu
from game.ui.screen import Screen

if TYPE_CHECKING:
    from game.screens.attract import Attract

SETTLE = 0.25  # seconds without a press before spare frames are put to use
IDLE = 7.0  # seconds before a recorded run plays behind the menu


class Title(Screen):
    name = "title"

    def __init__(self, app: App) -> None:
        self._app = app
        self._menu = Menu(app, self._rows)
        self._rooftop = Diorama(ROOFTOP, focus=1)
        self._attract: Attract | None = None
        self._idle = 0.0
        self._shown = 0
        self._warming = warm_up(app)

    def enter(self) -> None:
        self._app.director.music("title")
        self._menu.refresh()
        self._menu.announce(f"{self._app.catalogue.campaign.title}.")
        self._attract, self._idle = None, 0.0

    def update(self, frame: Frame) -> None:
        busy = self._app.controls.codes or any(map(tapped, frame.events))
        self._idle = 0.0 if busy else self._idle + min(frame.seconds, 0.1)
        if self._idle > SETTLE and not self._app.host.embedded:
            next(self._warming, None)
        if self._attract:
            self._attract.update(frame.seconds)
            if self._attract.finished:
                self._attract, self._idle = None, 0.0
        elif self._idle > IDLE and not self._app.host.embedded:
            from game.screens.attract import demonstration

            self._attract, self._idle = demonstration(self._app, self._shown), 0.0
            self._shown += 1
        if any(isinstance(event, StorageChanged) for event in frame.events):
            self._menu.refresh()
        self._menu.update(frame)

    def backdrop(self, surface: Surface) -> None:
        if self._attract:
            self._attract.draw(surface)
        else:
            self._rooftop.draw(surface, self._app.time)

    def draw(self, surface: Surface) -> None:
        self.backdrop(surface)
        app, menu = self._app, self._menu
        name = draw_name(surface, app.catalogue.campaign, max(14, (surface.height - 340) // 4))
        room = surface.height - name.bottom - 12
        menu.columns = 1
        menu.columns = 1 if menu.height() <= room - 50 * style.upright(surface) else 2
        box = Rect(0, name.bottom + 7, 140 if menu.columns == 1 else 232, min(room, menu.height()))
        box.centerx = name.centerx
        menu.draw(surface, box)

    def state(self) -> Mapping[str, Plain]:
        return self._menu.state() | {"attract": self._attract is not None}

    def _rows(self) -> list[Item]:
        app = self._app
        if app.host.embedded:
            return [Item("Play the full game", partial(app.host.open_link, app.host.share_address))]
        order, save = app.catalogue.order, app.save
        lift = partial(routes.lift, app)
        if not save.exploits:
            rows = [Item("New game", partial(routes.exploit, app, order[0]) if order else None)]
        elif save.last in order and (
            progress(save, save.last).attempt or not cleared(save, save.last)
        ):
            resume = partial(routes.exploit, app, save.last)
            rows = [Item("Continue", resume, save.last), Item("The lift", lift)]
        else:
            rows = [Item("Continue", lift if order else None)]
        if app.workshop:
            rows.append(Item("Make a level", partial(routes.edit, app)))
        return [
            *rows,
            Item("Shared levels", partial(routes.links, app)),
            Item("Saves", partial(routes.slots, app), f"Slot {app.profile.slot_number}"),
            Item("Options", partial(routes.options, app)),
        ]
