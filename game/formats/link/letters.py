"""Bytes as letters and digits, with a checksum. Chat apps mangle every other character."""

import zlib

import numpy as np

from game.formats.errors import StageError

ALPHABET = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXY"
END = "Z"  # kept out of the alphabet, to close each part of a code
BASE = len(ALPHABET)
# Converting in blocks keeps the time linear. 61 ** 27 is just over 256 ** 20.
BLOCK_BYTES, BLOCK_LETTERS = 20, 27
THIRD = BLOCK_LETTERS // 3  # letters, which fit in 64 bits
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


def first_byte(letters: str) -> bytes:
    """Of a part that may be damaged further on. Nothing, if it is shorter than a block."""
    digits = [ALPHABET.find(letter) for letter in letters[:BLOCK_LETTERS].encode()]
    first = sum(digit * BASE**place for place, digit in enumerate(digits)) >> 8 * (BLOCK_BYTES - 1)
    return bytes([first]) if len(digits) == BLOCK_LETTERS and 0 <= first < 256 else b""


def from_letters(letters: str) -> bytes:
    """The bytes of one part, given without its `END`."""
    size = len(letters) * BLOCK_BYTES // BLOCK_LETTERS
    if letters_for(size) != len(letters):
        raise StageError(DAMAGED)
    digits = letters.encode().translate(bytes.maketrans(ALPHABET, bytes(range(BASE))))
    blocks = np.frombuffer(digits + bytes(-len(digits) % BLOCK_LETTERS), np.uint8)
    thirds = blocks.reshape(-1, THIRD) @ BASE ** np.arange(THIRD, dtype=np.int64)
    data, step = bytearray(), BASE**THIRD
    try:
        for low, middle, high in zip(*thirds.reshape(-1, 3).T.tolist(), strict=True):
            number = (high * step + middle) * step + low
            data += number.to_bytes(min(BLOCK_BYTES, size - len(data)))
    except OverflowError:
        raise StageError(DAMAGED) from None
    body, checksum = bytes(data[:-CHECKSUM_BYTES]), data[-CHECKSUM_BYTES:]
    if zlib.crc32(body).to_bytes(CHECKSUM_BYTES) != checksum:
        raise StageError(DAMAGED)
    return body
