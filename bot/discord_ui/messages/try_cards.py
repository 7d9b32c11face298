"""The messages of a try: its price, its progress and its verdict."""

import discord

from bot.discord_ui.messages.custom_ids import CustomId, Verb
from bot.discord_ui.messages.escape import as_advice, as_text
from bot.discord_ui.messages.render import Post, button, embed
from bot.games.cards import Tone
from bot.services.tries import Findings, Offer
from bot.services.values import Try
from engine.paired import verdict
from engine.text import counted, dollars, figure
from souls.house_seats import MODEL_CAST

_LISTED_LAKES = 10
_CAUSES = ("catch", "burns", "gifts", "lakes_lost")
"""These are listed even when they made no difference."""


def labels_of(tried: Try) -> list[str]:
    return [f"v{version}" for version, _ in tried.contenders if version]


def place_of(tried: Try) -> str:
    return "lake" if tried.variant.game_type.score_unit == "fish" else "game"


def title_of(tried: Try) -> str:
    return f"{as_text(tried.soul_name)} {' against '.join(labels_of(tried))}".strip()


def offer_post(offer: Offer) -> Post:
    tried, place = offer.tried, place_of(offer.tried)
    lakes = tried.lakes - tried.played
    price = dollars(lakes * tried.dollars_a_lake)
    company = "language models" if tried.house == MODEL_CAST else "scripts"
    who = "Both versions play the same" if len(tried.contenders) > 1 else "It plays"
    plan = (
        f"{who} {counted(lakes, place)} of {tried.variant.name}, among the house's {company}. "
        "Nobody else sees it, and no rating or playbook changes."
    )
    if tried.played:
        plan += f" The verdict will also count the {counted(tried.played, place)} of last time."
    limit = offer.limit.replace("its owner's", "your")
    cost = f"It will cost about **{price}**. ${offer.left:.2f} is left of {limit}"
    cost += f", which is too little for {offer.wanted} {place}s." if lakes < offer.wanted else "."
    start = button(
        f"Play for about {price}", CustomId(Verb.START_TRY, tried.id), discord.ButtonStyle.primary
    )
    paragraphs = [plan, cost, as_advice(tried.note), "-# Nothing is spent unless you press Play."]
    return Post(embed=embed(f"Try {title_of(tried)}?", paragraphs), rows=[[start]])


def progress_post(tried: Try, *, is_waiting: bool = True) -> Post:
    where = f"Playing {place_of(tried)} {tried.played + 1} of {tried.lakes}."
    when = (
        "I will answer here. If I have not in 15 minutes, press **Check** or use `/soul log`."
        if is_waiting
        else "Discord lets me answer for only 15 minutes. The try goes on, and **Check** or "
        "`/soul log` will bring its result."
    )
    buttons = [
        button("Check", CustomId(Verb.CHECK_TRY, tried.id)),
        button("Stop", CustomId(Verb.STOP_TRY, tried.id)),
    ]
    return Post(embed=embed(title_of(tried), [f"{where} {when}"], "quiet"), rows=[buttons])


def early_end(tried: Try) -> str:
    played = f"{tried.played} of {counted(tried.lakes, place_of(tried))}"
    return tried.stopped_by and f"⚠️ **Stopped after {played}.** {as_advice(tried.stopped_by)}"


def scores_line(tried: Try, found: Findings) -> str:
    """Sum up a soul that played several lakes with no other version."""
    scores = ", ".join(figure(alone.score) for (alone,) in found.lakes.values())
    return f"Its scores were {scores}. This is its worst {place_of(tried)}."


def cost_line(found: Findings) -> str:
    cost = f"Cost in all: **{dollars(found.dollars)}** for {counted(found.calls, 'call')}."
    if found.fallbacks:
        cost += f" {found.fallbacks} of {counted(found.decisions, 'move')} fell back."
    return cost if found.calls else "It cost nothing."


def verdict_embed(tried: Try, found: Findings, widest: int, pages: list[str]) -> discord.Embed:
    (new, old), place, paired = labels_of(tried), place_of(tried), found.paired
    unit = tried.variant.game_type.score_unit
    sentence = verdict(
        paired,
        new,
        old,
        unit=unit,
        place=place,
        episodes_a_lake=2,
        dollars_an_episode=found.dollars / (2 * paired.count),
    )
    is_open = (paired.ahead or paired.behind) and not paired.is_clear()
    more = f"-# A {place} is two episodes. `/soul try` again adds {place}s to these."
    scale, units = (1, f"{unit} a {place}") if unit else (100, "percentage points")
    causes = [
        f"{name.replace('_', ' ').capitalize()}: **{_signed(scale * part)}**"
        for name, part in found.parts.items()
        if name in _CAUSES or round(part, 6)
    ]
    rows = [
        f"{place.capitalize()} {lake}: {figure(first.score)} to {figure(second.score)}"
        + " ← widest" * (lake == widest and first.score != second.score)
        for lake, (first, second) in found.lakes.items()
    ]
    if len(rows) > _LISTED_LAKES:
        rows[:-_LISTED_LAKES] = [f"…after {len(rows) - _LISTED_LAKES} earlier"]
    files = " and ".join(f"**{as_text(name)}**" for name in pages)
    sections = {
        f"What {new} gains, in {units}": "\n".join(causes),
        f"Scores, {new} to {old}": "\n".join(rows),
        "Why": f"Open {files} to follow {place} {widest} move by move, beside what was really "
        f"happening. `/soul log` lists the other {place}s.",
    }
    tone: Tone = "water" if not paired.is_clear() else "good" if paired.difference > 0 else "bad"
    paragraphs = [early_end(tried), f"**{sentence}**", cost_line(found), more if is_open else ""]
    return embed(title_of(tried), paragraphs, tone, {key: it for key, it in sections.items() if it})


def _signed(amount: float) -> str:
    return f"{amount:+,.1f}".replace("-", "−") if round(amount, 1) else "0"
