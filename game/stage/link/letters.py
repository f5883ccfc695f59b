"""Bytes as letters and digits, with a checksum. Chat apps mangle every other character."""

import zlib

from game.stage.errors import StageError

ALPHABET = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXY"
END = "Z"  # kept out of the alphabet, to close each part of a code
BASE = len(ALPHABET)
# Converting in blocks keeps the time linear. 61 ** 27 is just over 256 ** 20.
BLOCK_BYTES, BLOCK_LETTERS = 20, 27
CHECKSUM_BYTES = 4
DAMAGED = "the link is damaged: part of it is missing or has changed; copy it again, whole"


def letters_for(size: int) -> int:
    return -(-size * BLOCK_LETTERS // BLOCK_BYTES)


def to_letters(data: bytes) -> str:
    data += zlib.crc32(data).to_bytes(CHECKSUM_BYTES)
    letters = bytearray()
    for start in range(0, len(data), BLOCK_BYTES):
        block = data[start : start + BLOCK_BYTES]
        number = int.from_bytes(block)
        for _ in range(letters_for(len(block))):
            number, digit = divmod(number, BASE)
            letters.append(ALPHABET[digit])
    return letters.decode() + END


def from_letters(letters: str) -> bytes:
    """The bytes of one part, given without its `END`."""
    digits = letters.encode().translate(bytes.maketrans(ALPHABET, bytes(range(BASE))))
    data = bytearray()
    for start in range(0, len(digits), BLOCK_LETTERS):
        block = digits[start : start + BLOCK_LETTERS]
        size = len(block) * BLOCK_BYTES // BLOCK_LETTERS
        number = 0
        for digit in block[::-1]:
            number = number * BASE + digit
        if letters_for(size) != len(block) or number >> 8 * size:
            raise StageError(DAMAGED)
        data += number.to_bytes(size)
    body, checksum = bytes(data[:-CHECKSUM_BYTES]), data[-CHECKSUM_BYTES:]
    if zlib.crc32(body).to_bytes(CHECKSUM_BYTES) != checksum:
        raise StageError(DAMAGED)
    return body
