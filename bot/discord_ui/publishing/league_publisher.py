"""Following leagues into Discord: their notices and their lakes' channels."""

import logging
from contextlib import suppress
from dataclasses import dataclass, replace

import discord

from bot import metrics
from bot.discord_ui.gateway.outages import FAULTS, Throttled
from bot.discord_ui.messages.escape import as_advice
from bot.discord_ui.messages.portraits import Portraits
from bot.discord_ui.messages.refusals import explain
from bot.discord_ui.messages.render import Post, timestamp
from bot.discord_ui.publishing import league_posts as posts
from bot.discord_ui.publishing.lake_channels import Lakes
from bot.discord_ui.publishing.league_event import show_next_night
from bot.discord_ui.publishing.outbox import Outbox
from bot.discord_ui.publishing.season_standings import season_standings
from bot.host.background_job import RETRY_SECONDS, BackgroundJob
from bot.host.clock import MINUTE
from bot.host.notices import Abort
from bot.host.room import Room
from bot.league.leagues import MOST_ENTRIES
from bot.services import Services, invitations
from bot.store import channels, league_entries, seasons
from bot.store.database import Unwritable
from bot.store.seasons import LeagueNotice, NoticeKind, Round, RoundStage, Season
from engine import Refusal

log = logging.getLogger(__name__)

RESULTS_SECONDS = 5 * MINUTE
"""Standings wait this long for the last result of their round to be posted."""
_CARD = "card"
_CALENDAR_CHANGES = (NoticeKind.EDITED, NoticeKind.MOVED, NoticeKind.CANCELLED)
_FURTHER_PINGS = range(posts.MOST_MENTIONS, MOST_ENTRIES, posts.MOST_MENTIONS)
"""Pings that do not fit in the check-in go in further messages, which start at these indexes."""
_CLOSED = {
    NoticeKind.STARTED: "Check-in has closed, and the round is on.",
    NoticeKind.EMPTY: "Nobody was in, so the round was not played.",
    NoticeKind.SKIPPED: "The round was skipped.",
    NoticeKind.CANCELLED: "The round was skipped.",
    NoticeKind.CALLED_OFF: "The round was called off.",
}


class LeaguePublisher:
    def __init__(
        self, client: discord.Client, services: Services, lakes: Lakes, portraits: Portraits
    ) -> None:
        self.job = BackgroundJob(
            "Posting league notices", services.host.clock, self._tell_all, services.discord_online
        )
        services.leagues.scheduler.listeners.add(self.job.wakeup)
        lakes.endings.add(self.job.wakeup)
        self._client = client
        self._services = services
        self._lakes = lakes
        self._portraits = portraits
        self._recounts: set[int] = set()
        self._waiting_since: dict[int, float] = {}

    def recount(self, round_: Round) -> None:
        """Update a round's check-in message, because somebody has checked in."""
        self._recounts.add(round_.id)
        self.job.wakeup.set()

    async def _tell_all(self) -> float | None:
        """A season's notices go out in order, and one that is stuck holds up no other season."""
        db, clock = self._services.db, self._services.host.clock
        stuck, notices = set(), await seasons.notices(db)
        for notice in notices:
            if notice.season in stuck:
                continue
            if self._waits_for_results(notice, notices):
                stuck.add(notice.season)
                continue
            try:
                await (await self._season_publisher(notice.season)).tell(notice)
                self._waiting_since.pop(notice.id, None)
            except Exception as error:
                log.warning(
                    "Season %d cannot be posted to, and waits: %s",
                    notice.season,
                    error,
                    exc_info=not isinstance(error, (*FAULTS, Unwritable)),
                )
                metrics.FAILED_POSTS.labels("retried").inc()
                stuck.add(notice.season)
        while self._recounts:
            round_ = await seasons.find_round(db, self._recounts.pop())
            if round_ and round_.season not in stuck:
                with suppress(*FAULTS):
                    await (await self._season_publisher(round_.season)).ask_for_check_ins(round_)
        return clock.now() + RETRY_SECONDS if stuck else None

    def _waits_for_results(self, notice: LeagueNotice, notices: list[LeagueNotice]) -> bool:
        """Standings follow the round's results, unless those are stuck or another round waits."""
        if notice.kind is not NoticeKind.STANDINGS or not self._lakes.is_posting(notice.rounds[0]):
            return False
        now = self._services.host.clock.now()
        later = (each for each in notices if each.season == notice.season and each.id > notice.id)
        if any(each.kind in (NoticeKind.CHECK_IN, NoticeKind.STARTED) for each in later):
            return False
        return now < self._waiting_since.setdefault(notice.id, now) + RESULTS_SECONDS

    async def _season_publisher(self, season_id: int) -> "_SeasonPublisher":
        db, subject = self._services.db, f"Season {season_id}"
        season = await seasons.find(db, season_id)
        if season is None:
            raise LookupError(f"{subject} has gone.")
        outbox = await Outbox.load(self._client, db, subject)
        guild = self._client.get_guild(int(season.guild))
        rounds = await seasons.rounds_of(db, season_id)
        return _SeasonPublisher(
            self._services, self._lakes, self._portraits, outbox, guild, season, rounds
        )


