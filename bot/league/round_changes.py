"""What an organiser does with one round: skip it, move it, start it now, or void it."""

import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import datetime

from bot.host.clock import HOUR, Clock
from bot.host.refusals import KnownRefusal
from bot.league.dates import DATE, holidays_as_dates, nearest, read_date
from bot.league.league_settings import MOST_WEEKS, local_time
from bot.league.moment_text import read_moment
from bot.league.schedule_text import weeks_later
from bot.league.scheduler import LEAST_CHECK_IN_SECONDS, Scheduler
from bot.league.typed import plain
from bot.league.zones import read_zone
from bot.store import league_entries, seasons
from bot.store.database import Database, Write
from bot.store.seasons import NoticeKind, Round, RoundStage, Season
from engine import Refusal
from engine.text import quoted

_IN_PLAY = (RoundStage.SEATED, RoundStage.PLAYING)


def label_of(season: Season, round_: Round) -> str:
    """Name a round as it is suggested, on the league's own clocks."""
    due = local_time(season.charter, round_.due_at)
    return f"Round {round_.number}: {due:%a} {due.day} {due:%b, %H:%M}"


def named_round(season: Season, rounds: Sequence[Round], typed: str, now: float) -> Round:
    """Find a round by its number or its date."""
    tidy = holidays_as_dates(plain(typed))
    if number := re.fullmatch(r"(?:round|r)? ?#?([0-9]{1,4})(?:: .*|\.)?", tidy):
        found = [each for each in rounds if each.number == int(number[1])]
    elif written := re.search(DATE, tidy):
        day = nearest(read_date(written[0]), local_time(season.charter, now).date())
        found = [each for each in rounds if local_time(season.charter, each.due_at).date() == day]
        found = [each for each in found if not each.souls_only] or found
    else:
        raise Refusal(f'{quoted(typed)} is not a round. Give its number, or a date like "Dec 24".')
    if not found:
        raise Refusal(f"This season has no round {quoted(typed)}. Choose one from the list.")
    if len(found) > 1:
        raise Refusal(f"That day has rounds {found[0].number} to {found[-1].number}. Name one.")
    return found[0]


def require_ahead(round_: Round) -> None:
    if round_.stage in _IN_PLAY:
        raise Refusal(f"Round {round_.number} is being played, so it cannot be changed.")
    if round_.stage is RoundStage.PLAYED:
        raise Refusal(f"Round {round_.number} has been played, so it can only be voided.")
    if round_.stage is RoundStage.UNPLAYED:
        raise Refusal(f"Round {round_.number} is off already.")


def require_played(round_: Round) -> None:
    if round_.stage in _IN_PLAY:
        raise Refusal(
            f"Round {round_.number} is being played. Void it once it has ended, or abort its lakes."
        )
    if round_.stage is not RoundStage.PLAYED:
        raise Refusal(f"Round {round_.number} has no results to void.")


