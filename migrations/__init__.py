"""Numbered SQL migrations, applied forward only by `bot.store`."""
