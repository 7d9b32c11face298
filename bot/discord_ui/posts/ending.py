"""How an episode ends: scores, the cast and the replay, or why there are none."""

import asyncio
import json
from dataclasses import replace

from bot.discord_ui.escape import as_text
from bot.discord_ui.posts.stage import Stage
from bot.discord_ui.render import Post, embed, timestamp
from bot.host.archive import replay_of
from bot.host.notices import Abort
from bot.store.episodes import Sitter

_REASONS = {
    Abort.ORDERED: "It was called off by its opener or a moderator.",
    Abort.UNSTARTED: "Nobody started it in time.",
    Abort.STALLED: "It stood still for a whole day.",
    Abort.DESERTED: "Every person at the table was away for five turns.",
    Abort.HOMELESS: "Its channel was deleted.",
}


async def post_ending(stage: Stage) -> None:
    stored, lake = stage.episode, stage.lake
    replay = await replay_of(stage.services.db, stored)
    name = (await stage.channel()).name
    files = {f"{name}.replay.json": (await asyncio.to_thread(json.dumps, replay)).encode()}
    card = stage.presenter.ending(replay)
    unrated = "" if stored.rated else "The models ran short of time, so this episode is unrated."
    here = stage.painter.post(card, closing=unrated)
    there = stage.painter.post(replace(card, title=f"{card.title} · #{name}"), closing=unrated)
    cast = _cast(stage) if stored.heading.variant.dials.identity == "episode" else ""
    last_step = stage.painter.post(stage.presenter.last_step(replay))
    await stage.courier.post("last step", lake.channel, last_step)
    await stage.courier.post("ending", lake.channel, replace(here, files=files))
    await stage.courier.post(
        "farewell", lake.channel, Post(f"{cast}\n-# {_farewell(stage)}".strip())
    )
    with stage.optional("a summary where it was opened"):
        await stage.courier.post("summary", lake.origin, replace(there, files=files))
        if cast:
            await stage.courier.post("cast", lake.origin, Post(cast))


async def post_abort(stage: Stage, reason: Abort) -> None:
    paragraphs = [f"{_REASONS[reason]} It counts for nothing.", _farewell(stage)]
    post = Post(embed=embed("This lake is closed", paragraphs, "quiet"))
    await stage.courier.post("ending", stage.lake.channel, post)


def _farewell(stage: Stage) -> str:
    going = timestamp(stage.lake.remove_at or 0)
    return f"`/lake open` starts another. This channel will be removed {going}."


def _cast(stage: Stage) -> str:
    stored, painter = stage.episode, stage.painter
    lines = [
        f"{painter.face(seat)}{stored.names[seat]}: ||{_who(sitter)}||"
        for seat, sitter in enumerate(stored.sitters)
    ]
    return "\n".join([f"**Who was who at <#{stage.lake.channel}>?** Guess, then tap.", *lines])


def _who(sitter: Sitter) -> str:
    if sitter.soul is None:
        return f"<@{sitter.user}>"
    return f"{as_text(sitter.soul.name, 32)} ({'script' if sitter.soul.is_scripted else 'model'})"
