"""Trials as cards: Overfished's for each stage, with places turned into seats."""
