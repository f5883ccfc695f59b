"""The PNG reader, against Pillow."""

import io
import random
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from game.formats.errors import StageError
from game.formats.importers.png_pixels import CHANNELS, INTERLACED, SHALLOW, SIGNATURE, read_pixels

KINDS = [(colours, depth) for colours in CHANNELS for depth in SHALLOW.get(colours, (8, 16))]


def chunk(name, content):
    return len(content).to_bytes(4) + name + content + zlib.crc32(name + content).to_bytes(4)


def noise(colours, depth, interlaced, width=11, height=13):
    """Any bytes are a picture, so these use every filter on every kind of neighbour."""
    chance, stream = random.Random(depth), b""
    for left, top, across, down in INTERLACED if interlaced else [(0, 0, 1, 1)]:
        size = -(-len(range(left, width, across)) * CHANNELS[colours] * depth // 8)
        for _ in range(top, height, down) if size else ():
            stream += bytes([chance.randrange(5)]) + chance.randbytes(size)
    head = chunk(b"IHDR", struct.pack(">2I5B", width, height, depth, colours, 0, 0, interlaced))
    if colours == 3:
        head += chunk(b"PLTE", chance.randbytes(3 << depth)) + chunk(b"tRNS", b"\0\x80")
    packed = zlib.compress(stream)
    pixels = chunk(b"IDAT", packed[:9]) + chunk(b"IDAT", packed[9:])
    return SIGNATURE + head + pixels + chunk(b"IEND", b"")


@pytest.mark.parametrize("size", [(11, 13), (1, 3)])
@pytest.mark.parametrize("interlaced", [0, 1])
@pytest.mark.parametrize(("colours", "depth"), KINDS)
def test_every_kind_of_png_gives_the_same_pixels(colours, depth, interlaced, size):
    data = noise(colours, depth, interlaced, *size)
    image = Image.open(io.BytesIO(data))
    shallow = image.point(lambda grey: grey / 257) if image.mode == "I;16" else image
    assert abs(read_pixels(data) - np.asarray(shallow.convert("RGBA"))).max() <= (depth == 16)


def test_a_colour_can_be_declared_transparent():
    image = Image.new("RGB", (2, 1), "red")
    image.putpixel((1, 0), (255, 0, 1))
    image.save(file := io.BytesIO(), "PNG", transparency=(255, 0, 0))
    assert read_pixels(file.getvalue())[0, :, 3].tolist() == [0, 255]


def test_a_png_that_is_cut_short_or_changed_anywhere_is_called_damaged():
    data = noise(3, 2, 0)
    for at in range(len(data) - 12):
        for damaged in data[:at], data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]:
            with pytest.raises(StageError, match="PNG is damaged"):
                read_pixels(damaged)
