"""Reading stored episodes, whether or not they have ended."""

from bot.host.archive import replay_of, unguarded_replay_of
from bot.services import Member, Services
from bot.store import episodes, journal
from bot.store.episodes import Occupant, Status, StoredEpisode
from engine import Refusal
from engine.events import Json
from engine.text import quoted


async def find(services: Services, episode: str) -> StoredEpisode | None:
    return await episodes.find(services.db, episode)


async def names(services: Services, episode: str) -> tuple[str, ...]:
    return await episodes.names(services.db, episode)


async def replay(services: Services, stored: StoredEpisode) -> Json:
    return await replay_of(services.db, stored)


async def journal_length(services: Services, episode: str) -> int:
    """Once an episode is over, this grows only when words are struck from it."""
    return await journal.length(services.db, episode)


async def unguarded_replay(services: Services, stored: StoredEpisode) -> Json:
    """For telling the result during the guess. It names the people, so it must not be sent."""
    return await unguarded_replay_of(services.db, stored)


async def holders(services: Services, episode: str, seat: int) -> list[Occupant]:
    return await episodes.holders(services.db, episode, seat)


async def latest(member: Member, count: int) -> list[StoredEpisode]:
    return await episodes.latest_finished(member.services.db, member.guild, count)


async def finished(member: Member, episode: str) -> StoredEpisode:
    """That finished episode of the member's guild, or the latest. A try is private, so not one."""
    if not episode:
        if found := await latest(member, 1):
            return found[0]
        raise Refusal("No episode has been finished here yet. `/lake open` starts one.")
    stored = await find(member.services, episode.strip())
    is_shown = stored and stored.setup.home != "try" and stored.setup.guild == member.guild
    if stored and is_shown and stored.status is Status.FINISHED:
        return stored
    raise Refusal(
        f"{quoted(episode)} is no finished episode of this server. Pick one from the list."
    )


async def for_rematch(member: Member, episode: str) -> StoredEpisode:
    """That episode, if the member may ask for a rematch of it."""
    played = await find(member.services, episode)
    if played is None or played.setup.guild != member.guild:
        raise Refusal("That lake is no longer known. `/lake open` starts another.")
    known = (*played.setup.invited, played.setup.opener, *(each.user for each in played.occupants))
    if played.setup.invited and member.user not in known:
        raise Refusal("That lake was kept for invited players. `/lake open` starts your own.")
    return played
