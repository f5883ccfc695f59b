"""Maps drawn in a paint program, a pixel to a tile."""

import numpy as np

from game.formats.importers.png_pixels import read_pixels
from game.formats.importers.sketch import Sketch
from game.formats.reader import Opened

LEGEND = {
    0xFFFFFF: "empty",
    0x000000: "ground",
    0x00FFFF: "glass",
    0x804000: "platform",
    0x808000: "ramp",
    0xFF8000: "ladder",
    0x800000: "spikes",
    0xFF0000: "lava",
    0x008080: "vent",
    0xC0C0C0: "backdrop",
    0x000080: "shadow",
    0x008000: "overlay",
    0x00FF00: "start",
    0x0000FF: "exit",
    0xFFFF00: "trinket",
    0xFF00FF: "guard",
    0x800080: "checkpoint",
}
TOLERANCE = 40  # in each of red, green and blue: paint programs' stock colours are not pure


def import_map(data: bytes, name: str) -> Opened:
    pixels = read_pixels(data).astype(np.int16)
    height, width, _ = pixels.shape
    sketch = Sketch(width, height, name)
    colours = np.array([list(colour.to_bytes(3)) for colour in LEGEND], np.int16)
    distances = np.array([np.abs(pixels[..., :3] - colour).max(axis=2) for colour in colours])
    nearest, error = distances.argmin(axis=0), distances.min(axis=0)
    drawn = pixels[..., 3] >= 128
    for index, (colour, meaning) in enumerate(LEGEND.items()):
        mask = drawn & (nearest == index) & (error <= TOLERANCE)
        sketch.stamp(meaning, mask)
        if inexact := int((mask & (error > 0)).sum()):
            sketch.note(f"a colour close to #{colour:06x} was read as {meaning}", inexact)
    unknown = drawn & (error > TOLERANCE)
    sketch.stamp("ground", unknown)
    if unknown.any():
        y, x = np.argwhere(unknown)[0].tolist()
        example = f"#{bytes(pixels[y, x, :3].tolist()).hex()} at {x}, {y}"
        sketch.note(f"a colour with no meaning, like {example}, became ground", int(unknown.sum()))
    return sketch.finish()
