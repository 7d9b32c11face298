"""The Discord client: its commands, its events, and the one handler of errors."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

import discord
from discord import app_commands

from bot import metrics
from bot.discord_ui.commands import (
    admin,
    agent,
    autocomplete,
    help,
    lake,
    league,
    mod,
    mod_people,  # noqa: F401 (it adds to the group)
    mod_words,  # noqa: F401 (it adds to the group)
    moves,
    play,
    playbook,
    privacy,
    report,
    results,
    soul,
    village,
)
from bot.discord_ui.gateway.automod import AutoModCopier
from bot.discord_ui.gateway.command_sync import sync_commands
from bot.discord_ui.gateway.library_patches import ignore_echoes, sweep_buckets_seldom
from bot.discord_ui.gateway.logins import Logins
from bot.discord_ui.gateway.members import look_up
from bot.discord_ui.gateway.outages import FAULTS, Throttled, is_outage
from bot.discord_ui.gateway.rate_limiter import RateLimiter
from bot.discord_ui.gateway.shards import Shards
from bot.discord_ui.interactions import clicks, guesses, typed_speeches  # noqa: F401
from bot.discord_ui.interactions.banned import refuse_if_banned
from bot.discord_ui.interactions.context import Context, Interaction, InteractionClient, shown
from bot.discord_ui.messages.portraits import Portraits
from bot.discord_ui.messages.refusals import explain
from bot.discord_ui.publishing.corrections import Corrections
from bot.discord_ui.publishing.deleted_speeches import DeletedSpeeches
from bot.discord_ui.publishing.lake_channels import Lakes
from bot.discord_ui.publishing.league_publisher import LeaguePublisher
from bot.discord_ui.publishing.picture_queue import PictureQueue
from bot.discord_ui.publishing.report_publisher import ReportPublisher
from bot.discord_ui.publishing.welcome import Welcomer
from bot.host.background_job import BackgroundJob
from bot.host.clock import HOUR
from bot.host.priority_gate import PriorityGate
from bot.services import Services, leagues, words
from bot.services.values import Unwritable
from engine import Refusal

log = logging.getLogger(__name__)

_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_REPLY_IS_TOO_LATE = {10062, 40060, 50027}
_LAST_ANSWERS_SECONDS = 2
_SORRY = "Something went wrong on my side. `/status` shows what I have from you; please try again."


class Bot(InteractionClient):
    def __init__(
        self,
        services: Services,
        priority_gate: PriorityGate | None = None,
        *,
        reads_messages: bool = False,
        shard_count: int = 1,
    ) -> None:
        clock = services.host.clock
        self.rate_limiter = RateLimiter(services.settings.discord_requests_a_second, priority_gate)
        super().__init__(
            shard_count=shard_count,
            http_trace=self.rate_limiter.trace,
            intents=discord.Intents(
                guilds=True,
                guild_messages=True,
                auto_moderation_configuration=True,
                message_content=reads_messages,
            ),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.services = services
        self.portraits = Portraits()
        self.logins = Logins(self)
        sweep_buckets_seldom(self)
        ignore_echoes(self)
        self.picture_queue = PictureQueue(clock, priority_gate)
        self.shards_online = Shards(shard_count, services.discord_online)
        self.lakes = Lakes(self)
        self.welcomer = Welcomer(self)
        self.automod = AutoModCopier(self)
        self.deleted_speeches = DeletedSpeeches(self, self.lakes)
        services.word_rules.channels_of = self.lakes.channels_of
        self.answering = set()
        self.tree = _Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.league_publisher = LeaguePublisher(self, services, self.lakes, self.portraits)
        self.report_publisher = ReportPublisher(self)
        services.membership.lookup = partial(look_up, self)
        for module in (lake, soul, playbook, village, league, admin, mod, agent):
            self.tree.add_command(module.group)
        self.tree.add_command(moves.pact)
        self.tree.add_command(report.menu_item)
        for module in (play, moves, help, results, report, privacy):
            for command in module.COMMANDS:
                self.tree.add_command(command)
        self._jobs = (
            BackgroundJob("Registering commands", clock, self._register_commands),
            BackgroundJob("Uploading portraits", clock, self._upload_portraits),
            BackgroundJob("Tidying after a stop", clock, self._tidy, services.discord_online),
            self.welcomer.job,
            self.automod.job,
            self.deleted_speeches.job,
            Corrections(self, self.lakes).job,
            self.lakes.closed.job,
            self.league_publisher.job,
            self.report_publisher.job,
        )

    async def setup_hook(self) -> None:
        self.rate_limiter.application = self.application_id
        await self.lakes.resume()
        for job in self._jobs:
            job.start()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await super().before_identify_hook(shard_id, initial=initial)
        if not initial:
            await self.logins.wait_for_one()

    async def close(self) -> None:
        """Answer whoever has just moved, and then stop."""
        for shard in range(self.shard_count or 1):
            self.lakes.go_offline(shard)
        if self.answering:
            await asyncio.wait(self.answering, timeout=_LAST_ANSWERS_SECONDS)
        for job in self._jobs:
            await job.stop()
        await self.lakes.stop()
        await super().close()

    async def on_ready(self) -> None:
        log.info("Connected to Discord as %s, in %d servers", self.user, len(self.guilds))

    async def on_shard_ready(self, shard_id: int) -> None:
        self.deleted_speeches.look_again(shard_id)
        await self.on_shard_resumed(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        """Discord replays what a resumed session missed."""
        self.lakes.go_online(shard_id)
        self.welcomer.job.wakeup.set()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.lakes.go_offline(shard_id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.lakes.wake(guild.id)
        await self.services.leagues.end_all(str(guild.id))

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.lakes.hide(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.lakes.wake(guild.id)
        self.welcomer.job.wakeup.set()
        self.automod.read_again(guild)
        await self.lakes.categories.notice(*guild.categories)

    on_guild_join = on_guild_available

    async def on_guild_update(self, _: discord.Guild, guild: discord.Guild) -> None:
        self.lakes.wake(guild.id)

    async def on_member_update(self, _: discord.Member, member: discord.Member) -> None:
        """Discord tells a bot of changes to its own roles, whatever its intents."""
        if member == self.user:
            self.lakes.wake(member.guild.id)
            self.automod.read_again(member.guild)

    async def on_guild_role_delete(self, role: discord.Role) -> None:
        self.lakes.wake(role.guild.id)

    async def on_guild_role_update(self, old: discord.Role, role: discord.Role) -> None:
        self.lakes.wake(role.guild.id)
        if old.permissions != role.permissions:
            self.automod.read_again(role.guild)

    async def on_automod_rule_update(self, rule: discord.AutoModRule) -> None:
        self.automod.read_again(rule.guild)

    on_automod_rule_create = on_automod_rule_delete = on_automod_rule_update

    async def on_guild_channel_create(self, channel: discord.abc.GuildChannel) -> None:
        await self.lakes.categories.notice(channel)

    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        await self.on_guild_channel_delete(channel)
        await self.lakes.categories.notice(channel)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        if follower := self.lakes.follower_in(channel):
            follower.wakeup.set()

    async def on_raw_message_delete(self, deleted: discord.RawMessageDeleteEvent) -> None:
        await self._miss(deleted.channel_id, {deleted.message_id})

    async def on_raw_bulk_message_delete(self, deleted: discord.RawBulkMessageDeleteEvent) -> None:
        await self._miss(deleted.channel_id, deleted.message_ids)

    async def _miss(self, channel: int, messages: set[int]) -> None:
        if follower := self.lakes.follower_in(self.get_channel(channel)):
            for message in messages:
                follower.miss(message)
            keys = (key for each in messages for key in follower.poster.outbox.keys_of(each))
            if not any(key.startswith("entry:") for key in keys):
                return
            # The newest speech's id may not be stored yet.
            await follower.poster.outbox.settle()
        await words.strike_deleted(self.services, messages)

    async def on_message(self, message: discord.Message) -> None:
        if message.author.bot or message.is_system():
            return
        if follower := self.lakes.follower_in(message.channel):
            await typed_speeches.hear(follower, message)
        await self.welcomer.answer(message, follower)

    async def _tidy(self) -> None:
        """No event tells the bot that it was removed from a guild while it was down."""
        await leagues.end_in_guilds(
            self.services, lambda guild: guild.isdecimal() and self.get_guild(int(guild)) is None
        )
        await self.lakes.tidy()

    async def _register_commands(self) -> float:
        """Check every hour, since no event tells that another program has replaced them."""
        try:
            await sync_commands(self.tree, self.services.db)
        except FAULTS as error:
            return self._put_off("Commands", error)
        return self.services.host.clock.now() + HOUR

    async def _upload_portraits(self) -> float | None:
        """Lakes are played without portraits until this is done."""
        try:
            await self.portraits.install(self)
        except FAULTS as error:
            return self._put_off("Portraits", error)
        return None

    def _put_off(self, what: str, error: Exception) -> float:
        log.warning("%s have yet to be registered: %s", what, error)
        usual = 1 if is_outage(error) else HOUR
        wait = error.seconds if isinstance(error, Throttled) else usual
        return self.services.host.clock.now() + wait

    async def on_interaction(self, interaction: Interaction) -> None:
        self.rate_limiter.make_way_for(interaction.id)
        metrics.INTERACTIONS.labels(interaction.type.name).inc()
        if interaction.type in _CLICKS:
            try:
                _admit(interaction)
                await clicks.route(interaction)
            except Exception as error:
                await _answer_error(interaction, error)


class _Tree(app_commands.CommandTree[InteractionClient]):
    async def interaction_check(self, interaction: Interaction) -> bool:
        try:
            _admit(interaction)
            await autocomplete.replace_labels(interaction)
        except Exception as error:
            if interaction.type is not discord.InteractionType.autocomplete:
                await _answer_error(interaction, error)
            return False
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        await _answer_error(interaction, getattr(error, "original", error))


def _admit(interaction: Interaction) -> None:
    if task := asyncio.current_task():
        interaction.client.answering.add(task)
        task.add_done_callback(interaction.client.answering.discard)
    context = Context(interaction)
    server, allowed = context.server, context.services.settings.guilds
    if allowed and server.id not in allowed:
        raise Refusal("This bot does not host lakes in this server. Its operator can add it.")
    refuse_if_banned(context)


async def _answer_error(interaction: Interaction, error: Exception) -> None:
    if isinstance(error, discord.HTTPException) and error.code in _REPLY_IS_TOO_LATE:
        return
    answer = _SORRY
    if isinstance(error, Refusal):
        answer = shown(error)
    elif isinstance(error, Unwritable):
        log.warning("An interaction was refused: %s", error)
        answer = error.for_players
    elif explained := explain(error):
        log.warning("Discord refused a request in server %s: %s", interaction.guild_id, explained)
        answer = explained
    elif is_outage(error):
        log.warning("An interaction met an outage: %s", error)
    else:
        log.error("An interaction failed", exc_info=error)
    with suppress(*FAULTS):
        await Context(interaction).reply(answer)
