"""The ending that the dossier has earned, shot by shot, and then the credits."""

from collections.abc import Mapping

from pygame import Rect, Surface

from game.app.app import App
from game.app.story.credits import Credits
from game.app.story.cutscene import Cutscene
from game.app.story.dialogue import Dialogue
from game.assets import palette as ink
from game.formats.fields import TILE
from game.formats.story import SET_HEIGHT, Ending, StoryShot
from game.host.protocol import Frame, Plain
from game.render import font
from game.saves.document import Document
from game.saves.model import Save
from game.saves.progress import with_ending
from game.ui import style
from game.ui.gestures import tapped
from game.ui.screen import Screen

FADE = 0.5  # seconds


def show_ending(app: App, slot: Document[Save] | None = None) -> None:
    """The one that a save has earned: by default, the slot in use."""
    slot = slot or app.profile.slot()
    app.host.set_fragment("")
    ending = app.catalogue.campaign.ending(app.catalogue.dossier(slot.value))
    if ending:
        slot.change(lambda save: with_ending(save, ending.title))
    play_ending(app, ending)


def play_ending(app: App, ending: Ending | None) -> None:
    app.go(
        EndingScreen(app, ending) if ending and ending.shots else Credits(app, StoryShot(), ending)
    )


class EndingScreen(Screen):
    name = "ending"

    def __init__(self, app: App, ending: Ending) -> None:
        self._app, self._ending = app, ending
        self._begin(0)

    def enter(self) -> None:
        self._app.director.music("ending")

    def update(self, frame: Frame) -> None:
        nav, shot = self._app.controls.nav, self._ending.shots[self._number]
        self._age += min(frame.seconds, 0.1)
        hurried = self._dialogue.finished and ("confirm" in nav or any(map(tapped, frame.events)))
        if self._speaking:
            self._dialogue.update(frame)
        if hurried or self._leaving or (self._dialogue.finished and self._age >= shot.seconds):
            self._leaving += min(frame.seconds, 0.1)
        last = self._number == len(self._ending.shots) - 1
        if "back" in nav or (last and self._leaving >= FADE):
            self._app.go(Credits(self._app, self._ending.shots[-1], self._ending))
        elif self._leaving >= FADE:
            self._begin(self._number + 1)

    def draw(self, surface: Surface) -> None:
        self.backdrop(surface)
        light = round(4 * max(0, min(1, self._age / FADE, 1 - self._leaving / FADE)))
        if light < 4:
            style.tint(surface, (60 * light, 60 * light, 64 * light))
        if self._speaking:
            self._dialogue.draw(surface, 6 + max(0, surface.height - SET_HEIGHT * TILE))
        if self._number == 0:
            self._draw_title(surface)

    def backdrop(self, surface: Surface) -> None:
        self._cutscene.draw(surface, self._age, self._app.wants(self._app.settings.flashes))

    def state(self) -> Mapping[str, Plain]:
        return {"ending": self._ending.title, "message": self._dialogue.text}

    @property
    def _speaking(self) -> bool:
        return self._age > max(FADE, self._ending.shots[self._number].silence)

    def _begin(self, number: int) -> None:
        shot = self._ending.shots[number]
        self._number, self._age, self._leaving = number, 0.0, 0.0
        self._cutscene, self._dialogue = Cutscene(shot), Dialogue(self._app, shot.speeches)

    def _draw_title(self, surface: Surface) -> None:
        title = font.fit(self._ending.title.upper(), surface.width - 40)
        box = Rect(0, 0, font.width(title) + 20, 17)
        box.midbottom = surface.width // 2, surface.height - 5
        style.plate(surface, box, ink.NIGHT, ink.TEAL, 3)
        font.draw(surface, title, box.center, ink.CYAN, anchor="center")
