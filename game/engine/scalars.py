"""Constants for numpy's hot paths.

numpy turns a plain int into an array afresh in every call, which in WebAssembly costs as much as
the call does on a few rows. These are arrays already.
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
