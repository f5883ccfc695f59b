"""Keeping a copy of everything outside the browser, which may erase what a site stores."""

import time

from game.app.app import App
from game.saves.backup import DRAFTS, backed_up, restore
from game.saves.model import Backup
from game.ui.menu import Item
from game.ui.sheet import question

AT_RISK = "This browser may erase your saves and drafts. Keep a copy as a file."


def download_backup(app: App) -> None:
    name = f"{app.catalogue.campaign.id}-backup-{time.strftime('%Y-%m-%d')}.json"
    app.host.download(name, backed_up(app.profile))
    app.notify(f"Backed up as {name}. To restore it, drop it on the game or import it under Saves.")


def backup_row(app: App) -> Item:
    note = "Every save, draft and setting, as one file." if app.host.storage.lasting else AT_RISK
    return Item("Back up everything", lambda: download_backup(app), note=note)


def backup_offer(app: App) -> list[Item]:
    """A row for the menus where play comes to rest, while there is something that could be lost."""
    storage = app.host.storage
    if storage.lasting or app.host.embedded:
        return []
    played = any(game.value.exploits for game in app.profile.games)
    return [backup_row(app)] if played or storage.keys(DRAFTS) else []


def restore_backup(app: App, backup: Backup) -> None:
    app.close_all()  # first, so that whatever is open has been stored
    waiting = app.profile.removed.value.saves
    saves, drafts = restore(app.profile, backup)
    app.profile.slot_number = app.settings.slot
    app.configure()
    app.host.storage.persist()
    app.open("title")
    text = f"Saves added: {saves}. Drafts added: {drafts}. What was here already is untouched."
    if app.profile.removed.value.saves != waiting:
        text += ' Saves that have no slot wait under Saves, as "Bring back".'
    question(app, "Backup restored", text, {"OK": None})
