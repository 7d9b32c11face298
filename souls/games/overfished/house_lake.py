"""What a fisher can work out about the lake from its own catches."""

from bisect import bisect_left
from collections.abc import Sequence

from engine.overfished.state import OwnTurn, View

THIN = 0.55
HEALTHY = 0.68
DEAD = 0.25
LEAST_EFFORT = 0.15

_USUAL_FULLNESS = 0.72
_AGEING = 0.7
"""What a turn counts for, beside the turn after it."""
# Fullness, and the effort at which a default lake that full holds or mends.
_FULLNESSES = (0.0, 0.47, 0.6, 0.7, 1.0)
_BEARABLE = (LEAST_EFFORT, LEAST_EFFORT, 0.3, 0.4, 0.45)


def fullness_and_trend(view: View) -> tuple[float, float]:
    """Stock over capacity, and how much fuller the lake looks than halfway back in the logbook.

    The first is catch / (effort × boat), with recent turns counting most.
    """
    logbook, boat, half = view.logbook, view.boat, len(view.logbook) // 2
    early_catch, early_effort = _weighed(logbook[:half])
    late_catch, late_effort = _weighed(logbook[half:])
    aged = _AGEING ** (len(logbook) - half)
    now = _fullness(late_catch + aged * early_catch, (late_effort + aged * early_effort) * boat)
    if half < 2:
        return now, 0.0
    late = _fullness(late_catch, late_effort * boat)
    return now, late - _fullness(early_catch, early_effort * boat)


def _weighed(turns: Sequence[OwnTurn]) -> tuple[float, float]:
    catch = effort = 0.0
    for turn in turns:
        catch, effort = _AGEING * catch + turn.catch, _AGEING * effort + turn.effort
    return catch, effort


def _fullness(caught: float, tried: float) -> float:
    # Start from the usual figure, so that one tiny haul rounded to nothing is not an empty lake.
    return (3 * _USUAL_FULLNESS + caught) / (3 + tried)


def bearable(fullness: float, trend: float) -> float:
    """The effort that every boat could keep up, on the lake as it looks now."""
    # An average lags a lake that is falling fast, so allow for a fall too big to be bad luck.
    full = min(fullness + min(trend + 0.04, 0) / 2, 1.0)
    above = bisect_left(_FULLNESSES, full, 1)
    low, high = _FULLNESSES[above - 1], _FULLNESSES[above]
    least, most = _BEARABLE[above - 1], _BEARABLE[above]
    return least + (most - least) * (full - low) / (high - low)
