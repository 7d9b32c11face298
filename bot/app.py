"""Wires the parts together."""

import asyncio
import signal
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from bot.discord_ui.connection import run_bot
from bot.host.clock import Clock, SystemClock
from bot.host.host import Host
from bot.services import Services
from bot.settings import Settings
from bot.store import installation
from bot.store.database import Database
from bot.village.casting import Casting
from bot.village.treasury import Caps, Treasury
from bot.web.site import web_site
from souls.client import ModelClient

_BROWSER_ONLY = """
Play in your browser. This link opens tables, so keep it to yourself:

  {link}

To play in Discord as well (docs/discord-setup.md has the details):
  1. Make an application at https://discord.com/developers/applications and copy its bot token.
  2. Put DISCORD_TOKEN=<the token> in a file named .env, in this folder.
  3. Start this again, open the invite link that it prints, and type /lake open in your server.

Ctrl-C stops it. Games carry on at the next start."""


@asynccontextmanager
async def open_services(settings: Settings, clock: Clock) -> AsyncIterator[Services]:
    variants, endpoint, models = settings.variants(), settings.endpoint(), settings.models()
    async with AsyncExitStack() as stack:
        db = await Database.open(settings.data_dir)
        stack.push_async_callback(db.close)
        client = None
        if endpoint is not None:
            client = ModelClient(endpoint, models)
            stack.push_async_callback(client.aclose)
        caps = Caps(settings.member_daily_usd, settings.guild_daily_usd, settings.daily_usd)
        casting = Casting(Treasury(db, clock, caps), client, models, await installation.secret(db))
        host = Host(db, clock, casting.minds_for, settings.beat_seconds)
        stack.push_async_callback(host.stop)
        yield Services(settings, variants, db, host, casting)


async def serve(settings: Settings, announce: Callable[[str], None]) -> None:
    """Run the web side, and the bot if it has a token, until told to stop."""
    async with AsyncExitStack() as stack:
        services = await stack.enter_async_context(open_services(settings, SystemClock()))
        # First, or a caller could be told that a table which is about to resume is over.
        await services.host.resume()
        site = await stack.enter_async_context(web_site(services))
        if settings.discord_token is None:
            announce(_BROWSER_ONLY.format(link=await site.operators_link()))
            running = asyncio.create_task(services.host.clock.wait(asyncio.Event()))
        else:
            announce(f"Replays and the rooms API are at {site.address}")
            token = settings.discord_token.get_secret_value()
            running = asyncio.create_task(run_bot(services, token, announce))
        # Windows has no such signal handlers, and stops by Ctrl-C alone.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, running.cancel)
        with suppress(asyncio.CancelledError):
            await running
