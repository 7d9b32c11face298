"""Posting exactly once, through retries and restarts."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from hashlib import blake2b

import discord

from bot.discord_ui.render import Post
from bot.store import channels
from bot.store.channels import Delivery
from bot.store.database import Database

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL = 10003
THREAD_IS_LOST = {UNKNOWN_CHANNEL, 50083, 160005}
"""Deleted, archived past reopening, or locked."""
_CANNOT_BE_EDITED = {10008, 30046, *THREAD_IS_LOST}
"""Also deleted, or too old."""


class Courier:
    """A delivery is marked before it is sent, and confirmed with the id of what was made.

    One that is marked and unconfirmed may or may not have arrived, so the channel is searched.
    """

    def __init__(
        self, client: discord.Client, db: Database, subject: str, made: dict[str, Delivery]
    ) -> None:
        self._client = client
        self._db = db
        self.subject = subject
        self._made = made

    @contextmanager
    def optional(self, what: str) -> Iterator[None]:
        """For posts that can be done without. An outage is still raised, to be retried."""
        try:
            yield
        except discord.HTTPException as error:
            if error.status >= 500 or error.status == 429:
                raise
            log.warning("%s goes without %s: %s", self.subject, what, error)

    def result(self, key: str) -> int | None:
        return self._made[key].result if key in self._made else None

    def keys_of(self, result: int) -> list[str]:
        """A thread has the id of the message that it hangs from, so there may be two."""
        return [key for key, made in self._made.items() if made.result == result]

    async def once(
        self,
        key: str,
        channel: int,
        make: Callable[[], Awaitable[int]],
        recognise: Callable[[discord.Message], bool] | None = None,
    ) -> int:
        if result := self.result(key):
            return result
        if recognise and self._made.get(key) == Delivery(channel, None):
            result = await self._search(channel, recognise)
        else:
            await self.note(key, Delivery(channel, None))
        result = result or await make()
        await self.note(key, Delivery(channel, result))
        return result

    async def post(self, key: str, channel: int, post: Post) -> int:
        return await self.once(
            key,
            channel,
            lambda: self.send(key, channel, post),
            lambda sent: self.matches(sent, post),
        )

    async def show(self, key: str, channel: int, post: Post) -> int:
        """Put a post in place of the one under this key, or post it if there is none to edit."""
        if gone := self.result(key):
            if await self.edit(key, post):
                return gone
            again = await self.post(f"{key}:{gone}", channel, post)
            await self.note(key, Delivery(channel, again))
            return again
        return await self.post(key, channel, post)

    async def edit(self, key: str, post: Post) -> bool:
        """Whether there was a message to edit."""
        channel, result = self._made.get(key, (0, None))
        if result is None:
            return False
        message = self._client.get_partial_messageable(channel).get_partial_message(result)
        try:
            await message.edit(**post.as_edit())
        except discord.HTTPException as error:
            if error.code in _CANNOT_BE_EDITED:
                return False
            raise
        return True

    async def send(self, key: str, channel: int, post: Post) -> int:
        # With the same nonce, Discord itself drops a repeat that comes within minutes.
        nonce = blake2b(f"{self.subject}/{key}".encode(), digest_size=12).hexdigest()
        messageable = self._client.get_partial_messageable(channel)
        return (await messageable.send(nonce=nonce, **post.as_new())).id

    def matches(self, message: discord.Message, post: Post) -> bool:
        """By title or first line, since the rest may hold a deadline that has moved."""
        if message.author != self._client.user or message.is_system():
            return False
        if post.embed and post.embed.title:
            return [embed.title for embed in message.embeds] == [post.embed.title]
        return message.content.partition("\n")[0] == post.content.partition("\n")[0]

    async def note(self, key: str, delivery: Delivery) -> None:
        await self._db.commit(channels.save_delivery(self.subject, key, delivery))
        self._made[key] = delivery

    async def _search(
        self, channel: int, recognise: Callable[[discord.Message], bool]
    ) -> int | None:
        known = [made.result or 0 for made in self._made.values() if made.channel == channel]
        newest_known = max(known, default=0)
        async for message in self._client.get_partial_messageable(channel).history(limit=100):
            if message.id > newest_known and recognise(message):
                return message.id
        return None
