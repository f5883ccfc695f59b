"""A pack's level select: its levels in a list, beside a picture of the chosen one."""

from collections.abc import Mapping
from functools import partial

from pygame import Rect, Surface

from game.app.app import App
from game.app.campaign.card import draw_card
from game.app.play.result import marks_of
from game.app.routes import ToPackEditor, ToPackSharing
from game.app.shared.logbook import LARGEST_FILE
from game.app.shared.pack_play import PackPlay
from game.app.shared.pack_progress import PackProgress
from game.assets import palette as ink
from game.audio.cues import Ui
from game.formats.fields import SECOND, as_lead, as_time
from game.formats.link.packs import encode_pack
from game.formats.pack import OpenedPack, Pack, write_pack
from game.host.protocol import Frame, Plain
from game.render import font
from game.render.scene import opening_view
from game.render.terrain.parallax import Parallax
from game.saves.model import Best
from game.ui import style
from game.ui.menu import Item, Menu
from game.ui.screen import Screen

MARGIN = 6
SUMMARY = 39  # pixels above the list
CARD = 52  # pixels below the picture
SETTLE = 0.12  # seconds on a row before its level is loaded for a picture


def open_pack(app: App, opened: OpenedPack, code: str) -> None:
    """`code` is the link that it came from, if any. The address will show it."""
    if not app.host.embedded:
        if not code and len(write_pack(opened.pack)) <= LARGEST_FILE:
            code = encode_pack(opened.pack)
        app.host.set_fragment(code and f"level={code}")
    app.go(PackSelect(app, opened.pack, code, ""))
    if opened.notes:
        app.notify(f"Opened, but {'; '.join(opened.notes)}.", warning=True)


def try_pack(app: App, pack: Pack, draft: str) -> None:
    app.go(PackSelect(app, pack, "", draft))


