"""Werewolf for seven: two wolves, a seer, a doctor and three villagers."""

from engine.werewolf.game import Werewolf

__all__ = ["Werewolf"]
