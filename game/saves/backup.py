"""Files of one slot, or of all that the game stores. Restoring a backup only ever adds."""

import re
import zlib
from functools import reduce
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from game.saves.codec import SaveError, T, decode, encode
from game.saves.days import with_all_of
from game.saves.document import Document
from game.saves.model import SAVE_VERSION, Backup, Save
from game.saves.profile import SLOTS, Profile
from game.saves.progress import with_link

DRAFTS, PACKS = "draft.", "pack."  # how their keys start
Imported = TypeVar("Imported", Save, Backup)


def exported(slot: Document[Save]) -> bytes:
    slot.refresh()
    return msgspec.json.format(encode(replace(slot.value, game=0))) + b"\n"


def imported(profile: Profile, data: bytes, kind: type[Imported]) -> Imported:
    """What a file holds, or `SaveError`."""
    save = decode(data, kind)
    if save.campaign != profile.campaign:
        raise SaveError(f'it belongs to another campaign, "{save.campaign[:80]}"')
    return save


def backed_up(profile: Profile) -> bytes:
    storage = profile.storage
    files = {key: storage.read(key) or b"" for key in storage.keys(DRAFTS) + storage.keys(PACKS)}
    documents: list[Document[Any]] = [profile.removed, profile.links, profile.settings]
    documents.append(profile.days)
    for document in documents + profile.games:
        document.refresh()
        value = (document.trouble and document.last_good()) or document.value
        if document.trouble == "newer":
            files[document.key] = storage.read(document.key) or b""
        elif value != document.fresh:
            files[document.key] = encode(value)
    return encode(Backup(SAVE_VERSION, profile.campaign, files))


def restore(profile: Profile, backup: Backup) -> tuple[int, int]:
    """Returns how many saves and drafts were new here."""
    if settings := _held(backup, profile.settings):
        profile.settings.change(lambda now: settings if now == profile.settings.fresh else now)
    if history := _held(backup, profile.links):
        profile.links.change(lambda now: reduce(with_link, reversed(history.links), now))
    if cleared := _held(backup, profile.days):
        profile.days.change(lambda now: with_all_of(now, cleared))
    if guest := _held(backup, profile.guest):
        profile.guest.change(lambda now: replace(now, exploits=guest.exploits | now.exploits))
    if removed := _held(backup, profile.removed):
        for each in reversed(removed.saves):
            if not _has(profile, each.save):
                profile.set_aside(each.slot, each.save)
    saves = [(n, save) for n in SLOTS if (save := _held(backup, profile.slot(n)))]
    # Those whose own slot is free go first, so that no other takes it.
    saves.sort(key=lambda each: not profile.is_free(each[0]))
    drafts = [(key, data) for key, data in backup.backup.items() if key.startswith(DRAFTS)]
    for key, data in backup.backup.items():
        if key.startswith(PACKS):
            add_draft(profile, key, data, PACKS)
    added = sum(_add_save(profile, *each) for each in saves)
    return added, sum(add_draft(profile, *each) for each in drafts)


def _held(backup: Backup, document: Document[T]) -> T | None:
    """The backup's copy, if it has one that this release can read."""
    try:
        return decode(backup.backup.get(document.key, b""), type(document.fresh))
    except SaveError:
        return None


def _has(profile: Profile, save: Save) -> bool:
    in_slots = (profile.slot(number).value for number in SLOTS)
    here = (*in_slots, *(each.save for each in profile.removed.value.saves))
    return any((each.exploits, each.endings) == (save.exploits, save.endings) for each in here)


def _add_save(profile: Profile, number: int, save: Save) -> bool:
    if not save.exploits or _has(profile, save):
        return False
    if free := next(filter(profile.is_free, (number, *SLOTS)), None):
        profile.put(free, save)
    else:
        profile.set_aside(number, save)
    return True


def add_draft(profile: Profile, key: str, data: bytes, prefix: str = DRAFTS) -> bool:
    """Beside any other of its name. False if it is here already."""
    storage = profile.storage
    taken = storage.keys(prefix)
    if any(storage.read(each) == data for each in taken):
        return False
    # A name from a file is no name for storage, unless it is one that the editor could have made.
    if key in taken or not re.fullmatch(r"[0-9a-f]{1,20}", key.removeprefix(prefix)):
        key = f"{prefix}{zlib.crc32(data):x}"
    storage.write(key, data)
    return True
