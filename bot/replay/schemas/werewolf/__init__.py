"""The replay of Werewolf."""
