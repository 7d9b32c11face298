"""The most that a fleet could land, by dynamic programming over the stock."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from engine.overfished.lake import Lake
from engine.windows import Windows

GRID_POINTS = 4001

_Values = NDArray[np.float64]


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
    left = np.stack([stocks, least_left])
    value_regrown = _reading_at(np.clip(left + lake.growth(left), 0, lake.capacity), stocks)
    windows = Windows(np.searchsorted(stocks, least_left))
    value = np.zeros_like(stocks)
    for _ in range(turns):
        easing_off, full_effort = value_regrown(value) - left
        value = stocks + np.maximum(windows.greatest(easing_off), full_effort)
    return float(np.interp(lake.initial_stock, stocks, value))


def _reading_at(points: _Values, stocks: _Values) -> Callable[[_Values], _Values]:
    """`np.interp` at points within the grid, whose cells are found once and not every turn."""
    cells = np.searchsorted(stocks, points, side="right") - 1
    offsets, widths, slopes = points - stocks[cells], np.diff(stocks), np.zeros_like(stocks)

    def read(value: _Values) -> _Values:
        np.divide(value[1:] - value[:-1], widths, out=slopes[:-1])
        return slopes.take(cells, mode="clip") * offsets + value.take(cells, mode="clip")

    return read
