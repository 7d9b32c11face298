"""A running table: it takes moves, keeps time, and commits each change before it counts."""

import secrets
from collections.abc import AsyncIterator, Sequence, Set
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from typing import Protocol

from bot.host import moderation, notices
from bot.host.clock import DAY, MINUTE, Clock
from bot.host.model_seats import ModelSeats
from bot.host.moderation import Removed
from bot.host.notices import Abort, Board
from bot.host.position import Position, Presence
from bot.host.room import Conflict, Journal, Room
from bot.host.screening import Screen
from bot.host.step_rules import StepRules
from bot.host.table_hooks import FinishedGame, TableHooks
from bot.host.table_view import TableView
from bot.host.timing import Countdown, Timing
from bot.store import episodes, positions, soul_logs
from bot.store.database import Unwritable, Write
from bot.store.episodes import EpisodeSetup, Occupant, Status
from bot.store.positions import StoredPosition
from engine import Action, Chance, Event, Refusal, Result, Step

MOST_ANSWERS_A_STEP = 60
WARNING_SHARE = 1 / 3
"""People are warned with this much of their time left."""
LEAST_SECONDS_AFTER_A_BREAK = 30
CHECKPOINTS_A_STEP = 12


class StaleAnswer(Conflict):
    """An answer to a request that is no longer open."""

    def __init__(self, current: Step) -> None:
        super().__init__(f"That came too late: it is now {current.title.lower()}.", "too late")


class SubstituteRefused(Conflict):
    """A substitute got no seat, for a reason that would show who is behind a mask."""


class Rewrite(Protocol):
    async def __call__(
        self, position: StoredPosition | None, events: Sequence[Event], /, *writes: Write
    ) -> None:
        """Commit writes that change an episode's past, with its new position if that changes."""


