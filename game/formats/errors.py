"""How a level is refused: by naming the place and the cause."""

from collections.abc import Iterable
from itertools import pairwise

LONGEST_QUOTE = 40
MOST_COMPARED = 64


class StageError(ValueError):
    """A level that cannot be opened. The message is fit to show to a player."""

    def __init__(self, cause: str, place: str = "") -> None:
        super().__init__(f"{place}: {cause}" if place else cause)
        self.cause, self.place = cause, place


class NewerError(StageError):
    """Nothing is wrong with it, but it comes from a later release."""


def printable(text: str) -> str:
    """A stranger's text with control characters spelt out, so that it cannot drive a terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(text: str) -> str:
    ellipsis = "..." if len(text) > LONGEST_QUOTE else ""
    return f'"{printable(text[:LONGEST_QUOTE])}{ellipsis}"'


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A clause that offers the closest known word, or nothing."""
    from difflib import get_close_matches

    spellings = {name.lower(): name for name in known}
    word = word[:LONGEST_QUOTE].lower()
    pairs = set(pairwise(word))
    # difflib is slow, and a stage can have thousands of ids: it only sees the likeliest.
    likeliest = sorted(spellings, key=lambda name: len(pairs.symmetric_difference(pairwise(name))))
    close = get_close_matches(word, likeliest[:MOST_COMPARED], n=1)
    return f"; did you mean {quoted(spellings[close[0]])}?" if close else ""


def suggestion(word: str, known: Iterable[str]) -> str:
    """A clause that offers the closest known word, or else all of them."""
    choices = list(known)
    return did_you_mean(word, choices) or f"; the choices are {', '.join(choices)}"
