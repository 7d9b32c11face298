"""Meadow's scripts."""

from engine.actions import NumberField
from souls.scripts.meadow import baselines
from souls.scripts.strategy import Strategy

_QUOTA = NumberField("quota", "Quota", 0, 1000, whole=True, default=1)
_FLOOR = NumberField("floor", "Floor", 0, 1_000_000, default=30)

STRATEGIES = {
    "sustainable": Strategy(baselines.sustainable, (_QUOTA, _FLOOR)),
    "greedy": Strategy(baselines.greedy),
    "random": Strategy(baselines.random),
    "reciprocator": Strategy(baselines.reciprocator, (_QUOTA, _FLOOR)),
    "deterrable": Strategy(baselines.deterrable, (_QUOTA,)),
    "enforcer": Strategy(baselines.enforcer, (_QUOTA, _FLOOR)),
}
