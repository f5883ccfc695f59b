"""Sums that many packages need."""

from typing import TypeVar

Number = TypeVar("Number", int, float)


def clamped(value: Number, low: Number, high: Number) -> Number:
    """`low` wins if the bounds cross."""
    return max(low, min(value, high))
