"""Whether one player does better than another, judged by their differences on the same lakes."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from math import ceil, floor, log2, log10, sqrt
from typing import Self

from engine.measures import Mean, student
from engine.text import counted

RISK = 0.05
"""The chance that luck alone makes any one of a set of comparisons clear."""

_SCALE = 10**9
_NORMAL_80 = 0.841621
_FEWEST_TO_PLAN_BY = 10
_MOST_TIMES_MORE = 100
_ROUNDING = 1e-6


@dataclass(slots=True)
class Sum:
    """Sums in whole billionths, because a sum of floats depends on its order."""

    count: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: float) -> None:
        scaled = round(value * _SCALE)
        self.count += 1
        self.total += scaled
        self.squares += scaled**2

    @property
    def average(self) -> float:
        return self.total / (self.count * _SCALE)

    @property
    def scatter(self) -> float:
        """The sum of squares about the mean, which is exactly zero for equal values."""
        return (self.squares * self.count - self.total**2) / (self.count * _SCALE**2)

    def mean(self) -> Mean:
        return Mean(self.average, Mean.of(self.count, 0, self.scatter).margin, self.count)


@dataclass(slots=True)
class Paired:
    """Two sides' results on the lakes that both played. Lakes may be added in any order."""

    are_shares: bool = False
    """Whether each result is a yes or a no, or a part of one, as a win is."""
    gaps: Sum = field(default_factory=Sum)
    first: Sum = field(default_factory=Sum)
    ahead: int = 0
    behind: int = 0
    """These two count the lakes on which the first side did better, and worse."""

    @classmethod
    def of(cls, results: Iterable[tuple[float, float]], *, are_shares: bool = False) -> Self:
        paired = cls(are_shares)
        for first, second in results:
            paired.add(first, second)
        return paired

    def add(self, first: float, second: float) -> None:
        before = self.gaps.total
        self.gaps.add(first - second)
        self.first.add(first)
        self.ahead += self.gaps.total > before
        self.behind += self.gaps.total < before

    @property
    def count(self) -> int:
        return self.gaps.count

    @property
    def difference(self) -> float:
        """The first side's mean less the second's."""
        return self.gaps.average

    def interval(self, among: int = 1) -> tuple[float, float] | tuple[None, None]:
        """Returns the paired t interval, so wide that `among` of them all hold 95% of the time.

        There is none until the lakes show something of how much the gap varies.
        """
        if self.count < self._fewest_lakes(among):
            return None, None
        gaps = self._cautious_gaps()
        margin = student(gaps.count - 1, RISK / among) * _deviation(gaps) / sqrt(gaps.count)
        low, high = gaps.average - margin, gaps.average + margin
        return (max(low, -1), min(high, 1)) if self.are_shares else (low, high)

    def is_clear(self, among: int = 1) -> bool:
        low, high = self.interval(among)
        return low is not None and high is not None and (low > 0 or high < 0)

    def lakes_wanted(self, among: int = 1) -> int:
        """Returns how many more lakes would make a gap of this size clear, four times in five.

        Where the gap is too small for that, it is the number that would halve the interval.
        """
        if self.count < 2:
            return _FEWEST_TO_PLAN_BY - self.count
        needed = self._lakes_needed(among)
        more = 3 * self.count if needed is None else max(needed - self.count, 1)
        # The gap is itself a guess, so two figures are all that can be claimed.
        step: int = 10 ** max(floor(log10(more)) - 1, 0)
        return ceil(more / step) * step

    def is_level(self, among: int = 1) -> bool:
        """Says whether the gap is so small that a hundred times the lakes would not show it."""
        return self.count > 1 and self._lakes_needed(among) is None

    def _lakes_needed(self, among: int) -> int | None:
        deviation = _deviation(self._cautious_gaps())
        lakes = max(self.count, self._fewest_lakes(among))
        while lakes <= _MOST_TIMES_MORE * self.count:
            reach = (student(lakes - 1, RISK / among) + _NORMAL_80) * deviation / sqrt(lakes)
            if reach < abs(self.difference):
                return lakes
            lakes = ceil(lakes * 1.05)
        return None

    def _fewest_lakes(self, among: int) -> int:
        """A gap that has not varied has no t, so it needs a streak that passes the sign test."""
        if self.count < 2 or not self.gaps.total or _deviation(self._cautious_gaps()) > _ROUNDING:
            return 2
        return ceil(log2(2 * among / RISK))

    def _cautious_gaps(self) -> Sum:
        """Shares get one more lake won by each side, so that a short streak proves nothing."""
        gaps = replace(self.gaps)
        for gap in (1, -1) if self.are_shares else ():
            gaps.add(gap)
        return gaps


