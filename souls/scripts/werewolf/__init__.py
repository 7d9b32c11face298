"""Werewolf's scripts."""

from souls.scripts.strategy import Strategy
from souls.scripts.werewolf import baselines

STRATEGIES = {
    "deterministic": Strategy(baselines.deterministic),
    "random": Strategy(baselines.random),
}
