"""One command or click: who is asking, about which lake, and how to answer them in private."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar

import discord

from bot.discord_ui.gateway.base_client import BaseClient
from bot.discord_ui.gateway.library_patches import delete_answer
from bot.discord_ui.gateway.outages import FAULTS, code_of, is_outage
from bot.discord_ui.hints import with_hint
from bot.discord_ui.interactions.private_answers import Answer, PrivateAnswers
from bot.discord_ui.messages.escape import as_advice
from bot.discord_ui.messages.render import Painter, Post
from bot.discord_ui.permissions import moderates
from bot.discord_ui.publishing.lake_channels import Lakes
from bot.discord_ui.publishing.league_publisher import LeaguePublisher
from bot.discord_ui.publishing.report_publisher import ReportPublisher
from bot.host.lobby import Lobby
from bot.host.room import Room, Started
from bot.host.table import Table
from bot.services import Member, episodes, moves
from engine import Refusal

LISTED_LAKES = 5
_ALREADY_ANSWERED = 40060
_UNKNOWN_MESSAGE = 10008
_TRIES = 3

T = TypeVar("T")


class InteractionClient(BaseClient):
    """The parts of the Discord client that handlers may use."""

    lakes: Lakes
    league_publisher: LeaguePublisher
    report_publisher: ReportPublisher
    answering: set[asyncio.Task[Any]]

    @cached_property
    def private_answers(self) -> PrivateAnswers:
        return PrivateAnswers()


Interaction = discord.Interaction[InteractionClient]


class Context(Member):
    """`episode` is the one that a button names. A command is about the lake that it is used in."""

    def __init__(self, interaction: Interaction, episode: str | None = None) -> None:
        client, guild, user = interaction.client, str(interaction.guild_id), interaction.user
        super().__init__(client.services, guild, str(user.id), user.display_name)
        self.interaction, self.lakes, self.portraits = interaction, client.lakes, client.portraits
        self.lake = self.lakes.lake_in(interaction.channel)
        self.episode = episode or (self.lake.episode if self.lake else None)

    @property
    def server(self) -> discord.Guild:
        """The guild, if the bot is in it. A member who installs the bot can use it anywhere."""
        if server := self.interaction.client.get_guild(self.interaction.guild_id or 0):
            return server
        raise Refusal("I play only in servers that I have been invited to. Ask an admin to add me.")

    @property
    def is_moderator(self) -> bool:
        """A permission counts if it is held in the whole server, or where lakes are played.

        One that is held in some other channel, such as a member's own voice room, does not.
        """
        user, here = self.interaction.user, self.interaction.permissions
        if not isinstance(user, discord.Member):
            return False
        chosen = self.services.server_settings.chosen(self.guild)
        ours = self.lake or self.interaction.channel_id == chosen.moderators_channel
        return moderates(user.guild_permissions) or (bool(ours) and moderates(here))

    @property
    def news_channel(self) -> int:
        """The channel for news of what is begun here. A lake's own would soon be deleted."""
        return self.lake.origin if self.lake else self.interaction.channel_id or 0

    async def names(self) -> Sequence[str]:
        """The fishers' names at this lake, once it has started."""
        return await episodes.names(self.services, self.episode) if self.episode else ()

    def find_room(self) -> Room | None:
        room = self.services.host.find(self.episode) if self.episode else None
        return room if room and room.setup.guild == self.guild else None

    def room(self) -> Room:
        if room := self.find_room():
            # A Join card stands outside the lake, where more people may see it.
            if self.lake is None:
                self.require_access(room)
            return room
        if self.episode:
            raise self.services.host.why_not_open(self.episode)
        rooms = self.services.host.rooms(self.guild, "discord")
        own = [room for room in rooms if room.seat_of(self.user) is not None]
        places = ", ".join(self.lakes.mention(room) for room in (own or rooms)[:LISTED_LAKES])
        cure = f"Go to {places} and try again." if places else "`/lake open` makes one."
        raise Directions(f"That works in a lake's channel. {cure}")

    def require_access(self, room: Room | None = None) -> None:
        if not self.lakes.can_see(self.interaction.user, room):
            which = "that lake's channel" if room else "the category where lakes are played"
            raise Refusal(f"You cannot see {which}. Ask an admin to let you in, then try again.")

    def lobby(self) -> Lobby:
        if not isinstance(room := self.room(), Lobby):
            raise Started
        return room

    def table(self) -> Table:
        if not isinstance(room := self.room(), Table):
            raise Refusal("This lake has not started yet. Its opener starts it with `/lake start`.")
        return room

    async def seat(self) -> tuple[Table, int]:
        table = self.table()
        seat = await moves.show_up(self, table)
        if seat is None:
            raise Refusal(
                "You have no seat at this lake. Watch with `/status`, or `/lake open` your own."
            )
        return table, seat

    def painter(self, table: Table) -> Painter:
        return Painter(table.setup.id, table.game.names, self.portraits)

    async def defer(self) -> None:
        response = self.interaction.response
        await _send_with_retries(lambda: response.defer(ephemeral=True, thinking=True))
        self.interaction.extras["deferred"] = True

    async def reply(self, answer: str | Post = "", **parts: Any) -> None:
        """Answer in private, since a public reply would name the asker. `parts` are a `Post`'s."""
        post = Post(answer, **parts) if isinstance(answer, str) else answer
        response = self.interaction.response
        begun = response.is_done() or self.interaction.extras.get("deferred")
        send = self.interaction.followup.send if begun else response.send_message
        await _send_with_retries(lambda: send(ephemeral=True, **post.as_new()))

    async def reply_in_place(self, post: Post) -> None:
        """Answer with the member's one private message at this lake, so that none pile up.

        A tap on a private message changes it. Anything else makes a new one, and removes the last.
        """
        interaction, client = self.interaction, self.interaction.client
        if (message := await self._change_or_send(post)) is None:
            return
        answer = Answer(interaction.id, interaction.token, message, self.services.host.clock.now())
        older = client.private_answers.supersede(self.episode, self.user, answer)
        if older and not client.rate_limiter.is_rushed:
            # The member may have dismissed it, and the move is answered either way.
            with suppress(*FAULTS):
                await delete_answer(client, older.token)

    async def _change_or_send(self, post: Post) -> int | None:
        """Give the id of the message that holds the post, if Discord has told it."""
        response, tapped = self.interaction.response, self.interaction.message
        if response.is_done() or self.interaction.extras.get("deferred"):
            await self.reply(post)
            return None
        if tapped and tapped.flags.ephemeral:
            try:
                await _send_with_retries(lambda: response.edit_message(**post.as_edit()))
            except discord.NotFound as error:
                if error.code != _UNKNOWN_MESSAGE:
                    raise
            else:
                return tapped.id
        sent = await _send_with_retries(
            lambda: response.send_message(ephemeral=True, **post.as_new())
        )
        return sent.message_id if sent else None

    async def read_upload(self, file: discord.Attachment, most_bytes: int) -> bytes:
        if file.size > most_bytes:
            raise Refusal(
                f"That file is too large: it has {file.size:,} bytes, and the limit is "
                f"{most_bytes:,}. Shorten it, and save it as plain text (UTF-8)."
            )
        try:
            return await file.read()
        except (discord.HTTPException, OSError):
            raise Refusal("Discord would not give me that file. Attach it again.") from None


async def _send_with_retries(answer: Callable[[], Awaitable[T]]) -> T | None:
    """discord.py does not retry a dropped connection. An answer that had arrived is no error."""
    for tries_left in reversed(range(_TRIES)):
        try:
            return await answer()
        except FAULTS as error:
            if tries_left and is_outage(error):
                continue
            if code_of(error) != _ALREADY_ANSWERED:
                raise
        break
    return None


class Directions(Refusal):
    """A refusal whose message is already Discord markup, with anybody's words escaped."""


def shown(refusal: Refusal) -> str:
    if isinstance(refusal, Directions):
        return str(refusal)
    return as_advice(with_hint(refusal))
