"""Feeds a run to the level on screen. The browser runs this file too, so it imports no test."""

import gc

from game.app.app import App
from game.formats.link import decode_run


def running_app():
    gc.unfreeze()  # the loader hides all that start-up made from the collector
    app = next(one for one in gc.get_objects() if isinstance(one, App))
    gc.freeze()
    return app


def feed(play, code):
    """In place of the player's buttons, and all within one frame."""
    turns = decode_run(code).turns()
    play._party.take, play.waiting = lambda world: next(turns), 0.0
    while not play.world.status.outcome:
        for event in play._tick():
            play._react(event)
    del play._party.take
