"""The campaign as shipped: its exploits in order, and the Intel that they hold."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from game.saves.model import Save
from game.saves.progress import progress
from game.stage.campaign import load_stage, read_campaign
from game.stage.errors import StageError
from game.stage.model import Stage
from game.stage.story import Exploit


def heading_and_body(document: str) -> tuple[str, str]:
    heading, _, body = document.strip().partition("\n")
    return heading.strip() or "Blank disc", body.strip()


class Catalogue:
    """Stages are read when first needed."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.campaign = read_campaign(folder)
        self.exploits: dict[str, Exploit] = {
            exploit.id: exploit for zone in self.campaign.zones for exploit in zone.exploits
        }
        self.order = tuple(self.exploits)
        self._stages: dict[str, Stage] = {}

    def stage(self, level: str) -> Stage:
        if level not in self._stages:
            self._stages[level] = load_stage(level, self.folder)
        return self._stages[level]

    @cached_property
    def readable(self) -> dict[str, Stage]:
        """Every stage that opens. One that does not says why when it is chosen."""
        stages = {}
        for level in self.order:
            with suppress(StageError):
                stages[level] = self.stage(level)
        return stages

    @cached_property
    def documents(self) -> dict[str, list[str]]:
        from game.sim.build import intel_text

        return {
            level: [text for text in map(intel_text, stage.things) if text is not None]
            for level, stage in self.readable.items()
        }

    def found(self, save: Save) -> Iterable[tuple[str, str | None]]:
        """Each document's exploit, and its text if the player has it."""
        for level, texts in self.documents.items():
            held = progress(save, level).intel
            yield from ((level, text if n in held else None) for n, text in enumerate(texts))

    def dossier(self, save: Save) -> int:
        """In percent, and 100 only when nothing is missing."""
        held = [text is not None for _, text in self.found(save)]
        return 100 * sum(held) // len(held) if held else 100
