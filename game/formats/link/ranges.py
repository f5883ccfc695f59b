"""Range coding: a choice that had one chance in n takes log2(n) bits, fractions included.

The writer and the reader have the same method, so one piece of code can describe a format for both.
"""

from collections.abc import Mapping
from typing import Protocol, TypeVar

from game.formats.errors import StageError
from game.formats.link.bits import MALFORMED

T = TypeVar("T")

WIDTH = 6  # bytes of the range
NARROWEST = 1 << 8 * (WIDTH - 1)


class Channel(Protocol):
    def choose(self, weights: Mapping[T, int], choice: T | None) -> T:
        """Writes `choice`, or reads one and ignores it."""

    def below(self, count: int, number: int | None) -> int:
        """The same, for one of `count` numbers that are equally likely."""


class RangeWriter:
    def __init__(self) -> None:
        self._low, self._range, self._size = 0, 1 << 8 * WIDTH, WIDTH

    def choose(self, weights: Mapping[T, int], choice: T | None) -> T:
        start = 0
        for each, weight in weights.items():
            if each == choice:
                self._narrow(start, weight, sum(weights.values()))
                return each
            start += weight
        raise KeyError(choice)

    def below(self, count: int, number: int | None) -> int:
        assert number is not None
        self._narrow(number, 1, count)
        return number

    def finish(self) -> bytes:
        """The roundest number in the range. The reader supplies the zeros that end it."""
        rounded = -(-self._low // NARROWEST)
        return rounded.to_bytes(self._size - WIDTH + 1)

    def _narrow(self, start: int, weight: int, total: int) -> None:
        step = self._range // total
        self._low += step * start
        self._range = step * weight
        while self._range < NARROWEST:
            self._low, self._range, self._size = self._low << 8, self._range << 8, self._size + 1


class RangeReader:
    def __init__(self, data: bytes) -> None:
        data += bytes(WIDTH)
        self._offset, self._range = int.from_bytes(data[:WIDTH]), 1 << 8 * WIDTH
        self._rest = iter(data[WIDTH:])

    def choose(self, weights: Mapping[T, int], choice: T | None) -> T:
        step = self._range // sum(weights.values())
        point, start = self._offset // step, 0
        for each, weight in weights.items():
            if point < start + weight:
                self._narrow(step, start, weight)
                return each
            start += weight
        raise StageError(MALFORMED)

    def below(self, count: int, number: int | None) -> int:
        step = self._range // count
        if (found := self._offset // step) >= count:
            raise StageError(MALFORMED)
        self._narrow(step, found, 1)
        return found

    def _narrow(self, step: int, start: int, weight: int) -> None:
        self._offset -= step * start
        self._range = step * weight
        while self._range < NARROWEST:
            if (byte := next(self._rest, None)) is None:
                raise StageError(MALFORMED)
            self._offset, self._range = self._offset << 8 | byte, self._range << 8
