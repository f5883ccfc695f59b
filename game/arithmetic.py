"""Sums that many packages need."""

from typing import TypeVar

Number = TypeVar("Number", int, float)


def clamped(value: Number, low: Number, high: Number) -> Number:
    """`low` wins if the bounds cross."""
    value = high if value > high else value  # `min` and `max` take three times as long
    return low if value <= low else value
