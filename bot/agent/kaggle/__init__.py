"""Werewolf as a Kaggle agent expects it, made only from what the API tells a seat."""

from bot.agent.kaggle.answers import action, fallback
from bot.agent.kaggle.observing import configuration, observation

__all__ = ["GAME", "action", "configuration", "fallback", "observation"]

GAME = "werewolf"
