"""Where a player can go from a cleared level."""

from collections.abc import Callable
from functools import partial

from game.app.app import App
from game.app.campaign.ending import show_ending
from game.app.campaign.scenes import tell_untold
from game.app.catalogue import label_of
from game.app.routes import ToLevel, ToLevelSelect
from game.saves.document import Document
from game.saves.model import Save
from game.saves.progress import uncleared
from game.ui.menu import Item


def onward_rows(app: App, slot: Document[Save], level: str, retry: Item) -> list[Item]:
    """Each way out first tells any closing scene that is owed."""
    catalogue, guest = app.catalogue, slot is app.profile.guest

    def way(label: str, then: Callable[[], object], value: str = "") -> Item:
        return Item(label, partial(tell_untold, app, slot, then), value)

    later = catalogue.order[catalogue.order.index(level) + 1 :]
    ahead = [each for each in later if each in catalogue.story]
    following = next(iter(uncleared(slot.value, ahead)), "")
    out = way("Back to the lift", partial(app.open, ToLevelSelect(following or level)))
    if guest:
        out = way("Quit to title", partial(app.open, "title"))
    if catalogue.levels[level].role == "side":
        return [out, retry]
    if not ahead:
        return [way("Continue", partial(show_ending, app, slot)), retry, out]
    if following == ahead[0] and (guest or catalogue.is_open(slot.value, following)):
        onward = partial(app.open, ToLevel(following))
        return [way("Next level", onward, label_of(catalogue.levels[following])), retry, out]
    return [out, retry]
