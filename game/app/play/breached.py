"""The end of a Lockdown that was lost."""

from collections.abc import Sequence

from game.app.app import App
from game.engine.orders import Report
from game.ui.menu import Item
from game.ui.sheet import Sheet


class Breached(Sheet):
    name = "breached"
    width = 220

    def __init__(self, app: App, title: str, report: Report, rows: Sequence[Item]) -> None:
        text = f"The last of the loot was taken in wave {report.wave} of {report.waves}."
        super().__init__(app, title, lambda: rows, text=text, aside="ROBBED")

    def back(self) -> None:
        """There is nothing to go back to."""
