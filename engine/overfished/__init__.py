"""Overfished: fishers share a lake that they cannot see, with a point of no return."""

from engine.overfished.game import Overfished

__all__ = ["Overfished"]
