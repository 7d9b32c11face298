"""Running every league's calendar: check-ins, rounds, podiums and the next season.

Each change of stage is one transaction with whatever it starts and whatever is to be said of it,
so a round runs once, wherever a restart falls.
"""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.host.background_job import RETRY_SECONDS, BackgroundJob
from bot.host.clock import DAY, HOUR, MINUTE
from bot.host.host import Host
from bot.league.league_settings import rounds_from, season_end
from bot.league.round_seating import RoundSeating
from bot.store import guesses, league_entries, seasons
from bot.store.database import Database, Write
from bot.store.seasons import NoticeKind, Round, RoundStage, Season

log = logging.getLogger(__name__)

CHECK_IN_SECONDS = 15 * MINUTE
LEAST_CHECK_IN_SECONDS = 5 * MINUTE
"""A round waits for this much, if the bot came back too late to ask in time."""
LATE_AFTER = MINUTE
MISSED_AFTER = HOUR
BUDGET_AHEAD = 2 * DAY
BUDGET_EVERY = 6 * HOUR


class _NextCheck(NamedTuple):
    """A season needs nothing until this time, or until one of these rounds has no lake left."""

    at: float
    playing: set[int]


class Scheduler:
    def __init__(
        self, db: Database, host: Host, round_seating: RoundSeating, online: asyncio.Event
    ) -> None:
        self.job = BackgroundJob("Scheduling leagues", host.clock, self._advance_all, gate=online)
        self.lock = asyncio.Lock()
        self.listeners: set[asyncio.Event] = set()
        """These events are set when a season has changed."""
        self._db = db
        self._host = host
        self.round_seating = round_seating
        self._next_checks: dict[int, _NextCheck] = {}
        host.endings.add(self.job.wakeup)

    async def commit(self, season: Season, *writes: Write) -> None:
        """Change a season, and look at it again."""
        await self._db.commit(*writes)
        self._next_checks.pop(season.id, None)
        for wakeup in (self.job.wakeup, *self.listeners):
            wakeup.set()

    def opening(self, season: Season, starts_at: float) -> list[Write]:
        ends_at = season_end(season.charter, starts_at)
        return [
            seasons.save(replace(season, status="running", starts_at=starts_at, ends_at=ends_at)),
            seasons.add_rounds(season.id, rounds_from(season.charter, starts_at)),
            seasons.announce(season.id, NoticeKind.OPENED),
        ]

    async def _advance_all(self) -> float | None:
        clock, running = self._host.clock, await seasons.running(self._db)
        live = await self._live_rounds() if running else set()
        for season in running:
            check = self._next_checks.get(season.id)
            if check is None or clock.now() >= check.at or check.playing - live:
                try:
                    await self._advance(season.id)
                except Exception:
                    log.exception("Season %d is stuck, and will try again", season.id)
                    self._next_checks[season.id] = _NextCheck(clock.now() + RETRY_SECONDS, set())
        return min((check.at for check in self._next_checks.values()), default=None)

    async def _advance(self, season_id: int) -> None:
        """Take the season's next step, which wakes the job again, or plan when to look next."""
        async with self.lock:
            season = await seasons.find(self._db, season_id)
            if season is None:
                return
            rounds = await seasons.rounds_of(self._db, season_id)
            seated = next((each for each in rounds if each.stage is RoundStage.SEATED), None)
            now = self._host.clock.now()
            if seated is None and not await self._step(season, rounds, now):
                await self._plan_next_check(season, rounds, now)
        if seated:
            # Outside the lock: a soul may still be writing its playbook, and clicks cannot wait.
            await self.round_seating.launch(season, seated, rounds)
            await self.commit(
                season,
                seasons.set_stage([seated], RoundStage.PLAYING),
                seasons.announce(season.id, NoticeKind.STARTED, [seated]),
            )

    async def _step(self, season: Season, rounds: Sequence[Round], now: float) -> bool:
        live = await self._live_rounds()
        playing = [each for each in rounds if each.stage is RoundStage.PLAYING]
        ahead = [each for each in rounds if each.stage.is_ahead]
        if over := [each for each in playing if each.id not in live]:
            await self._close(season, over[0])
        elif missed := [each for each in ahead if now > each.starts_at + MISSED_AFTER]:
            await self._move(season, missed, RoundStage.UNPLAYED, NoticeKind.SKIPPED)
        elif ahead and await self._asks_people(season, ahead[0], now):
            starts_at = max(ahead[0].due_at, now + LEAST_CHECK_IN_SECONDS)
            await self._move(season, ahead[:1], RoundStage.CHECK_IN, NoticeKind.CHECK_IN, starts_at)
        elif ahead and now >= ahead[0].starts_at:
            seated = seasons.set_stage(ahead[:1], RoundStage.SEATED)
            if await self.round_seating.seat(season, ahead[0], seated):
                await self.commit(season)
            else:
                await self._move(season, ahead[:1], RoundStage.UNPLAYED, NoticeKind.EMPTY)
        elif not (ahead or playing):
            await self._archive(season, rounds)
        else:
            return False
        return True

    async def _asks_people(self, season: Season, round_: Round, now: float) -> bool:
        """Say whether to ask for check-ins: once, and again if the bot was down at their close."""
        asked = round_.stage is RoundStage.CHECK_IN
        asking_at = round_.starts_at + LATE_AFTER if asked else round_.due_at - CHECK_IN_SECONDS
        if not season.asks_people(round_) or now < asking_at:
            return False
        present = await league_entries.checked_in(self._db, round_.id)
        return not present or any(
            entry.villager.who.kind == "person" and entry.villager.id not in present
            for entry in await league_entries.of_season(self._db, season.id)
        )

    async def _close(self, season: Season, round_: Round) -> None:
        if await seasons.has_finished_lake(self._db, round_.id):
            await self.commit(
                season,
                seasons.set_stage([round_], RoundStage.PLAYED),
                league_entries.count_attendance(round_.id),
                seasons.announce(season.id, NoticeKind.STANDINGS, [round_]),
            )
        else:
            await self._move(season, [round_], RoundStage.UNPLAYED, NoticeKind.CALLED_OFF)

    async def _archive(self, season: Season, rounds: Sequence[Round]) -> None:
        """A season that nobody played is not repeated."""
        repeats = season.charter.repeat and any(each.stage is RoundStage.PLAYED for each in rounds)
        writes = [
            seasons.save(replace(season, status="ended")),
            seasons.announce(season.id, NoticeKind.PODIUM),
            league_entries.drop_budgets(season.id),
        ]
        if repeats:
            next_id = await seasons.next_id(self._db)
            following = replace(season, id=next_id, number=season.number + 1)
            writes += self.opening(following, max(season.ends_at, self._host.clock.now()))
            writes.append(league_entries.carry_over(season.id, following.id))
        await self.commit(season, *writes)

    async def _move(
        self,
        season: Season,
        rounds: Sequence[Round],
        stage: RoundStage,
        told: NoticeKind,
        starts_at: float | None = None,
    ) -> None:
        news = seasons.announce(season.id, told, rounds)
        await self.commit(season, seasons.set_stage(rounds, stage, starts_at), news)

    async def _plan_next_check(self, season: Season, rounds: Sequence[Round], now: float) -> None:
        ahead = [each for each in rounds if each.stage.is_ahead]
        soon = [each for each in ahead if each.due_at < now + BUDGET_AHEAD]
        round_budgets = await self.round_seating.round_budgets(season, soon)
        await self._db.commit(
            league_entries.drop_budgets(season.id), league_entries.add_budgets(round_budgets)
        )
        alarms = [now + BUDGET_EVERY]
        for round_ in ahead[:1]:
            asking_at = round_.due_at - CHECK_IN_SECONDS
            alarms.append(asking_at if asking_at > now else round_.starts_at)
        playing = {each.id for each in rounds if each.stage is RoundStage.PLAYING}
        self._next_checks[season.id] = _NextCheck(min(alarms), playing)

    async def _live_rounds(self) -> set[int | None]:
        """A round also waits for its lakes' guesses, whose results are held back until then."""
        # Read first, or a lake that ended between the two would be in neither.
        running = {room.setup.round for room in self._host.rooms()}
        return running | await guesses.open_rounds(self._db)
