"""Work that discord.py does for nothing here. Each of these reaches into its private parts."""

from itertools import count
from typing import Any

import aiohttp
import discord
from discord.webhook.async_ import async_context

BUCKETS_A_SWEEP = 200


def sweep_buckets_seldom(client: discord.Client) -> None:
    """Stop discord.py from looking over all of its rate-limit buckets whenever it makes one.

    With a thousand lakes, that was a quarter of the bot's work.
    """
    sweep, calls = client.http._try_clear_expired_ratelimits, count(1)

    def now_and_then() -> None:
        if next(calls) % BUCKETS_A_SWEEP == 0:
            sweep()

    client.http._try_clear_expired_ratelimits = now_and_then  # type: ignore[method-assign]


def ignore_echoes(client: discord.Client) -> None:
    """The gateway sends back every post and edit. The bot reads only what people newly write."""
    parsers = client._connection.parsers
    parse = parsers["MESSAGE_CREATE"]

    def unless_by_a_bot(message: Any) -> None:
        if not message["author"].get("bot"):
            parse(message)

    parsers["MESSAGE_CREATE"] = unless_by_a_bot
    parsers["MESSAGE_UPDATE"] = lambda _: None


def replace_header(response: aiohttp.ClientResponse, name: str, value: str) -> None:
    """Change a response's header, which is the only way to shorten discord.py's sleep."""
    headers = response.headers.copy()
    headers[name] = value
    response._cache["headers"] = headers


def forget_threads(client: discord.Client, guild: int, channel: int) -> None:
    """Drop a channel's threads from the cache. A command in one brings its own copy."""
    if cached := client.get_guild(guild):
        cached._remove_threads_by_channel(channel)


async def delete_answer(client: discord.Client, token: str) -> None:
    """Delete an interaction's response by its token, without having kept the interaction."""
    hook = discord.Webhook.partial(client.application_id or 0, token, client=client)
    await async_context.get().delete_original_interaction_response(
        hook.id, token, session=hook.session
    )
