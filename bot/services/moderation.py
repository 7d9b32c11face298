"""What moderators do to people: muting, kicking and banning.

Whatever takes a fisher answers alike for a person, an agent, a script and a model. Whatever takes
a member answers alike whether or not they are behind a banned fisher.
"""

from contextlib import suppress
from typing import Any

from bot.host import notices
from bot.host.lobby import Lobby
from bot.host.notices import Abort
from bot.host.room import Conflict
from bot.host.table import Table
from bot.services import Member, Services
from bot.store import bans, episodes, journal, moderation_log
from bot.store.episodes import Occupant
from bot.store.moderation_log import LogEntry
from bot.store.reports import Subject
from engine import Refusal
from engine.text import one_line, quoted

BANNED_FISHER = "banned whoever played"
TOLD = {
    notices.MUTED: "🔇 A moderator has muted **{}**, who plays on without words.",
    notices.UNMUTED: "🔊 **{}** can speak again.",
    notices.KICKED: "🚪 A moderator has taken **{}** out of the game. The seat plays itself.",
}
"""How every front end tells a table of each notice, given the fisher's name."""


async def mute(member: Member, table: Table, seat: int, *, muted: bool = True) -> None:
    member.require_moderator()
    deed = "muted" if muted else "unmuted"
    logged = _entry(member, deed, episode=table.setup.id, fisher=table.game.names[seat])
    await table.mute(seat, moderation_log.add(logged), muted=muted)


async def kick(member: Member, table: Table, seat: int) -> None:
    member.require_moderator()
    logged = _entry(member, "kicked", episode=table.setup.id, fisher=table.game.names[seat])
    await table.kick(seat, moderation_log.add(logged))


async def look_up(member: Member, episode: str, fisher: str, seat: int) -> list[Occupant]:
    """List everybody who has had the seat. The front end must have told the lake."""
    member.require_moderator()
    logged = _entry(member, "looked up", episode=episode, fisher=fisher)
    await member.services.db.commit(moderation_log.add(logged))
    return await episodes.holders(member.services.db, episode, seat)


async def ban_member(member: Member, user: str, reason: str | None) -> None:
    member.require_moderator()
    services = member.services
    async with services.locks[member.guild, "banning"]:
        if services.bans.is_banned_by_name(member.guild, user):
            raise Refusal("That member is banned already. `/mod unban member` lifts it.")
        logged = _entry(member, "banned", member=user, reason=reason)
        await services.bans.add(logged, services.bans.key_of(member.guild, user))
    for room in services.host.rooms(member.guild):
        # A league's lobby is about to start, and its table will see to the seat.
        if isinstance(room, Lobby) and room.setup.round is None:
            with suppress(Conflict):
                await _clear_lobby(room, user)
    await _clear_tables(services, member.guild)


async def ban_fisher(member: Member, subject: Subject, reason: str | None) -> None:
    """Ban whoever played the seat, or owned its soul. Lobbies list members, so are left alone."""
    member.require_moderator()
    services, episode = member.services, subject.episode
    fisher = (await episodes.load(services.db, episode)).names[subject.seat]
    async with services.locks[member.guild, "banning"]:
        standing = (await fisher_bans(member)).values()
        if any((each.episode, each.fisher) == (episode, fisher) for each in standing):
            raise Refusal(f"Whoever played {fisher} is banned already.")
        holder, is_seated = await _holder_of(services, subject)
        logged = _entry(member, BANNED_FISHER, episode=episode, fisher=fisher, reason=reason)
        key = services.bans.key_of(member.guild, holder.user) if holder.user else holder.key
        await services.bans.add(logged, key)
    if is_seated and isinstance(table := services.host.find(episode), Table):
        with suppress(Conflict):
            await table.kick(subject.seat)
    await _clear_tables(services, member.guild)


async def fisher_bans(member: Member) -> dict[int, LogEntry]:
    """These come from the log, as the bans themselves would show which had a member behind."""
    member.require_moderator()
    return await moderation_log.not_undone(member.services.db, member.guild, BANNED_FISHER)


async def unban_member(member: Member, user: str) -> None:
    """Lift every ban that holds against a member, by name or as a fisher."""
    member.require_moderator()
    entries = member.services.bans.entries_of(member.guild, user)
    if not (entries or await fisher_bans(member)):
        raise Refusal("That member is not banned. `/mod log` lists the bans.")
    await member.services.bans.lift(_entry(member, "unbanned", member=user), entries)


async def unban_fisher(member: Member, typed: str) -> LogEntry:
    """Lift a ban, by its fisher's name or its number in the log, and give its entry."""
    wanted = one_line(typed).casefold().lstrip("#@")
    found = [
        (number, ban)
        for number, ban in (await fisher_bans(member)).items()
        if wanted in (str(number), (ban.fisher or "").casefold())
    ]
    if len(found) != 1:
        count = "More than one" if found else "No"
        raise Refusal(f"{count} banned fisher matches {quoted(typed)}. Pick one from the list.")
    ((number, ban),) = found
    deed = "unbanned whoever played"
    logged = _entry(member, deed, episode=ban.episode, fisher=ban.fisher, about=number)
    await member.services.bans.lift(logged, [number])
    return ban


def require_not_banned(member: Member) -> None:
    if entries := member.services.bans.entries_of(member.guild, member.user):
        raise Refusal(
            f"A moderator has banned you from this server's games (number {entries[-1]} in their "
            "log). You can still use `/report`, `/privacy` and `/village forget`."
        )


def _entry(moderator: Member, deed: str, **about: Any) -> LogEntry:
    now = moderator.services.host.clock.now()
    return LogEntry(moderator.guild, now, moderator.user, deed, **about)


async def _holder_of(services: Services, subject: Subject) -> tuple[bans.Holder, bool]:
    """Give whoever had the seat when the words were said, and whether they have it still."""
    holders = await bans.holders(services.db, subject.episode, subject.seat)
    later = (
        await journal.entries(services.db, subject.episode, subject.entry) if subject.entry else []
    )
    since = sum(
        event.kind == notices.SUBSTITUTED and event.is_for(subject.seat) for _, event in later
    )
    return holders[max(len(holders) - 1 - since, 0)], not since


async def _clear_lobby(lobby: Lobby, user: str) -> None:
    if lobby.setup.opener == user:
        # Nobody but a moderator could start it.
        await lobby.abort(Abort.ORDERED)
        return
    for occupant in lobby.occupants:
        if occupant.user == user:
            await lobby.dismiss(occupant)


async def _clear_tables(services: Services, guild: str) -> None:
    for room in services.host.rooms(guild):
        if isinstance(room, Table):
            await room.remove_the_banned()
