"""Plays one episode of souls without pauses. Scripts move in turn, and models concurrently."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import aclosing, suppress
from functools import cached_property, partial
from pathlib import Path

from bot.lab.agent_seat import AgentMove, AgentSeat, failure_notice
from bot.lab.model_access import ModelAccess
from bot.lab.model_seats import ModelSeats
from bot.lab.outcome import Outcome
from bot.lab.own_players import AgentFile
from bot.lab.run_record import Branch
from bot.lab.seating import Seating
from bot.lab.spending import llm_results
from bot.lab.watcher import NOBODY, Recorder, Watcher, move_in
from bot.version import VERSION
from engine.actions import Action
from engine.episode import Playthrough
from engine.events import Json
from engine.game import Step
from engine.variants import Variant
from souls.llm.trouble import Trouble
from souls.soul_file import Soul

_WaitFor = Callable[[Callable[[], AgentMove]], Awaitable[AgentMove]]


class Run:
    """An episode that has been checked, and can be played once. Seat i holds the i-th soul."""

    def __init__(
        self,
        variant: Variant,
        souls: Sequence[Soul],
        seed: int,
        model_access: ModelAccess | None = None,
        memory: Path | None = None,
        *,
        occasion: Json | None = None,
        branch: Branch | None = None,
    ) -> None:
        """`occasion` tells this episode from a series' others, which may have the same table."""
        self._access, self._occasion, self._branch = model_access or ModelAccess(), occasion, branch
        self._seating = seating = Seating(variant, souls, seed, self._access, memory, branch)
        self.game, self.souls = seating.game, seating.souls
        self._scripts = seating.scripts()
        self.agents = {
            seat: AgentSeat(soul, seat, variant.name)
            for seat, soul in enumerate(self.souls)
            if isinstance(soul, AgentFile)
        }
        self.models = ModelSeats(
            self.game,
            {seat: soul for seat, soul in enumerate(self.souls) if not soul.is_scripted},
            self._access,
            branch.notebooks if branch else {},
            seating.memories.playbooks,
            seating.memory.playbooks if seating.memory else None,
        )

    def estimate(self) -> float:
        """The dollars that the model seats are expected to spend."""
        return 0 if self.is_stored else self.full_price()

    def full_price(self) -> float:
        """The dollars expected if no reply is stored. With no server, nothing can be spent."""
        share = self._branch.share_left if self._branch else 1
        return share * self.models.price() if self._access.can_ask else 0

    @property
    def is_stored(self) -> bool:
        """Whether `--replies` has the whole of this episode."""
        store, seconds = self._access.replies, self.game.dials.episode_wall_seconds
        return store is not None and store.has_all_of(self.key, seconds)

    @cached_property
    def key(self) -> str:
        return self._seating.key(self._occasion)

    def play(self, watcher: Watcher = NOBODY) -> Outcome:
        """Raises `Refusal` as soon as it is plain that a seat's model will never answer."""
        if self.models.players:
            return asyncio.run(self._play_and_close(watcher))
        recorder = Recorder(watcher)
        playthrough = self._start(recorder)
        _without_event_loop(self._play_steps(playthrough, recorder, _in_this_thread))
        if memory := self._seating.memory:
            memory.add_impressions(playthrough.events, watcher)
        return self._outcome(playthrough, recorder)

    async def play_async(self, watcher: Watcher) -> Outcome:
        """Play in the running event loop, and leave the model client open for other runs."""
        recorder, store, backlog = Recorder(watcher), self._access.replies, self._access.backlog
        playthrough, replies = self._start(recorder), None
        if store and self.models.players:
            replies = store.episode(self.key, self.game.dials.episode_wall_seconds, backlog)
            self.models.answer_from(replies)
        # Agents think in a thread, or other episodes' models would be timed meanwhile.
        await self._play_steps(playthrough, recorder, asyncio.to_thread)
        await self.models.rewrite_playbooks(playthrough, recorder)
        if replies:
            replies.finish(was_hurried=self.models.is_hurried)
        if memory := self._seating.memory:
            backlog.add(partial(memory.add_impressions, playthrough.events, watcher))
        await backlog.clear()
        return self._outcome(playthrough, recorder)

    async def _play_and_close(self, watcher: Watcher) -> Outcome:
        async with aclosing(self._access):
            return await self.play_async(watcher)

    def _start(self, recorder: Recorder) -> Playthrough:
        def log(step: Step, seat: int, actions: Sequence[Action]) -> None:
            move = move_in(playthrough.episode.number, step, seat, actions)
            recorder.moved(move, f"{step.title}: {json.dumps(list(actions))}\n")

        on_move = None if recorder.watcher is NOBODY else log
        begun = (self._branch.episode, list(self._branch.events)) if self._branch else None
        unscripted, seed = {*self.models.players, *self.agents}, self._seating.seed
        playthrough = Playthrough(self.game, seed, self._scripts, unscripted, on_move, begun)
        return playthrough

    async def _play_steps(
        self, playthrough: Playthrough, recorder: Recorder, wait_for: _WaitFor
    ) -> None:
        episode = playthrough.episode
        try:
            for step in playthrough:
                recorder.watcher.opened(step)
                for seat, agent in self.agents.items():
                    if seat in step.asked:
                        move = await wait_for(partial(agent.move, playthrough, step))
                        recorder.moved(move_in(episode.number, step, seat, move.actions), move.log)
                        if move.failure:
                            notice = failure_notice(agent.agent.name, move.failure)
                            recorder.troubled(Trouble("agent", notice))
                if self.models.players:
                    await self.models.move(episode, step, recorder)
        finally:
            for agent in self.agents.values():
                agent.close()

    def _outcome(self, playthrough: Playthrough, recorder: Recorder) -> Outcome:
        game, seating, models, result = self.game, self._seating, self.models, playthrough.finish()
        results = {
            "variant": seating.variant.name,
            "version": VERSION,
            "seed": seating.seed,
            **({"fork": self._branch.described} if self._branch else {}),
            "scores": list(result.scores),
            "pseudonyms": list(game.names),
            "souls": [soul.name for soul in self.souls],
            "models": seating.models,
            **result.details,
            "rated": not models.is_strained,
            "llm": llm_results(models.spending),
            **({"agents": [each.totals for each in self.agents.values()]} if self.agents else {}),
            "playbooks": models.playbooks.results() if models.playbooks else [],
            "dials": game.dials.model_dump(mode="json"),
        }
        kept = (seating.memories, recorder.moves, recorder.calls)
        return Outcome(game, self.souls, results, playthrough.events, *kept)


async def _in_this_thread(move: Callable[[], AgentMove]) -> AgentMove:
    return move()


def _without_event_loop(playing: Coroutine[None, None, None]) -> None:
    """Run a coroutine that never has to wait. An event loop would only slow scripts down."""
    with suppress(StopIteration):
        playing.send(None)
        raise RuntimeError("Only an episode with models waits.")
