from game.formats.thing import Thing


class Backdoor(Thing, frozen=True):
    """A further exit, which asks for the same goal and loot. Being active flips it."""

    number = 40
    open: bool = True
