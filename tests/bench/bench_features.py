"""Each feature of version 2, at the usual count and at ten times that."""

import io
from functools import partial
from statistics import mean, median

from PIL import Image

from tests.bench.bench_growth import growth_row
from tests.bench.reel import open_reel
from tests.bench.rig import figure
from tests.support import maps

WARM_UP, FRAMES = 15, 60
# By the function that makes the scene: the usual count on one screen, and what is counted.
SCENES = {
    "rewiring": (3, "jacks, each with a door"),
    "noise": (3, "speakers playing, each with a guard"),
    "hiding": (3, "lockers, each with a guard"),
    "anchors": (5, "anchors"),
    "throwing": (3, "launchers firing canisters"),
    "water": (2, "pools rising, each with a crate"),
    "conveyors": (3, "conveyors, each with a crate"),
    "echoes": (2, "echo pads, and three doubles"),
    "mounts": (2, "elevators, each with a laser and a lamp"),
    "gates": (3, "circuits of three gates"),
    "rooms": (6, "rooms"),
    "hounds": (1, "Bloodhound"),
    "auditors": (1, "Auditor"),
    "anglers": (1, "Phisher"),
    "roots": (1, "Root"),
    "light": (3, "lamps blinking in shadow"),
    "radios": (2, "radios speaking"),
    "text": (40, "characters of other scripts on a sign"),
}
SIZES = {"usual": (120, 34), "tenfold": (400, 102)}
PACK = 4  # levels


def run(rig):
    with open_reel(rig) as reel:

        def frame_ms(begin, *arguments):
            reel.call(f"features.{begin}", *arguments)
            reel.timed(WARM_UP)
            return mean(reel.timed(FRAMES))

        def row(work, measure, *cases):
            measure(cases[0])  # to warm up
            turns = [[*map(measure, cases)] for _ in range(rig.rounds)]
            return growth_row(work, *map(median, zip(*turns, strict=True)), "ten times that")

        frame_ms("begin", "text", 1)  # asks for the glyphs, and draws the theme's art
        empty = frame_ms("begin", "nothing", 0)
        yield figure("A frame of the features' hall, empty", empty)
        for scene, (count, what) in SCENES.items():
            measure = partial(frame_ms, "begin", scene)
            yield row(f"A frame with {count} {what}", measure, count, 10 * count)
        yield row("A frame of panning over the map", partial(frame_ms, "begin_map"), *SIZES)
        for way in "encoding", "decoding":
            measure = partial(reel.call, f"features.{way}_pack")
            yield row(f"{way.title()} the link of a pack of {PACK}", measure, PACK, 10 * PACK)
        for kind, (name, write) in MAPS.items():
            files = (write(_storeys(*size)) for size in SIZES.values())
            yield row(f"Importing {name}", partial(reel.call, "features.importing", kind), *files)


def _storeys(width, height):
    """Rows of tiles, with a gap in each floor every sixteen."""
    floor = ("#" * 14 + "..") * width
    return [floor[:width] if y % 8 == 7 else "." * width for y in range(height)]


def _tiled(rows):
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    tiles = ",".join(str(maps.VALUES[tile]) for row in rows for tile in row)
    layer = f'<layer name="Ground" {size}><data encoding="csv">{tiles}</data></layer>'
    return f'<map orientation="orthogonal" {size} tilewidth="16" tileheight="16">{layer}</map>'


def _ldtk(rows):
    return maps.ldtk(maps.ldtk_level("Storeys", rows=" ".join(rows)))


def _png(rows):
    shades = bytes(255 * (tile == ".") for row in rows for tile in row)
    picture = Image.frombytes("L", (len(rows[0]), len(rows)), shades)
    picture.convert("RGB").save(file := io.BytesIO(), "PNG")
    return file.getvalue()


MAPS = {
    "tiled": ("a Tiled map", _tiled),
    "ldtk": ("an LDtk project", _ldtk),
    "png": ("a PNG", _png),
}
