"""Opening a lake: everything is checked before a channel is made."""

import re

import discord

from bot.discord_ui import permissions
from bot.discord_ui.visit import Directions, Visit
from bot.host.notices import Abort
from bot.services import TooManyLakes
from bot.store.episodes import Sitter
from engine import Refusal, find_variant
from engine.text import quoted

MOST_CALLED_OFF = 3
_MENTION = re.compile(r"<@!?(\d{1,20})>")
_TOO_MANY_CHANNELS = 30013


async def open_lake(
    visit: Visit, variant_name: str, pace: str, seats: int | None, *, play: bool, invite: str
) -> None:
    interaction = visit.interaction
    guild, origin = interaction.guild, interaction.channel
    if guild is None or origin is None or interaction.client.get_guild(guild.id) is None:
        raise Refusal("Lakes are opened in a server that I have been invited to.")
    variant = find_variant(variant_name, visit.services.variants).live()
    seats = variant.dials.seats if seats is None else seats
    variant.game_type.check_seats(seats)
    invited = _invited(invite)
    if len({*invited, *([visit.user] if play else [])}) > seats:
        raise Refusal(f"That is more players than the {seats} seats. Raise seats, or invite fewer.")
    visit.lakes.check_permissions(guild)
    needed_here = permissions.needed_to_post(in_thread=isinstance(origin, discord.Thread))
    permissions.require(needed_here, interaction.app_permissions, "in this channel")

    await visit.defer()
    async with visit.services.opening[str(guild.id)]:
        _check_limits(visit)
        lobby = await visit.services.host.open_lobby(
            str(guild.id), variant, pace=pace, seats=seats, opener=visit.user, invited=invited
        )
        try:
            if play:
                await lobby.enter(Sitter(visit.user))
            channel = await visit.lakes.build(guild, lobby, visit.lakes.home_of(origin))
        except Exception as error:
            await lobby.abort(Abort.HOMELESS)
            if isinstance(error, discord.HTTPException) and error.code == _TOO_MANY_CHANNELS:
                raise Refusal("This server has no room for a channel. Delete one first.") from None
            raise
    tell = " I ping nobody, so tell your guests." if invited else ""
    seated = "You have a seat" if play else "You are not seated"
    await visit.reply(
        f"{channel.mention} is open. {seated}; press **Start** there when you are ready.{tell}"
    )


def _invited(invite: str) -> list[str]:
    if stray := re.sub(r"[\s,;&]|\band\b", "", _MENTION.sub("", invite)):
        raise Refusal(
            f"{quoted(stray)} is not a member. In invite, type @ and pick people from the list."
        )
    return list(dict.fromkeys(_MENTION.findall(invite)))


def _check_limits(visit: Visit) -> None:
    try:
        visit.services.check_limits(str(visit.interaction.guild_id), "discord", visit.user)
    except TooManyLakes as refusal:
        places = ", ".join(map(visit.lakes.mention, refusal.own))
        cure = f"`/lake abort` works in {places}." if places else "`/lake list` shows them."
        raise Directions(f"{refusal} {cure}") from None
    if visit.lakes.called_off_by(visit.interaction.guild_id or 0, visit.user) >= MOST_CALLED_OFF:
        raise Refusal("Several of your lakes have just been called off. Try again in ten minutes.")
