"""Replays of Meadow."""
