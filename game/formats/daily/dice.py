"""Choices that are the same in every Python, on every machine. `random` promises neither."""

import zlib
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")
WORD = 2**64


class Dice:
    """SplitMix64, seeded by a number and by what it is for."""

    def __init__(self, number: int, purpose: str) -> None:
        self._state = number << 32 | zlib.crc32(purpose.encode())

    def below(self, limit: int) -> int:
        self._state = mixed = (self._state + 0x9E3779B97F4A7C15) % WORD
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 % WORD
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB % WORD
        return (mixed ^ mixed >> 31) % limit

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.below(len(choices))]

    def shuffled(self, cards: Sequence[T]) -> list[T]:
        left = list(cards)
        return [left.pop(self.below(len(left))) for _ in cards]


def dealt(deck: Sequence[T], day: int, purpose: str, hand: int = 1) -> list[T]:
    """A day's cards. The deck is shuffled again only when it runs out, so repeats are far apart."""
    shuffle, turn = divmod(day, len(deck) // hand)
    return Dice(shuffle, purpose).shuffled(deck)[turn * hand :][:hand]
