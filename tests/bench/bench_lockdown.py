"""Whole frames through Lockdown's missions."""

from game.formats.campaign import LOCKDOWN
from tests.bench.recordings import series_row


def run(rig):
    yield series_row(rig, LOCKDOWN, "A frame of Lockdown")
