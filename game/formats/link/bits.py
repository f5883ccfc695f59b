"""Numbers as bits. Bits are strings of 0 and 1, which Python slices and searches at C speed."""

import zlib

from game.formats.errors import StageError

WIDEST = 40  # bits in a number
MALFORMED = "the link does not hold a level"
NEWER = "the link needs a newer release of the game; reload the page to update"


def fixed(number: int, width: int) -> str:
    return bin(number | 1 << width)[3:]


def golomb(number: int, order: int = 0) -> str:
    """Exp-Golomb: small numbers are short. Those below `2 ** order` take `order + 1` bits."""
    digits = bin(number + (1 << order))[2:]
    return "0" * (len(digits) - order - 1) + digits


def deflated(data: bytes, dictionary: bytes = b"") -> str:
    packer = zlib.compressobj(wbits=-zlib.MAX_WBITS, zdict=dictionary)
    packed = packer.compress(data) + packer.flush()
    return golomb(len(packed), 5) + bits_of(packed)


def bits_of(data: bytes) -> str:
    return fixed(int.from_bytes(data), 8 * len(data))


def bytes_of(bits: str) -> bytes:
    size = -(-len(bits) // 8)
    return int(bits.ljust(8 * size, "0") or "0", 2).to_bytes(size)


class BitReader:
    """Reads back what the functions above wrote, and trusts none of it."""

    def __init__(self, data: bytes) -> None:
        self._bits = bits_of(data)
        self._position = 0

    def take(self, count: int) -> str:
        start, self._position = self._position, self._position + count
        if self._position > len(self._bits):
            raise StageError(MALFORMED)
        return self._bits[start : self._position]

    def flag(self) -> bool:
        return self.take(1) == "1"

    def fixeds(self, count: int, width: int) -> list[int]:
        if width == 0:
            return [0] * count
        bits = self.take(count * width)
        return [int(bits[start : start + width], 2) for start in range(0, len(bits), width)]

    def golombs(self, count: int, order: int) -> list[int]:
        bits, position, floor = self._bits, self._position, 1 << order
        numbers = []
        for _ in range(count):
            start = bits.find("1", position, position + WIDEST)
            if start < 0:
                raise StageError(MALFORMED)
            position = 2 * start - position + order + 1
            numbers.append(int(bits[start:position], 2) - floor)
        self.take(position - self._position)
        return numbers

    def golomb(self, order: int = 0, *, most: int = 2**WIDEST) -> int:
        (number,) = self.golombs(1, order)
        if number > most:
            raise StageError(MALFORMED)
        return number

    def inflated(self, most: int, dictionary: bytes = b"") -> bytes:
        """At most `most + 1` bytes, so that the caller sees an excess without holding it."""
        packed = bytes_of(self.take(8 * self.golomb(5)))
        try:
            return zlib.decompressobj(-zlib.MAX_WBITS, dictionary).decompress(packed, most + 1)
        except zlib.error:
            raise StageError(MALFORMED) from None
