"""Time, behind a protocol so that tests can run a day in a moment."""

import asyncio
import time
from contextlib import suppress
from typing import Protocol

MINUTE = 60.0
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class Clock(Protocol):
    def now(self) -> float:
        """Seconds since 1970."""

    async def wait(self, bell: asyncio.Event, until: float | None = None) -> None:
        """Return when the bell is set or the time has come. Every idle task waits here."""


class SystemClock:
    def now(self) -> float:
        return time.time()

    async def wait(self, bell: asyncio.Event, until: float | None = None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(None if until is None else until - self.now()):
                await bell.wait()
