"""The model seats of one headless episode: their decisions, clocks, bills and playbooks."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace

from bot.lab.memory import Memory
from bot.lab.model_access import ModelAccess
from bot.lab.playbooks import Playbooks
from bot.lab.replies import NOT_STORED, OUTDATED, EpisodeReplies, SeatReplies
from bot.lab.spending import SeatSpending
from bot.lab.watcher import Recorder, move_in
from engine import Episode, Refusal, Step
from engine.episode import Playthrough
from engine.game import AnyGame
from souls.llm.model_player import Decision, ModelPlayer
from souls.llm.playbook_prompt import debrief
from souls.llm.playbook_rewrite import Rewrite
from souls.llm.time_budget import ThinkingMode, TimeBudget
from souls.llm.time_forecast import TimeForecast
from souls.llm.trouble import Trouble
from souls.soul_file import Soul


class ModelSeats:
    def __init__(
        self,
        game: AnyGame,
        souls: Mapping[int, Soul],
        access: ModelAccess,
        notebooks: Mapping[int, str],
        unread: Mapping[int, str],
        memory: Memory | None,
    ) -> None:
        """`unread` has the playbooks that seats have yet to be shown, and `memory` the new ones."""
        self._game, self._access = game, access
        self.spending = {seat: SeatSpending(access.budget) for seat in souls}
        self.players = {
            seat: ModelPlayer(soul, game, access.client_for(soul), self.spending[seat])
            for seat, soul in souls.items()
        }
        self.playbooks = memory and Playbooks(memory, self.players, access.backlog)
        self.time_forecast = TimeForecast(game, len(souls))
        self._notebooks = {seat: notebooks.get(seat, "") for seat in souls}
        self._unread = dict(unread)
        self._time_budget = TimeBudget()
        self._has_warned = False

    def price(self) -> float:
        """The dollars that a whole episode is expected to cost."""
        return sum(each.client.estimate(each.soul, self._game) for each in self.players.values())

    @property
    def is_strained(self) -> bool:
        return self._time_budget.strained(self._game.dials)

    @property
    def is_hurried(self) -> bool:
        """Whether the time limit has changed how any seat is asked."""
        return any(mode is not ThinkingMode.FULL for mode in self._modes())

    @property
    def is_short_of_time(self) -> bool:
        """Whether the models together, not just one slow seat, are out of time or will be."""
        modes = self._modes()
        all_silent = len(modes) > 1 and set(modes) == {ThinkingMode.SILENT}
        return self.is_strained or all_silent or self.time_forecast.is_hopeless

    def answer_from(self, replies: EpisodeReplies) -> None:
        for seat, player in self.players.items():
            own = SeatReplies(replies, seat, self.spending[seat])
            self.players[seat] = replace(player, replies=own)

    async def move(self, episode: Episode, step: Step, recorder: Recorder) -> None:
        """Ask all of the step's model seats at once, and lodge their moves."""
        if not (seats := [seat for seat in step.asked if seat in self.players]):
            return
        await self._access.backlog.clear()
        try:
            async with asyncio.TaskGroup() as group:
                tasks = {seat: group.create_task(self._decide(episode, seat)) for seat in seats}
        except* Refusal as refusals:
            raise refusals.exceptions[0] from None
        decisions = {seat: task.result() for seat, task in tasks.items()}
        for seat, decision in decisions.items():
            self._take(episode, step, seat, decision, recorder)
        self._list_calls(episode.number, step.turn, recorder)
        self._count_time({seat: each.seconds for seat, each in decisions.items()}, recorder)
        for seat, decision in decisions.items():
            if trouble := decision.trouble:
                _tell(trouble, recorder, stops=trouble.lasting and not self._has_played(seat))

    async def rewrite_playbooks(self, playthrough: Playthrough, recorder: Recorder) -> None:
        if not (self.players and self.playbooks):
            return
        scores, events = playthrough.finish().scores, playthrough.events
        troubles = []

        def done(seat: int, new: Rewrite) -> None:
            recorder.watcher.logged(seat, new.log)
            troubles.append(new.trouble)

        debriefs = {}
        for seat, notebook in self._notebooks.items():
            if self.spending[seat].valid:
                view = playthrough.episode.view(seat)
                debriefs[seat] = debrief(self._game, view, scores, seat, notebook, events)
            else:
                done(seat, Rewrite(None, "=== Old playbook kept\nThe soul made no move.\n\n"))
        recorder.watcher.rewriting()
        await self.playbooks.rewrite(debriefs, done)
        self._list_calls(None, None, recorder)
        for trouble in filter(None, troubles):
            _tell(trouble, recorder)

    def _modes(self) -> list[ThinkingMode]:
        return [self._time_budget.thinking_mode(self._game.dials, seat) for seat in self.players]

    async def _decide(self, episode: Episode, seat: int) -> Decision:
        # A decision makes one call at a time, and its clock must not run while it queues.
        async with self._access.call_slots:
            return await self.players[seat].decide(
                episode.view(seat),
                episode.orders[seat],
                self._notebooks[seat],
                self._time_budget.thinking_mode(self._game.dials, seat),
                self._unread.get(seat, ""),
            )

    def _take(
        self, episode: Episode, step: Step, seat: int, decision: Decision, recorder: Recorder
    ) -> None:
        episode.lodge(seat, decision.actions or ())
        self._notebooks[seat] = decision.notebook
        self.spending[seat].count(decision)
        if decision.has_read_playbook:
            playbook = self._unread.pop(seat)
            if self.playbooks:
                self.playbooks.note_read(seat, playbook)
        move = replace(
            move_in(episode.number, step, seat, decision.actions),
            notebook=decision.notebook,
            seconds=decision.seconds,
            has_read_playbook=decision.has_read_playbook,
        )
        recorder.moved(move, decision.log)

    def _list_calls(self, step: int | None, turn: int | None, recorder: Recorder) -> None:
        for seat, spending in self.spending.items():
            place = {"step": step, "turn": turn, "seat": seat}
            recorder.calls += [place | call for call in spending.new_calls()]

    def _count_time(self, seconds: Mapping[int, float], recorder: Recorder) -> None:
        self._time_budget = self._time_budget.after_step(self._game.dials, seconds)
        self.time_forecast.add_step(seconds.values())
        if self.time_forecast.is_too_slow and not self._has_warned:
            self._has_warned = True
            recorder.watcher.troubled(Trouble("time", self.time_forecast.warning()))

    def _has_played(self, seat: int) -> bool:
        """Whether this seat's model has made a move, in any seat."""
        models = {at: self._access.model_for(each.soul) for at, each in self.players.items()}
        return any(each.valid for at, each in self.spending.items() if models[at] == models[seat])


def _tell(trouble: Trouble, recorder: Recorder, *, stops: bool = False) -> None:
    if stops or trouble in (NOT_STORED, OUTDATED):
        raise Refusal(f"The run was stopped. {trouble.message}")
    recorder.troubled(trouble)
