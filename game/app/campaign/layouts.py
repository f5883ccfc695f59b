"""Which layout of a redrawn level is played."""

from contextlib import suppress

from game.app.catalogue import Catalogue
from game.app.play.autosave import saved_attempt
from game.engine.attempt import UNUSABLE
from game.formats.campaign import load_earlier
from game.formats.model import Stage
from game.formats.run import belongs_to


def layout_to_play(catalogue: Catalogue, level: str, left: bytes) -> Stage:
    """Today's, unless an attempt was left on the earlier one."""
    today = catalogue.stage(level)
    with suppress(*UNUSABLE):
        stored = saved_attempt(left).present.stage
        earlier = None if belongs_to(stored, today) else load_earlier(level, catalogue.folder)
        if earlier and belongs_to(stored, earlier):
            return earlier
    return today


def is_earlier(catalogue: Catalogue, level: str, stage: Stage) -> bool:
    return stage is not catalogue.stage(level)
