"""The three save slots: choosing, erasing, exporting and importing."""

from collections.abc import Callable, Iterator
from functools import partial

from game.app.app import App
from game.app.backups import backup_row, restore_backup
from game.app.menus.submenu import submenu
from game.app.routes import SAVE_FILE
from game.formats.errors import StageError
from game.formats.opening import SAVES, identify
from game.host.dialog import Dialog, Install, OpenFile, Text
from game.host.events import FileOpened
from game.saves.backup import exported, imported
from game.saves.codec import SaveError
from game.saves.model import Backup, Save
from game.saves.profile import SLOTS
from game.saves.progress import uncleared
from game.ui.menu import Item
from game.ui.sheet import question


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


def show_slots(app: App) -> None:
    submenu(app, "saves", "Saves", _rows, focus=app.profile.slot_number - 1)


def _rows(app: App) -> Iterator[Item]:
    for number in SLOTS:
        label = f"Slot {number}{' (in use)' * (number == app.profile.slot_number)}"
        yield Item(label, partial(_open, app, number), _contents(app, number))
    for each in app.profile.removed.value.saves:
        if not app.profile.slot(each.slot).trouble:
            write, news = partial(app.profile.bring_back, each), f"Slot {each.slot} is back"
            fill = partial(_fill, app, each.slot, write, news)
            note = "It changes places with whatever is in that slot now."
            yield Item(f"Bring back slot {each.slot}", fill, summary(app, each.save), note)
    text = Text("Choose a save or a backup that was exported from this game.")
    dialog = Dialog("import", "Import a save", (text, OpenFile("Choose a file", SAVE_FILE)))
    yield Item("Import a file", partial(app.ask, dialog))
    yield backup_row(app)
    if app.host.installable:
        why = "A browser keeps the saves of an installed game, which also opens without a network."
        dialog = Dialog("install", "Install the game", (Text(why), Install()))
        yield Item("Install the game", partial(app.ask, dialog), note=why)
    for key, data in app.profile.kept_aside().items():
        download = partial(app.host.download, f"{key}.json", data)
        yield Item("Download damaged save", download, key[:5])


def _open(app: App, number: int) -> None:
    slot = app.profile.slot(number)
    if slot.trouble:
        app.profile.troubled.append(slot)
        return
    answers = {"Use this slot": partial(app.profile.use_slot, number)}
    if slot.value.exploits:
        answers["Export to a file"] = partial(_export, app, number)
        answers["Erase"] = partial(_confirm_replace, app, number, slot.fresh, "Erase")
    question(app, f"Slot {number}", _contents(app, number), {**answers, "Back": None})


def _export(app: App, number: int) -> None:
    name = f"{app.catalogue.campaign.id}-slot{number}.json"
    app.host.download(name, exported(app.profile.slot(number)))
    app.notify(f"Exported as {name}")


def offer_import(app: App, file: FileOpened) -> None:
    try:
        found = identify(file.data)
        if found.kind not in SAVES:
            raise found.refusal("save")
        if found.kind == "backup":
            restore_backup(app, imported(app.profile, file.data, Backup))
            return
        save = app.catalogue.upgraded(imported(app.profile, file.data, Save))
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
