"""A long attempt at a stage with 300 things, of which 50 are enemies."""

import gc
import sys
from itertools import islice

import msgspec
import scenes
from timing import timed

from game.engine.attempt import Attempt
from game.engine.tick import tick
from game.engine.world import PLAYING

attempt = Attempt(scenes.busy())
inputs = scenes.pacing()


def tick_ms(scene="busy", ticks=600):
    """The simulation alone."""
    world = Attempt(getattr(scenes, scene)()).world
    return sum(timed(tick, world, held) for held in islice(scenes.pacing(), ticks)) / ticks


def play(ticks):
    """Goes on with the attempt. Returns the time of a tick, with its record in the history."""
    ms = sum(timed(attempt.step, held) for held in islice(inputs, ticks)) / ticks
    assert attempt.world.status.outcome == PLAYING
    return ms


def history_bytes():
    assert attempt.history.earliest == 0
    return attempt.history.size + len(bytes(attempt.track))


def other_bytes():
    """Of every list, dictionary and other container made since start-up, but for the history's."""
    gc.collect()
    history = {
        *map(id, (attempt.history._keyframes, attempt.history._inputs, attempt.track._values))
    }
    return sum(sys.getsizeof(one) for one in gc.get_objects() if id(one) not in history)


def save_ms():
    return timed(lambda: msgspec.msgpack.encode(attempt.save()))
