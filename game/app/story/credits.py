"""The credits, rolling over a scene."""

from collections.abc import Iterator, Mapping

from pygame import Surface

from game.app.app import App
from game.app.story.cutscene import Cutscene
from game.app.story.logo import logo
from game.assets import palette as ink
from game.formats.fields import as_time
from game.formats.story import Credit, Ending, StoryShot
from game.host.protocol import Frame, Plain
from game.render import font
from game.ui import style
from game.ui.gestures import tapped
from game.ui.screen import Screen

SPEED = 24  # pixels a second
HURRIED = 6  # times that, while Down is held
GAP = 20
GUARD = 1.0  # seconds in which a press left over from the ending does not skip them


class Credits(Screen):
    name = "credits"

    def __init__(self, app: App, shot: StoryShot, ending: Ending | None = None) -> None:
        self._app, self._ending = app, ending
        self._cutscene, self._start = Cutscene(shot), shot.seconds
        self._credits = [*app.catalogue.campaign.credits, *self._summary()]
        self._age = self._rolled = 0.0
        self._over = False

    def enter(self) -> None:
        self._app.director.music("ending")
        spoken = (f"{credit.heading}: {credit.text}" for credit in self._credits)
        self._app.host.announce(". ".join(("Credits", *spoken)))

    def update(self, frame: Frame) -> None:
        controls, seconds = self._app.controls, min(frame.seconds, 0.1)
        self._age += seconds
        self._rolled += seconds * SPEED * (HURRIED if controls.held("down") else 1)
        pressed = "confirm" in controls.nav or any(map(tapped, frame.events))
        done = "back" in controls.nav or (pressed and self._over)
        if done and len(self._app.stack) > 1:  # opened from the options
            self._app.pop()
        elif done:
            self._app.open("title")
        elif pressed and self._age > GUARD:
            self._rolled += self._app.size[1] // 2

    def backdrop(self, surface: Surface) -> None:
        self._cutscene.draw(surface, self._start + self._age, flashes=False)

    def draw(self, surface: Surface) -> None:
        self.backdrop(surface)
        style.tint(surface, (110, 120, 136))
        pieces = list(self._pieces(min(300, surface.width - 24)))
        length = sum(picture.height + gap for picture, gap in pieces)
        # The roll stops with its last lines in the middle of the screen.
        self._rolled = min(self._rolled, length)
        self._over = self._rolled == length
        y = surface.height * 3 // 4 - int(self._rolled)
        for picture, gap in pieces:
            surface.blit(picture, ((surface.width - picture.width) // 2, y))
            y += picture.height + gap

    def state(self) -> Mapping[str, Plain]:
        return {"ending": self._ending.title if self._ending else None}

    def _pieces(self, width: int) -> Iterator[tuple[Surface, int]]:
        """Each picture in the roll, with the gap below it."""
        yield logo(self._app.catalogue.campaign.title), GAP
        for credit in self._credits:
            text = font.wrap(credit.text, width)
            for line in font.wrap(credit.heading.upper(), width):
                yield font.render(line, ink.CYAN, outline=True), 1
            for number, line in enumerate(text, 1):
                yield font.render(line, ink.WHITE, outline=True), GAP if number == len(text) else -1
        yield font.render("Thank you for playing", ink.LIME, scale=2, outline=True), 0

    def _summary(self) -> Iterator[Credit]:
        catalogue, save = self._app.catalogue, self._app.save
        played = [catalogue.progress(save, level) for level in catalogue.order]
        if self._ending:
            endings = sorted(ending.dossier for ending in catalogue.campaign.endings)
            text = f"{self._ending.title}\nDossier {catalogue.dossier(save)}%"
            if self._ending.dossier < endings[-1]:
                better = next(least for least in endings if least > self._ending.dossier)
                text += f"\nAnother ending waits at {better}%."
            number = endings.index(self._ending.dossier) + 1
            yield Credit(f"Ending {number} of {len(endings)}", text)
        if any(each.best for each in played):
            ticks = sum(each.best.ticks for each in played if each.best)
            marks = sum(len(each.marks) for each in played)
            deaths = sum(each.deaths for each in played)
            figures = f"Best times {as_time(ticks)}\nMarks {marks}\nDeaths {deaths}"
            yield Credit("Your record", figures)
