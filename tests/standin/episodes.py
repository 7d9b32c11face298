"""Short episodes of each game, and waiting for them."""

import asyncio

from tests.standin.process import until

SHORT = {
    "short-lake": 'base = "quick-lake"\nturns = 3\ncommune_every = 2',
    "tiny-lake": 'base = "quick-lake"\nturns = 2\nseats = 4',
    "one-council": 'base = "quick-lake"\nturns = 2',
    "short-trials": 'base = "trials"\nturns = 2\ntrials = 2',
    "short-meadow": 'base = "meadow-institutions"\nturns = 2',
    "short-commons": 'base = "commons"\nturns = 2',
}


async def played_out(bot, parties, seconds=120):
    """Wait until each lake has ended and the bot has posted all of its journal."""
    behind = (
        "SELECT episode FROM lake_channels WHERE cursor < "
        "(SELECT max(number) FROM journal WHERE journal.episode = lake_channels.episode)"
    )

    def is_done():
        bot.require_running()
        return all(party.ended.is_set() for party in parties) and not bot.rows(behind)

    await until(is_done, seconds)


async def quiet(discord, seconds):
    """Wait until the bot has made no request for this long."""
    heard = None
    while heard != (heard := discord.routes.total()):  # noqa: ASYNC110
        await asyncio.sleep(seconds)
