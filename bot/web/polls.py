"""Long polls on an episode's journal."""

import asyncio
from collections.abc import Awaitable, Callable
from http import HTTPStatus

from aiohttp import web

from bot.host.host import Host
from bot.web.http import Denied, whole_number
from engine.events import Json

WAIT_SECONDS = 25
MOST_AT_ONCE = 2000


class Polls:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._bells: set[asyncio.Event] = set()
        self._stopping = False

    async def news(
        self, request: web.Request, episode: str, read: Callable[[int], Awaitable[Json]]
    ) -> Json:
        """What `read` gives for `?after=`; with `?wait=1`, once its `next` is another number."""
        after = whole_number(request.query.get("after", "0"), "after")
        room = self._host.find(episode)
        if room is None or request.query.get("wait", "0").lower() in ("0", "false"):
            return await read(after)
        if len(self._bells) >= MOST_AT_ONCE:
            raise Denied(HTTPStatus.TOO_MANY_REQUESTS, "Too many are waiting. Try again shortly.")
        bell, until = asyncio.Event(), self._host.clock.now() + WAIT_SECONDS
        self._bells.add(bell)
        room.journal.listeners.add(bell)
        try:
            while True:
                bell.clear()
                news = await read(after)
                ended = self._host.find(episode) is None and not bell.is_set()
                if (
                    news["next"] != after
                    or ended
                    or self._stopping
                    or self._host.clock.now() >= until
                ):
                    return news
                await self._host.clock.wait(bell, until)
        finally:
            self._bells.discard(bell)
            room.journal.listeners.discard(bell)

    async def stop(self, app: web.Application) -> None:
        self._stopping = True
        for bell in self._bells:
            bell.set()


POLLS = web.AppKey("polls", Polls)
SPECTATORS_POLLS = web.AppKey("spectators", Polls)
"""Counted apart, so that a crowd with no token cannot keep players from their tables."""