@dataclass(frozen=True, slots=True)
class _SeasonPublisher:
    """Posts one season's notices, from its rounds as they were just loaded."""

    services: Services
    lakes: Lakes
    portraits: Portraits
    outbox: Outbox
    guild: discord.Guild | None
    season: Season
    rounds: list[Round]

    @property
    def _now(self) -> float:
        return self.services.host.clock.now()

    async def tell(self, notice: LeagueNotice) -> None:
        rounds = [each for each in self.rounds if each.id in notice.rounds]
        if notice.rounds and not rounds:
            # Its round has been given a new time, and a later notice says so.
            await self.outbox.settle(seasons.drop_notice(notice.id))
            return
        post = await self._post_for(notice.kind, rounds)
        with self.outbox.optional(f"its notice ({notice.kind})"):
            for round_ in rounds if notice.kind in _CLOSED else ():
                closed = posts.check_in_closed(self.season, round_, _CLOSED[notice.kind])
                await self._close_check_in(round_.id, closed)
            if post:
                key = _CARD if notice.kind is NoticeKind.OPENED else f"notice:{notice.id}"
                await self.outbox.post(key, self.season.charter.channel, post)
        if notice.kind in _CALENDAR_CHANGES:
            await self._correct_earlier_posts()
        if notice.kind is NoticeKind.CHECK_IN:
            await self.ask_for_check_ins(rounds[0])
        if self.guild:
            with suppress(Throttled), self.outbox.optional("its scheduled event"):
                await show_next_night(self.outbox, self.guild, self.season, self.rounds, self._now)
        done = [channels.forget_deliveries(self.outbox.subject)] * (
            notice.kind is NoticeKind.PODIUM
        )
        await self.outbox.settle(seasons.drop_notice(notice.id), *done)

    async def ask_for_check_ins(self, round_: Round) -> None:
        db, season = self.services.db, self.season
        if round_.stage is RoundStage.CHECK_IN:
            everyone = [
                each
                for each in await league_entries.of_season(db, season.id)
                if not self.services.bans.is_banned_by_name(season.guild, each.villager.who.owner)
            ]
            present = await league_entries.checked_in(db, round_.id)
            takes = await invitations.length_of_round(
                self.services, season.guild, season.charter.variant, season.charter.pace
            )
            post = posts.check_in(season, round_, everyone, present, takes)
            with self.outbox.optional("its check-in"):
                await self.outbox.show(f"check-in:{round_.id}", season.charter.channel, post)
                pinged = [int(each.villager.who.owner) for each in everyone if each.ping]
                for start in _FURTHER_PINGS:
                    if more := pinged[start : start + posts.MOST_MENTIONS]:
                        post = Post(" ".join(f"<@{user}>" for user in more), pings=more)
                        key = f"pings:{round_.id}:{start}"
                        await self.outbox.post(key, season.charter.channel, post)
            await self.outbox.settle()

    async def _close_check_in(self, round_id: int, closed: Post) -> None:
        await self.outbox.edit(f"check-in:{round_id}", closed)
        for start in _FURTHER_PINGS:
            await self.outbox.edit(f"pings:{round_id}:{start}", closed)

    async def _correct_earlier_posts(self) -> None:
        """The season's first card and an open check-in must not go on showing an old time."""
        asked = {int(key.split(":")[1]) for key in self.outbox.keys_under("check-in:")}
        with self.outbox.optional("a correction"):
            await self.outbox.edit(_CARD, posts.season_card(self.season, self.rounds, self._now))
            for gone in asked - {each.id for each in self.rounds}:
                await self._close_check_in(gone, posts.check_in_moved(self.season))
        for round_ in self.rounds:
            if round_.id in asked:
                await self.ask_for_check_ins(round_)

    async def _post_for(self, kind: NoticeKind, rounds: list[Round]) -> Post | None:
        season = self.season
        match kind:
            case NoticeKind.OPENED:
                return posts.season_card(season, self.rounds, self._now)
            case NoticeKind.EDITED:
                news = "**The league has been changed.** Entries and results are kept."
                return posts.season_card(season, self.rounds, self._now, news=news)
            case NoticeKind.MOVED:
                at = rounds[0].due_at
                when = f"{timestamp(at, 'F')}, {timestamp(at, 'R')}"
                return posts.round_line(season, rounds, f"has been moved to {when}.")
            case NoticeKind.CANCELLED:
                what = f"is skipped: no game on {timestamp(rounds[0].due_at, 'D')}."
                after = self.rounds[self.rounds.index(rounds[0]) :]
                return posts.round_line(season, rounds, what, posts.next_night(after, "after that"))
            case NoticeKind.VOIDED:
                what = "has been voided by an organiser, and counts for nothing."
                line = posts.round_line(season, rounds, what)
                if season.status == "ended":
                    return line
                return replace(await self._standings("so far"), content=line.content)
            case NoticeKind.STARTED:
                return await self._open_lakes(rounds[0])
            case NoticeKind.SKIPPED:
                why = "I was not running within an hour of the time."
                return posts.round_line(season, rounds, f"had to be skipped: {why}")
            case NoticeKind.EMPTY if season.charter.models:
                why = "today's limit would not pay for it, or a model is no longer allowed."
                return posts.round_line(season, rounds, f"was not played: {why}")
            case NoticeKind.CALLED_OFF:
                return posts.round_line(season, rounds, "was called off, and counts for nothing.")
            # After the last round, the podium says it all.
            case NoticeKind.STANDINGS if not all(each.stage.is_behind for each in self.rounds):
                return await self._standings(f"after round {rounds[0].number}")
            case NoticeKind.PODIUM:
                return await self._standings("the podium")
        return None

    async def _standings(self, when: str) -> Post:
        post = await season_standings(self.services, self.season, self.portraits, when)
        return await post.with_chart()

    async def _open_lakes(self, round_: Round) -> Post | None:
        season, trouble = self.season, ""
        rooms = [
            room for room in self.services.host.rooms(season.guild) if room.setup.round == round_.id
        ]
        for room in (room for room in rooms if not self.lakes.has_channel(room)):
            try:
                await self._build(room)
            except Refusal as refusal:
                trouble = f"⚠️ A lake could not be opened. {as_advice(str(refusal))}"
                with suppress(Refusal):
                    await room.abort(Abort.NO_CHANNEL)
            except Throttled as throttled:
                opens = timestamp(self.services.host.clock.now() + throttled.seconds)
                why = f"⏳ Discord has asked me to slow down. Its lakes open {opens}."
                late = posts.round_line(season, [round_], "starts late.", why)
                await self.outbox.post(f"late:{round_.id}", season.charter.channel, late)
                raise
        places = ", ".join(self.lakes.mention(room) for room in rooms if room.is_open)
        if not (places or trouble):
            return None
        return posts.round_line(
            season, [round_], f"is on: {places}" if places else "cannot start.", trouble
        )

    async def _build(self, room: Room) -> None:
        served = self.services.settings.guilds
        if self.guild is None or (served and self.guild.id not in served):
            raise Refusal("I no longer host lakes in this server.")
        self.lakes.check_permissions(self.guild)
        try:
            await self.lakes.build(self.guild, room, self.season.charter.channel)
        except discord.HTTPException as error:
            if not (explain(error) or isinstance(error, discord.Forbidden)):
                raise
            why = explain(error) or f"Discord would not let me make its channel: {error.text}"
            raise Refusal(why) from None
