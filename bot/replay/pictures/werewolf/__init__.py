"""The pictures of Werewolf."""
