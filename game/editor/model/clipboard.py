"""The parts that were last copied. Ctrl+V may mean them, or a level on the system's clipboard."""

from typing import ClassVar

from game.editor.model.selection import Clip


class Clipboard:
    """One for every level, so that parts of an example can be carried into a draft."""

    clip: Clip | None = None
    fresh = False  # nothing can have been copied in another window since
    known: ClassVar[set[str | bytes]] = set()  # levels that have been pasted or shared already

    @classmethod
    def outranks(cls, level: str | bytes) -> bool:
        """Whether the parts are what is meant, though this level was pasted along with them."""
        stale = cls.fresh or level in cls.known
        cls.known.add(level)
        return cls.clip is not None and stale
