"""When the guess at who was human opens and closes. No front end can leave it open."""

import asyncio
from collections.abc import Sequence
from weakref import WeakValueDictionary

from bot.host.background_job import BackgroundJob
from bot.host.clock import MINUTE
from bot.host.host import Host
from bot.host.paces import PACES
from bot.host.table import LEAST_SECONDS_AFTER_A_BREAK
from bot.host.table_hooks import FinishedGame
from bot.store import episodes, guesses
from bot.store.database import Database, Write
from bot.store.episodes import EpisodeSetup, Occupant
from bot.store.guesses import OpenGuess, PlayerKind, Truth
from souls.llm.client import ModelClient

GUESS_SECONDS = 45
UNSHOWN_SECONDS = 5 * MINUTE
"""A guess that people cannot reach waits this much longer for them, and then closes."""


def kind_of(occupant: Occupant) -> PlayerKind | None:
    """Say what played a seat, which is not known of somebody who has been forgotten."""
    if occupant.soul:
        return "model" if occupant.uses_model else "script"
    if occupant.user is None:
        return None
    return "agent" if occupant.agent else "person"


def people_among(occupants: Sequence[Occupant]) -> dict[int, str]:
    return {seat: each.user for seat, each in enumerate(occupants) if each.is_person and each.user}


def opening(finish: FinishedGame) -> list[Write]:
    """Give the writes that open the guess with an episode's end, if there is anything to guess."""
    setup, people = finish.setup, people_among(finish.occupants)
    is_masked = not (setup.has_lasting_names or setup.variant.dials.show_models)
    if not (is_masked and 0 < len(people) < len(finish.occupants)):
        return []
    # A lone player knows the answer, and would only cut the onlookers short.
    awaited = {
        seat: user
        for seat, user in people.items()
        if len(people) > 1 and finish.position.seats[seat].presence == "here"
    }
    return guesses.begin(setup.id, awaited)


class Guessing:
    def __init__(
        self, db: Database, host: Host, client: ModelClient | None, online: asyncio.Event
    ) -> None:
        self.job = BackgroundJob("Closing guesses", host.clock, self._close_those_due)
        self.listeners: set[asyncio.Event] = set()
        """These events are set whenever a guess closes."""
        self._closed = WeakValueDictionary[str, asyncio.Event]()
        """Each lake waits for its own guess, or every closing would have all of them look."""
        self._db = db
        self._clock = host.clock
        self._client = client
        self._online = online
        self._started_at: float | None = None
        self._deadlines: dict[str, float] = {}
        """The deadline of each open guess that has been shown since this process started."""
        self._next_looks: dict[str, float] = {}
        """When each open guess is next read, so that one of a thousand costs no more than one."""
        self._changed: set[str] = set()
        host.endings.add(self.job.wakeup)

    async def seconds_left(self, setup: EpisodeSetup) -> float | None:
        """Give the time that people would have if the guess were shown now, or None if closed."""
        if (guess := await guesses.find_open(self._db, setup.id)) is None:
            return None
        if guess.due_at is not None:
            return max(guess.due_at - self._clock.now(), LEAST_SECONDS_AFTER_A_BREAK)
        pace = PACES[setup.pace]
        return pace.move_seconds if pace.by_post and guess.awaited else GUESS_SECONDS

    async def seconds_in_browser(self, episode: str) -> float:
        """Give the time that is left of a guess which needs no showing."""
        guess, now = await guesses.find_open(self._db, episode), self._clock.now()
        return max(self._closing_time(guess, self._started_at or now) - now, 0) if guess else 0

    async def shown(self, episode: str, seconds: float) -> None:
        """A front end has put the guess before people, so their time runs."""
        due_at = self._clock.now() + seconds
        await self._db.commit(guesses.set_due(episode, due_at))
        self._deadlines[episode] = due_at
        self.look_again(episode)

    def look_again(self, episode: str) -> None:
        """Something has happened that may close this guess sooner."""
        self._changed.add(episode)
        self.job.wakeup.set()

    async def wait_until_closed(self, episode: str) -> None:
        closed = self._closed.setdefault(episode, asyncio.Event())
        if await guesses.is_open(self._db, episode):
            await self._clock.wait(closed)

    async def close(self, episode: str) -> None:
        truths = []
        for seat, held in enumerate(await episodes.holders_by_seat(self._db, episode)):
            occupant, kinds = held[-1], set(map(kind_of, held))
            # There is no right answer for a seat that a person and a soul both played.
            if (kind := kind_of(occupant)) and kinds == {kind}:
                truths.append(Truth(seat, occupant.villager, kind, self._model_of(occupant)))
        await self._db.commit(*guesses.close(episode, truths))
        if closed := self._closed.get(episode):
            closed.set()
        for wakeup in self.listeners:
            wakeup.set()

    async def _close_those_due(self) -> float | None:
        self._started_at = started_at = self._started_at or self._clock.now()
        changed, self._changed = self._changed, set()
        now, shown_before = self._clock.now(), set(self._deadlines)
        self._next_looks = {
            episode: at
            for episode, at in self._next_looks.items()
            if at > now and episode not in changed
        }
        still_open = await guesses.open_episodes(self._db)
        for episode in shown_before - still_open:
            del self._deadlines[episode]
        # Together, so that they share a commit. One that fails is looked at again next time.
        looks = (self._look_at(each, started_at) for each in still_open - self._next_looks.keys())
        for failure in filter(None, await asyncio.gather(*looks, return_exceptions=True)):
            raise failure
        return min(self._next_looks.values(), default=None)

    async def _look_at(self, episode: str, started_at: float) -> None:
        if (guess := await guesses.find_open(self._db, episode)) is None:
            return
        closes_at = self._closing_time(guess, started_at)
        if self._clock.now() >= closes_at or 0 < guess.awaited == guess.answered:
            await self.close(episode)
        else:
            self._next_looks[episode] = closes_at

    def _closing_time(self, guess: OpenGuess, started_at: float) -> float:
        if guess.home == "web":
            # Its pages are served by this process, so they are up whenever the guess is.
            return max(guess.ended_at, started_at) + GUESS_SECONDS
        now, deadline = self._clock.now(), self._deadlines.get(guess.episode)
        latest = max(guess.due_at or guess.ended_at, started_at) + UNSHOWN_SECONDS
        if deadline is None:
            return latest
        if now >= deadline and not self._online.is_set():
            deadline = self._deadlines[guess.episode] = now + GUESS_SECONDS
        return min(deadline, latest)

    def _model_of(self, occupant: Occupant) -> str | None:
        if (soul := occupant.soul) is None:
            return None
        return self._client.model_for(soul) if self._client and occupant.uses_model else soul.model