def _deviation(values: Sum) -> float:
    return sqrt(values.scatter / (values.count - 1))


def verdict(
    paired: Paired,
    first: str,
    second: str,
    *,
    unit: str = "",
    feat: str = "wins",
    place: str = "lake",
    context: str = "",
    among: int = 1,
    episodes_a_lake: int = 1,
    dollars_an_episode: float = 0,
) -> str:
    """Says in one sentence which side is better, or what it would take to find out.

    A score is counted in `unit`, and a share is how often a side does its `feat`. `among` is the
    number of comparisons that were made with this one. A `context`, such as "at mixed tables",
    opens the sentence. There must be a lake in `paired`.
    """
    opening = f"{context[0].upper()}{context[1:]}, " if context else ""
    shared = counted(paired.count, f"shared {place}")
    if not (paired.ahead or paired.behind):
        how = f": each {feat} {paired.first.average:.0%} of the time" if paired.are_shares else ""
        return f"{opening}{first} and {second} came out the same on {shared}{how}."

    sign = -1 if paired.difference < 0 else 1
    leader, other = (first, second)[::sign]
    gap = abs(paired.difference)
    ends = sorted(sign * end for end in paired.interval(among) if end is not None)
    if paired.are_shares:
        ends = [100 * end for end in ends]
        most, least = (paired.first.average, paired.first.average - paired.difference)[::sign]
        claim, units = f"{leader} {feat} more often than {other}", "percentage points"
        evidence = f"{most:z.0%} against {least:z.0%} on {shared}"
        evidence += f" (a gap of {_span(ends, 10)} {units})" if ends else ""
        proven = f"{claim}: {evidence}."
    else:
        claim, units = f"{leader} beats {other}", f"{unit} a {place}".strip()
        lead = f"by {_figure(gap, gap)} {units}"
        lead += f" ({_span(ends)})" if ends and ends[1] - ends[0] > _ROUNDING else ""
        ahead = paired.behind if sign < 0 else paired.ahead
        evidence = f"it leads {lead} after {shared}"
        proven = f"{claim} {lead}, and was ahead on {ahead:,} of {shared}."
    if paired.is_clear(among):
        return opening + proven

    episodes = paired.lakes_wanted(among) * episodes_a_lake
    price = f"about {counted(episodes, 'more episode')}"
    if dollars_an_episode:
        price += f" and ${max(episodes * dollars_an_episode, 0.01):,.2f}"
    if paired.is_level(among):
        reach = max(map(abs, ends))
        return (
            f"{opening}{first} and {second} are too close to call: any gap is within "
            f"{_figure(reach, reach)} {units} after {shared}, and halving that would take {price}."
        )
    needs = "an answer" if paired.count > 1 else "a first estimate"
    it = f"{opening}it" if opening else "It"
    return f"{it} is not yet clear whether {claim}: {evidence}, and {needs} would take {price}."


def _span(ends: list[float], coarseness: int = 1) -> str:
    size = coarseness * min(map(abs, ends)) or 1
    return " to ".join(_figure(end, size) for end in ends)


def _figure(value: float, size: float) -> str:
    """Writes a value with the decimals that a number of that size needs."""
    decimals = 0 if size >= 10 else 1 if size >= 0.1 else 2
    return f"{value:z,.{decimals}f}".replace("-", "−")
