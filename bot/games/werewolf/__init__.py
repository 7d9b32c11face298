"""Werewolf, as people see it."""
