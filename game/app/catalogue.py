"""The campaign as shipped: its levels in order, and the Intel that they hold."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from game.formats.campaign import SERIES, Series, level_ids, load_earlier, load_stage, read_campaign
from game.formats.errors import StageError
from game.formats.run import fingerprint
from game.formats.story import Listing, Role
from game.saves.first_order import FIRST_ORDER
from game.saves.intel import Paper, key_of, papers
from game.saves.model import Progress, Save
from game.saves.progress import amended, is_open, on_layout, progress

if TYPE_CHECKING:
    from game.formats.model import Stage
    from game.formats.opening import Found


ROLES: dict[Role, str] = {"lesson": "Lesson", "heist": "Heist", "boss": "Boss", "side": "B-side"}


def label_of(listing: Listing) -> str:
    return ROLES.get(listing.role, listing.id)


def absence(levels: Iterable[str]) -> str:
    return f"campaign.json lists what has no file: {', '.join(f'{each}.json' for each in levels)}"


class Catalogue:
    """Stages are read when first needed."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.campaign = read_campaign(folder)
        self.levels = {each.id: each for zone in self.campaign.zones for each in zone.exploits}
        self.order = tuple(self.levels)
        self.story = tuple(level for level in self.order if self.levels[level].role != "side")
        self._stages: dict[str, Stage] = {}
        self._layouts: dict[str, tuple[int, int]] = {}
        self.problems: dict[str, str] = {}

    @cached_property
    def missing(self) -> list[str]:
        """The levels that the campaign lists, and that have no file."""
        present = set(level_ids(self.folder))
        return [level for level in self.order if level not in present]

    @cached_property
    def series(self) -> dict[Series, str]:
        """Those that have levels, with their titles."""
        return {name: title for name, title in SERIES.items() if level_ids(f"{self.folder}/{name}")}

    def stage(self, level: str) -> "Stage":
        if level in self.missing:
            raise StageError(absence([level]))
        if level not in self._stages:
            self._stages[level] = load_stage(level, self.folder)
        return self._stages[level]

    def is_open(self, save: Save, level: str) -> bool:
        if level in self.story:
            return is_open(save, self.story, level)
        return level in save.exploits or self.trinkets(save, level) >= self.levels[level].price

    def trinkets(self, save: Save, level: str) -> int:
        """How many have been found in a level's zone."""
        zone = next(zone for zone in self.campaign.zones if self.levels[level] in zone.exploits)
        return sum(self._trinkets_in(each.id, progress(save, each.id)) for each in zone.exploits)

    def progress(self, save: Save, level: str, stage: "Stage | None" = None) -> Progress:
        """With the best that counts on a layout of the level: by default, today's."""
        done = progress(save, level)
        if not done.bests or level in self.problems:
            return done
        if level not in self._layouts:
            today = self.stage(level)
            first = load_earlier(level, self.folder) or today
            self._layouts[level] = fingerprint(today), fingerprint(first)
        layout, first_layout = self._layouts[level]
        return on_layout(done, fingerprint(stage) if stage else layout, first_layout)

    def identify(self, data: str | bytes) -> "Found":
        from game.formats.opening import identify

        return identify(data, {*self.order, *level_ids(self.folder)})

    @cached_property
    def readable(self) -> dict[str, "Stage"]:
        """The stages that open. `problems` then says why each of the others does not."""
        stages = {}
        for level in self.order:
            try:
                stages[level] = self.stage(level)
            except StageError as error:
                self.problems[level] = str(error)
        return stages

    @cached_property
    def documents(self) -> dict[str, list[Paper]]:
        return {level: papers(stage) for level, stage in self.readable.items()}

    def upgraded(self, save: Save) -> Save:
        """With the Intel that version 1 numbered under its keys instead."""
        for level, done in save.exploits.items():
            if done.intel and level in self.documents:
                keys = {key for n in done.intel for key in self._keys_of_number(level, n)}
                save = amended(save, level, intel=(), papers=tuple(sorted({*done.papers, *keys})))
        return save

    def found(self, save: Save) -> Iterable[tuple[str, str | None]]:
        """Each document's level, and its text if the player has it."""
        save = self.upgraded(save)
        for level, documents in self.documents.items():
            held = set(progress(save, level).papers)
            yield from ((level, text if keys & held else None) for text, keys in documents)

    def dossier(self, save: Save) -> int:
        """In percent, and 100 only when nothing is missing."""
        held = [text is not None for _, text in self.found(save)]
        return 100 * sum(held) // len(held) if held else 100

    def _trinkets_in(self, level: str, done: Progress) -> int:
        """The mark stands for them all, as version 1 did not count them."""
        if "trinkets" in done.marks and level in self.readable:
            return sum(thing.tag == "trinket" for thing in self.readable[level].things)
        return done.trinkets

    def _keys_of_number(self, level: str, number: int) -> Iterable[int]:
        documents = self.documents[level]
        headings = FIRST_ORDER.get(self.campaign.id, {}).get(level, ())[number : number + 1]
        known = [each for each in documents for heading in headings if key_of(heading) in each.keys]
        return [key for each in known or documents[number : number + 1] for key in each.keys]
