from game.formats.thing import Thing


class Checkpoint(Thing, frozen=True):
    """Where play resumes after a death."""

    number = 18