class PackSelect(Screen):
    name = "pack"

    def __init__(self, app: App, pack: Pack, code: str, draft: str) -> None:
        """`code` is its link, if it has one. `draft` is its key, if its maker is trying it out."""
        self._app, self._pack, self._draft = app, pack, draft
        self._progress = PackProgress(app, self._pack, code)
        self._menu = Menu(app, self._rows)
        self._chosen, self._rested = 0, SETTLE
        self._pictures: dict[int, Surface] = {}
        self._go_to_next()

    def enter(self) -> None:
        self._app.director.music("title")
        self._menu.refresh()
        self._menu.announce(f"{self._pack.title}. {self._standing}. {self._verdict}.")

    def update(self, frame: Frame) -> None:
        menu = self._menu
        if "back" in self._app.controls.nav:
            menu.focus_on(len(menu.items) - 1)
            menu.announce()
        menu.update(frame)
        self._rested += frame.seconds
        if self._chosen != menu.focus < len(self._pack.levels):
            self._chosen, self._rested = menu.focus, 0.0

    def backdrop(self, surface: Surface) -> None:
        theme = self._pack.levels[0].stage.theme
        Parallax(theme, 0).draw(surface, 0, 0, int(self._app.time * SECOND))

    def draw(self, surface: Surface) -> None:
        self.backdrop(surface)
        room = surface.get_rect().inflate(-2 * MARGIN, -2 * MARGIN)
        if style.upright(surface):
            card = room.move_to(height=max(room.height * 2 // 5, CARD + 2 * style.PAD))
            listing = room.move_to(height=room.height - card.height - MARGIN, bottom=room.bottom)
        else:
            listing = room.move_to(width=(room.width - MARGIN) // 2)
            card = listing.move_to(right=room.right)
        inside = style.panel(surface, listing, self._pack.title)
        self._draw_summary(surface, inside.inflate(-4, 0))
        rows = inside.move_to(height=inside.height - SUMMARY, bottom=inside.bottom)
        self._menu.draw(surface, rows)
        self._draw_level(surface, style.panel(surface, card))

    def state(self) -> Mapping[str, Plain]:
        progress = self._progress
        figures = {"cleared": progress.cleared, "seconds": progress.total.ticks / SECOND}
        pack = {"levels": len(self._pack.levels), **figures}
        return {**self._menu.state(), "title": self._pack.title, "pack": pack}

    @property
    def _standing(self) -> str:
        progress = self._progress
        if progress.uncleared:
            return f"{progress.cleared} of {len(self._pack.levels)} cleared"
        return "Pack cleared!"

    @property
    def _verdict(self) -> str:
        """How the total compares with that of the runs that came with the pack."""
        progress, author = self._progress, self._pack.author
        if progress.uncleared or not self._pack.ticks:
            return f"by {author}" * bool(author)
        return as_lead(self._pack.ticks - progress.total.ticks, "the ghosts")

    def _rows(self) -> list[Item]:
        app, pack = self._app, self._pack
        rows = [
            Item(
                f"{n + 1}  {level.stage.title}",
                partial(self._play, n),
                _short(self._progress.best(n)),
            )
            for n, level in enumerate(pack.levels)
        ]
        if app.host.embedded:
            full_game = partial(app.host.open_link, app.host.share_address)
            return [*rows, Item("Play the full game", full_game)]
        if self._draft:
            return [*rows, Item("Back to the editor", partial(app.open, ToPackEditor(self._draft)))]
        return [
            *rows,
            Item("Share the pack", partial(app.open, ToPackSharing(pack))),
            Item("Remix the pack", partial(app.open, ToPackEditor(pack))),
            Item("Quit to title", partial(app.open, "title")),
        ]

    def _play(self, index: int) -> None:
        self._app.go(PackPlay(self._app, self._progress, index, self._come_back))

    def _come_back(self) -> None:
        self._app.close_all()
        self._go_to_next()
        self._app.go(self)
        if not self._progress.uncleared:
            self._app.director.ui(Ui.MEDAL)

    def _go_to_next(self) -> None:
        self._chosen = next(iter(self._progress.uncleared), 0)
        self._menu.focus_on(self._chosen)

    def _draw_summary(self, surface: Surface, box: Rect) -> None:
        progress, count = self._progress, len(self._pack.levels)
        done = not progress.uncleared
        total = _short(progress.total) if progress.cleared else ""
        time = font.draw(
            surface, total, (box.right, box.top - 1), ink.LIME if done else ink.SILVER,
            anchor="topright", scale=2,
        )  # fmt: skip
        font.draw(surface, self._standing, box.topleft, ink.YELLOW if done else ink.WHITE)
        verdict = font.fit(self._verdict, time.left - box.left - 4)
        font.draw(surface, verdict, (box.left, box.top + font.LINE), ink.CYAN)
        for index in range(count):
            left, right = (box.left + (box.width + 2) * n // count for n in (index, index + 1))
            colour, height = (ink.LIME, 5) if progress.best(index) else (ink.STEEL, 2)
            surface.fill(colour, (left, box.top + SUMMARY - 7 - height, right - left - 2, height))

    def _draw_level(self, surface: Surface, box: Rect) -> None:
        level, entry = self._pack.levels[self._chosen], self._progress.entry(self._chosen)
        window = box.move_to(height=box.height - CARD)
        if window.height > 2 * font.LINE:
            surface.fill(ink.INK, window)
            if picture := self._picture(window.size):
                surface.blit(picture, window)
        marks = {mark: mark in entry.marks for mark in marks_of(level.stage)}
        figures = {"Best": _short(self._progress.best(self._chosen))}
        figures |= {"Ghost": as_time(level.run.ticks)} if level.run else {}
        facts = [f"by {level.stage.author}"] * (level.stage.author not in ("", self._pack.author))
        facts += ["Needs two players"] * (level.stage.players > 1)
        words = box.inflate(-4, 0).move_to(height=CARD - 6, bottom=box.bottom)
        draw_card(surface, words, level.stage.title, " • ".join(facts), marks, figures)

    def _picture(self, size: tuple[int, int]) -> Surface | None:
        known = self._pictures.get(self._chosen)
        if self._rested >= SETTLE and not (known and known.size == size):
            known, _ = opening_view(self._pack.levels[self._chosen].stage, size)
            self._pictures[self._chosen] = known
        return known


def _short(best: Best | None) -> str:
    return f"{as_time(best.ticks)}{'*' * best.assisted}" if best else "—"
