"""Episodes played with nobody waiting: no clocks for people, no database."""
