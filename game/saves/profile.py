"""Everything kept for one player of one campaign: settings, three slots and played links."""

from collections.abc import Callable
from typing import Any

import msgspec

from game.host.protocol import Storage
from game.saves.codec import SaveError, T, decode, encode
from game.saves.document import DAMAGED, Document
from game.saves.model import SAVE_VERSION, PlayedLinks, Save, Settings

SLOTS = (1, 2, 3)


class Profile:
    """Documents are read when first used. `troubled` collects those to tell the player of."""

    def __init__(self, storage: Storage, campaign: str) -> None:
        self.troubled: list[Document[Any]] = []
        self._storage = storage
        self._campaign = campaign
        self._documents: dict[str, Document[Any]] = {}
        self.settings = self._document("settings", Settings(SAVE_VERSION))
        # Another tab may switch slots, which must not move this one's game.
        self.slot_number = self.settings.value.slot

    @property
    def links(self) -> Document[PlayedLinks]:
        return self._document("links", PlayedLinks(SAVE_VERSION))

    def slot(self, number: int | None = None) -> Document[Save]:
        """By default, the one in use."""
        key = f"slot{number or self.slot_number}"
        return self._document(key, Save(SAVE_VERSION, self._campaign))

    def use_slot(self, number: int) -> None:
        self.slot_number = number
        self.settings.change(lambda settings: msgspec.structs.replace(settings, slot=number))

    def refresh(self, key: str) -> None:
        if key in self._documents:
            self._documents[key].refresh()

    def exported(self, number: int) -> bytes:
        self.slot(number).refresh()
        return msgspec.json.format(encode(self.slot(number).value)) + b"\n"

    def imported(self, data: bytes) -> Save:
        """The save in a file, or `SaveError`."""
        save = decode(data, Save)
        if save.campaign != self._campaign:
            raise SaveError(f'it belongs to another campaign, "{save.campaign[:80]}"')
        return save

    def kept_aside(self) -> dict[str, bytes]:
        keys = self._storage.keys("slot")
        return {key: self._storage.read(key) or b"" for key in keys if DAMAGED in key}

    def _document(self, key: str, fresh: T) -> Document[T]:
        if key not in self._documents:
            report: Callable[[Document[Any]], None] = self.troubled.append
            self._documents[key] = Document(self._storage, key, fresh, report)
        return self._documents[key]
