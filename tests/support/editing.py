"""Levels and drafts for the tests of the editor."""

from pathlib import Path

from game.editor.model.level import Level
from game.editor.model.warnings import warnings
from game.formats.fields import Point, Region
from game.formats.model import Stage
from tests.support.maker import Maker
from tests.support.scripted_host import MemoryShelf

FIRST_FORMAT = Path(__file__).parents[1].joinpath("editor", "draft-1.json").read_bytes()


class FillingShelf(MemoryShelf):
    full = False

    def write(self, key, data):
        if self.full:
            raise OSError("the disk is full")
        super().write(key, data)


def drawn(shelf=None, at=(5, 9)):
    maker = Maker(shelf=shelf)
    maker.drag(at)
    maker.rest()
    return maker


def yard(*things, width=20, height=10, floor=8):
    regions = (Region("ground", 0, floor, width, height),)
    ends = {"start": Point(0, floor - 1), "exit": Point(width - 1, floor - 1)}
    return Level(
        Stage(version=1, width=width, height=height, regions=regions, things=things, **ends)
    )


def concerns(level):
    return warnings(level.stage(), draft=True)
