"""The title. Its first row starts or resumes the game, so one press is enough."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect, Surface

from game.app.app import App
from game.app.backups import backup_offer
from game.app.catalogue import label_of
from game.app.menus.poster import ROOFTOP, draw_name, read_still
from game.app.routes import ToEditor, ToLevel, ToLevelSelect
from game.app.story.cutscene import Cutscene
from game.arithmetic import clamped
from game.assets import palette as ink
from game.formats.errors import StageError
from game.formats.fields import TILE
from game.host.events import Pointer
from game.host.protocol import Frame, Plain
from game.parts import NotHereYet
from game.render import font
from game.saves.progress import cleared, progress
from game.ui import style
from game.ui.menu import Item, Menu
from game.ui.screen import Screen

if TYPE_CHECKING:
    from game.app.menus.attract import Attract

SETTLE = 0.25  # seconds without a press before spare frames are put to use
IDLE = 10.0  # seconds before a recorded run plays
BAR = 24
ROOMY = 350  # pixels of height


class Title(Screen):
    name = "title"

    def __init__(self, app: App) -> None:
        self._app = app
        self._menu = Menu(app, self._rows)
        self._rooftop = Cutscene(ROOFTOP, focus=1, still=read_still())
        self._attract: Attract | None = None
        self._idle = 0.0
        self._shown = 0
        self._warming = self._use_spare_frames()

    def enter(self) -> None:
        self._app.director.music("title")
        self._menu.refresh()
        self._menu.announce(f"{self._app.catalogue.campaign.title}.")
        self._attract, self._idle = None, 0.0

    def update(self, frame: Frame) -> None:
        app, demonstrating = self._app, self._attract is not None
        if app.controls.codes or any(isinstance(event, Pointer) for event in frame.events):
            self._attract, self._idle = None, 0.0
        elif not app.host.embedded:
            self._wait(min(frame.seconds, 0.1))
        # The menu hides during the replay, so a finger cannot have been aiming at a row.
        if not (demonstrating and app.controls.device == "touch"):
            self._menu.update(frame)

    def prepare(self) -> bool:
        return bool(self._attract and self._attract.prepare())

    def backdrop(self, surface: Surface) -> None:
        if self._attract:
            self._attract.draw(surface)
        else:
            # On a short phone, the ground gives way so that the hero stays below the menu.
            self._rooftop.sunk = clamped(ROOMY - surface.height, 0, 2 * TILE) * style.upright(
                surface
            )
            self._rooftop.draw(surface, self._app.time)

    def draw(self, surface: Surface) -> None:
        self.backdrop(surface)
        app, menu = self._app, self._menu
        if self._attract:
            self._draw_invitation(surface)
            return
        name = draw_name(surface, app.catalogue.campaign, max(14, (surface.height - 340) // 4))
        room = surface.height - name.bottom - 12
        menu.columns = 1
        menu.columns = 1 if menu.height() <= room - 50 * style.upright(surface) else 2
        box = Rect(0, name.bottom + 7, 140 if menu.columns == 1 else 232, min(room, menu.height()))
        menu.draw(surface, box.move_to(centerx=name.centerx))

    def state(self) -> Mapping[str, Plain]:
        return self._menu.state() | {"attract": self._attract is not None}

    def _wait(self, seconds: float) -> None:
        self._idle += seconds
        if self._attract:
            self._attract.update(seconds)
            if self._attract.finished:
                self._attract, self._idle = None, 0.0
        elif self._idle > IDLE:
            from game.app.menus.attract import demonstration

            self._attract, self._idle = demonstration(self._app, self._shown), 0.0
            self._shown += 1
        elif self._idle > SETTLE:
            next(self._warming, None)

    def _use_spare_frames(self) -> Iterator[None]:
        yield from _warm_up(self._app)
        yield
        if self._rooftop.still:  # in which the fan does not turn
            self._rooftop = Cutscene(ROOFTOP, focus=1)

    def _draw_invitation(self, surface: Surface) -> None:
        """Letterbox bars, with the name above and the way in below."""
        middle, controls = surface.width // 2, self._app.controls
        for top, rule in ((0, BAR), (surface.height - BAR, surface.height - BAR - 1)):
            surface.fill(ink.INK, (0, top, surface.width, BAR))
            surface.fill(ink.PETROL, (0, rule, surface.width, 1))
        name = font.fit(self._app.catalogue.campaign.title.upper(), middle - 8)
        font.draw(surface, name, (middle, BAR // 2), ink.LIME, anchor="center", scale=2)
        does = "Menu" if controls.device == "touch" else self._menu.focused.label
        style.hints(surface, (middle, surface.height - BAR // 2), [(controls.confirm_label, does)])

    def _rows(self) -> list[Item]:
        app = self._app
        if app.host.embedded:
            return [Item("Play the full game", partial(app.host.open_link, app.host.share_address))]
        order, save = app.catalogue.order, app.save
        lift = partial(app.open, ToLevelSelect())
        new = Item("New game", partial(app.open, ToLevel(order[0])) if order else None)
        unfinished = progress(save, save.last).attempt or not cleared(save, save.last)
        if not save.exploits:
            rows = [new]
        elif save.last in order and unfinished:
            resume = partial(app.open, ToLevel(save.last))
            rows = [
                Item("Continue", resume, label_of(app.catalogue.levels[save.last])),
                Item("The lift", lift),
            ]
        else:
            rows = [Item("Continue", lift if order else None)]
        if save.exploits and order and order[0] not in save.exploits:  # begun from an address
            rows.insert(len(rows) if any(cleared(save, each) for each in order) else 0, new)
        rows.append(Item("Daily contract", partial(app.open, "daily")))
        rows += (
            Item(title, partial(app.open, name)) for name, title in app.catalogue.series.items()
        )
        return [
            *rows,
            Item("Make a level", partial(app.open, ToEditor())),
            Item("Shared levels", partial(app.open, "links")),
            Item("Saves", partial(app.open, "saves"), f"Slot {app.profile.slot_number}"),
            Item("Options", partial(app.open, "options")),
            *backup_offer(app),
        ]


def _warm_up(app: App) -> Iterator[None]:
    """So that the first level opens at once. A step a frame: the modules of play, then its art."""
    import game.formats.model

    yield
    from game.engine.build import load

    yield
    import game.render.terrain.view

    yield
    from game.render.scene import Scene

    yield
    import game.app.campaign.campaign_play  # noqa: F401

    yield
    with suppress(StageError, NotHereYet):  # it says why when it is chosen
        stage = app.catalogue.stage(app.save.last or next(iter(app.catalogue.order), ""))
        world = load(stage)
        yield
        Scene(stage, world).draw(Surface((64, 64)), world)
