"""Pictures are most of the work of a post, so a busy bot does without some."""

import asyncio
import time
from collections.abc import Callable

from bot.host.clock import Clock

SHARE_OF_A_CORE = 0.2


class Easel:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._lock = asyncio.Lock()
        self._rested_at = 0.0
        self._waiting = 0

    async def draw(self, paint: Callable[[], bytes], patience: int) -> bytes | None:
        """None if this many pictures wait already, or seconds of rest are owed for earlier ones."""
        if max(self._waiting, self._rested_at - self._clock.now()) >= patience:
            return None
        self._waiting += 1
        try:
            async with self._lock:
                picture, seconds = await asyncio.to_thread(_timed, paint)
        finally:
            self._waiting -= 1
        self._rested_at = max(self._rested_at, self._clock.now()) + seconds / SHARE_OF_A_CORE
        return picture


def _timed(paint: Callable[[], bytes]) -> tuple[bytes, float]:
    began = time.thread_time()
    return paint(), time.thread_time() - began
