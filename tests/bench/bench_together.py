"""Whole frames through the levels for two, with both players at the keyboard."""

from game.formats.campaign import TOGETHER
from tests.bench.recordings import series_row


def run(rig):
    yield series_row(rig, TOGETHER, "A frame of the levels for two")
