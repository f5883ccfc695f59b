"""Whatever comes in is either refused cleanly, or can be saved, shared and played."""

import copy
import json
import random

import pytest

from game.cli.levels import open_level
from game.editor.model.warnings import warnings
from game.engine.build import load
from game.engine.tick import tick
from game.formats import link
from game.formats.errors import StageError
from game.formats.link import letters
from game.formats.reader import read_stage, write_stage
from game.formats.run import Input, Run
from tests.support.opening import open_data
from tests.support.stages import NULLAWESOME, TMX, sample

ROUNDS = 300
ODD_VALUES = [None, True, -1, 0, 1, 2, 3, 64, 1.5, 1e30, 2**70, "", "door", "7", [], [[]], [{}], {}]


def small(seed):
    return sample(seed, 24, 12, regions=4, things=6, text="Осторожно! " * (seed % 9))


def broken_tree(chance, tree):
    tree = copy.deepcopy(tree)
    holder = tree
    while True:
        key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], dict | list) and holder[key] and chance.random() < 0.9):
            break
        holder = holder[key]
    if chance.random() < 0.2:
        del holder[key]
    else:
        holder[key] = chance.choice(ODD_VALUES)
    return json.dumps(tree)


def broken_bytes(chance, data):
    data = bytearray(data)
    for _ in range(chance.choice([1, 1, 3])):
        data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
    return bytes(data)


def broken_link(chance, seed):
    """The checksums are made good again, as a hostile sender would."""
    code = link.encode(small(seed), Run(1, 0, ((9, 2, 0), (1, 18, 3), (4, 1, 0))))
    parts = [letters.from_letters(part) for part in code.split(letters.END)[:2]]
    which = chance.choice([0, 0, 0, 1])
    parts[which] = broken_bytes(chance, parts[which])
    return "#level=" + "".join(map(letters.to_letters, parts))


def broken_tmx(chance, folder):
    pieces = TMX.split('"')
    pieces[chance.randrange(1, len(pieces), 2)] = chance.choice([*map(str, ODD_VALUES), "nan"])
    (folder / "map.tmx").write_text('"'.join(pieces))
    return str(folder / "map.tmx")


SOURCES = {
    "link": lambda chance, seed, _: open_data(broken_link(chance, seed)),
    "text": lambda chance, seed, _: open_data(broken_bytes(chance, write_stage(small(seed)))),
    "values": lambda chance, seed, _: open_data(
        broken_tree(chance, json.loads(write_stage(small(seed))))
    ),
    "nullawesome": lambda chance, seed, _: open_data(broken_tree(chance, NULLAWESOME)),
    "tiled": lambda chance, seed, folder: open_level(broken_tmx(chance, folder)),
}


@pytest.mark.parametrize("source", SOURCES)
def test_broken_levels_are_refused_cleanly_or_else_play(source, tmp_path):
    accepted = 0
    for seed in range(ROUNDS):
        chance = random.Random(seed)
        try:
            stage = SOURCES[source](chance, seed, tmp_path).stage
        except StageError as refusal:
            assert str(refusal).isprintable()
            continue
        accepted += 1
        assert read_stage(write_stage(stage)) == link.decode(link.encode(stage)).stage == stage
        warnings(stage)
        world = load(stage)
        for _ in range(8):
            tick(world, Input(chance.randrange(32), chance.randrange(len(stage.things) + 3)))
    assert 0 < accepted < ROUNDS
