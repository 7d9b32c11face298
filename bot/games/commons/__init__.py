"""Commons as people see it."""
