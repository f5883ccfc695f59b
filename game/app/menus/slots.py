"""The three save slots: choosing, erasing, exporting and importing."""

from collections.abc import Callable
from functools import partial

from game.app.app import App
from game.app.backups import backup_row, install_offer, restore_backup
from game.app.routes import SAVE_FILE
from game.formats.errors import StageError
from game.formats.opening import SAVES, identify
from game.host.dialog import Dialog, OpenFile, Text
from game.host.events import FileOpened
from game.saves.codec import SaveError
from game.saves.model import Backup, Removed, Save
from game.saves.profile import SLOTS
from game.saves.progress import uncleared
from game.ui.menu import Item
from game.ui.sheet import Sheet, question


def summary(app: App, save: Save) -> str:
    if not save.exploits:
        return "Empty"
    order = app.catalogue.order
    text = f"{len(order) - len(uncleared(save, order))}/{len(order)} cleared"
    if any(app.catalogue.documents.values()):
        text += f" • {app.catalogue.dossier(save)}%"
    return text


def _contents(app: App, number: int) -> str:
    slot = app.profile.slot(number)
    if slot.trouble:
        return "Damaged" if slot.trouble == "damaged" else "From a newer release"
    return summary(app, slot.value)


class Slots(Sheet):
    name = "saves"

    def __init__(self, app: App) -> None:
        self.app = app
        super().__init__(app, "Saves", self._rows)
        self.menu.focus = app.profile.slot_number - 1

    def _rows(self) -> list[Item]:
        app = self.app
        rows = [
            Item(
                f"Slot {number}{' (in use)' * (number == app.profile.slot_number)}",
                partial(self._open, number),
                _contents(app, number),
            )
            for number in SLOTS
        ]
        rows += [
            Item(
                f"Bring back slot {each.slot}",
                partial(_bring_back, app, each),
                summary(app, each.save),
                "It changes places with whatever is in that slot now.",
            )
            for each in app.profile.removed.value.saves
            if not app.profile.slot(each.slot).trouble
        ]
        rows += [Item("Import a file", self._choose_file), backup_row(app), *install_offer(app)]
        rows += [
            Item("Download damaged save", partial(app.host.download, f"{key}.json", data), key[:5])
            for key, data in app.profile.kept_aside().items()
        ]
        return [*rows, Item("Back", self.back)]

    def _open(self, number: int) -> None:
        app, slot = self.app, self.app.profile.slot(number)
        if slot.trouble:
            app.profile.troubled.append(slot)
            return
        answers = {"Use this slot": partial(app.profile.use_slot, number)}
        if slot.value.exploits:
            answers["Export to a file"] = partial(self._export, number)
            answers["Erase"] = partial(self._confirm_erase, number)
        question(app, f"Slot {number}", _contents(app, number), {**answers, "Back": None})

    def _export(self, number: int) -> None:
        name = f"{self.app.catalogue.campaign.id}-slot{number}.json"
        self.app.host.download(name, self.app.profile.exported(number))
        self.app.notify(f"Exported as {name}")

    def _confirm_erase(self, number: int) -> None:
        fresh = self.app.profile.slot(number).fresh
        _confirm_replace(self.app, number, fresh, "Erase")

    def _choose_file(self) -> None:
        items = (
            Text("Choose a save or a backup that was exported from this game."),
            OpenFile("Choose a file", SAVE_FILE),
        )
        self.app.ask(Dialog("import", "Import a save", items))


def offer_import(app: App, file: FileOpened) -> None:
    try:
        found = identify(file.data)
        if found.kind not in SAVES:
            raise found.refusal("save")
        if found.kind == "backup":
            restore_backup(app, app.profile.imported(file.data, Backup))
            return
        save = app.catalogue.upgraded(app.profile.imported(file.data, Save))
    except (SaveError, StageError) as error:
        question(app, "Nothing was imported", f"{file.name[:60]}: {error}.", {"OK": None})
        return
    answers = {
        f"Slot {number}: {_contents(app, number)}": partial(_import, app, number, save)
        for number in SLOTS
        if not app.profile.slot(number).trouble
    }
    text = f"The file holds: {summary(app, save)}. Which slot should it go in?"
    question(app, "Import a save", text, {**answers, "Cancel": None})


def _import(app: App, number: int, save: Save) -> None:
    app.profile.slot(number).refresh()
    if app.profile.slot(number).value.exploits:
        _confirm_replace(app, number, save, "Replace")
    else:
        _replace(app, number, save)


def _confirm_replace(app: App, number: int, save: Save, verb: str) -> None:
    text = f"What it holds ({_contents(app, number)}) can be brought back under Saves."
    answers = {"Keep it": None, f"{verb} it": partial(_replace, app, number, save)}
    question(app, f"{verb} slot {number}?", text, answers)


def _replace(app: App, number: int, save: Save) -> None:
    news = f"Imported into slot {number}" if save.exploits else f"Slot {number} is erased"
    _fill(app, number, partial(app.profile.put, number, save), news)


def _bring_back(app: App, removed: Removed) -> None:
    news = f"Slot {removed.slot} is back"
    _fill(app, removed.slot, partial(app.profile.bring_back, removed), news)


def _fill(app: App, number: int, write: Callable[[], bool], news: str) -> None:
    # A level in play saves as it closes, and must do so into the slot as it was.
    app.close_all()
    kept = write()
    if app.profile.slot(number).value.exploits:
        app.profile.use_slot(number)
    app.open("title")
    app.open("saves")
    if kept:
        app.notify(news)
