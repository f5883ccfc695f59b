"""Everything kept for one player of one campaign: settings, three slots and played links."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from game.host.storage import Storage
from game.saves.codec import T
from game.saves.document import DAMAGED, Document
from game.saves.model import (
    SAVE_VERSION,
    ClearedDays,
    PlayedLinks,
    Removed,
    RemovedSaves,
    Save,
    Settings,
)

SLOTS = (1, 2, 3)
MOST_REMOVED = 9


class Profile:
    """Documents are read when first used. `troubled` collects those to tell the player of."""

    def __init__(self, storage: Storage, campaign: str) -> None:
        self.troubled: list[Document[Any]] = []
        self.storage = storage
        self.campaign = campaign
        self._documents: dict[str, Document[Any]] = {}
        self.settings = self._document("settings", Settings(SAVE_VERSION))
        # Another tab may switch slots, which must not move this one's game.
        self.slot_number = self.settings.value.slot

    @property
    def links(self) -> Document[PlayedLinks]:
        return self._document("links", PlayedLinks(SAVE_VERSION))

    @property
    def days(self) -> Document[ClearedDays]:
        return self._document("days", ClearedDays(SAVE_VERSION))

    @property
    def guest(self) -> Document[Save]:
        """For levels opened by their address before the slot in use has reached them."""
        return self._document("guest", Save(SAVE_VERSION, self.campaign))

    @property
    def removed(self) -> Document[RemovedSaves]:
        return self._document("removed", RemovedSaves(SAVE_VERSION))

    @property
    def games(self) -> list[Document[Save]]:
        return [*map(self.slot, SLOTS), self.guest]

    def slot(self, number: int | None = None) -> Document[Save]:
        """By default, the one in use."""
        key = f"slot{number or self.slot_number}"
        return self._document(key, Save(SAVE_VERSION, self.campaign))

    def use_slot(self, number: int) -> None:
        self.slot_number = number
        self.settings.change(lambda settings: replace(settings, slot=number))

    def is_free(self, number: int) -> bool:
        slot = self.slot(number)
        slot.refresh()
        return not (slot.trouble or slot.value.exploits)

    def put(self, number: int, save: Save) -> bool:
        """Fill or erase a slot. What it held can be brought back. True if that was stored."""
        slot = self.slot(number)
        game = slot.value.game if self.is_free(number) else self._new_game()
        return self._swap(number, replace(save, game=game))

    def bring_back(self, removed: Removed) -> bool:
        # It leaves the list only once it is safe in its slot.
        return self._swap(removed.slot, removed.save) and self._change_removed(
            lambda saves: [each for each in saves if each != removed]
        )

    def set_aside(self, number: int, save: Save) -> None:
        """A save from elsewhere, for which no slot is free."""
        removed = Removed(number, replace(save, game=self._new_game()))
        self._change_removed(lambda saves: (removed, *saves))

    def change_game(self, slot: Document[Save], game: int, edit: Callable[[Save], Save]) -> bool:
        """Change the save that was being played, even if another tab has taken it from its slot."""

        def edited(save: Save) -> Save:
            return edit(save) if save.game == game else save

        def followed(each: Removed) -> Removed:
            return replace(each, save=edited(each.save)) if self.slot(each.slot) is slot else each

        slot.refresh()
        if slot.trouble:  # the change waits for whichever save is recovered
            return slot.change(edit)
        if slot.value.game == game:
            return slot.change(edited)
        return self._change_removed(lambda saves: map(followed, saves))

    def refresh(self, key: str) -> None:
        if key in self._documents:
            self._documents[key].refresh()

    def kept_aside(self) -> dict[str, bytes]:
        keys = self.storage.keys("slot")
        return {key: self.storage.read(key) or b"" for key in keys if DAMAGED in key}

    def _new_game(self) -> int:
        self.removed.refresh()
        removed = (each.save for each in self.removed.value.saves)
        return 1 + max(save.game for save in (*removed, *(game.value for game in self.games)))

    def _swap(self, number: int, save: Save) -> bool:
        slot = self.slot(number)
        safe = self.is_free(number) or self._keep(Removed(number, slot.value))
        kept = slot.change(lambda _: save)
        # In full storage, the copy may fit only now.
        return (safe or self._change_removed(tuple)) and kept

    def _keep(self, removed: Removed) -> bool:
        """In a full list, the oldest makes room."""
        return self._change_removed(
            lambda saves: (removed, *(saves if len(saves) < MOST_REMOVED else saves[:-1]))
        )

    def _change_removed(self, edit: Callable[[Sequence[Removed]], Iterable[Removed]]) -> bool:
        return self.removed.change(lambda now: replace(now, saves=tuple(edit(now.saves))))

    def _document(self, key: str, fresh: T) -> Document[T]:
        if key not in self._documents:
            self._documents[key] = Document(self.storage, key, fresh, self.troubled.append)
        return self._documents[key]
