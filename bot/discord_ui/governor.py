"""Sharing Discord's allowance of requests among tables.

Requests go out first come, first served. A lake has one in flight at a time, so that is a turn
for each lake. What can wait goes out only while nothing else does.
"""

import asyncio
import random
import re
from contextlib import suppress
from itertools import count
from types import SimpleNamespace

import aiohttp
from discord.http import HTTPClient

from bot import metrics
from bot.discord_ui.metering import metered_trace

BURST_SHARE = 0.1
BUCKETS_A_SWEEP = 200
SPARE_LOOK_SECONDS = (0.2, 1.0)
"""How long a lake waits before it looks again for a spare request."""
_ANSWERS_AN_INTERACTION = re.compile(r"/(?:interactions/|webhooks/(?P<owner>\d+)/)")


class AnswerLost(aiohttp.ClientError):
    """Discord failed, and may or may not have done what was asked."""


class Governor:
    def __init__(self, requests_a_second: float) -> None:
        self.application: int | None = None
        self.trace = metered_trace()
        """discord.py passes every request by this, webhooks' too."""
        self.trace.on_request_start.append(self._before)
        self.trace.on_request_end.append(self._after)
        # A burst and a second at the steady rate come to the limit.
        self._interval = 1 / (requests_a_second * (1 - BURST_SHARE))
        self._burst_seconds = max(requests_a_second * BURST_SHARE - 1, 0) * self._interval
        self._next_at = 0.0

    async def take_turn(self) -> None:
        now = asyncio.get_running_loop().time()
        turn = max(self._next_at, now - self._burst_seconds)
        self._next_at = turn + self._interval
        metrics.DISCORD_WAITS.observe(max(turn - now, 0))
        if turn > now:
            await asyncio.sleep(turn - now)

    async def has_spare(self, bell: asyncio.Event) -> bool:
        """Wait until a request would hold up no other. False if the bell rings first."""
        loop = asyncio.get_running_loop()
        while not bell.is_set():
            if self._next_at <= loop.time():
                return True
            with suppress(TimeoutError):
                async with asyncio.timeout(random.uniform(*SPARE_LOOK_SECONDS)):
                    await bell.wait()
        return False

    def _counts(self, path: str) -> bool:
        match = _ANSWERS_AN_INTERACTION.search(path)
        return not match or match["owner"] not in (None, str(self.application))

    async def _before(
        self, _: aiohttp.ClientSession, __: SimpleNamespace, sent: aiohttp.TraceRequestStartParams
    ) -> None:
        if self._counts(sent.url.path):
            await self.take_turn()

    async def _after(
        self, _: aiohttp.ClientSession, __: SimpleNamespace, sent: aiohttp.TraceRequestEndParams
    ) -> None:
        """discord.py would send it again blindly, and only a plain message has a nonce."""
        if sent.response.status >= 500 and sent.method == "POST" and self._counts(sent.url.path):
            sent.response.close()
            raise AnswerLost(f"Discord answered {sent.response.status}")


def sweep_buckets_seldom(http: HTTPClient) -> None:
    """discord.py looks over all of its rate-limit buckets whenever it makes one.

    With a thousand lakes, that was a quarter of the bot's work.
    """
    sweep, calls = http._try_clear_expired_ratelimits, count(1)

    def now_and_then() -> None:
        if next(calls) % BUCKETS_A_SWEEP == 0:
            sweep()

    http._try_clear_expired_ratelimits = now_and_then  # type: ignore[method-assign]
