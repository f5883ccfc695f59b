"""Packs in the making. One names its drafts, so it always has each level as it now is."""

import time

import msgspec
from msgspec.structs import replace

from game.editor.model.credit import Original
from game.editor.model.drafts import Draft, Store, free_key
from game.editor.model.level import Level
from game.formats.pack import UNTITLED, Pack
from game.formats.story import Script

PACK_DRAFT_VERSION = 1
PREFIX = "pack."


class Member(msgspec.Struct, frozen=True, omit_defaults=True):
    draft: str  # its key
    briefing: Script = ()


class PackDraft(msgspec.Struct, frozen=True, omit_defaults=True):
    version: int
    edited: float = 0  # seconds since 1970
    title: str = UNTITLED
    author: str = ""
    members: tuple[Member, ...] = ()
    borrowed: bool = False  # it is a remix, and has not yet been given names of its own

    def toggled(self, draft: str) -> "PackDraft":
        """With the draft at its end, or without it if it was there."""
        others = tuple(member for member in self.members if member.draft != draft)
        return replace(self, members=others + (Member(draft),) * (others == self.members))

    def moved(self, draft: str, way: int) -> "PackDraft":
        """A place earlier (-1) or later (1)."""
        places = {one: n + 1.5 * way * (one.draft == draft) for n, one in enumerate(self.members)}
        return replace(self, members=tuple(sorted(places, key=places.__getitem__)))

    def briefed(self, draft: str, briefing: Script) -> "PackDraft":
        members = (Member(draft, briefing) if one.draft == draft else one for one in self.members)
        return replace(self, members=tuple(members))


def pack_drafts(store: Store) -> dict[str, PackDraft]:
    """By key, the latest first. One that cannot be read is left where it is."""
    found = [(key, pack) for key in store.keys(PREFIX) if (pack := read_pack_draft(store, key))]
    return dict(sorted(found, key=lambda each: -each[1].edited))


def read_pack_draft(store: Store, key: str) -> PackDraft | None:
    try:
        pack = msgspec.json.decode(store.read(key) or b"", type=PackDraft)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
    return pack if pack.version <= PACK_DRAFT_VERSION else None


def write_pack_draft(store: Store, key: str, pack: PackDraft) -> None:
    store.write(key, msgspec.json.encode(replace(pack, edited=time.time())))


def new_pack_draft(store: Store, author: str) -> tuple[str, PackDraft]:
    """With a key for it. It is not yet stored."""
    return free_key(store, PREFIX), PackDraft(PACK_DRAFT_VERSION, author=author)


def unpack(store: Store, pack: Pack, *, borrowed: bool) -> str:
    """Stores a draft of each level, and then of the pack, whose key it returns."""
    members = []
    for level in reversed(pack.levels):  # so that the library, latest first, has them in order
        draft = Draft(store, original=Original.of(Level(level.stage).stage()) if borrowed else None)
        draft.save(level.stage, level.run)
        members.append(Member(draft.key, level.briefing))
    key, made = new_pack_draft(store, pack.author)
    made = replace(made, title=pack.title, members=tuple(members[::-1]), borrowed=borrowed)
    write_pack_draft(store, key, made)
    return key
