"""Finding what was said at a table, and striking it."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from functools import partial

from bot.host import notices
from bot.host.background_job import RETRY_SECONDS
from bot.host.words import Words, words_in
from bot.services import Member, Services
from bot.store import channels, episodes, guesses, journal, moderation_log, strikes
from bot.store.database import Unwritable
from bot.store.episodes import Status, StoredEpisode
from bot.store.moderation_log import LogEntry
from bot.village.striking import Struck
from engine import Refusal

LAST_STEP = "last step"


async def said_in(services: Services, episode: str) -> list[Words]:
    """All of an episode's words, secret and struck ones too."""
    return words_in(episode, await journal.entries(services.db, episode))


def delivery_key(said: Words) -> str:
    """The key under which the message that shows a speech was posted."""
    if not said.is_listed:
        return f"entry:{said.entry}"
    return LAST_STEP if said.next_step is None else f"step:{said.next_step}"


async def in_message(member: Member, message: int) -> list[Words]:
    """The speech that a posted message is, or those that its card lists."""
    for episode, keys in (await channels.posted_as(member.services.db, [message])).items():
        return [
            each
            for each in await readable(member, episode)
            if each.kind == "speech" and delivery_key(each) in keys
        ]
    return []


async def readable(member: Member, episode: str, seat: int | None = None) -> list[Words]:
    """The standing words that the member may read, oldest first: all, or those of one seat."""
    services, stored = member.services, await started(member, episode)
    is_open = stored.status is Status.FINISHED and not await guesses.is_open(services.db, episode)
    own = {
        at
        for at, each in enumerate(stored.occupants)
        if each.is_player and each.user == member.user
    }
    return [
        each
        for each in await said_in(services, episode)
        if seat in (None, each.seat)
        and not each.is_struck
        and (is_open or each.audience is None or own.intersection(each.audience))
    ]


async def strike(member: Member, episode: str, entry: int, seat: int) -> Struck:
    """A moderator strikes one speech, whisper or note."""

    def is_meant(words: Words) -> bool:
        return (words.entry, words.seat) == (entry, seat)

    member.require_moderator()
    stored = await started(member, episode)
    found = (each for each in await said_in(member.services, episode) if is_meant(each))
    if (said := next(found, None)) is None:
        raise Refusal("I cannot find those words. `/mod strike` lists what the fisher said.")
    deed = f"struck a {said.kind} of"
    struck = await _logged(member.services, stored, member.user, deed, seat, is_meant)
    if not struck.words:
        raise Refusal("Those words have been struck already.")
    return struck


async def strike_all(member: Member, episode: str, seat: int) -> Struck:
    """A moderator strikes all that a fisher has said or drafted, without reading its secrets."""
    member.require_moderator()
    stored, deed = await started(member, episode), "struck all the words of"
    return await _logged(
        member.services, stored, member.user, deed, seat, lambda each: each.seat == seat, [seat]
    )


async def strike_deleted(services: Services, messages: Collection[int]) -> None:
    """Strike the speeches that these deleted messages were. Deleting a card strikes nothing."""
    for episode, keys in (await channels.posted_as(services.db, messages)).items():
        if not any(key.startswith("entry:") for key in keys):
            continue
        stored = await episodes.load(services.db, episode)
        deleted = [
            each
            for each in await said_in(services, episode)
            if delivery_key(each) in keys and not (each.is_listed or each.is_struck)
        ]
        for seat in dict.fromkeys(each.seat for each in deleted):
            own = [each for each in deleted if each.seat == seat]
            deed = "deleted a speech of" if len(own) == 1 else f"deleted {len(own)} speeches of"
            await _until_stored(
                services, partial(_logged, services, stored, None, deed, seat, own.__contains__)
            )


async def strike_own(member: Member) -> None:
    """Strike all that the member and their agents wrote, in every guild."""
    db = member.services.db
    for episode, seat in await strikes.seats_played_by(db, member.user):
        holders = await episodes.holders(db, episode, seat)
        theirs = [each.is_player and each.user == member.user for each in holders]
        handovers = [
            number
            for number, event in await journal.entries(db, episode)
            if event.kind == notices.SUBSTITUTED and event.is_for(seat)
        ]
        # What was said before they took the seat over, or after they gave it up, is another's.
        since = 0 if theirs[0] or not handovers else handovers[-1 if theirs[-1] else 0]
        is_handed_on = handovers and not theirs[-1] and handovers[-1] > since
        until = handovers[0 if theirs[0] else -1] if is_handed_on else None
        await member.services.striker.strike(
            episode, _said_by(seat, since, until), drafts_of=() if until else [seat]
        )


async def _until_stored(services: Services, strike: Callable[[], Awaitable[Struck]]) -> Struck:
    """Nobody can be asked to delete a message again, so its strike waits out a full disk."""
    clock = services.host.clock
    while True:
        with suppress(Unwritable):
            return await strike()
        await clock.wait(asyncio.Event(), clock.now() + RETRY_SECONDS)


def _said_by(seat: int, since: int, until: int | None) -> Callable[[Words], bool]:
    return lambda each: each.seat == seat and since < each.entry <= (until or each.entry)


async def started(member: Member, episode: str) -> StoredEpisode:
    """That episode of the member's guild, running or over, in Discord or in a browser."""
    stored = await episodes.find(member.services.db, episode.strip())
    if not (stored and stored.setup.guild == member.guild and stored.names) or stored.setup.is_try:
        raise Refusal("I cannot find that game in this server. Pick one from the list.")
    return stored


async def _logged(
    services: Services,
    stored: StoredEpisode,
    moderator: str | None,
    deed: str,
    seat: int,
    is_chosen: Callable[[Words], bool],
    drafts_of: Collection[int] = (),
) -> Struck:
    setup, now = stored.setup, services.host.clock.now()
    entry = LogEntry(setup.guild, now, moderator, deed, setup.id, stored.names[seat])
    return await services.striker.strike(
        setup.id, is_chosen, moderation_log.add(entry), drafts_of=drafts_of
    )
