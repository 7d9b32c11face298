"""The lakes' channels: making them, finding them, and a follower for each."""

import asyncio
import logging
import secrets
from collections.abc import Iterable
from contextlib import suppress
from hashlib import blake2b
from typing import Any

import discord

from bot.discord_ui import permissions
from bot.discord_ui.gateway.base_client import BaseClient
from bot.discord_ui.gateway.outages import FAULTS, Throttled, is_outage
from bot.discord_ui.messages.render import Item, link
from bot.discord_ui.publishing.categories import Categories
from bot.discord_ui.publishing.closed_channels import ClosedChannels
from bot.discord_ui.publishing.follower import Follower
from bot.discord_ui.publishing.lake_poster import LakePoster
from bot.discord_ui.publishing.outbox import Outbox
from bot.host.background_job import cancel_all, spawn
from bot.host.notices import Abort
from bot.host.room import Room
from bot.store import channels, episodes
from bot.store.channels import LakeChannel
from bot.store.episodes import EpisodeSetup
from engine import Refusal

log = logging.getLogger(__name__)

_TRIES = 5
_LAKE_NAMES = """
    amber bittern bulrush cinder crane dusk egret ember fern firefly grebe indigo iris jade jasmine
    kingfisher lantern lily lotus mango marigold minnow mirror mist monsoon moon parrot peacock
    pearl plover saffron silver tamarind teal turtle willow
""".split()  # noqa: SIM905


class Lakes:
    def __init__(self, client: BaseClient) -> None:
        self.closed = ClosedChannels(client)
        self.categories = Categories(client.services)
        self.endings: set[asyncio.Event] = set()
        """These events are set when all of a lake has been posted."""
        self.caught_up = asyncio.Event()
        """It is set when a follower has passed a strike, or has posted its last."""
        self._client = client
        self._services = client.services
        self._without_channel: list[Room] = []
        self._by_channel: dict[int, Follower] = {}
        self._by_episode: dict[str, Follower] = {}
        self._unshown: dict[str, Follower] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def lake_in(self, channel: object) -> LakeChannel | None:
        """Find the lake that a channel or thread belongs to, even if it is over."""
        follower = self.follower_in(channel)
        return follower.poster.lake if follower else self.closed.find(_outer_id(channel))

    def follower_in(self, channel: object) -> Follower | None:
        return self._by_channel.get(_outer_id(channel))

    def follower_of(self, episode: str) -> Follower | None:
        return self._by_episode.get(episode)

    def on_shard(self, shard: int) -> list[Follower]:
        shard_of, followers = self._client.shards_online.of, self._by_channel.values()
        return [each for each in followers if shard_of(each.poster.lake.guild) == shard]

    def channels_of(self, setup: EpisodeSetup) -> set[int]:
        """Give the ids of a lake's channel and of its category."""
        follower = self._by_episode.get(setup.id)
        channel = follower and self._client.get_channel(follower.poster.lake.channel)
        if not isinstance(channel, discord.TextChannel):
            return set()
        return {channel.id, channel.category_id or channel.id}

    def mention(self, room: Room) -> str:
        follower = self._by_episode.get(room.setup.id)
        return f"<#{follower.poster.lake.channel}>" if follower else "a new lake"

    def link_to(self, room: Room, label: str) -> list[Item]:
        """Give a row with a button to the room's channel, or an empty one if it has none."""
        lake = follower.poster.lake if (follower := self._by_episode.get(room.setup.id)) else None
        return [link(label, lake.guild, lake.channel)] if lake else []

    def has_channel(self, room: Room) -> bool:
        return room.setup.id in self._by_episode

    def is_posting(self, round_id: int) -> bool:
        """Say whether a lake of a league's round has something left to post."""
        followers = self._by_episode.values()
        return any(each.poster.episode.setup.round == round_id for each in followers)

    def can_see(self, member: discord.Member | discord.User, room: Room | None = None) -> bool:
        """Say whether a member can see the room's channel, or with no room, the next one made."""
        if not isinstance(member, discord.Member):
            return False
        follower = room and self._by_episode.get(room.setup.id)
        channel = member.guild.get_channel(follower.poster.lake.channel) if follower else None
        place = channel or self.categories.home(member.guild)
        return (place.permissions_for(member) if place else member.guild_permissions).view_channel

    async def resume(self) -> None:
        await self.categories.load()
        for lake in await channels.load_all(self._services.db):
            try:
                if lake.remove_at is None:
                    await self._prepare(lake)
                    self._follow(lake.episode)
                else:
                    self.closed.add(lake)
            except Exception:
                log.exception("The channel of episode %s cannot be followed", lake.episode)
        self._without_channel = [
            room
            for room in self._services.host.rooms(home="discord")
            if room.setup.opener and not self.has_channel(room)
        ]

    async def tidy(self) -> None:
        """Call off lakes that a crash caught in the making, and remove any channel they got."""
        while self._without_channel:
            room = self._without_channel[-1]
            guild = self._client.get_guild(int(room.setup.guild))
            if made := guild and _made_for(room, guild.text_channels):
                with suppress(discord.Forbidden, discord.NotFound):
                    await made.delete(reason="Its lake never opened")
            with suppress(Refusal):
                await room.abort(Abort.NO_CHANNEL)
            self._without_channel.pop()

    async def stop(self) -> None:
        await cancel_all(self._tasks)

    def go_online(self, shard: int) -> None:
        self._client.shards_online.up(shard)
        for follower in self.on_shard(shard):
            follower.wakeup.set()

    def go_offline(self, shard: int) -> None:
        """No click can reach the bot, so nobody's time runs."""
        self._client.shards_online.down(shard)
        for follower in self.on_shard(shard):
            follower.poster.stop_the_clock()

    def hide(self, guild: int) -> None:
        """Stop the clocks of a guild in which Discord has an outage."""
        for follower in self._in(guild):
            follower.poster.stop_the_clock()

    def wake(self, guild: int) -> None:
        """The bot's place in a guild has changed, so its lakes look again."""
        for follower in self._in(guild):
            follower.wakeup.set()

    def check_permissions(self, guild: discord.Guild) -> None:
        self.categories.check_permissions(guild)

    async def build(
        self, guild: discord.Guild, room: Room, origin: int | None
    ) -> discord.TextChannel:
        """`origin` is the channel that gets news of the lake. With None, it is the lake's own."""
        channel = await self.build_unshown(guild, room, origin)
        self.show(room)
        return channel

    async def build_unshown(
        self, guild: discord.Guild, room: Room, origin: int | None
    ) -> discord.TextChannel:
        """Nothing is posted until `show`, so a lake that starts at once shows no lobby."""
        channel = _made_for(room, guild.text_channels) or await self._make_channel(guild, room)
        lake = LakeChannel(room.setup.id, guild.id, channel.id, origin or channel.id)
        await self._services.db.commit(channels.save(lake))
        await self._prepare(lake)
        return channel

    def show(self, room: Room) -> None:
        self._follow(room.setup.id)

    async def _make_channel(self, guild: discord.Guild, room: Room) -> discord.TextChannel:
        tries = 0
        while True:
            tries += 1
            try:
                # The last try may have made it, though its answer was lost.
                if tries > 1 and (made := _made_for(room, await guild.fetch_channels())):
                    return made
                category = await self.categories.for_next_lake(guild)
                name, topic = _unused_name(guild), _topic_of(room)
                return await guild.create_text_channel(
                    name, category=category, topic=topic, **_privacy_of(room, guild)
                )
            except FAULTS as error:
                if tries == _TRIES or isinstance(error, Throttled) or not is_outage(error):
                    raise

    def _in(self, guild: int) -> list[Follower]:
        return [each for each in self._by_channel.values() if each.poster.lake.guild == guild]

    async def _prepare(self, lake: LakeChannel) -> None:
        db = self._services.db
        outbox = await Outbox.load(self._client, db, lake.episode)
        stored = await episodes.load(db, lake.episode)
        follower = Follower(LakePoster(self._client, outbox, lake, stored), self.caught_up)
        self._by_channel[lake.channel] = self._by_episode[lake.episode] = follower
        self._unshown[lake.episode] = follower

    def _follow(self, episode: str) -> None:
        if follower := self._unshown.pop(episode, None):
            spawn(self._tasks, self._run(follower), f"channel {follower.poster.lake.channel}")

    async def _run(self, follower: Follower) -> None:
        lake = follower.poster.lake
        try:
            if await follower.run():
                self.closed.add(lake)
        except Exception:
            log.exception("The channel of episode %s is no longer followed", lake.episode)
        del self._by_channel[lake.channel], self._by_episode[lake.episode]
        self.caught_up.set()
        for wakeup in self.endings:
            wakeup.set()


