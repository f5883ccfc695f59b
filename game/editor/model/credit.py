"""Whose names a level bears."""

import zlib

import msgspec

from game.formats.model import Stage


class Original(msgspec.Struct, frozen=True):
    """The level that a draft began as. A name that the maker has chosen to keep is blank here."""

    title: str
    author: str
    checksum: int | None = None  # None if it is not known whether there was an original

    @staticmethod
    def of(stage: Stage) -> "Original":
        return Original(stage.title, stage.author, _checksum(stage))

    def is_named_by(self, stage: Stage, maker: str) -> bool:
        """Whether a changed level still goes by its title, or is still credited to its author."""
        if maker and self.author == maker:
            return False
        pairs = (self.title, stage.title), (self.author, stage.author)
        return any(old and old == new for old, new in pairs) and _checksum(stage) != self.checksum

    def less_names_of(self, stage: Stage) -> "Original":
        title = "" if self.title == stage.title else self.title
        return Original(title, "" if self.author == stage.author else self.author, self.checksum)


def _checksum(stage: Stage) -> int:
    return zlib.crc32(msgspec.json.encode(stage))
