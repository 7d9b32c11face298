"""The real bot, database and host on SimCord's simulated Discord and its virtual clock."""

import asyncio
import json
import logging
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import discord
import simcord
from simcord.http.routes import interactions as simcord_routes

from bot.app import open_services
from bot.discord_ui.client import Bot
from bot.host.table import Table
from bot.settings import Settings
from bot.store import episodes, journal
from engine.names import GIVEN_NAMES

BEAT = 2.5


class SimClock:
    """SimCord only lets a task idle if it says that it means to."""

    env = None

    def now(self):
        return self.env.now().timestamp()

    async def give_way(self):
        pass

    async def wait(self, wakeup, until=None):
        if until is not None and until <= self.now():
            await asyncio.sleep(0)
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(None if until is None else until - self.now() + 1e-5):
                await self.env.external_wait(wakeup.wait(), reason="the host's clock")


class ResumingBot(Bot):
    """Tables must be resumed from within the bot, for SimCord to count their tasks as its own."""

    async def setup_hook(self):
        await self.services.resume()
        await super().setup_hook()


class World:
    def __init__(self, folder, reads_messages, shards, settings):
        # A film takes longer to draw than most tests' games take to play.
        usual = {"beat_seconds": BEAT, "films": False}
        self.settings = Settings(data_dir=folder, **(usual | settings))
        self.clock = SimClock()
        self._options = {"reads_messages": reads_messages, "shard_count": shards}
        self._process = AsyncExitStack()

    async def boot(self):
        self.services = await self._process.enter_async_context(
            open_services(self.settings, self.clock)
        )
        return ResumingBot(self.services, **self._options)

    async def restart(self, downtime=0, meanwhile=lambda: None):
        """As after a kill: the old process's tasks end with no chance to save anything."""
        await self.env.restart_bot(discord.Client(intents=discord.Intents(guilds=True)))
        self.services.host._rooms.clear()
        await self._process.aclose()
        meanwhile()
        await self.env.advance_time(downtime)
        await self.env.restart_bot(await self.boot())

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    def moderator(self):
        role = self.guild.create_role("Mods", permissions=discord.Permissions(manage_channels=True))
        return self.member("mod", roles=[role])

    def admin(self, guild=None):
        guild = guild or self.guild
        role = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        return guild.add_member(self.env.create_user("admin"), roles=[role])

    async def second_guild(self, *members):
        """Its general channel, and these users as its members."""
        guild = self.env.create_guild("Elsewhere")
        await self.env.settle()
        general = guild.create_text_channel("general")
        await self.env.settle()
        return general, *(guild.add_member(member.user) for member in members)

    def lakes(self):
        """Those that are open."""
        channels = (each for name, each in self.guild.channels.items() if name.startswith("lake-"))
        lakes = [Lake(self, channel) for channel in channels]
        return [lake for lake in lakes if self.services.host.find(lake.id)]

    def variant(self, name, base, **dials):
        self.services.variants[name] = self.services.variants[base].changed(dials)
        return name

    async def revoke(self, *names):
        role = self.env.backend.guilds[self.guild.id].roles[self.guild.me.top_role.id]
        held = discord.Permissions(role.permissions)
        held.update(**dict.fromkeys(names, False))
        self.env.backend.edit_role(self.guild.id, role.id, {"permissions": held.value})
        await self.env.settle()

    async def deny(self, lake, *names):
        """In this lake's channel alone. With no names, all is allowed again."""
        channel = self.env.bot.get_channel(lake.channel.id)
        overwrite = discord.PermissionOverwrite(**dict.fromkeys(names, False)) if names else None
        await channel.set_permissions(channel.guild.me, overwrite=overwrite)
        await self.env.settle()

    async def open(self, opener, **options):
        before = set(self.guild.channels)
        result = await opener.slash(self.general, "lake open", **options)
        made = [name for name in set(self.guild.channels) - before if name.startswith("lake-")]
        assert made, said(result)
        return Lake(self, self.guild.channels[made[0]])

    async def start(self, opener, *others, **options):
        lake = await self.open(opener, **options)
        for other in others:
            await other.slash(lake.channel, "lake join")
        await opener.slash(lake.channel, "lake start")
        return lake