def _outer_id(channel: object) -> int:
    return channel.parent_id if isinstance(channel, discord.Thread) else getattr(channel, "id", 0)


def _topic_of(room: Room) -> str:
    """Word the channel's topic, with a mark that identifies it before its id is stored."""
    mark = blake2b(room.setup.id.encode(), digest_size=4).hexdigest()
    return f"A game of overfished. /help explains it, and /status shows your seat. ({mark})"


def _privacy_of(room: Room, guild: discord.Guild) -> dict[str, Any]:
    """Only its learner sees a practice lake. The bot can grant only what it holds server-wide."""
    needed = permissions.NEEDED
    if not room.setup.is_guided or permissions.missing(needed, guild.me.guild_permissions):
        return {}
    learner = discord.Object(int(room.setup.opener or 0), type=discord.Member)
    to_play = dict.fromkeys(
        ("view_channel", "read_message_history", "send_messages", "send_messages_in_threads"), True
    )
    overwrites = {
        guild.default_role: discord.PermissionOverwrite(view_channel=False),
        guild.me: discord.PermissionOverwrite.from_pair(needed, discord.Permissions.none()),
        learner: discord.PermissionOverwrite(**to_play),
    }
    return {"overwrites": overwrites}


def _made_for(room: Room, among: Iterable[object]) -> discord.TextChannel | None:
    topic = _topic_of(room)
    texts = (each for each in among if isinstance(each, discord.TextChannel))
    return next((each for each in texts if each.topic == topic), None)


def _unused_name(guild: discord.Guild) -> str:
    taken = {channel.name for channel in guild.channels}
    free = [name for word in _LAKE_NAMES if (name := f"lake-{word}") not in taken]
    return secrets.choice(free) if free else f"lake-{secrets.choice(_LAKE_NAMES)}-{len(taken)}"
