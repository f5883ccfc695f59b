"""A start or exit that an importer invents, and pictures that it cannot read."""

import json
import random
import struct
import zlib

import pytest
from PIL import Image

from game.cli import main
from game.cli.levels import open_level
from game.formats.errors import StageError
from game.formats.fields import Point
from tests.support.opening import open_data

COLOURS = {" ": "white", "#": "black", "S": "lime", "E": "blue", "^": "maroon", "H": "#ff8000"}
COLOURS |= {"=": "#804000", "v": "teal"}


def drawn(folder, rows):
    image = Image.new("RGB", (len(rows[0]), len(rows)))
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            image.paste(COLOURS[letter.replace("e", " ").replace("s", " ")], (x, y, x + 1, y + 1))
    image.save(folder / "map.png")
    return str(folder / "map.png")


def place(rows, letter):
    y = next(y for y, row in enumerate(rows) if letter in row.lower())
    return Point(rows[y].lower().index(letter), y)


# Small letters are where the missing ends belong.
MAPS = {
    "sealed room": ["        ", "        ", " ###### ", " #S  e# ", " ###### "],
    "room and no start": ["        ", "        ", " ###### ", " #s  e# ", " ###### "],
    "wall": ["    #  ", "    #  ", "S  e#  ", "#######"],
    "high ledge": ["       ", "     ##", *["     ##"] * 2, "S   e##", "#######"],
    "wide spikes": [" " * 14, " " * 14, "S e^^^^^^^^^  ", "#" * 14],
    "narrow pit": [" " * 9, " " * 9, "S       e", "###   ###"],
    "ladder": ["      e", "   H###", *["   H###"] * 4, "S  H###", "#######"],
    "vent": ["#######", "#######", "S  v  e", "#######"],
    "leftward": ["#######", "       ", "e     S", "#######"],
    "start beside the exit": ["    #     ", "    #     ", "    #s   E", "##########"],
}


@pytest.mark.parametrize("name", MAPS)
def test_invented_ends_lead_to_each_other(tmp_path, name):
    rows = MAPS[name]
    stage = open_level(drawn(tmp_path, rows)).stage
    assert (stage.start, stage.exit) == (place(rows, "s"), place(rows, "e"))


@pytest.mark.parametrize(("terminal", "last"), [(1, 11), (9, 4)])
def test_a_door_is_passed_only_if_its_terminal_is_on_this_side(terminal, last):
    boxes = [{"left": 0, "right": 12, "top": y, "bottom": y + 1, "type": 1} for y in (0, 3)]
    things = [
        {"type": "door_slide", "x": 160, "y": 96},
        {"type": "terminal_node", "x": 32 * terminal, "y": 70, "link": 0},
    ]
    level = {"width": 12, "height": 4, "regions": boxes, "playerStart": {"x": 8, "y": 70}}
    assert open_data(json.dumps(level | {"things": things})).stage.exit == Point(last, 2)


def rough_ground(seed):
    chance = random.Random(seed)
    grid = [[" "] * 24 for _ in range(11)] + [["#"] * 24]
    for _ in range(16):
        x, y, letter = chance.randrange(2, 24), chance.randrange(3, 12), chance.choice("####=^H ")
        across, down = (chance.randint(1, 4), 1) if chance.random() < 0.6 else (1, 4)
        for row in grid[y : y + down]:
            row[x : x + across] = letter * len(row[x : x + across])
    grid[10][0] = "S"
    return ["".join(row) for row in grid]


@pytest.mark.parametrize("seed", range(4))
def test_the_autopilot_reaches_an_invented_exit(tmp_path, seed):
    assert main(["solve", drawn(tmp_path, rough_ground(seed))]) == 0


def test_a_png_with_a_short_chunk_after_its_pixels_is_called_damaged(tmp_path):
    kind = b"tRNS"
    drawn(tmp_path, MAPS["wall"])
    data = (tmp_path / "map.png").read_bytes()
    chunk = struct.pack(">I", 0) + kind + struct.pack(">I", zlib.crc32(kind))
    (tmp_path / "map.png").write_bytes(data[:-12] + chunk + data[-12:])
    with pytest.raises(StageError, match="PNG is damaged"):
        open_level(str(tmp_path / "map.png"))
