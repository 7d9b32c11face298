"""Live tables: seats, deadlines, absences and resuming. Knows no game and no front end."""
