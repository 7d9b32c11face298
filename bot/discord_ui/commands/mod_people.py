"""The `/mod` commands that are about people, and the log."""

from datetime import UTC, datetime
from typing import Literal

import discord
from discord import app_commands

from bot.discord_ui import permissions
from bot.discord_ui.commands import autocomplete, command
from bot.discord_ui.commands.mod import group
from bot.discord_ui.interactions.context import Context, Interaction
from bot.discord_ui.messages.escape import as_text
from bot.discord_ui.messages.render import MESSAGE_CHARS, Post, timestamp
from bot.discord_ui.publishing.lobby import mention_of
from bot.services import moderation, moderation_log
from bot.services.values import FORGOTTEN, LogEntry, Occupant, Subject
from engine import Refusal
from engine.actions import seat_named
from engine.text import shorten

ENTRIES_A_PAGE = 10
WHOIS = "Who is behind a fisher of this lake. The lake is told that you asked"
_LOOKED_UP = "🔍 A moderator has looked up who is behind one of this lake's fishers."
DONE = {
    "struck": "✂️ **{fisher}**'s words are struck from the game and its replay.",
    "muted": (
        "🔇 **{fisher}** plays on, and nobody hears them.\n"
        "-# `/mod unmute`, in the lake's channel, undoes it."
    ),
    "kicked": (
        "🚪 **{fisher}** is out, and the seat plays itself.\n"
        "-# `/lake substitute`, in the lake's channel, gives it to another."
    ),
    "banned": (
        "Whoever played **{fisher}**, or owns that soul, is banned from this server's games. "
        "`/mod unban fisher` lifts it.\n"
        "-# I can't say who that is, or whether it was the house, which cannot be banned."
    ),
    "dismissed": "The report is dismissed.",
}
# A list, because a reason that was typed could repeat words that are later struck.
Reason = Literal["abuse", "hate speech", "sexual content", "spam", "cheating", "spoiling games"]

bans = app_commands.Group(name="ban", description="Keep somebody out of games", parent=group)
unbans = app_commands.Group(name="unban", description="Lift a ban", parent=group)


def owner_label(owner: str | None) -> str:
    if owner is None:
        return "the house"
    if owner.startswith(FORGOTTEN):
        return "a forgotten member"
    return mention_of(Occupant(owner))


async def _fisher_here(context: Context, typed: str) -> tuple[Subject, str]:
    """Find a fisher of this lake, even if it is over, and give its name as the lake spells it."""
    names = await context.names()
    if context.episode is None or not names:
        raise Refusal("That works in the channel of a lake that has started.")
    seat = seat_named(names, typed)
    return Subject(context.episode, seat), names[seat]


@command(group, "Silence a fisher for the rest of this lake. They play on, and stay masked")
@app_commands.describe(fisher="A fisher's name")
@app_commands.autocomplete(fisher=autocomplete.fisher)
async def mute(context: Context, fisher: str) -> None:
    subject, name = await _fisher_here(context, fisher)
    await moderation.mute(context, context.table(), subject.seat)
    await context.reply(DONE["muted"].format(fisher=name))


@command(group, "Let a muted fisher speak again")
@app_commands.describe(fisher="A fisher's name")
@app_commands.autocomplete(fisher=autocomplete.fisher)
async def unmute(context: Context, fisher: str) -> None:
    subject, name = await _fisher_here(context, fisher)
    await moderation.mute(context, context.table(), subject.seat, muted=False)
    await context.reply(f"**{name}** can speak again.")


@command(group, "Take a fisher out of this lake, without unmasking them")
@app_commands.describe(fisher="A fisher's name")
@app_commands.autocomplete(fisher=autocomplete.fisher)
async def kick(context: Context, fisher: str) -> None:
    subject, name = await _fisher_here(context, fisher)
    await moderation.kick(context, context.table(), subject.seat)
    await context.reply(DONE["kicked"].format(fisher=name))


@command(bans, "Keep a member out of lakes, leagues, souls and the API", name="member")
@app_commands.describe(member="They stay in the server", reason="For the log")
async def ban_member(context: Context, member: discord.User, reason: Reason | None = None) -> None:
    if member.bot:
        raise Refusal("That is a bot, which cannot play. Name a person.")
    if isinstance(member, discord.Member) and permissions.moderates(member.guild_permissions):
        raise Refusal("That member is a moderator, and could lift the ban. Take their role first.")
    await context.defer()
    await moderation.ban_member(context, str(member.id), reason)
    await context.reply(
        f"{member.mention} is banned from this server's lakes, leagues, souls and API. Any seats "
        "of theirs now play themselves, and no lake is told. `/mod unban member` lifts it."
    )


