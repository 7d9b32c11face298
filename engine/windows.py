"""The greatest value in each of many windows at once, which the planners need every turn."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

_Values = NDArray[np.float64]
_Places = NDArray[np.intp]


class Windows:
    """For each place i, the places from `starts[i]` to i, as two runs of a power of two each."""

    def __init__(self, starts: _Places) -> None:
        ends = np.arange(len(starts)) + 1
        powers = np.log2(ends - starts).astype(np.intp)
        self._runs = np.zeros((powers.max() + 1, len(starts)))
        self._halves = [
            (shorter[: -(2**power)], shorter[2**power :], longer[: -(2**power)])
            for power, (shorter, longer) in enumerate(pairwise(self._runs))
        ]
        # These are places in the flattened runs, which are quicker to take than rows and columns.
        self._firsts = powers * len(starts) + starts
        self._seconds = powers * len(starts) + ends - 2**powers

    def greatest(self, values: _Values) -> _Values:
        runs = self._runs
        runs[0] = values
        for first, second, both in self._halves:
            np.maximum(first, second, out=both)
        greatest: _Values = np.maximum(runs.take(self._firsts), runs.take(self._seconds))
        return greatest
