"""The story's scenes: those that the player is still owed, and those that can be seen again."""

from collections.abc import Callable, Sequence
from functools import partial

from game.app.app import App
from game.app.campaign.ending import play_ending
from game.app.story.dialogue import Briefing
from game.formats.story import Speech
from game.saves.document import Document
from game.saves.model import Save
from game.saves.progress import progress, with_told
from game.ui.menu import Item
from game.ui.sheet import Sheet


def tell_untold(app: App, slot: Document[Save], then: Callable[[], object]) -> None:
    """Every closing scene that was earned and not yet seen to its end or skipped, and `then`."""
    listings = app.catalogue.levels
    owed = (level for level in listings if progress(slot.value, level).untold)
    level = next((level for level in owed if listings[level].debriefing), None)
    if level is None:
        then()
        return

    def told() -> None:
        slot.change(lambda save: with_told(save, level))
        tell_untold(app, slot, then)

    app.push(Briefing(app, listings[level].debriefing, told))


def scene_rows(app: App) -> list[Item]:
    def tell(speeches: Sequence[Speech]) -> None:
        app.push(Briefing(app, speeches, lambda: None))

    rows = []
    for level, listing in app.catalogue.levels.items():
        done = progress(app.save, level)
        if listing.briefing and (done.briefed or done.marks):
            rows.append(Item(f"{level} Briefing", partial(tell, listing.briefing)))
        if listing.debriefing and done.marks:
            rows.append(Item(f"{level} Closing scene", partial(tell, listing.debriefing)))
    seen = (each for each in app.catalogue.campaign.endings if each.title in app.save.endings)
    return rows + [Item(each.title, partial(play_ending, app, each), "Ending") for each in seen]


def show_scenes(app: App) -> None:
    sheet = Sheet(app, "Scenes", lambda: [Item("Back", app.pop), *scene_rows(app)])
    sheet.name = "scenes"
    app.push(sheet)
