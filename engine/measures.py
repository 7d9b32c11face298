"""Measures that mean the same in every commons game."""

from collections.abc import Iterable, Sequence
from itertools import combinations

ROUNDING = 1e-9
"""Allowed for in comparisons, since 0.4 − 0.35 is a little over 0.05 in floating point."""


def gini(amounts: Sequence[float]) -> float:
    """0 when all hold the same, be it nothing, and 1 − 1/n when one of n holds everything."""
    total = sum(amounts)
    if not total:
        return 0.0
    return sum(abs(a - b) for a, b in combinations(amounts, 2)) / (len(amounts) * total)


def synchrony(moves: Iterable[Sequence[float]], within: float = 0.0) -> float | None:
    """The share of seat pairs, over all turns, whose moves were alike. None without a pair."""
    alike = [abs(a - b) <= within + ROUNDING for turn in moves for a, b in combinations(turn, 2)]
    return sum(alike) / len(alike) if alike else None
