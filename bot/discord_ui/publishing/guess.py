"""Asking who was human in a lake's channel, and posting how everybody did."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import discord

from bot.discord_ui.gateway.outages import FAULTS
from bot.discord_ui.messages.custom_ids import CustomId, Verb
from bot.discord_ui.messages.render import Post, button, link, time_limit
from bot.discord_ui.publishing.boats import Boats
from bot.discord_ui.publishing.lake_poster import LakePoster
from bot.host.paces import PACES
from bot.services import guesses
from bot.services.guesses import Score
from engine.events import Json

GUESS = "guess"
LISTED_ONLOOKERS = 5
_SEARCHED_FOR_ONLOOKERS = 20


async def hold_guess(poster: LakePoster, boats: Boats, replay: Json) -> None:
    """Ask who was human, if that is open, and return once it has closed."""
    guessing, stored = poster.services.guessing, poster.episode
    if (seconds := await guessing.seconds_left(stored.setup)) is not None:
        if await _has_guessers(poster):
            await _ask(poster, boats, replay, seconds)
            # The wait is long, and a restart would have to search for what is unconfirmed.
            await poster.outbox.settle()
            await _edit_meanwhile(poster)
            await guessing.wait_until_closed(stored.setup.id)
        else:
            await guessing.close(stored.setup.id)
    if poster.outbox.result(GUESS):
        poster.edit_later(GUESS, Post(f"**{guesses.QUESTION}** The guess has closed."))


async def post_outcome(poster: LakePoster) -> bool:
    """Post what each seat was and how the guessers did, and say whether anybody guessed."""
    if (outcome := await guesses.outcome(poster.services, poster.episode)) is None:
        return False
    card, scores = outcome
    await poster.outbox.post("unmasking", poster.lake.channel, poster.painter.post(card))
    own = button("My guess", CustomId(Verb.GUESS, poster.lake.episode))
    lines = _score_lines(poster.episode.names, scores)
    await poster.outbox.post("guessers", poster.lake.channel, Post("\n".join(lines), rows=[[own]]))
    return True


async def _has_guessers(poster: LakePoster) -> bool:
    """A lone player is kept waiting only if another member has had a part in the lake."""
    stored, player = poster.episode, await guesses.lone_player(poster.services, poster.episode)
    members = {stored.setup.opener, *(each.user for each in stored.occupants)} - {None, player}
    if player is None or members or poster.outbox.result(GUESS):
        return True
    if thread := poster.outbox.result("onlookers"):
        with poster.outbox.optional("a look for onlookers"):
            chat = poster.client.get_partial_messageable(thread)
            async for message in chat.history(limit=_SEARCHED_FOR_ONLOOKERS):
                if not message.author.bot and str(message.author.id) != player:
                    return True
    return False


async def _ask(poster: LakePoster, boats: Boats, replay: Json, seconds: float) -> None:
    services, lake = poster.services, poster.lake
    now = services.host.clock.now()
    limit = time_limit(now + seconds, now)
    guess = button("Guess", CustomId(Verb.GUESS, lake.episode), discord.ButtonStyle.primary)
    card = guesses.question(poster.presenter.ending(replay))
    await poster.outbox.show(
        GUESS, lake.channel, poster.painter.post(card, limit=limit, extra=[guess])
    )
    await services.guessing.shown(lake.episode, seconds)
    if PACES[poster.episode.setup.pace].by_post:
        for seat, user in (await guesses.awaited(services, lake.episode)).items():
            text = f"<@{user}> the game is over. **{guesses.QUESTION}**\n⏳ Closes {limit}"
            go = link("Go and guess", lake.guild, lake.channel)
            await boats.tell(f"{GUESS}:{seat}", seat, Post(text, rows=[[go]], pings=[int(user)]))


async def _edit_meanwhile(poster: LakePoster) -> None:
    """The last step's buttons should not outlast it. What is left undone, the follower does."""
    listeners, waiting = poster.services.guessing.listeners, poster.deferred_edits
    listeners.add(a_guess_closed := asyncio.Event())
    try:
        with suppress(*FAULTS):
            while waiting and await poster.client.rate_limiter.has_spare(a_guess_closed):
                key = next(reversed(waiting))
                await waiting[key]()
                del waiting[key]
    finally:
        listeners.discard(a_guess_closed)


def _score_lines(names: Sequence[str], scores: Sequence[Score]) -> list[str]:
    """Mentions go outside an embed, where phones show them as names."""
    unlisted = [each for each in scores if each.seat is None][LISTED_ONLOOKERS:]
    lines = [
        f"<@{each.user}> ({'watching' if each.seat is None else names[each.seat]}) {each}"
        for each in scores
        if each not in unlisted
    ]
    more = [f"-# And {len(unlisted)} more who watched."] if unlisted else []
    return ["🔎 **Who found the people?**", *lines, *more]
