"""The replay of Trials."""
