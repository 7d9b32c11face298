"""Slash commands. Buttons call the same handlers."""
