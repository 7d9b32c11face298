"""Following one episode's journal into Discord, from its lobby to its last post."""

import asyncio
import logging
from contextlib import suppress

import discord

from bot import metrics
from bot.discord_ui.courier import THREAD_IS_LOST, UNKNOWN_CHANNEL
from bot.discord_ui.governor import errand
from bot.discord_ui.outages import FAULTS, code_of, retry_at
from bot.discord_ui.posts.boats import Boats
from bot.discord_ui.posts.ending import post_abort, post_ending
from bot.discord_ui.posts.lobby import LOBBY, close_lobby, post_blocked, show_lobby
from bot.discord_ui.posts.stage import Stage
from bot.discord_ui.posts.steps import Steps
from bot.discord_ui.render import Post
from bot.host import notices
from bot.host.clock import DAY, HOUR, MINUTE
from bot.host.notices import Abort, Board
from bot.store import channels, episodes, journal
from bot.store.database import Unwritable
from bot.store.episodes import Status
from bot.store.journal import Entry
from engine import Event, Refusal
from engine.events import ENDED

log = logging.getLogger(__name__)

MOST_TOUCH_UPS = 3
"""When so many wait for the processor, they go before the tables' next steps."""
REMEMBERED_BOARDS = 40
"""Enough to find what was last said, however many have passed since."""
ABORTED_CHANNEL_SECONDS = 10 * MINUTE
_TROUBLE = (
    "⚠️ Some of the language models cannot play just now, so their seats play themselves. "
    "The bot's log tells its operator why."
)
_BREAKS = {
    notices.PAUSED: "⏸️ The lake is paused, and nobody's time runs. `/lake resume` carries on.",
    notices.RESUMED: "▶️ The lake carries on.",
}


