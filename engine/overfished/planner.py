"""The most that a fleet could land, by dynamic programming over the stock."""

import numpy as np
from numpy.typing import NDArray

from engine.overfished.lake import Lake

GRID_POINTS = 4001

_Values = NDArray[np.float64]
_Places = NDArray[np.intp]


def optimum(lake: Lake, seats: int, turns: int, grid_points: int = GRID_POINTS) -> float:
    """The best total catch for a planner who knows the lake, with luck 1 and divisible fish.

    A turn's choice is how much of the stock S to leave: any X from what full effort leaves up
    to S. So value(S) = S + the greatest of next value(regrown X) − X over that window.
    """
    # The value climbs steeply at the threshold, so no cell of the grid may straddle it.
    stocks = np.union1d(
        np.linspace(0, lake.capacity, grid_points), [lake.initial_stock, lake.collapse_threshold]
    )
    least_left = stocks * max(0.0, 1 - seats * lake.boat_capacity / lake.capacity)
    regrown, least_regrown = (
        np.array([lake.regrown(left) for left in lefts.tolist()]) for lefts in (stocks, least_left)
    )
    windows = _Windows(np.searchsorted(stocks, least_left))
    value = np.zeros_like(stocks)
    for _ in range(turns):
        easing_off = windows.greatest(np.interp(regrown, stocks, value) - stocks)
        full_effort = np.interp(least_regrown, stocks, value) - least_left
        value = stocks + np.maximum(easing_off, full_effort)
    return float(np.interp(lake.initial_stock, stocks, value))


class _Windows:
    """For each place i, the places from `starts[i]` to i, as two runs of a power of two each."""

    def __init__(self, starts: _Places) -> None:
        ends = np.arange(len(starts)) + 1
        self._starts = starts
        self._powers = np.log2(ends - starts).astype(np.intp)
        self._second_starts = ends - 2**self._powers
        self._runs = np.zeros((self._powers.max() + 1, len(starts)))

    def greatest(self, values: _Values) -> _Values:
        runs = self._runs
        runs[0] = values
        for power in range(1, len(runs)):
            half = 2 ** (power - 1)
            np.maximum(runs[power - 1, :-half], runs[power - 1, half:], out=runs[power, :-half])
        greatest: _Values = np.maximum(
            runs[self._powers, self._starts], runs[self._powers, self._second_starts]
        )
        return greatest
