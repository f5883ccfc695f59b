"""The commands that level makers run all day, natively, from starting Python to its exit."""

import subprocess
import sys
from time import perf_counter

from game.formats.campaign import level_ids
from tests.bench.rig import figure


def run(rig):
    (seconds,) = rig.interleaved(lambda: _seconds("check", level_ids()[-1]))
    yield figure("`nullroute check` of a level", seconds, "s", at_most=0.5)
    yield figure("`nullroute verify` of the whole campaign", _seconds("verify"), "s", at_most=20)


def _seconds(*arguments):
    began = perf_counter()
    subprocess.run([sys.executable, "-m", "game.cli", *arguments], check=True, capture_output=True)
    return perf_counter() - began