@dataclass(frozen=True, slots=True)
class RoundChanges:
    db: Database
    clock: Clock
    scheduler: Scheduler

    async def skip(self, guild: str, round_id: int) -> Round:
        async with self._locked(guild, round_id) as (season, round_, _):
            require_ahead(round_)
            news = seasons.announce(season.id, NoticeKind.CANCELLED, [round_])
            await self.scheduler.commit(season, seasons.call_off([round_]), news)
            return round_

    async def move(self, guild: str, round_id: int, typed: str) -> Round:
        """A round that was skipped, missed or empty is brought back."""
        async with self._locked(guild, round_id) as (season, round_, rounds):
            if season.status != "running":
                raise KnownRefusal("That season is over.", "season over")
            if round_.stage is not RoundStage.UNPLAYED:
                require_ahead(round_)
            elif await seasons.has_lake(self.db, round_.id):
                raise Refusal(f"Round {round_.number} has been run, and a round runs only once.")
            now, settings = self.clock.now(), season.charter
            at = read_moment(typed, local_time(settings, now), local_time(settings, round_.due_at))
            when = _worded(local_time(settings, at))
            if at <= now:
                raise Refusal(f"{when} is in the past. Give a time that is still to come.")
            if at > weeks_later(now, MOST_WEEKS, read_zone(settings.zone)):
                raise Refusal(f"{when} is over {MOST_WEEKS} weeks away. Give an earlier time.")
            moved = replace(_keeping_its_plan(round_), due_at=at, starts_at=at)
            writes = _room_for(moved, rounds)
            # A short delay keeps those who have checked in. Otherwise it is asked afresh.
            if round_.stage is not RoundStage.CHECK_IN or at > now + HOUR:
                moved = replace(
                    moved, id=await seasons.next_round_id(self.db), stage=RoundStage.WAITING
                )
                writes.append(seasons.drop_rounds([round_]))
            news = seasons.announce(season.id, NoticeKind.MOVED, [moved])
            await self.scheduler.commit(season, *writes, seasons.save_round(moved), news)
            return moved

    async def start(self, guild: str, round_id: int) -> Round:
        """Open a short check-in, unless one is open or there is nobody to ask."""
        async with self._locked(guild, round_id) as (season, round_, rounds):
            require_ahead(round_)
            if round_.stage is RoundStage.CHECK_IN:
                return round_
            at = self.clock.now() + LEAST_CHECK_IN_SECONDS * season.asks_people(round_)
            early = replace(_keeping_its_plan(round_), due_at=at, starts_at=at)
            writes = _room_for(early, rounds)
            if season.asks_people(round_):
                early = replace(early, stage=RoundStage.CHECK_IN)
                writes.append(seasons.announce(season.id, NoticeKind.CHECK_IN, [early]))
            await self.scheduler.commit(season, *writes, seasons.save_round(early))
            return early

    async def close_check_in(self, guild: str, round_id: int) -> Round:
        async with self._locked(guild, round_id) as (season, round_, _):
            require_ahead(round_)
            entries = await league_entries.of_season(self.db, season.id)
            has_souls = any(each.villager.who.soul for each in entries)
            if not (has_souls or await league_entries.checked_in(self.db, round_.id)):
                raise Refusal("Nobody has checked in yet, so there would be no game.")
            now = self.clock.now()
            closed = replace(_keeping_its_plan(round_), due_at=now, starts_at=now)
            await self.scheduler.commit(season, seasons.save_round(closed))
            return closed

    async def void(self, guild: str, round_id: int) -> Round:
        """Its replays stay. If the season has ended, the podium is posted again."""
        async with self._locked(guild, round_id) as (season, round_, _):
            require_played(round_)
            podium = [seasons.announce(season.id, NoticeKind.PODIUM)] * (season.status == "ended")
            await self.scheduler.commit(
                season,
                seasons.call_off([round_]),
                *league_entries.uncount(round_.id),
                seasons.announce(season.id, NoticeKind.VOIDED, [round_]),
                *podium,
            )
            return round_

    @asynccontextmanager
    async def _locked(
        self, guild: str, round_id: int
    ) -> AsyncIterator[tuple[Season, Round, list[Round]]]:
        """Load the round again, since the scheduler may have moved it on."""
        async with self.scheduler.lock:
            round_ = await seasons.find_round(self.db, round_id)
            season = await seasons.find(self.db, round_.season) if round_ else None
            if round_ is None or season is None or season.guild != guild:
                raise Refusal("That round is no longer planned. `/league schedule` has the rest.")
            yield season, round_, await seasons.rounds_of(self.db, season.id)


def _keeping_its_plan(round_: Round) -> Round:
    return replace(round_, planned_at=round_.planned_at or round_.due_at)


def _room_for(moved: Round, rounds: Sequence[Round]) -> list[Write]:
    """Rounds are an hour apart, and those for souls alone give way to a game night."""
    near = [
        each
        for each in rounds
        if each.id != moved.id and each.stage.is_ahead and abs(each.due_at - moved.due_at) < HOUR
    ]
    for each in near:
        if moved.souls_only or not each.souls_only:
            raise Refusal(
                f"Round {each.number} is within an hour of that time. Skip or move it first."
            )
    return [seasons.call_off(near)]


def _worded(moment: datetime) -> str:
    return f"{moment:%a} {moment.day} {moment:%b %Y, %H:%M} ({moment.tzinfo})"
