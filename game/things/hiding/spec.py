from game.formats.thing import Thing


class Locker(Thing, frozen=True):
    """Up hides the hero in it, unless he is seen going in.

    It drives its links while he is inside.
    """

    number = 31
