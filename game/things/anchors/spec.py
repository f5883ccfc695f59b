from game.formats.thing import Thing


class Anchor(Thing, frozen=True):
    """Hacking it zips the hero to it, and flings him on. Being driven switches it."""

    number = 33
    hackable: bool = True
    on: bool = True
