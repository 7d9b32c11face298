"""Running somebody's agent on their own machine, as a client of the rooms API."""
