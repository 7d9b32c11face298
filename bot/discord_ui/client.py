"""The Discord client: its commands, its events, and the one handler of errors."""

import asyncio
import logging
from contextlib import suppress

import discord
from discord import app_commands

from bot.discord_ui import clicks, typed
from bot.discord_ui.commands import (
    admin,
    agent,
    guide,
    lake,
    league,
    moves,
    playbook,
    replay,
    soul,
    standings,
    village,
)
from bot.discord_ui.herald import Herald
from bot.discord_ui.lakes import Lakes
from bot.discord_ui.portraits import Portraits
from bot.discord_ui.visit import Frontage, Interaction, Visit, shown
from bot.services import Services
from engine import Refusal

log = logging.getLogger(__name__)

_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_REPLY_IS_TOO_LATE = {10062, 40060, 50027}
_SORRY = "Something went wrong on my side. `/status` shows what I have from you; please try again."


class Bot(Frontage):
    def __init__(self, services: Services, *, reads_messages: bool = False) -> None:
        super().__init__(
            intents=discord.Intents(
                guilds=True, guild_messages=True, message_content=reads_messages
            ),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.services = services
        self.portraits = Portraits()
        self.lakes = Lakes(self, services, self.portraits)
        self.tree = _Tree(self, allowed_contexts=app_commands.AppCommandContext(guild=True))
        self.herald = Herald(self, services, self.lakes, self.portraits)
        for module in (lake, soul, playbook, village, league, admin, agent):
            self.tree.add_command(module.group)
        self.tree.add_command(moves.pact)
        for command in (*moves.COMMANDS, *guide.COMMANDS, *replay.COMMANDS, *standings.COMMANDS):
            self.tree.add_command(command)
        self._uploading: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        await self.tree.sync()
        await self.lakes.resume()
        self.herald.chore.start()
        self._uploading = asyncio.create_task(self.portraits.install(self))

    async def close(self) -> None:
        if self._uploading is not None:
            self._uploading.cancel()
        await self.herald.chore.stop()
        await self.lakes.stop()
        await super().close()

    async def on_ready(self) -> None:
        log.info("Connected to Discord as %s, in %d servers", self.user, len(self.guilds))
        self.lakes.go_online()

    async def on_resumed(self) -> None:
        self.lakes.go_online()

    async def on_disconnect(self) -> None:
        self.lakes.go_offline()

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        if follower := self.lakes.in_channel(channel):
            follower.bell.set()

    async def on_message(self, message: discord.Message) -> None:
        follower = self.lakes.in_channel(message.channel)
        if follower and not (message.author.bot or message.is_system()):
            await typed.hear(follower, message)

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _CLICKS:
            try:
                _require_served(interaction)
                await clicks.route(interaction)
            except Exception as error:
                await _answer_error(interaction, error)


class _Tree(app_commands.CommandTree[Frontage]):
    async def interaction_check(self, interaction: Interaction) -> bool:
        try:
            _require_served(interaction)
        except Refusal as refusal:
            if interaction.type is not discord.InteractionType.autocomplete:
                await _answer_error(interaction, refusal)
            return False
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        await _answer_error(interaction, getattr(error, "original", error))


def _require_served(interaction: Interaction) -> None:
    allowed = interaction.client.services.settings.guilds
    if allowed and interaction.guild_id not in allowed:
        raise Refusal("This bot does not host lakes in this server. Its operator can add it.")


async def _answer_error(interaction: Interaction, error: Exception) -> None:
    if isinstance(error, discord.HTTPException) and error.code in _REPLY_IS_TOO_LATE:
        return
    if not isinstance(error, Refusal):
        log.error("An interaction failed", exc_info=error)
    with suppress(discord.HTTPException):
        await Visit(interaction).reply(shown(error) if isinstance(error, Refusal) else _SORRY)
