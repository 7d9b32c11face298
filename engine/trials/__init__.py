"""Trials: several lakes of Overfished in one episode, each fished by some of one cast."""

from engine.trials.game import Trials

__all__ = ["Trials"]
