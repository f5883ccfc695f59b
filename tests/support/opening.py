"""Opens a level as the game does a paste or a file."""

from game.formats.opening import identify


def open_data(data):
    return identify(data).level()
