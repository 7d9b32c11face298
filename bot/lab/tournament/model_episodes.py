"""Playing episodes that have model seats: side by side in one process, within one budget."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Protocol

from bot.lab.backlog import Backlog
from bot.lab.headless import Run
from bot.lab.model_access import ModelAccess
from bot.lab.outcome import Outcome
from bot.lab.run_folder import RunFolder
from bot.lab.tournament.plan import Plan
from bot.lab.watcher import Watcher
from engine import Refusal, Step
from souls.llm.trouble import Trouble
from souls.soul_file import Soul

_ESTIMATED_ROUNDS = 16
_FIRST_MARGIN, _MARGIN = 5, 1.5
"""Estimates are multiplied by the first until an episode has been billed, then by the second."""


class _OutOfMoney(Exception):
    """An episode that went on with fallbacks would spoil the standings, so it is dropped."""


class _OutOfTime(Exception):
    """An episode that would be left out of the standings is not paid for to its end."""


class Playable(Protocol):
    """One of a series of episodes, such as a tournament's or a fork's."""

    @property
    def number(self) -> int: ...

    @property
    def souls(self) -> Sequence[Soul]: ...

    @property
    def follows(self) -> int | None:
        """The episode that must have been recorded before this one starts, if any."""

    @property
    def may_run_out_of_time(self) -> bool: ...

    def run(self, model_access: ModelAccess | None = None) -> Run: ...

    def line(self, outcome: Outcome) -> bytes: ...


def estimate(plan: Plan, model_access: ModelAccess) -> float:
    """Return the mean cost in dollars of a sample of episodes, with nothing cached."""
    rounds = min(
        plan.episodes, max(1, _ESTIMATED_ROUNDS**2 // len(plan.conditions)), _ESTIMATED_ROUNDS
    )
    sample = range(rounds * len(plan.conditions))
    return sum(plan.episode(number).run(model_access).full_price() for number in sample) / len(
        sample
    )


def after_replies(
    plan: Plan, numbers: Iterable[int], model_access: ModelAccess, memory_key: str
) -> tuple[int, float] | None:
    """Return how many of these episodes are free, and what the rest cost, if any is stored."""
    if (store := model_access.replies) is None or store.is_empty:
        return None
    stored, scripted, cost = 0, 0, 0.0
    learning_anew: set[int] = set()
    for number in numbers:
        run = plan.episode(number).run(model_access, None, memory_key)
        # What a soul learns from new replies changes its prompts in every later episode.
        if (table := number % len(plan.conditions)) in learning_anew:
            store.doubt(run.key)
        elif plan.remembers and run.models.players and not run.is_stored:
            learning_anew.add(table)
        stored += run.is_stored
        scripted += all(soul.is_scripted for soul in run.souls)
        cost += run.estimate()
    return (stored + scripted, cost) if stored else None


@dataclass(slots=True)
class PaidEpisodes:
    model_access: ModelAccess
    keep_in: Path
    """Each episode gets a run folder in here, because playing it again would cost money."""
    record: Callable[[list[bytes]], None]
    complain: Callable[[Trouble], None]
    finished: int = 0
    dropped: int = 0
    time_needed: int = 0
    """The `episode_wall_seconds` that would do, once an episode has been dropped for time."""
    _estimated: float = 0
    _paid: float = 0
    """The estimated and the real cost of the episodes that have finished."""

    async def play(self, episodes: Iterable[Playable]) -> None:
        """Play until all are done, the budget cannot pay for the next, or models are too slow."""
        running: dict[asyncio.Task[None], float] = {}
        backlog = self.model_access.backlog
        try:
            for planned in episodes:
                if planned.follows is not None:
                    while any(task.get_name() == str(planned.follows) for task in running):
                        await _wait_for_one(running)
                    if self.dropped or self.time_needed:
                        break
                    await backlog.clear()
                run = await backlog.retry(partial(planned.run, self.model_access))
                cost = run.estimate()
                while running and not self._has_room(cost, running):
                    await _wait_for_one(running)
                if self.time_needed or not self._has_room(cost, running):
                    break
                playing = self._play_one(planned, run)
                running[asyncio.create_task(playing, name=str(planned.number))] = cost
            while running:
                await _wait_for_one(running)
            await backlog.clear()
        finally:
            async with aclosing(self.model_access):
                for task in running:
                    task.cancel()
                await asyncio.gather(*running, return_exceptions=True)

    def _has_room(self, cost: float, running: dict[asyncio.Task[None], float]) -> bool:
        """Whether another episode may start. Each gets one call slot, all that a council uses.

        If the money ran out, every running episode would be lost, so several need a margin.
        """
        rate = self._paid / self._estimated if self._estimated else 1
        margin = (_MARGIN if self._estimated else _FIRST_MARGIN) if running else 1
        wanted, left = (cost + sum(running.values())) * rate * margin, self.model_access.budget.left
        return len(running) < self.model_access.most_calls and (not cost or wanted <= left > 0)

    async def _play_one(self, planned: Playable, run: Run) -> None:
        backlog = self.model_access.backlog
        await backlog.clear()
        path = self.keep_in / str(planned.number)
        folder = await backlog.retry(partial(RunFolder, path, len(planned.souls)))
        timed = None if planned.may_run_out_of_time else run
        watcher = _EpisodeWatcher(folder, backlog, self.complain, timed)
        try:
            outcome = await run.play_async(watcher)
            if timed and not outcome.results["rated"]:
                raise _OutOfTime
        except _OutOfMoney:
            self.dropped += 1
            return
        except _OutOfTime:
            self.time_needed = max(self.time_needed, run.models.time_forecast.enough)
            return
        except Refusal as refusal:
            raise Refusal(f"{refusal} The logs are in {folder.path / 'logs'}.") from None
        backlog.add(partial(folder.finish, outcome))
        backlog.add(partial(self.record, [planned.line(outcome)]))
        self.finished += 1
        self._estimated += run.estimate()
        self._paid += outcome.results["llm"]["cost"]


async def _wait_for_one(running: dict[asyncio.Task[None], float]) -> None:
    done, _ = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
    for task in done:
        task.result()
        del running[task]


@dataclass(frozen=True, slots=True)
class _EpisodeWatcher(Watcher):
    folder: RunFolder
    backlog: Backlog
    complain: Callable[[Trouble], None]
    timed: Run | None

    def opened(self, step: Step) -> None:
        if self.timed and self.timed.models.is_short_of_time:
            raise _OutOfTime

    def logged(self, seat: int, text: str) -> None:
        self.backlog.add(partial(self.folder.log, seat, text))

    def troubled(self, trouble: Trouble) -> None:
        if trouble.kind == "allowance":
            raise _OutOfMoney
        if trouble.lasting:
            raise Refusal(f"The run was stopped. {trouble.message}")
        self.complain(trouble)