@command(bans, "Ban whoever plays a fisher of this lake, without learning who", name="fisher")
@app_commands.describe(fisher="A fisher's name", reason="For the log")
@app_commands.autocomplete(fisher=autocomplete.fisher)
async def ban_fisher(context: Context, fisher: str, reason: Reason | None = None) -> None:
    subject, name = await _fisher_here(context, fisher)
    await context.defer()
    await moderation.ban_fisher(context, subject, reason)
    await context.reply(DONE["banned"].format(fisher=name))


@command(unbans, "Lift every ban that holds against a member", name="member")
@app_commands.describe(member="Whether they were banned by name or as a fisher")
async def unban_member(context: Context, member: discord.User) -> None:
    await moderation.unban_member(context, str(member.id))
    await context.reply(f"{member.mention} is free to play here.")


def _ban_label(number: int, ban: LogEntry) -> str:
    """Names come round again, so the day and the reason tell namesakes apart."""
    day, reason = datetime.fromtimestamp(ban.at, UTC), f", {ban.reason}" if ban.reason else ""
    return f"{ban.fisher}, {day.day} {day:%b}{reason} (No. {number})"


async def _suggest_bans(interaction: Interaction, typed: str) -> autocomplete.Choices:
    context = Context(interaction)
    standing = await moderation.fisher_bans(context) if context.is_moderator else {}
    labels = {str(number): _ban_label(number, ban) for number, ban in standing.items()}
    return autocomplete.matching(labels, typed)


@command(unbans, "Lift the ban on whoever played a fisher", name="fisher")
@app_commands.describe(ban="The fisher's name, or the ban's number in /mod log")
@app_commands.autocomplete(ban=_suggest_bans)
async def unban_fisher(context: Context, ban: str) -> None:
    lifted = await moderation.unban_fisher(context, ban)
    await context.reply(f"The ban on whoever played **{lifted.fisher}** is lifted.")


@command(group, "What moderators have done here, newest first")
@app_commands.describe(page=f"Each has {ENTRIES_A_PAGE} entries")
async def log(context: Context, page: app_commands.Range[int, 1, 100_000] = 1) -> None:
    entries = await moderation_log.latest(context, ENTRIES_A_PAGE + 1, (page - 1) * ENTRIES_A_PAGE)
    if not entries:
        raise Refusal("The log is not that long." if page > 1 else "Nothing has been logged here.")
    lines = [_line(*each) for each in list(entries.items())[:ENTRIES_A_PAGE]]
    if len(entries) > ENTRIES_A_PAGE:
        lines.append(f"`/mod log page: {page + 1}` goes further back.")
    # Outside an embed, where a phone shows a mention as a number.
    await context.reply(shorten("\n".join(["📒 **The moderators' log**", *lines]), MESSAGE_CHARS))


def _line(number: int, entry: LogEntry) -> str:
    parts = (
        owner_label(entry.moderator) if entry.moderator else "Somebody",
        entry.deed,
        entry.fisher and f"**{entry.fisher}**",
        entry.member and owner_label(entry.member),
        entry.reason and f"for {entry.reason}",
    )
    deed = " ".join(filter(None, parts))
    return f"{deed[0].upper()}{deed[1:]}\n-# No. {number} · {timestamp(entry.at, 'f')}"


@command(group, WHOIS)
@app_commands.describe(fisher="A fisher's name")
@app_commands.autocomplete(fisher=autocomplete.fisher)
async def whois(context: Context, fisher: str) -> None:
    subject, name = await _fisher_here(context, fisher)
    assert context.lake
    await context.defer()
    # First, so that nobody can look without the lake being told.
    channel = context.interaction.client.get_partial_messageable(context.lake.channel)
    await channel.send(**Post(_LOOKED_UP).as_new())
    labels = (
        f"the soul {as_text(each.soul.name)}, seated by {owner_label(each.user)}"
        if each.soul
        else mention_of(each)
        for each in await moderation.look_up(context, subject.episode, name, subject.seat)
    )
    named = ", then ".join(dict.fromkeys(labels))
    await context.reply(shorten(f"**{name}** is {named}.", MESSAGE_CHARS))
