"""Keeping under Discord's limit of logins a day, past which it resets the bot's token."""

import asyncio
import logging

import discord

log = logging.getLogger(__name__)

FREE_SHARE = 0.5
"""This much of the day's logins may be used with no wait."""
RESERVE = 10


def seconds_to_wait(total: int, remaining: int, reset_after: float) -> float:
    """Past the free share, what is left is spread over the time until it is renewed."""
    if remaining > total * (1 - FREE_SHARE):
        return 0
    return reset_after / max(remaining - RESERVE, 1)


async def wait_for_a_login(client: discord.Client) -> None:
    """Discord keeps the count, so it holds through a crash loop and across machines."""
    _, _, limit = await client.http.get_bot_gateway()
    if seconds := seconds_to_wait(limit["total"], limit["remaining"], limit["reset_after"] / 1000):
        log.warning(
            "Only %d of today's logins are left, so this one waits %.0f s. Is the bot crashing?",
            limit["remaining"],
            seconds,
        )
        await asyncio.sleep(seconds)
