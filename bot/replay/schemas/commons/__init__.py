"""The replay of Commons."""
