"""Overfished's scripts."""

from engine.actions import NumberField
from souls.scripts.overfished.baselines import enforcer, greedy, steady
from souls.scripts.strategy import Strategy

_EFFORT = NumberField("effort", "Effort", 0, 1, percent=True, default=0.4)

STRATEGIES = {
    "steady": Strategy(steady, (_EFFORT,)),
    "greedy": Strategy(greedy),
    "enforcer": Strategy(enforcer, (_EFFORT,)),
}
