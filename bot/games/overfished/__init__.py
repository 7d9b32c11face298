"""Overfished as cards."""
