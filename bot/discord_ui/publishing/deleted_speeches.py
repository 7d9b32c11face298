"""Striking the speeches that were deleted at running lakes while the bot was away."""

import asyncio
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress

import discord

from bot.discord_ui.gateway.base_client import BaseClient
from bot.discord_ui.gateway.retrying_job import RetryingJob
from bot.discord_ui.publishing.lake_channels import Lakes
from bot.discord_ui.publishing.outbox import Outbox
from bot.services import words

_UNKNOWN_MESSAGE = 10008
MOST_READ = 500
"""Past this many messages of a channel, each speech is asked for by itself."""


class DeletedSpeeches:
    """Discord tells a bot nothing of what happened before it logged in, so it has to look."""

    def __init__(self, client: BaseClient, lakes: Lakes) -> None:
        self.job = RetryingJob("Finding deleted speeches", client.services, self._look_at)
        self._client = client
        self._lakes = lakes

    def look_again(self, shard: int) -> None:
        for follower in self._lakes.on_shard(shard):
            self.job.add(follower.poster.lake.episode)

    async def _look_at(self, episode: str) -> None:
        services, by_channel = self._client.services, defaultdict(set)
        # On a busy bot, the game may have ended before its turn came.
        follower = self._lakes.follower_of(episode)
        outbox = follower.poster.outbox if follower else None
        outbox = outbox or await Outbox.load(self._client, services.db, episode)
        if not outbox.keys_under("entry:"):
            return
        for said in await words.said_in(services, episode):
            is_posted = said.kind == "speech" and not (said.is_listed or said.is_struck)
            if is_posted and (made := outbox.delivery(words.delivery_key(said))) and made.result:
                by_channel[made.channel].add(made.result)
        for channel, speeches in by_channel.items():
            # A thread that has gone, or may not be read, says nothing about any one speech.
            with suppress(discord.Forbidden, discord.NotFound):
                if deleted := await self._deleted(channel, speeches):
                    await outbox.settle()
                    await words.strike_deleted(services, deleted)

    async def _deleted(self, channel: int, speeches: Collection[int]) -> list[int]:
        place = self._client.get_partial_messageable(channel)
        await self._give_way()
        history = place.history(limit=MOST_READ, after=discord.Object(min(speeches) - 1))
        standing, deleted = {each.id async for each in history}, []
        for speech in sorted(set(speeches) - standing):
            await self._give_way()
            # Without Read Message History the list is empty, and a strike cannot be undone.
            try:
                await place.fetch_message(speech)
            except discord.NotFound as error:
                if error.code != _UNKNOWN_MESSAGE:
                    raise
                deleted.append(speech)
        return deleted

    async def _give_way(self) -> None:
        """A restart has a request for every council so far, so use only what no post needs."""
        await self._client.rate_limiter.has_spare(asyncio.Event())
