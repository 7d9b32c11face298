"""Meadow as people see it."""
