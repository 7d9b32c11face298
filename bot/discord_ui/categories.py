"""The category that a guild's next lake goes in."""

from collections import Counter
from collections.abc import Sequence

import discord

CATEGORY = "Lakes"
CHANNELS_A_CATEGORY = 50


def category_with_room(
    channels: Sequence[discord.abc.GuildChannel], chosen: int | None
) -> discord.CategoryChannel | None:
    """The one that the guild's admins chose, or else one of the usual name."""
    held = Counter(each.category_id for each in channels)
    candidates = [
        each
        for each in channels
        if isinstance(each, discord.CategoryChannel)
        and held[each.id] < CHANNELS_A_CATEGORY
        and (each.id == chosen or each.name.casefold() == CATEGORY.casefold())
    ]
    return min(
        candidates, key=lambda each: (each.id != chosen, each.position, each.id), default=None
    )
