"""A soul's episodes as its owner sees them: a private try, and the log of any that is over."""

import asyncio
import gzip
from datetime import UTC, datetime
from statistics import fmean

from bot.discord_ui.commands.suggestions import Choices, matching
from bot.discord_ui.escape import as_text
from bot.discord_ui.render import Post, embed
from bot.discord_ui.standings import amount
from bot.discord_ui.summary import MOST_FILE_BYTES, Summary
from bot.discord_ui.visit import Interaction, Visit
from bot.games import presenter_for
from bot.host.clock import DAY, MINUTE
from bot.host.notices import Abort
from bot.host.table import Table
from bot.store import episodes, soul_logs, spending
from bot.store.episodes import StoredEpisode
from bot.store.soul_logs import Outing
from bot.village.library import soul_name
from engine import Refusal, find_variant
from engine.text import counted, quoted

LONGEST_WAIT = 14 * MINUTE
"""An interaction can be answered for fifteen."""


async def try_soul(visit: Visit, name: str, variant_name: str) -> None:
    services = visit.services
    soul = await services.library.find(visit.guild, visit.user, name)
    # Under lasting names, a try would show its owner who the house's villagers are.
    variant = find_variant(variant_name, services.variants).changed({"identity": "episode"}).live()
    await visit.defer()
    await visit.greet()
    async with services.opening[visit.guild]:
        if any(room.knows(visit.user) for room in services.host.rooms(visit.guild, "try")):
            raise Refusal("Your last try is still being played. `/soul log` has it once it ends.")
        services.check_limits(visit.guild, "try", visit.user)
        lobby = await services.host.open_lobby(
            visit.guild,
            variant,
            pace="live",
            seats=variant.dials.seats,
            opener=visit.user,
            home="try",
        )
    try:
        await services.casting.add_soul(lobby, visit.user, soul)
        table = await services.casting.start(services.host, lobby)
    except Refusal:
        await lobby.abort(Abort.UNSTARTED)
        raise
    wait = "The whole table is at your cost, and takes a few minutes. " * any(
        sitter.uses_model for sitter in table.sitters
    )
    await visit.reply(
        f"**{as_text(soul.name)}** is playing {variant.name} against the house. {wait}"
        "I will answer here, and `/soul log` will have it too."
    )
    await _wait_for(visit, table)
    for outing in await soul_logs.outings(services.db, visit.guild, visit.user, soul.name):
        if outing.episode == table.heading.id:
            await visit.reply(await _log_post(visit, outing))


async def send_log(visit: Visit, name: str, chosen: str) -> None:
    soul = soul_name(name) if name else None
    outings = await soul_logs.outings(visit.services.db, visit.guild, visit.user, soul)
    if not outings:
        whose = f"Your soul {quoted(name)} has not" if name else "No soul of yours has"
        raise Refusal(
            f"{whose} finished an episode here. `/soul try` plays one, which is kept for "
            f"{_time_kept(visit)}."
        )
    wanted = [each for each in outings if chosen.strip() in ("", each.episode, _value_of(each))]
    if not wanted:
        raise Refusal(f"No soul of yours finished {quoted(chosen)}. Pick an episode from the list.")
    await visit.defer()
    await visit.reply(await _log_post(visit, wanted[0]))


async def suggest(interaction: Interaction, typed: str) -> Choices:
    visit, soul = Visit(interaction), str(interaction.namespace.soul or "").casefold() or None
    outings = await soul_logs.outings(visit.services.db, visit.guild, visit.user, soul)
    return matching({_value_of(each): _label_of(each) for each in outings}, typed)


async def _wait_for(visit: Visit, table: Table) -> None:
    host, bell = visit.services.host, asyncio.Event()
    until = host.clock.now() + LONGEST_WAIT
    host.endings.add(bell)
    try:
        while table.is_open and host.clock.now() < until:
            await host.clock.wait(bell, until)
            bell.clear()
    finally:
        host.endings.discard(bell)


async def _log_post(visit: Visit, outing: Outing) -> Post:
    db, seat = visit.services.db, outing.seat
    stored = await episodes.load(db, outing.episode)
    summary = await Summary.of(visit.interaction.client, stored)
    calls, dollars = await spending.cost_of(db, outing.episode, seat)
    presenter = presenter_for(stored.heading.variant.game(stored.names))
    others = fmean(score for other, score in enumerate(stored.scores) if other != seat)
    version = stored.sitters[seat].playbook
    lines = [
        f"Score: **{amount(stored.scores[seat])}** (the others: {amount(others)})",
        *presenter.seat_summary(summary.replay, seat),
        *([f"Playbook: version {version}"] if version else []),
        f"Cost: **${dollars:.3f}** for {counted(calls, 'call')}",
    ]
    log = (await soul_logs.read(db, outing.episode, seat)).encode()
    files = {f"{outing.soul}.log.txt": log} if log else {}
    if len(log) > MOST_FILE_BYTES:
        files = {f"{outing.soul}.log.txt.gz": await asyncio.to_thread(gzip.compress, log)}
    if len(summary.page) <= MOST_FILE_BYTES:
        files["replay.html"] = summary.page
    title = f"{as_text(outing.soul)} played {outing.variant} as {stored.names[seat]}"
    note = (
        "Its log is attached, with the replay." if log else _why_no_log(visit, stored, seat, calls)
    )
    post = Post(embed=embed(title, ["\n".join(lines), f"-# {note}"]), files=files)
    return summary.with_chart(post)


def _why_no_log(visit: Visit, stored: StoredEpisode, seat: int, calls: int) -> str:
    if not stored.sitters[seat].uses_model:
        return "A script keeps no log."
    age = visit.services.host.clock.now() - (stored.ended_at or 0)
    if calls or age > visit.services.settings.keep_logs_days * DAY:
        return f"Its log has expired: logs are kept for {_time_kept(visit)}."
    return "It made no decision, so it has no log."


def _time_kept(visit: Visit) -> str:
    return counted(visit.services.settings.keep_logs_days, "day")


def _value_of(outing: Outing) -> str:
    return f"{outing.episode}/{outing.seat}"


def _label_of(outing: Outing) -> str:
    ended = datetime.fromtimestamp(outing.ended_at, UTC)
    return f"{ended:%d %b %H:%M} UTC, {outing.soul} in {outing.variant}, seat {outing.seat + 1}"
