"""The glyphs of other scripts, and emoji, from a file that arrives after the game has started.

The file is MessagePack: compressed pages by number, each of which maps characters to their pixels,
row by row. A pixel is "." for none, "x" for the colour of the text, or a byte of `COLOURS`.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import product

PAGE = 128  # characters
FIRST_COLOUR, STEPS = 128, 5
COLOURS = [*product((16, 72, 128, 196, 250), repeat=3)]


class Glyphs:
    def __init__(self) -> None:
        self._pages: dict[int, bytes] = {}
        self._page = lru_cache(maxsize=64)(self._unpack)
        self._missed = False

    def pixels(self, character: str) -> bytes | None:
        if not self._pages:
            self._missed = True
            return None
        return self._page(ord(character) // PAGE).get(character)

    def arrive(self, file: Callable[[], bytes | None]) -> bool:
        """Ask for the file, if a glyph has been missed. Returns whether it has just come."""
        if not (self._missed and (data := file())):
            return False
        import msgspec.msgpack

        self._missed = False
        self._pages = msgspec.msgpack.decode(data, type=dict[int, bytes])
        return True

    def _unpack(self, number: int) -> dict[str, bytes]:
        import zlib

        import msgspec.msgpack

        if number not in self._pages:
            return {}
        return msgspec.msgpack.decode(zlib.decompress(self._pages[number]), type=dict[str, bytes])
