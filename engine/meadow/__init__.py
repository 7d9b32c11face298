"""Meadow: a commons with everything in the open, after Softmax's game of that name."""

from engine.meadow.game import Meadow

__all__ = ["Meadow"]
