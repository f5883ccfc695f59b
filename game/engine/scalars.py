"""Constants and shortcuts for numpy's hot paths.

numpy turns a plain int into an array afresh in every call, which in WebAssembly costs as much as
the call does on a few rows. These constants are arrays already. `bounded` and `some` are `clip` and
`any`, without the Python that numpy wraps those in.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.engine.units import SUB_BITS

Ints = NDArray[np.int32]
Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]


def scalar(value: int) -> Ints:
    return np.array(value, np.int32)


constant = cache(scalar)  # for a value that is not known at import, such as a tuning
ZERO, ONE = scalar(0), scalar(1)
SUB = scalar(SUB_BITS)  # shifts between pixels and positions


def bounded(values: Ints, low: Ints, high: Ints) -> Ints:
    found: Ints = np.minimum(np.maximum(values, low), high)
    return found


def some(mask: Mask) -> bool:
    return 1 in mask.tobytes()
