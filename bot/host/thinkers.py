"""The model seats of one table, deciding side by side."""

import asyncio
import logging
from collections.abc import Mapping

from bot.host.position import Position
from souls.mind import Decision, Mind

log = logging.getLogger(__name__)


class Thinkers:
    """A decision waits here until the table has committed it, so that none is bought twice."""

    def __init__(self, minds: Mapping[int, Mind], wake: asyncio.Event) -> None:
        self._minds = minds
        self._wake = wake
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self.decisions: dict[int, Decision] = {}

    def ask(self, position: Position, seat: int) -> None:
        """Have the seat decide on the open step, unless it is already doing so."""
        if seat not in self._tasks:
            self._tasks[seat] = asyncio.create_task(self._decide(position, seat))

    async def dismiss(self) -> None:
        """Drop whatever was thought or is being thought about the open step."""
        tasks, self._tasks = self._tasks.values(), {}
        if unfinished := [task for task in tasks if task.cancel()]:
            await asyncio.wait(unfinished)
        self.decisions.clear()

    async def _decide(self, position: Position, seat: int) -> None:
        episode, notebook = position.episode, position.seats[seat].notebook
        stance = position.progress.patience.stance(episode.game.dials, seat)
        decision = Decision(
            None, notebook, "The seat could not be asked, and fell back.\n", 0, None
        )
        try:
            if mind := self._minds.get(seat):
                view, orders = episode.view(seat), episode.orders[seat]
                decision = await mind.decide(view, orders, notebook, stance)
        except Exception as error:
            # The message could quote the model, and thoughts stay out of the process log.
            log.error("A model seat failed with %s, and falls back", type(error).__name__)
        self.decisions[seat] = decision
        self._wake.set()
