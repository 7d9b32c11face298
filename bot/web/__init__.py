"""The web side: replay and spectator pages, the rooms API, and the browser seat."""
