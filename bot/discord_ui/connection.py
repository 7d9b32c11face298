"""Reaching Discord, and saying plainly why not."""

from collections.abc import Callable

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.discord_ui.client import Bot
from bot.discord_ui.permissions import invite_link
from bot.services import Services
from bot.settings import Settings
from engine import Refusal


async def run_bot(services: Services, token: str, announce: Callable[[str], None]) -> None:
    _aim_at(services.settings)
    # The bot has no voice, so the voice libraries are not missed.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        application = await _application_of(token)
        announce(f"Invite the bot to a server:\n{invite_link(application.id)}")
        flags = application.flags
        reads = flags.gateway_message_content or flags.gateway_message_content_limited
        async with Bot(services, reads_messages=reads) as bot:
            await bot.start(token)
    except discord.LoginFailure:
        raise Refusal(
            "Discord refused DISCORD_TOKEN. In the developer portal, open your application's Bot "
            "page, press Reset Token, and paste the new one."
        ) from None
    except (aiohttp.ClientError, OSError, discord.HTTPException, discord.ConnectionClosed) as error:
        raise Refusal(
            f"Discord cannot be reached at {Route.BASE}: {error}. Check the network, and "
            "OVERFISHED_DISCORD_API_URL if you set it."
        ) from None


async def _application_of(token: str) -> discord.AppInfo:
    """Asked before connecting: an intent that the application lacks would be refused."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as probe:
        await probe.login(token)
        return probe.application or await probe.application_info()


def _aim_at(settings: Settings) -> None:
    if settings.discord_api_url:
        Route.BASE = settings.discord_api_url
    if settings.discord_gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.discord_gateway_url)