class Follower:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.bell = asyncio.Event()
        self._clock = stage.services.host.clock
        self.steps = Steps(stage)
        self.boats = Boats(stage, self.steps)
        self._posted = stage.lake.cursor
        """The last entry that is posted. The stored cursor waits for its touch-ups too."""
        self._failing_since: float | None = None

    async def run(self) -> bool:
        """Until all is posted, or the channel is given up. Says whether it is left to remove."""
        stage = self.stage
        if room := stage.services.host.find(stage.lake.episode):
            room.journal.listeners.add(self.bell)
        await self._recall()
        while True:
            await self._clock.wait(stage.online)
            self.bell.clear()
            try:
                await self._follow()
                if stage.lake.remove_at is not None and not stage.touch_ups:
                    await stage.save()
                    return True
                self._failing_since, until = None, None
            except Exception as error:
                if (until := await self._after_failure(error)) is None:
                    break
            await self._clock.wait(self.bell, until)
        await stage.services.db.commit(*channels.forget(stage.lake.episode))
        return False

    def miss(self, message: int) -> None:
        """A message was deleted. If it is the one with the buttons, post it again."""
        stage, keys = self.stage, self.stage.courier.keys_of(message)
        if LOBBY in keys:
            stage.touch_ups[LOBBY] = lambda: show_lobby(stage)
        elif stage.table and self.steps.key_of_open_step() in keys:
            stage.touch_ups["deleted"] = self.steps.show_again
        self.bell.set()

    async def _recall(self) -> None:
        db, lake = self.stage.services.db, self.stage.lake
        start = await journal.look_back(
            db, lake.episode, lake.cursor, notices.BOARD, REMEMBERED_BOARDS
        )
        entries = await journal.public_entries(db, lake.episode, start, lake.cursor)
        for _, event in entries:
            self.steps.remember(event)

    async def _follow(self) -> None:
        # Raises if the channel has gone, also while there is nothing to post.
        await self.stage.channel()
        with errand():
            for number, event in await self._unposted():
                await self._deliver(f"entry:{number}", event)
                self._posted = number
        if not self.bell.is_set():
            await self.steps.start_the_clock()
        await self._touch_up()

    async def _unposted(self) -> list[Entry]:
        services, episode = self.stage.services, self.stage.lake.episode
        if room := services.host.find(episode):
            return await room.journal.entries(self._posted)
        return await journal.entries(services.db, episode, self._posted)

    async def _touch_up(self) -> None:
        """With requests that no post needs, until there is something new to post."""
        stage, waiting = self.stage, self.stage.touch_ups
        overdue = len(waiting) >= MOST_TOUCH_UPS
        if waiting and stage.client.governor.is_used_up:
            # The wait may be long, and a restart would have to search for what is unconfirmed.
            await stage.courier.settle()
        while waiting and await stage.client.governor.has_spare(self.bell, overdue=overdue):
            # The newest is the open step, which matters most.
            key, work = next(reversed(waiting.items()))
            await work()
            if waiting.get(key) is work:
                del waiting[key]
        if not waiting and stage.lake.cursor != self._posted:
            stage.lake.cursor = self._posted
            await stage.save()

    async def _deliver(self, key: str, event: Event) -> None:
        if event.is_for(None):
            await self._post(key, event)
            self.steps.remember(event)
        for seat in event.audience or ():
            match event.kind:
                case notices.CALLED:
                    await self.boats.call(f"{key}:{seat}", seat, event.data)
                case notices.AWAY:
                    await self.boats.tell_away(key, seat)
                case notices.SUBSTITUTED:
                    await self.boats.welcome(key, seat)
                case notices.TROUBLE:
                    await self.boats.tell_owner(key, seat, event.data["message"])
                case kind if not kind.startswith(notices.PREFIX):
                    await self.boats.tell_of_letter(seat, event)

    async def _post(self, key: str, event: Event) -> None:
        stage, steps = self.stage, self.steps
        match event.kind:
            case notices.LOBBY:
                await show_lobby(stage)
            case notices.STARTED:
                await self._reload()
                await close_lobby(stage, started=True)
                await self.boats.launch()
            case notices.BOARD:
                await steps.open(Board(**event.data))
            case notices.PAUSED | notices.RESUMED:
                await steps.show_again()
                await stage.courier.post(key, steps.place, Post(_BREAKS[event.kind]))
            case notices.TROUBLE:
                await stage.courier.post("trouble", stage.lake.channel, Post(_TROUBLE))
            case notices.ABORTED:
                await self._wind_up()
                await close_lobby(stage, started=False)
                await post_abort(stage, Abort(event.data["reason"]))
            case kind if kind == ENDED:
                await self._wind_up()
                await post_ending(stage)
            case _:
                await steps.announce(key, event)

    async def _reload(self) -> None:
        self.stage.episode = await episodes.load(self.stage.services.db, self.stage.lake.episode)

    async def _wind_up(self) -> None:
        await self._reload()
        await self.steps.close()
        keep = self.stage.services.settings.keep_channel_hours * HOUR
        if self.stage.episode.status is Status.ABORTED:
            keep = min(keep, ABORTED_CHANNEL_SECONDS)
        self.stage.lake.remove_at = self._clock.now() + keep

    async def _after_failure(self, error: Exception) -> float | None:
        """When to try again, or None to give the channel up."""
        stage, now = self.stage, self._clock.now()
        if table := stage.table:
            table.hidden()
        if self._is_homeless(error):
            if room := stage.services.host.find(stage.lake.episode):
                with suppress(Refusal, Unwritable):
                    await room.abort(Abort.HOMELESS)
            return None
        metrics.FAILED_POSTS.labels("retried").inc()
        with suppress(*FAULTS, Unwritable):
            if code_of(error) in THREAD_IS_LOST:
                await self.steps.forsake_thread()
            elif isinstance(error, discord.Forbidden):
                await post_blocked(stage)
        if self._failing_since is None:
            self._failing_since = now
            log.warning(
                "Lake %s cannot be posted to, and waits: %s",
                stage.lake.episode,
                error,
                exc_info=not isinstance(error, (*FAULTS, Unwritable)) and error,
            )
        if now > self._failing_since + DAY and stage.services.host.find(stage.lake.episode) is None:
            return None
        return retry_at(error, self._failing_since, now)

    def _is_homeless(self, error: Exception) -> bool:
        """The channel was deleted, or the bot was removed from the guild."""
        client, lake = self.stage.client, self.stage.lake
        if isinstance(error, discord.Forbidden | discord.NotFound) and self.stage.online.is_set():
            deleted = error.code == UNKNOWN_CHANNEL and client.get_channel(lake.channel) is None
            return deleted or client.get_guild(lake.guild) is None
        return False
