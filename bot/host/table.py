"""A running table: it takes moves, keeps time, and commits each change before it counts."""

from collections.abc import Mapping, Sequence

from bot.host import notices
from bot.host.clock import DAY, MINUTE, Clock
from bot.host.countdown import Countdown
from bot.host.manners import Manners
from bot.host.notices import Abort
from bot.host.outlook import Outlook
from bot.host.position import Position, Presence
from bot.host.room import Journal, Room
from bot.host.thinkers import Thinkers
from bot.store import episodes, positions
from bot.store.database import Write
from bot.store.episodes import Heading, Sitter, Status
from engine import Action, Chance, Event, Refusal, Result, Step
from souls.mind import Mind

MOST_ANSWERS_A_STEP = 60
STANDING_ORDER_BEATS = 3
DWELL_BEATS = (1, 3)
"""How long a script seems to take, and so the least that anybody holds the floor."""
LEAST_SECONDS_AFTER_A_BREAK = 30
CHECKPOINTS_A_STEP = 12


class StaleAnswer(Refusal):
    """An answer to a request that is no longer open."""


class Table(Room):
    def __init__(
        self,
        heading: Heading,
        sitters: Sequence[Sitter],
        journal: Journal,
        clock: Clock,
        *,
        position: Position,
        minds: Mapping[int, Mind],
        beat: float,
    ) -> None:
        paused_at = position.progress.paused_at
        status = Status.RUNNING if paused_at is None else Status.PAUSED
        super().__init__(heading, status, sitters, journal, clock)
        self.game = position.episode.game
        self._position = position
        self._beat = beat
        self._manners = Manners(self.game, self.sitters, self.pace)
        self._thinkers = Thinkers(minds, self._wake)
        self._countdown: Countdown | None = None
        self._unseen_since = clock.now() if paused_at is None else paused_at
        self._time_left = self._after_a_break(position.progress.time_left)

    @property
    def is_open(self) -> bool:
        return not self.status.is_over

    @property
    def step_number(self) -> int:
        return self._position.episode.number

    @property
    def awaits_showing(self) -> bool:
        """Whether the clock stands still until a front end calls `shown`."""
        return self.status is Status.RUNNING and self._countdown is None

    @property
    def deadline(self) -> float:
        """When people's time runs out, or would if the step were shown now."""
        countdown = self._countdown
        return countdown.deadline if countdown else self._clock.now() + self._time_left

    def presence(self, seat: int) -> Presence:
        return self._position.seats[seat].presence

    def outlook(self, seat: int | None) -> Outlook:
        self._require_open()
        position = self._position
        episode, step = position.episode, position.step
        asked = seat if seat in step.asked else None
        view = episode.view(seat)
        return Outlook(
            seat=seat,
            view=view,
            orders=None if seat is None else episode.orders[seat],
            offers=self.game.offers(view),
            board=self.game.board(episode.view(None)),
            step=episode.number,
            title=step.title,
            version=None if asked is None else position.seats[asked].version,
            answered=asked is not None and episode.ready(asked),
            deadline=self.deadline if self.status is Status.RUNNING else None,
            waiting_for=None if step.veiled or len(step.asked) == 1 else self._waiting_for(),
            paused=self.status is Status.PAUSED,
        )

    async def begin(self, *writes: Write) -> None:
        """Open the first step, in one transaction with the writes that seat everybody."""
        position = self._position
        self._manners.open_step(position, None)
        await self.journal.commit(position.events, *writes, *position.writes(self.heading.id, None))
        self._time_left = position.progress.time_left

    async def act(
        self,
        seat: int,
        actions: Sequence[Action],
        *,
        version: int | None = None,
        step: int | None = None,
    ) -> Outlook:
        """Commit a seat's actions, all or none. With a version or a step, only for that one."""
        async with self._lock:
            current = self.outlook(seat)
            if version not in (None, current.version) or step not in (None, self.step_number):
                raise StaleAnswer(
                    f"That came too late: it is now {current.title.lower()}. "
                    "Use the newest message."
                )
            if self.presence(seat) == "left":
                raise Refusal("You left this lake. `/lake join` takes your seat back.")
            if self._position.seats[seat].answers >= MOST_ANSWERS_A_STEP:
                raise Refusal("That is too many changes at once. Your last orders stand.")
            position = self._position.copy()
            if self.presence(seat) == "away":
                self._manners.set_presence(position, seat, "here")
            self._manners.lodge(position, seat, actions)
            await self._adopt(position)
            return self.outlook(seat)

    async def set_presence(self, seat: int, presence: Presence) -> None:
        async with self._lock:
            self._require_open()
            if self.presence(seat) != presence:
                position = self._position.copy()
                self._manners.set_presence(position, seat, presence)
                await self._adopt(position)

    def shown(self, step: int) -> None:
        """A front end has put this step before people, so their time runs."""
        if self.awaits_showing and step == self.step_number:
            self._countdown = Countdown(self._clock.now(), self.deadline)
            self._wake.set()

    def hidden(self) -> None:
        """People cannot reach the table. Their time stands still until it is shown again."""
        if self._countdown is not None:
            self._unseen_since = self._clock.now()
            self._time_left = self._after_a_break(self._countdown.left(self._unseen_since))
            self._countdown = None
            self._wake.set()

    async def pause(self) -> None:
        async with self._lock:
            self._require_open()
            if self.status is Status.PAUSED:
                raise Refusal("The lake is already paused. `/lake resume` carries on.")
            await self._switch(Status.PAUSED, notices.PAUSED, paused_at=self._clock.now())

    async def resume(self) -> None:
        async with self._lock:
            self._require_open()
            if self.status is not Status.PAUSED:
                raise Refusal("The lake is not paused. `/status` shows what it is waiting for.")
            await self._switch(Status.RUNNING, notices.RESUMED, paused_at=None)

    async def keep_time(self) -> None:
        try:
            await super().keep_time()
        finally:
            await self._thinkers.dismiss()

    async def checkpoint(self) -> None:
        """Store the time that is left, before a stop."""
        async with self._lock:
            if self.is_open:
                await self._take_decisions()
                await self._adopt(self._with_time_left())

    async def _switch(self, status: Status, notice: str, *, paused_at: float | None) -> None:
        position = self._with_time_left()
        position.change_progress(paused_at=paused_at)
        position.events.append(Event(notice, {}))
        await self._adopt(position, episodes.set_status(self.heading.id, status))
        self.status = status
        self.hidden()
        self._unseen_since = self._clock.now()

    async def _tick(self) -> float | None:
        await self._take_decisions()
        if self.status is Status.RUNNING:
            for seat in self._manners.undecided(self._position):
                self._thinkers.ask(self._position, seat)
        now, countdown = self._clock.now(), self._countdown
        if countdown is None:
            if now >= self._unseen_since + DAY:
                await self._abort(Abort.STALLED)
            return self._unseen_since + DAY
        closes_at = self._closes_at(countdown, now)
        if closes_at is None:
            return await self._mind_the_deadline(countdown, now)
        if now >= closes_at:
            await self._close_step()
        return closes_at

    def _closes_at(self, countdown: Countdown, now: float) -> float | None:
        position, manners = self._position, self._manners
        if position.step.veiled:
            return countdown.deadline
        if position.step.speech:
            beats = self._dwell(position.step.asked[0])
        else:
            beats = STANDING_ORDER_BEATS if manners.on_standing_orders(position) else 0
        waiting = manners.undecided(position) or (
            now < countdown.deadline and manners.awaited(position)
        )
        return countdown.closes_at(
            now, waiting=bool(waiting), beat=self._beat, hold=beats * self._beat
        )

    def _dwell(self, seat: int) -> float:
        chance = Chance(self._position.episode.seed)
        return chance.uniform(DWELL_BEATS, "dwell", self.step_number, seat)

    def _waiting_for(self) -> int:
        position, manners, countdown = self._position, self._manners, self._countdown
        elapsed = self._clock.now() - countdown.shown_at if countdown else 0
        feigning = [
            seat for seat in manners.scripted(position) if elapsed < self._dwell(seat) * self._beat
        ]
        busy = [*manners.awaited(position), *manners.undecided(position)]
        return len(busy) + len(feigning) if busy else 0

    async def _mind_the_deadline(self, countdown: Countdown, now: float) -> float | None:
        """Warn the slow, and now and then store the time left, which a kill would lose."""
        if now >= countdown.deadline:
            return None
        progress, limit = self._position.progress, self.pace.limit(self._position.step)
        interval = max(limit / CHECKPOINTS_A_STEP, 2 * MINUTE)
        checkpoint_at = countdown.deadline - progress.time_left + interval
        warning_at = countdown.deadline if progress.warned else countdown.warning_at(limit)
        if now < min(checkpoint_at, warning_at):
            return min(checkpoint_at, warning_at)
        position = self._with_time_left()
        if now >= warning_at:
            self._manners.warn(position)
        await self._adopt(position)
        return now

    async def _take_decisions(self) -> None:
        undecided = self._manners.undecided(self._position)
        made = {seat: each for seat, each in self._thinkers.decisions.items() if seat in undecided}
        if made:
            position = self._position.copy()
            for seat, decision in made.items():
                self._manners.take_decision(position, seat, decision)
            logs = {seat: decision.log for seat, decision in made.items()}
            await self._adopt(
                position, positions.append_logs(self.heading.id, self.step_number, logs)
            )

    async def _close_step(self) -> None:
        await self._thinkers.dismiss()
        position, previous = self._with_time_left(), self._position.step
        self._manners.close_step(position)
        if not isinstance(position.episode.step, Step):
            await self._finish(position, position.episode.step)
        elif self._manners.is_deserted(position):
            await self._abort(Abort.DESERTED)
        else:
            self._manners.open_step(position, previous)
            await self._adopt(position)
            self.hidden()
            self._time_left = position.progress.time_left

    async def _finish(self, position: Position, result: Result) -> None:
        episode, rated = self.heading.id, not position.progress.patience.strained(self.game.dials)
        await self.journal.commit(
            position.events,
            episodes.mark_finished(episode, result.scores, self._clock.now(), rated=rated),
            *positions.discard(episode),
        )
        self.status = Status.FINISHED

    async def _adopt(self, position: Position, *writes: Write) -> None:
        changes = position.writes(self.heading.id, self._position)
        await self.journal.commit(position.events, *changes, *writes)
        self._position = position
        self._wake.set()

    def _with_time_left(self) -> Position:
        position = self._position.copy()
        position.change_progress(time_left=max(self.deadline - self._clock.now(), 0))
        return position

    def _after_a_break(self, time_left: float) -> float:
        """People who were cut off need a moment to find the table again."""
        limit = self.pace.limit(self._position.step)
        return max(time_left, min(limit, LEAST_SECONDS_AFTER_A_BREAK))
