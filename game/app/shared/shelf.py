"""Shared levels opens on the featured ones, as cards with pictures."""

from collections.abc import Iterator, Sequence
from functools import partial

import pygame
from pygame import Rect, Surface, Vector2

from game.app.app import App
from game.app.menus.links import link_row, played_rows, show_links
from game.app.menus.submenu import submenu
from game.app.play.medals import best_time
from game.app.routes import ToEditor, ToWatching
from game.app.shared.shared_play import SharedPlay
from game.formats.errors import StageError
from game.formats.featured import Featured, read_shelf
from game.formats.fields import TILE
from game.formats.model import Stage
from game.formats.run import fingerprint
from game.host.protocol import WIDE, Frame
from game.render.scene import opening_view
from game.ui import style
from game.ui.card_menu import CardMenu
from game.ui.menu import Item
from game.ui.sheet import MARGIN, NOTES, Sheet

IN_VIEW = 12  # cards; more than this scroll
SHORTEST = 52  # pixels, of a card
REDUCTION = 3  # of a level, in its picture


def show_shelf(app: App, focus: int = 0) -> None:
    """A site that features nothing gets the list of played links."""
    try:
        shelf = read_shelf(app.catalogue.folder)
    except StageError as error:
        app.notify(f"The featured levels do not open: {error}", warning=True)
        shelf = []
    if shelf:
        app.push(Shelf(app, shelf, focus))
    else:
        show_links(app)


class Shelf(Sheet):
    name = "links"
    width = WIDE[0]

    def __init__(self, app: App, shelf: Sequence[Featured], focus: int) -> None:
        self._app, self._shelf = app, shelf
        self._keys = [fingerprint(one.level.stage) for one in shelf]
        self._pictures: dict[tuple[int, tuple[int, int]], Surface] = {}
        self._may_paint = False  # one picture a frame
        super().__init__(app, "Shared levels", self._rows, aside="FEATURED")
        self.menu = self._cards = CardMenu(app, self._rows, len(shelf), self._picture)
        self.menu.focus = focus

    def update(self, frame: Frame) -> None:
        self._may_paint = True
        super().update(frame)

    def draw(self, surface: Surface) -> None:
        self.columns = 3 if style.upright(surface) else 4
        taken = 2 * MARGIN + style.panel_height(NOTES + style.row_height(self._app.fingers))
        height = (surface.height - taken) * self.columns // IN_VIEW
        self._cards.card_height = max(SHORTEST, min(height, surface.width // self.columns))
        super().draw(surface)

    def _rows(self) -> list[Item]:
        app = self._app
        bests = {link.stage: link.best or link.together for link in app.profile.links.value.links}
        cards = [
            Item(
                one.level.stage.title,
                partial(self._offer, number),
                f"✓ {best_time(bests[key])}" if bests.get(key) else "",
                one.blurb,
            )
            for number, (one, key) in enumerate(zip(self._shelf, self._keys, strict=True))
        ]
        listing = partial(submenu, app, "played", "Played before", played_rows)
        played = Item("Played before", listing if any(played_rows(app)) else None)
        return [
            *cards,
            link_row(app)._replace(label="Open a link"),
            played,
            Item("Back", self.back),
        ]

    def _offer(self, number: int) -> None:
        featured = self._shelf[number]
        stage, run, _ = featured.level

        def rows(app: App) -> Iterator[Item]:
            yield Item("Play", lambda: app.go(FeaturedPlay(app, self._shelf, number)))
            if run:
                yield Item("Watch", partial(app.open, ToWatching(stage, run)), best_time(run))
            yield Item("Remix", partial(app.open, ToEditor(stage, run)))

        submenu(self._app, "featured", stage.title, rows, text=featured.blurb)

    def _picture(self, number: int, size: tuple[int, int]) -> Surface | None:
        if (number, size) not in self._pictures and self._may_paint:
            self._may_paint = False
            self._pictures[number, size] = _picture_of(self._shelf[number].level.stage, size)
        return self._pictures.get((number, size))


def _picture_of(stage: Stage, size: tuple[int, int]) -> Surface:
    """The part of its first screen where its things are."""
    whole, view = opening_view(stage, WIDE)
    places = (Vector2(thing.x + 0.5, thing.y + 0.5) * TILE for thing in stage.things)
    shown = [place - view.topleft for place in places if view.collidepoint(place)]
    middle = sum(shown, Vector2()) / len(shown) if shown else whole.get_rect().center
    part = Rect(0, 0, REDUCTION * size[0], REDUCTION * size[1]).move_to(center=middle)
    part = part.clamp(whole.get_rect()).clip(whole.get_rect())
    return pygame.transform.smoothscale(whole.subsurface(part), size)


class FeaturedPlay(SharedPlay):
    def __init__(self, app: App, shelf: Sequence[Featured], number: int) -> None:
        super().__init__(app, shelf[number].level)
        self._shelf, self._number = shelf, number

    def pause_rows(self) -> Sequence[Item]:
        *rows, _ = super().pause_rows()
        return [*rows, Item("Back to the shelf", self._back)]

    def tally_rows(self) -> list[Item]:
        app, following = self.app, self._number + 1
        onward = Item("Next level", lambda: app.go(FeaturedPlay(app, self._shelf, following)))
        return [onward] * (following < len(self._shelf)) + super().tally_rows()

    def _back(self) -> None:
        self.app.open("title")
        self.app.push(Shelf(self.app, self._shelf, self._number))
