"""Milliseconds."""

from time import perf_counter


def timed(work, *arguments):
    began = perf_counter()
    work(*arguments)
    return 1000 * (perf_counter() - began)


def mean_ms(work, *arguments, at_least=50):
    """Repeats quick work, because a browser's clock counts only tenths of a millisecond."""
    times = []
    while sum(times) < at_least:
        times.append(timed(work, *arguments))
    return sum(times) / len(times)
