"""What the player sees who asks for a part of the game before it has been downloaded."""

from collections.abc import Callable

from game import parts
from game.host.protocol import Frame
from game.ui.context import Context
from game.ui.menu import Item
from game.ui.sheet import Sheet

COMING = "This part of the game is on its way."
FAILED = "The download failed, and will be tried again. Check your connection, or reload the page."


class Waiting(Sheet):
    name = "waiting"

    def __init__(self, context: Context, part: str, give_up: Callable[[], object]) -> None:
        super().__init__(context, "Downloading", lambda: [Item("Back", self.back)], text=COMING)
        self.actions: list[Callable[[], object]] = []  # to do once it is here
        self._part, self._give_up = part, give_up

    def back(self) -> None:
        self._give_up()

    def update(self, frame: Frame) -> None:
        try:
            parts.require(self._part)
        except parts.NotHereYet as late:
            if late.failure and self.text == COMING:
                self.text = f"{FAILED}\n({late.failure})"
                self.enter()
            super().update(frame)
        else:
            self.context.pop()
            for action in self.actions:
                self.context.patiently(action)
