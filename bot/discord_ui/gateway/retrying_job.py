"""Background work in Discord, for one subject at a time, that outlasts an outage."""

from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

from bot.discord_ui.gateway.outages import FAULTS, retry_at
from bot.host.background_job import BackgroundJob
from bot.services import Services

Subject = TypeVar("Subject", bound=Hashable)


class RetryingJob(BackgroundJob, Generic[Subject]):
    def __init__(
        self, name: str, services: Services, work: Callable[[Subject], Awaitable[None]]
    ) -> None:
        super().__init__(name, services.host.clock, self._work_through, services.discord_online)
        self._work_on = work
        self._due: dict[Subject, float] = {}
        """The subjects that wait, and since when."""

    def add(self, subject: Subject) -> None:
        self._due.setdefault(subject, self._clock.now())
        self.wakeup.set()

    async def _work_through(self) -> float | None:
        retries = []
        for subject, since in list(self._due.items()):
            # First, so that one which is added during the work is done again.
            del self._due[subject]
            try:
                await self._work_on(subject)
            except Exception as error:
                self._due[subject] = since
                if not isinstance(error, FAULTS):
                    raise
                retries.append(retry_at(error, since, self._clock.now()))
        return min(retries, default=None)