class Table(Room):
    def __init__(
        self,
        setup: EpisodeSetup,
        occupants: Sequence[Occupant],
        journal: Journal,
        clock: Clock,
        position: Position,
        hooks: TableHooks,
        beat: float,
    ) -> None:
        paused_at = position.progress.paused_at
        status = Status.RUNNING if paused_at is None else Status.PAUSED
        super().__init__(setup, status, occupants, journal, clock)
        self.game = position.episode.game
        self._position = position
        self._screen = Screen(hooks.word_rules, setup)
        self._timing = Timing(StepRules(setup, self.game, self.occupants, {}, self._screen), beat)
        self._hooks = hooks
        model_players = hooks.model_players_for(setup, self.game, occupants)
        self._model_seats = ModelSeats(model_players, self._wake)
        self._unwritable = False
        seconds = max(position.progress.time_left, self._least_after_a_break())
        self._countdown = Countdown(clock, seconds, clock.now() if paused_at is None else paused_at)

    @property
    def is_open(self) -> bool:
        return not self.status.is_over

    @property
    def _step_rules(self) -> StepRules:
        return self._timing.step_rules

    @property
    def step_number(self) -> int:
        return self._position.episode.number

    @property
    def awaits_showing(self) -> bool:
        """Whether the clock stands still until a front end calls `shown`."""
        return self.status is Status.RUNNING and self._countdown.started_at is None

    @property
    def deadline(self) -> float:
        """When people's time runs out, or would if the step were shown now."""
        return self._countdown.deadline

    def presence(self, seat: int) -> Presence:
        return self._position.seats[seat].presence

    def is_muted(self, seat: int) -> bool:
        return self._position.seats[seat].muted

    def has_removed(self, user: str | None) -> bool:
        """Whether a moderator has taken the user, or their agent, out of the game."""
        return moderation.has_removed(self._position, self.occupants, user)

    def is_run_by(self, user: str) -> bool:
        return super().is_run_by(user) and not self.has_removed(user)

    def chance_for(self, seat: int) -> Chance:
        """Give the draws that a script in this seat would make."""
        return self._position.episode.chance_for(seat)

    def view_for(self, seat: int | None) -> TableView:
        self._require_open()
        position = self._position
        episode, step = position.episode, position.step
        asked = seat if seat in step.asked else None
        view, countdown = episode.view(seat), self._countdown
        waiting_for = self._timing.waiting_for(position, countdown)
        # Counts over different groups of names would add up to which of them are people.
        counted = len(step.asked) == len(self.occupants) and not self.setup.has_lasting_names
        paused = self.status is Status.PAUSED
        return TableView(
            seat=seat,
            view=view,
            orders=None if seat is None else episode.orders[seat],
            offers=self.game.offers(view),
            board=Board.of(episode.number, step, self.game.board(episode.view(None))),
            version=self._version(seat),
            answered=asked is not None and episode.ready(asked),
            deadline=None if paused else self._timing.deadline_of(position, seat, countdown),
            waiting_for=waiting_for if counted and not step.veiled else None,
            paused=paused,
        )

    async def recall(self) -> None:
        """Give the scripts what they remember of the other seats, as it is stored now."""
        async with self._lock:
            table = self.setup, self.game, self.occupants
            memories = await self._hooks.memories_for(*table, self._clock.now())
            self._timing = replace(
                self._timing, step_rules=StepRules(*table, memories, self._screen)
            )

    async def begin(self, *writes: Write) -> None:
        """Open the first step, in one transaction with the writes that seat everybody."""
        await self.recall()
        position = self._position
        self._step_rules.open_step(position, None)
        await self.journal.commit(position.events, *writes, *position.writes(self.setup.id, None))
        self._countdown.seconds = position.progress.time_left

    async def act(
        self,
        seat: int,
        actions: Sequence[Action],
        *,
        version: int | None = None,
        step: int | None = None,
        during: str | None = None,
        note: str = "",
        roles: Set[int] = frozenset(),
    ) -> TableView:
        """Commit a seat's actions, all or none.

        With a version, a step, or the title of the steps that they were meant `during`, they are
        refused once that has passed. The holder's `roles` may exempt them from a rule about words.
        """
        async with self._holding(seat):
            current = self._position.step
            if (
                version not in (None, self._version(seat))
                or step not in (None, self.step_number)
                or during not in (None, current.title)
            ):
                raise StaleAnswer(current)
            if self.presence(seat) in ("left", "vacant"):
                raise Conflict("You left this lake.", "left")
            if self._position.seats[seat].answers >= MOST_ANSWERS_A_STEP:
                raise Conflict("That is too many changes at once. Your last orders stand.")
            for action in actions:
                moderation.refuse_if_muted(self._position, seat, self.occupants[seat], action)
                self.refuse_if_late(seat, action)
            position = self._position.copy()
            if self.presence(seat) == "away":
                self._step_rules.set_presence(position, seat, "here")
            self._step_rules.lodge(position, seat, actions)
            self._limits.move(seat, self.step_number, len(actions))
            before = self._screen.written(self._position.episode, seat)
            added = self._screen.written(position.episode, seat) - before
            if objection := self._screen.objection([*added, note], roles):
                raise Refusal(objection)
            if position.episode.ready(seat) and not self._position.episode.ready(seat):
                self._timing.time_answer(position, seat, self._countdown)
            if note and not position.seats[seat].muted:
                version = position.seats[seat].version
                noted = {"turn": current.turn, "version": version, "text": note}
                position.events.append(Event(notices.NOTE, noted, (seat,)))
            await self._adopt(position)
            return self.view_for(seat)

    def refuse_if_late(self, seat: int, action: Action) -> None:
        """Refuse a person's speech that has missed its gathering. An agent's is a draft."""
        view, missed = self._position.episode.view(seat), self._position.seats[seat].missed_floor
        reason = self.game.why_late(view, action, missed=missed)
        if reason and self.occupants[seat].is_person:
            raise Conflict(reason)

    async def mute(self, seat: int, *writes: Write, muted: bool) -> None:
        """Drop the seat's words from now on, with any that are waiting, or stop doing so."""
        async with self._while_open():
            position = moderation.with_mute(self._step_rules, self._position, seat, muted=muted)
            await self._adopt(position, *writes)

    async def kick(self, seat: int, *writes: Write) -> None:
        async with self._while_open():
            await self._adopt(moderation.with_kick(self._step_rules, self._position, seat), *writes)

    async def remove_the_banned(self) -> None:
        async with self._lock:
            if self.is_open:
                await self._remove_the_banned()

    async def set_presence(self, seat: int, presence: Presence) -> None:
        async with self._holding(seat):
            if self.presence(seat) != presence:
                position = self._position.copy()
                self._step_rules.set_presence(position, seat, presence)
                await self._adopt(position)

    async def take_seat(self, seat: int, user: str, *, agent: bool) -> None:
        """Take back one's own seat, in person or by one's agent, or take one that is vacant."""
        async with self._while_open():
            holder = self.occupants[seat]
            if self.has_removed(user):
                raise Removed
            if not (holder.is_player and (holder.user == user or self.presence(seat) == "vacant")):
                raise Conflict(f"Seat {seat} is taken, and its holder has not handed it over.")
            occupant = replace(holder, user=user, agent=agent)
            if holder.user != user:
                self._require_invited(user)
                occupant = replace(occupant, villager=None)
            if self.seat_of(user, agent=agent) not in (None, seat):
                raise Conflict("You already have another seat at this table.")
            self._limits.join(user)
            await self._reseat(seat, occupant, "here")

    def seat_for_substitute(self, wanted: int | None) -> int:
        """Find a seat whose player has left or is away: the wanted one, or with None any."""
        # Every try counts, or running into the limit would show which ones had worked.
        self._limits.interrupt()
        return self._absent_seat(wanted)

    def _absent_seat(self, wanted: int | None) -> int:
        for seat in range(len(self.occupants)):
            if wanted in (None, seat) and self.presence(seat) != "here":
                return seat
        raise SubstituteRefused("A substitute takes only a seat whose player has left or is away.")

    def may_substitute(self, occupant: Occupant) -> bool:
        """Nobody plays two seats, and in a league no owner has two at one lake."""
        user, is_league = occupant.user or "", self.setup.round is not None
        seated = occupant.is_player and self.seat_of(user) is not None
        return not (seated or (is_league and self.knows(user)))

    async def substitute(self, seat: int, occupant: Occupant) -> None:
        """Give an absent player's seat to another, who is not rated."""
        async with self._while_open():
            self._absent_seat(seat)
            if not self.may_substitute(occupant):
                raise SubstituteRefused("That substitute is at this table already.")
            is_back = (
                self._position.seats[seat].removed and self.occupants[seat].user == occupant.user
            )
            if is_back or self._hooks.is_banned(self.setup.guild, occupant.user):
                raise SubstituteRefused("A moderator has kept that substitute out.")
            await self._reseat(seat, replace(occupant, tag=self.occupants[seat].tag), "here")

    def shown(self, step: int) -> None:
        """A front end has put this step before people, so their time runs."""
        if self.awaits_showing and step == self.step_number and not self._unwritable:
            self._countdown.started_at = self._clock.now()
            self._wake.set()

    def hidden(self) -> None:
        """People cannot reach the table. Their time stands still until it is shown again."""
        if self._countdown.started_at is not None:
            self._countdown.stop(self._least_after_a_break())
            self._wake.set()

    async def pause(self) -> None:
        async with self._while_open():
            if self.status is Status.PAUSED:
                raise Conflict("The lake is already paused.", "paused")
            self._limits.interrupt()
            await self._switch(Status.PAUSED, notices.PAUSED, paused_at=self._clock.now())

    async def resume(self) -> None:
        async with self._while_open():
            if self.status is not Status.PAUSED:
                raise Conflict("The lake is not paused.", "not paused")
            await self._switch(Status.RUNNING, notices.RESUMED, paused_at=None)

    @asynccontextmanager
    async def rewriting(self) -> AsyncIterator[Rewrite]:
        """Hold the table still, so that what is stored of it can be read and then rewritten."""
        async with self._lock:
            yield self._rewrite

    async def _rewrite(
        self, stored: StoredPosition | None, events: Sequence[Event], /, *writes: Write
    ) -> None:
        position = self._position
        if stored:
            position = Position.restore(self.game, position.episode.seed, stored)
            writes += tuple(positions.save(self.setup.id, stored))
            # A model that is deciding has read the old words, so it is asked again.
            for seat in range(len(self.occupants)):
                await self._model_seats.dismiss(seat)
        self._wake.set()
        self.journal.drop_cache()
        await self.journal.commit(events, *writes)
        self._position = position

    async def keep_time(self) -> None:
        try:
            await super().keep_time()
        finally:
            await self._model_seats.dismiss()

    async def checkpoint(self) -> None:
        """Store the time that is left, before a stop."""
        async with self._lock:
            if self.is_open:
                await self._take_decisions()
                await self._adopt(self._with_time_left())

    @asynccontextmanager
    async def _holding(self, seat: int) -> AsyncIterator[None]:
        """Take the lock for a seat's holder, and refuse if the seat changes hands meanwhile."""
        holder = self.occupants[seat]
        async with self._lock:
            if self.occupants[seat] != holder:
                raise Conflict("That seat has just changed hands.")
            self._require_open()
            if self._position.seats[seat].removed:
                raise Removed
            yield

    async def _remove_the_banned(self) -> None:
        is_banned = partial(self._hooks.is_banned, self.setup.guild)
        while position := moderation.with_next_ban(self._step_rules, self._position, is_banned):
            await self._adopt(position)

    async def _unseat(self, user: str) -> None:
        for seat, occupant in enumerate(self.occupants):
            if occupant.user == user:
                await self._reseat(seat, Occupant(tag=secrets.token_hex(4)), "left")

    async def _reseat(self, seat: int, occupant: Occupant, presence: Presence) -> None:
        holder, position = self.occupants[seat], self._position.copy()
        occupants = (*self.occupants[:seat], occupant, *self.occupants[seat + 1 :])
        step_rules = StepRules(
            self.setup, self.game, occupants, self._step_rules.memories, self._screen
        )
        if (occupant.user, occupant.soul) == (holder.user, holder.soul):
            step_rules.set_presence(position, seat, presence)
        else:
            await self._model_seats.dismiss(seat)
            step_rules.hand_over(position, seat, presence)
        sitting = episodes.add_sitting(self.setup.id, seat, occupant, self._clock.now())
        await self._adopt(position, *([] if occupant == holder else [sitting]))
        self.occupants, self._timing = occupants, replace(self._timing, step_rules=step_rules)
        model_players = self._hooks.model_players_for(self.setup, self.game, occupants)
        self._model_seats.model_players = model_players

    async def _switch(self, status: Status, notice: str, *, paused_at: float | None) -> None:
        position = self._with_time_left()
        position.change_progress(paused_at=paused_at)
        position.events.append(Event(notice, {}))
        await self._adopt(position, episodes.set_status(self.setup.id, status))
        self.status = status
        self.hidden()
        self._countdown.stopped_at = self._clock.now()

    async def _tick(self) -> float | None:
        if self._unwritable:
            status = episodes.set_status(self.setup.id, self.status)
            await self._adopt(self._with_time_left(), status)
            self._unwritable, self._countdown.stopped_at = False, self._clock.now()
            self.journal.notify()
        # A ban may have come while this was a lobby, or just before a crash.
        await self._remove_the_banned()
        await self._take_decisions()
        if self.status is Status.RUNNING:
            within = self._timing.for_models(self._position, self.deadline - self._clock.now())
            for seat in self._step_rules.undecided(self._position):
                self._model_seats.ask(self._position, seat, within)
        if not self.setup.is_posted:
            # Its pages are served by this process, so they are up whenever the table is.
            self.shown(self.step_number)
        now, countdown = self._clock.now(), self._countdown
        if countdown.started_at is None:
            if now >= countdown.stopped_at + DAY:
                await self._abort(Abort.STALLED)
            return countdown.stopped_at + DAY
        closes_at = self._timing.closes_at(self._position, countdown, now)
        if closes_at is None:
            return await self._watch_the_deadline(countdown, now)
        if now >= closes_at:
            await self._close_step()
        return closes_at

    async def _watch_the_deadline(self, countdown: Countdown, now: float) -> float | None:
        """Warn the slow, and now and then store the time left, which a kill would lose."""
        deadline = self._timing.next_deadline(self._position, countdown, now)
        if deadline is None or now >= countdown.deadline:
            return deadline
        progress, limit = self._position.progress, self._step_rules.limit(self._position)
        interval = max(limit / CHECKPOINTS_A_STEP, 2 * MINUTE)
        checkpoint_at = countdown.deadline - progress.time_left + interval
        warning_at = deadline if progress.warned else countdown.deadline - limit * WARNING_SHARE
        if now < min(checkpoint_at, warning_at):
            return min(checkpoint_at, warning_at, deadline)
        position = self._with_time_left()
        if now >= warning_at:
            self._step_rules.warn(position)
        await self._adopt(position)
        return now

    async def _take_decisions(self) -> None:
        undecided = self._step_rules.undecided(self._position)
        decided = self._model_seats.decisions
        if made := {seat: decided[seat] for seat in decided if seat in undecided}:
            position = self._position.copy()
            for seat, decision in made.items():
                self._step_rules.take_decision(position, seat, decision)
            logs = {seat: decision.log for seat, decision in made.items()}
            await self._adopt(position, soul_logs.append(self.setup.id, self.step_number, logs))

    async def _close_step(self) -> None:
        await self._model_seats.dismiss()
        position, previous = self._with_time_left(), self._position.step
        self._step_rules.close_step(position)
        if not isinstance(position.episode.step, Step):
            await self._finish(position, position.episode.step)
        elif self.setup.round is None and self._step_rules.is_deserted(position):
            await self._abort(Abort.DESERTED)
        else:
            self._step_rules.open_step(position, previous)
            await self._adopt(position)
            self.hidden()
            self._countdown.seconds = position.progress.time_left

    async def _finish(self, position: Position, result: Result) -> None:
        episode, strained = self.setup.id, position.progress.patience.strained(self.game.dials)
        failed = any(each.kind == "bot" for each in position.progress.complaints)
        rated = not (self.setup.is_practice or strained or failed)
        finish = FinishedGame(self.setup, self.occupants, position, result.scores, rated)
        await self.journal.commit(
            position.events,
            episodes.mark_finished(episode, result.scores, self._clock.now(), rated=rated),
            *positions.discard(episode),
            *await self._hooks.closing(finish),
        )
        self.status = Status.FINISHED

    async def _adopt(self, position: Position, *writes: Write) -> None:
        changes = position.writes(self.setup.id, self._position)
        try:
            await self.journal.commit(position.events, *changes, *writes)
        except Unwritable:
            # No move can be taken, so nobody's time may run.
            self._unwritable = True
            self.hidden()
            self._wake.set()
            raise
        self._position = position
        self._wake.set()

    def _version(self, seat: int | None) -> int | None:
        """Give the version of the seat's open request, or None if it is not asked."""
        if seat is None or seat not in self._position.step.asked:
            return None
        return self._position.seats[seat].version

    def _with_time_left(self) -> Position:
        position = self._position.copy()
        position.change_progress(time_left=self._countdown.left)
        return position

    def _least_after_a_break(self) -> float:
        """People who were cut off need a moment to find the table again."""
        return min(self._step_rules.limit(self._position), LEAST_SECONDS_AFTER_A_BREAK)
