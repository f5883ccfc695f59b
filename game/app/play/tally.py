"""After a clear: the marks, counted up one by one, and where to go next."""

from collections.abc import Callable, Mapping, Sequence

from pygame import Rect, Surface

from game.app.app import App
from game.app.play import medals
from game.app.play.result import Result, marks_of
from game.assets import palette as ink
from game.audio.cues import Ui
from game.formats.fields import as_time
from game.formats.model import Stage
from game.host.protocol import Frame, Plain
from game.render import font
from game.render.sprites import silhouette
from game.saves.model import Best, Mark
from game.ui.menu import Item
from game.ui.sheet import Sheet

BEAT = 0.22  # seconds between medals
GUARD = 0.3  # seconds in which a late press of Jump does not skip the tally
COLUMN = 48


class Tally(Sheet):
    name = "tally"
    width = 264

    def __init__(
        self,
        app: App,
        stage: Stage,
        result: Result,
        before: Best | None,
        rows: Callable[[], Sequence[Item]],
        verdict: str = "",
    ) -> None:
        super().__init__(
            app, stage.title, rows, aside="CLEARED" if result.players == 1 else "BY TWO"
        )
        self._result = result
        self._marks = marks_of(stage)
        self._age = 0.0
        if before is None or result.best.beats(before):
            self._record = "New best!" if before else ""
        else:
            self._record = f"Best {medals.best_time(before)}"
        self._verdict = verdict or ("Assisted: no time medal" if result.assisted else "")

    def enter(self) -> None:
        earned = ", ".join(medals.NAMES[mark] for mark in self._result.marks)
        time = as_time(self._result.ticks)
        self.menu.announce(f"{self.title}: {time}. {earned}. {self._record} {self._verdict}")

    def back(self) -> None:
        self.menu.focus = len(self.menu.items) - 1
        self.menu.announce()

    def update(self, frame: Frame) -> None:
        shown = int(self._age / BEAT)
        self._age += min(frame.seconds, 0.1)
        if shown < int(self._age / BEAT) <= len(self._marks):
            earned = self._marks[shown] in self._result.marks
            self.context.director.ui(Ui.MEDAL if earned else Ui.TALLY, 1 + shown / 8)
        if self._age > GUARD:
            super().update(frame)

    def lead_height(self, width: int) -> int:
        return 84 + font.LINE * bool(self._verdict)

    def draw_lead(self, surface: Surface, inside: Rect) -> int:
        result, x, y = self._result, inside.centerx, inside.top
        counted = round(result.ticks * min(1.0, self._age / (3 * BEAT)))
        font.draw(surface, as_time(counted), (x - 112, y), ink.LIME, scale=2)
        deaths = {0: "No deaths", 1: "1 death"}.get(result.deaths, f"{result.deaths} deaths")
        font.draw(
            surface, "" if result.defence else deaths, (x + 112, y), ink.SILVER, anchor="topright"
        )
        colour = ink.YELLOW if self._record.endswith("!") else ink.SILVER
        font.draw(surface, self._record, (x + 112, y + font.LINE), colour, anchor="topright")
        surface.fill(ink.SLATE, (x - 112, y + 26, 224, 1))
        for place, mark in enumerate(self._marks):
            centre = x + (2 * place + 1 - len(self._marks)) * COLUMN // 2
            self._draw_medal(surface, mark, centre, y + 33, self._age - (place + 1) * BEAT)
        font.draw(surface, self._verdict, (x, y + 79), ink.CYAN, anchor="midtop")
        return y + self.lead_height(inside.width)

    def state(self) -> Mapping[str, Plain]:
        return {**super().state(), "marks": self._result.marks, "ready": self._age > GUARD}

    def _draw_medal(self, surface: Surface, mark: Mark, x: int, y: int, age: float) -> None:
        result = self._result
        earned = age >= 0 and mark in result.marks
        picture = medals.medal(mark, earned)
        if earned and age < 0.06:
            picture = silhouette(picture, ink.YELLOW)
        hop = round(max(0, 4 - 30 * age)) if earned else 0
        surface.blit(picture, (x - medals.SIZE // 2, y - hop))
        loot, terminals = result.defence or ((0, 0), (0, 0))
        name, figure = {
            "clear": ("Building", "Held") if result.defence else ("Exit", "Reached"),
            "loot": ("Loot", "{}/{}".format(*loot)),
            "terminals": ("Terminals", "{}/{}".format(*terminals)),
            "trinkets": ("Trinkets", "{}/{}".format(*result.trinkets)),
            "intel": ("Intel", "{}/{}".format(*result.intel)),
            "unseen": ("Seen", f"{result.seen}\N{MULTIPLICATION SIGN}" if result.seen else "Never"),
            "par": ("Par", as_time(result.par).removesuffix(".00")),
        }[mark]
        font.draw(surface, name, (x, y + 21), ink.SILVER, anchor="midtop")
        font.draw(surface, figure, (x, y + 32), ink.WHITE if earned else ink.ASH, anchor="midtop")
