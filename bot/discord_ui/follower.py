"""Following one episode's journal into Discord, from its lobby to the removal of its channel."""

import asyncio
import logging
from contextlib import suppress

import discord

from bot.discord_ui.courier import THREAD_IS_LOST, UNKNOWN_CHANNEL
from bot.discord_ui.posts.boats import Boats
from bot.discord_ui.posts.ending import post_abort, post_ending
from bot.discord_ui.posts.lobby import close_lobby, post_blocked, show_lobby
from bot.discord_ui.posts.stage import Stage
from bot.discord_ui.posts.steps import Steps
from bot.discord_ui.render import Post
from bot.host import notices
from bot.host.clock import DAY, HOUR, MINUTE
from bot.host.notices import Abort, Board
from bot.store import channels, episodes, journal
from bot.store.episodes import Status
from engine import Event, Refusal, visible
from engine.events import ENDED

log = logging.getLogger(__name__)

FIRST_RETRY_SECONDS = 1
LONGEST_RETRY_SECONDS = 2 * MINUTE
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
        self._failing_since: float | None = None

    async def run(self) -> None:
        stage = self.stage
        if room := stage.services.host.find(stage.lake.episode):
            room.journal.listeners.add(self.bell)
        await self._recall()
        while True:
            await self._clock.wait(stage.services.discord_online)
            self.bell.clear()
            try:
                if not await self._follow():
                    break
                self._failing_since, until = None, stage.lake.remove_at
            except Exception as error:
                if (until := await self._after_failure(error)) is None:
                    break
            await self._clock.wait(self.bell, until)
        await stage.services.db.commit(*channels.forget(stage.lake.episode))

    async def _recall(self) -> None:
        db, lake = self.stage.services.db, self.stage.lake
        start = await journal.look_back(
            db, lake.episode, lake.cursor, notices.BOARD, REMEMBERED_BOARDS
        )
        entries = await journal.entries(db, lake.episode, start)
        for event in visible((event for number, event in entries if number <= lake.cursor), None):
            self.steps.remember(event)

    async def _follow(self) -> bool:
        """Catch up with the journal. Says whether the channel is still there to be followed."""
        stage, lake = self.stage, self.stage.lake
        # Raises if the channel has gone, also while there is nothing to post.
        channel = await stage.channel()
        if entries := await journal.entries(stage.services.db, lake.episode, lake.cursor):
            for number, event in entries:
                await self._deliver(f"entry:{number}", event)
                lake.cursor = number
            await stage.save()
        await self.steps.refresh()
        if lake.remove_at is not None and self._clock.now() >= lake.remove_at:
            await channel.delete(reason="The episode is over")
            return False
        return True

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
                await steps.show_paused()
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
        code = error.code if isinstance(error, discord.HTTPException) else None
        if code == UNKNOWN_CHANNEL and stage.client.get_channel(stage.lake.channel) is None:
            if room := stage.services.host.find(stage.lake.episode):
                with suppress(Refusal):
                    await room.abort(Abort.HOMELESS)
            return None
        if code in THREAD_IS_LOST:
            await self.steps.forsake_thread()
        elif isinstance(error, discord.Forbidden):
            with suppress(discord.HTTPException, OSError):
                await post_blocked(stage)
        if self._failing_since is None:
            self._failing_since = now
            expected = isinstance(error, discord.HTTPException | OSError)
            log.warning(
                "Lake %s cannot be posted to, and waits: %s",
                stage.lake.episode,
                error,
                exc_info=not expected and error,
            )
        failing_for = now - self._failing_since
        if failing_for > DAY and stage.services.host.find(stage.lake.episode) is None:
            return None
        return now + min(max(failing_for, FIRST_RETRY_SECONDS), LONGEST_RETRY_SECONDS)
