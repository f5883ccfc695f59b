"""Telling the player of a save that cannot be used, and offering the way on."""

from functools import partial
from typing import Any

from game.app.app import App
from game.app.menus.slots import summary
from game.app.routes import ToLevelSelect
from game.saves.document import Document
from game.saves.model import Save
from game.ui.sheet import question

NAMES = {
    "settings": "Your settings file",
    "links": "Your list of played links",
    "days": "Your calendar of daily contracts",
    "guest": "Your save of levels opened by address",
    "removed": "Your list of erased saves",
}


def report_trouble(app: App, document: Document[Any]) -> None:
    if app.host.embedded or not document.trouble:
        return
    name = NAMES.get(document.key, f"Slot {document.key.removeprefix('slot')}")
    good = document.last_good()
    if document.trouble == "newer":
        text = (
            f"{name} was saved by a newer release of the game, and is left untouched. "
            "Nothing is saved to it until you reload or update."
        )
        question(app, "A newer save", text, {"OK": None})
    elif document.key in NAMES:
        document.recover(good or document.fresh)
        app.configure()
        outcome = "The last good one is back" if good else "A new one was started"
        app.notify(f"{name} was damaged, and is kept aside. {outcome}.", warning=True)
    else:
        text = f"{name} is damaged. A copy is kept aside, which you can download under Saves."
        if good:
            text += f"\n\nThe last good save holds: {summary(app, good)}."
        # Starting afresh would write over the last good save, so it is never offered beside one.
        way_on = "Restore the last good save" if good else "Start this slot afresh"
        answers = {way_on: partial(_recover, app, document, good or document.fresh)}
        later = partial(app.notify, f"Nothing is saved to {name.lower()} for now.", warning=True)
        question(app, "A damaged save", text, {**answers, "Decide later": later})


def _recover(app: App, document: Document[Save], save: Save) -> None:
    document.recover(save)
    if app.stack[0].name == "lift":
        app.open(ToLevelSelect())
    else:
        app.top.enter()
