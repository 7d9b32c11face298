"""An event loop that never sleeps."""

import asyncio


class VirtualLoop(asyncio.SelectorEventLoop):
    """Its time jumps to the next timer."""

    now = 1000.0

    def time(self):
        return self.now

    def _run_once(self):
        if not self._ready and self._scheduled:
            self.now = max(self.now, self._scheduled[0].when())
        super()._run_once()


def run(coroutine):
    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        return runner.run(coroutine)
