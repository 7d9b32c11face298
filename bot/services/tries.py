"""Trying a soul in private, on the same lakes as an earlier version of it."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from bot.host.clock import HOUR
from bot.services import Member
from bot.store import episodes, journal, spending, tries
from bot.store.episodes import StoredEpisode
from bot.store.soul_logs import SoulEpisode
from bot.store.tries import Contender, Try, TryStage
from bot.village.try_runner import answers_of, short_of_money
from engine import Refusal, Variant
from engine.breakdown import Makeup, makeup_of, split
from engine.paired import Paired
from souls.house_seats import MODEL_CAST, SCRIPTS

PAID_LAKES, FREE_LAKES, MOST_LAKES = 5, 10, 20
MOST_LAKES_IN_ALL = 60
"""A comparison that would grow past this starts afresh."""
OFFER_SECONDS = HOUR

_GONE = "That try is no longer kept. `/soul try` makes another."


class Offer(NamedTuple):
    tried: Try
    wanted: int
    """The lakes that were asked for. Fewer are offered if the money would not last."""
    left: float
    limit: str


class Showing(NamedTuple):
    """One version's game on one lake."""

    played: SoulEpisode
    score: float


@dataclass(slots=True)
class Findings:
    paired: Paired
    lakes: dict[int, list[Showing]] = field(default_factory=dict)
    """The lakes that count, by number, with the newer version first."""
    parts: dict[str, float] = field(default_factory=dict)
    """The newer version's mean lead, by cause."""
    spoilt: SoulEpisode | None = None
    """A finished game that does not count, whose log says what went wrong."""
    calls: int = 0
    dollars: float = 0
    decisions: int = 0
    fallbacks: int = 0


async def offer(
    member: Member,
    name: str,
    variant: Variant,
    *,
    lakes: int | None = None,
    versus: int | None = None,
    with_models: bool = False,
) -> Offer:
    """Settle what a try would play and cost. Nothing is spent until it is started."""
    services, guild = member.services, member.guild
    casting, house = services.casting, MODEL_CAST if with_models else SCRIPTS
    # Under lasting names, a try would show its owner who the house's villagers are.
    variant = variant.changed({"identity": "episode"}).live()
    contenders, note = await _contenders(member, name, variant, versus)
    await services.try_runner.require_room(guild, member.user)
    seats = variant.dials.seats
    company = casting.house_estimate(guild, variant) * (seats - 1) if with_models else 0
    if with_models and not company:
        raise Refusal(
            "None of the house's language models can play here. Leave the house option out."
        )
    dollars = sum(casting.estimate(soul, variant, seats) + company for _, soul in contenders)
    wanted = lakes or (1 if len(contenders) == 1 else PAID_LAKES if dollars else FREE_LAKES)
    left, limit = (await casting.spending_caps.remaining()).left_for(guild, member.user)
    if dollars > max(left, 0):
        raise Refusal(f"{short_of_money(dollars, left, limit)} Scripted souls are free.")
    more = min(wanted, int(left / dollars)) if dollars else wanted
    earlier = await tries.last_ended(services.db, guild, member.user, contenders[0].soul.name)
    if not (
        earlier
        and len(contenders) > 1
        and _question(earlier.contenders, earlier.variant) == _question(contenders, variant)
        and earlier.house == house
        and earlier.played + more <= MOST_LAKES_IN_ALL
    ):
        earlier = None
    played = earlier.played if earlier else 0
    tried = Try(
        secrets.token_hex(12),
        guild,
        member.user,
        contenders,
        variant,
        house,
        played + more,
        played,
        dollars,
        services.host.clock.now(),
        note=note,
    )
    await member.record_name()
    await services.db.commit(*tries.offer(tried, earlier))
    return Offer(tried, wanted, left, limit)


def _question(contenders: Sequence[Contender], variant: Variant) -> object:
    texts = [(version, soul.text) for version, soul in contenders]
    return texts, variant.game_type.name, variant.dials.model_dump_json()


