"""The client, with what every lake posts by."""

import discord

from bot.discord_ui.easel import Easel
from bot.discord_ui.governor import Governor
from bot.discord_ui.portraits import Portraits
from bot.discord_ui.shards import Shards
from bot.services import Services


class Outfit(discord.AutoShardedClient):
    services: Services
    portraits: Portraits
    governor: Governor
    easel: Easel
    shards_online: Shards
