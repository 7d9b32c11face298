"""Replays of Overfished."""
