"""Decodes a PNG of any colour type and depth. The browser's Python has no library that does."""

import struct
import zlib
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from game.formats.errors import StageError
from game.formats.importers.sketch import check_size

Samples = NDArray[np.int32]  # indexed [y, x, channel]

GREY, RGB, INDEXED, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
CHANNELS = {GREY: 1, RGB: 3, INDEXED: 1, GREY_ALPHA: 2, RGBA: 4}
SHALLOW = {GREY: (1, 2, 4, 8, 16), INDEXED: (1, 2, 4, 8)}  # the others have 8 or 16 bits
# Each pass's first column and row, and its steps across and down.
WHOLE = ((0, 0, 1, 1),)
INTERLACED = (
    (0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4),
    (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2),
)  # fmt: skip
SIGNATURE = b"\x89PNG\r\n\x1a\n"


def read_pixels(data: bytes) -> Samples:
    """Red, green, blue and alpha, from 0 to 255. The size is checked before any is inflated."""
    try:
        return _decoded(data)
    except StageError:
        raise
    except (ValueError, LookupError, struct.error, zlib.error) as error:
        cause = f"the PNG is damaged, and cannot be read ({str(error)[:200]})"
        raise StageError(f"{cause}; save it again from a paint program") from None


def _decoded(data: bytes) -> Samples:
    chunks: dict[bytes, bytearray] = {}
    for name, content in _chunks(data):
        chunks.setdefault(name, bytearray()).extend(content)
    width, height, depth, colours, _, _, interlaced = struct.unpack(">2I5B", chunks[b"IHDR"])
    check_size(width, height)
    if colours not in CHANNELS or depth not in SHALLOW.get(colours, (8, 16)):
        raise ValueError("it has no known type of colour")
    samples = np.zeros((height, width, CHANNELS[colours]), np.int32)
    stream = zlib.decompressobj().decompress(chunks[b"IDAT"], 2 * (samples.size + height))
    for left, top, across, down in INTERLACED if interlaced else WHOLE:
        if (part := samples[top::down, left::across]).size:
            stream = _fill(part, stream, depth)
    clear = bytes(chunks.get(b"tRNS", b""))
    if colours == INDEXED:
        palette = np.full((256, 4), 255, np.int32)
        listed = np.frombuffer(chunks[b"PLTE"], np.uint8).reshape(-1, 3)
        palette[: len(listed), :3], palette[: len(clear), 3] = listed, list(clear)
        return palette[samples[..., 0]]
    pixels = np.full((height, width, 4), 255, np.int32)
    scaled = samples * 255 // (2**depth - 1)
    pixels[..., :3] = scaled[..., :3] if colours in (RGB, RGBA) else scaled[..., :1]
    if colours in (GREY_ALPHA, RGBA):
        pixels[..., 3] = scaled[..., -1]
    elif b"tRNS" in chunks:
        key = struct.unpack(f">{CHANNELS[colours]}H", clear)
        pixels[(samples == key).all(axis=2), 3] = 0
    return pixels


def _chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    if not data.startswith(SIGNATURE):
        raise ValueError("its first bytes have changed")
    start = len(SIGNATURE)
    while start < len(data) and data[start + 4 : start + 8] != b"IEND":
        end = start + 8 + int.from_bytes(data[start : start + 4])
        if zlib.crc32(data[start + 4 : end]).to_bytes(4) != data[end : end + 4]:
            raise ValueError("part of it is missing or has changed")
        yield data[start + 4 : start + 8], data[start + 8 : end]
        start = end + 4


def _fill(part: Samples, stream: bytes, depth: int) -> bytes:
    """Returns the rest of the stream."""
    height, width, channels = part.shape
    row, pixel = 1 + -(-width * channels * depth // 8), -(-channels * depth // 8)  # bytes
    lines = np.frombuffer(stream, np.uint8, height * row).reshape(height, row).astype(np.int32)
    data = _unfiltered(lines[:, 0], lines[:, 1:].reshape(height, -1, pixel)).reshape(height, -1)
    if depth == 16:
        data = data[:, ::2] << 8 | data[:, 1::2]
    elif depth < 8:
        data = (data[..., None] >> np.arange(8 - depth, -1, -depth)) & (2**depth - 1)
    part[...] = data.reshape(height, -1)[:, : width * channels].reshape(part.shape)
    return stream[height * row :]


def _unfiltered(filters: NDArray[np.int32], differences: Samples) -> Samples:
    """A byte follows from those above it and to its left, so a diagonal can be done at once."""
    height, width, size = differences.shape
    done = np.zeros((height + 1, width + 1, size), np.int32)
    for diagonal in range(height + width - 1):
        y = np.arange(max(0, diagonal - width + 1), min(height, diagonal + 1))
        x = diagonal - y
        left, up, corner = done[y + 1, x], done[y, x + 1], done[y, x]
        to_left, to_up, to_corner = (abs(left + up - corner - one) for one in (left, up, corner))
        other = np.where(to_up <= to_corner, up, corner)
        nearest = np.where((to_left <= to_up) & (to_left <= to_corner), left, other)
        guess = filters[y, None].choose([0, left, up, (left + up) // 2, nearest])
        done[y + 1, x + 1] = (differences[y, x] + guess) & 0xFF
    return done[1:, 1:]