async def _contenders(
    member: Member, name: str, variant: Variant, versus: int | None
) -> tuple[tuple[Contender, ...], str]:
    """Give the versions that will play, and the reason if there is only one."""
    services, guild, soul = member.services, member.guild, await member.soul(name)
    services.casting.require_playable(guild, soul, variant)
    is_own = soul.name in await services.library.owned_by(guild, member.user)
    history = await services.library.history(guild, member.user, soul.name) if is_own else []
    new = Contender(history[0].version, history[0].soul) if history else Contender(None, soul)
    kept = history[1:]
    old = next((each for each in kept if versus in (None, each.version)), None)
    if old is None and versus is not None:
        numbers = ", ".join(str(each.version) for each in kept) or "none"
        raise Refusal(f"{soul.name} has no earlier version {versus}. Those kept are: {numbers}.")
    if old is None:
        how = "Change it" if is_own else "Save two versions of your own"
        return (new,), f"It has no earlier version. {how} with `/soul write`, to compare them."
    try:
        services.casting.require_playable(guild, old.soul, variant)
    except Refusal as refusal:
        why = f"Version {old.version} cannot play, so there is no comparison. {refusal}"
        if versus is not None:
            raise Refusal(why) from None
        return (new,), why
    return (new, Contender(old.version, old.soul)), ""


async def own(member: Member, try_id: str) -> Try:
    tried = await tries.find(member.services.db, try_id)
    if tried is None or (tried.guild, tried.owner) != (member.guild, member.user):
        raise Refusal(_GONE)
    return tried


async def playing(member: Member) -> Try | None:
    whose, everybodys = (member.guild, member.user), await tries.playing(member.services.db)
    return next((each for each in everybodys if (each.guild, each.owner) == whose), None)


async def of_game(member: Member, played: SoulEpisode) -> Try | None:
    return await tries.of_episode(member.services.db, played.episode)


async def start(member: Member, try_id: str) -> Try:
    """Start the member's offer. Asking twice starts nothing more."""
    tried, now = await own(member, try_id), member.services.host.clock.now()
    if tried.stage is TryStage.OFFERED and now > tried.offered_at + OFFER_SECONDS:
        raise Refusal("That price is over an hour old. `/soul try` gives a new one.")
    if started := await member.services.try_runner.start(try_id):
        return started
    raise Refusal(_GONE)


async def stop(member: Member, try_id: str) -> Try:
    tried = await own(member, try_id)
    return await member.services.try_runner.stop(try_id) or tried


async def findings(member: Member, tried: Try) -> Findings:
    db = member.services.db
    found = Findings(Paired(are_shares=not tried.variant.game_type.score_unit))
    parts: Counter[str] = Counter()
    for lake, games in groupby(await tries.games_of(db, tried), lambda game: game.lake):
        showings, makeups = [], []
        for game in games:
            stored = await episodes.load(db, game.episode)
            for seat in (at for at, each in enumerate(stored.occupants) if each.uses_model):
                calls, dollars = await spending.cost_of(db, game.episode, seat)
                found.calls, found.dollars = found.calls + calls, found.dollars + dollars
            if not stored.scores:
                continue
            seat = next(at for at, each in enumerate(stored.occupants) if each.user)
            ended_at, variant = stored.ended_at or 0, tried.variant.name
            played = SoulEpisode(game.episode, seat, tried.soul_name, variant, ended_at)
            if lake > tried.played:
                found.spoilt = found.spoilt or played
            else:
                showings.append(Showing(played, stored.scores[seat]))
                makeups.append(await _tally(member, found, stored, seat))
        # Games that were carried over from an earlier try may have been swept away since.
        if len(showings) == len(tried.contenders):
            found.lakes[lake] = showings
            if len(showings) > 1:
                found.paired.add(showings[0].score, showings[1].score)
                parts.update(split(*makeups))
    found.parts = {name: total / len(found.lakes) for name, total in parts.items()}
    return found


async def _tally(member: Member, found: Findings, stored: StoredEpisode, seat: int) -> Makeup:
    """Count the seat's decisions, and give what its score was made of."""
    events = [entry.event for entry in await journal.entries(member.services.db, stored.setup.id)]
    if stored.occupants[seat].uses_model:
        answers = answers_of(events, seat)
        found.decisions += len(answers)
        found.fallbacks += answers.count(False)
    game = stored.setup.variant.game(stored.names)
    return makeup_of([(await asyncio.to_thread(game.breakdown, events), seat)])