class Lake:
    def __init__(self, world, channel):
        self.world = world
        self.channel = channel
        self.id = world.env.bot.lakes.lake_in(channel).episode

    @property
    def table(self):
        room = self.world.services.host.find(self.id)
        return room if isinstance(room, Table) else None

    @property
    def title(self):
        return self.table.view_for(None).board.title if self.table else None

    def seat(self, person):
        return self.table.seat_of(str(person.id))

    def name(self, person):
        return self.table.game.names[self.seat(person)]

    def rival(self, *people):
        own = [self.name(person) for person in people]
        return next(name for name in self.table.game.names if name not in own)

    def view_for(self, person):
        return self.table.view_for(self.seat(person))

    def is_asked(self, person):
        table_view = self.view_for(person)
        return table_view.version is not None and not table_view.answered

    def thread(self, name):
        return next(thread for thread in self.channel.threads if thread.name == name)

    def boat(self, person):
        stored = self.world.env.backend.channels
        (boat,) = (
            thread
            for thread in self.channel.threads
            if thread.name == "your boat" and person.id in stored[thread.id].thread_members
        )
        return boat

    def public_messages(self):
        places = [
            self.channel,
            *(each for each in self.channel.threads if each.name != "your boat"),
        ]
        return [message for place in places for message in posted(place)]

    def message(self, title):
        (message,) = (
            message
            for message in self.public_messages()
            if message.embeds and message.embeds[0].title.endswith(title) and message.components
        )
        return message

    def speeches(self):
        return [
            (each.author.name, each.content) for each in self.public_messages() if each.webhook_id
        ]

    async def wait_until(self, reached, step=BEAT, most=2000):
        for _ in range(most):
            if reached():
                return
            await self.world.env.advance_time(step)
        raise AssertionError(f"Still at {self.title}")

    async def reach(self, title, step=BEAT):
        await self.wait_until(lambda: self.title == title, step)

    async def stored(self):
        return await episodes.load(self.world.services.db, self.id)

    async def events(self, kind):
        entries = await journal.entries(self.world.services.db, self.id)
        return [event for _, event in entries if event.kind == kind]


def posted(channel):
    """What everybody in a channel can see."""
    return [each for each in channel.history() if not each.flags.ephemeral and not each.is_system()]


def text_of(message):
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description]
        parts += [f"{field.name}\n{field.value}" for field in embed.fields]
    return "\n".join(filter(None, parts))


def said(result):
    """The answer to a command or click, which must be private."""
    assert result.response.ephemeral
    return text_of(result.response)


async def press(member, result, label):
    """Press a button in the answer to a command."""
    return await member.click(result.response, label=label)


async def play_offer(member, offer):
    """Press the one button in the answer to `/soul try`."""
    (row,) = offer.response.components
    return await press(member, offer, row["components"][0]["label"])


async def files_of(message):
    return {each.filename: await each.read() for each in message.attachments}


async def replay_record(member, channel, episode):
    """The JSON that `/replay` attaches."""
    answer = await member.slash(channel, "replay", episode=episode)
    files = await files_of(answer.response)
    return json.loads(next(data for name, data in files.items() if name.endswith(".replay.json")))


async def upload(member, channel, name, text="#!scripted/steady\n"):
    data = text if isinstance(text, bytes) else text.encode()
    return await member.slash(channel, "soul upload", file=(name, data))


class _ErrorLog(logging.Handler):
    def __init__(self):
        super().__init__(logging.WARNING)
        self.failures = []

    def emit(self, record):
        if record.exc_info or record.levelno >= logging.ERROR:
            self.failures.append(self.format(record))


def _post_webhooks_in_their_thread(post):
    def bot_message(ctx, channel_id, **options):
        return post(ctx, int(ctx.params.get("thread_id") or channel_id), **options)

    return bot_message


@asynccontextmanager
async def discord_world(folder, *, reads_messages=False, shards=1, **settings):
    world, errors = World(folder, reads_messages, shards, settings), _ErrorLog()
    world.failures = errors.failures
    async with AsyncExitStack() as stack:
        post = simcord_routes.bot_message
        simcord_routes.bot_message = _post_webhooks_in_their_thread(post)
        stack.callback(setattr, simcord_routes, "bot_message", post)
        logging.getLogger("bot").addHandler(errors)
        stack.callback(logging.getLogger("bot").removeHandler, errors)
        stack.push_async_exit(world._process)
        # SimCord polls for the end of a wait on SQLite, by default too slowly for whole episodes.
        simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001
        world.env = world.clock.env = simcord.Env(await world.boot(), settle_timeout=120)
        # The application has its portraits, as after a first start. Uploading them is slow.
        for name in GIVEN_NAMES:
            world.env.backend.create_application_emoji(f"fisher_{name.lower()}")
        await world.env.start()
        stack.push_async_callback(world.env.shutdown)
        world.guild = world.env.create_guild("Backend")
        # With no channel yet, the bot has nowhere to post a welcome.
        await world.env.settle()
        world.general = world.guild.create_text_channel("general")
        await world.env.settle()
        yield world
        unhandled = [
            error
            for error in world.env.errors
            if not isinstance(error, discord.app_commands.CommandInvokeError)
        ]
        assert not unhandled
        assert not errors.failures, "\n".join(errors.failures)
