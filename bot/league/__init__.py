"""Leagues: seasons, the schedule, seating and standings."""
