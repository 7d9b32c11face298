"""Founding a league: `/league create` and `/league models`."""

from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands

from bot.discord_ui.commands import Commands, autocomplete, command
from bot.discord_ui.commands.autocomplete import Choices
from bot.discord_ui.commands.lake_open import check_permissions
from bot.discord_ui.interactions.click_handlers import on_click
from bot.discord_ui.interactions.context import Context, Interaction
from bot.discord_ui.messages.custom_ids import CustomId, Verb
from bot.discord_ui.messages.escape import as_text, without_mentions
from bot.discord_ui.messages.render import button, embed
from bot.discord_ui.permissions import require_admin
from bot.discord_ui.publishing import league_posts as posts
from bot.league.league_settings import rounds_from
from bot.services import invitations
from bot.services.values import LeagueSettings
from bot.village.standings import Measure
from engine import Refusal, Variant, find_variant
from engine.text import counted, quoted
from souls.cast import bundled_souls
from souls.model_league import across_models, league_dials

_SOULS_SHOW = "-# Whoever plays in the rounds for souls alone is known not to be a person."
_AFRESH = (
    "⚠️ A league of this name has ended, so this is its season {}. It begins with no entries and "
    "new standings. `/league standings` keeps the old ones."
)
SCHEDULES = "Such as: Thu 7pm · every other Friday 8pm · first Sunday 3pm · Fri 7pm except Dec 25"
ROLE = "A role to ping at each check-in"
ZONES = "Such as: Berlin · America/New_York · UTC+2"
_MEASURES = "Points, which allow for how rich each lake was (the default), or the raw score"

COMMANDS: Commands = []


async def confirm(context: Context, season_id: str) -> None:
    require_admin(context.interaction)
    season = await context.services.leagues.confirm(context.guild, int(season_id))
    await context.reply(
        f"The league has begun, and its news goes to <#{season.charter.channel}>. It runs "
        "by itself.\n"
        "-# `/league start` plays the first round now. `/league edit` changes its settings."
    )


async def _suggest_model_souls(interaction: Interaction, typed: str) -> Choices:
    souls = bundled_souls().values()
    names = [each.name for each in souls if each.philosophy and not each.is_scripted]
    return autocomplete.matching(names, typed)


@command(COMMANDS, "Found a league, with this channel for its news (Manage Server)")
@app_commands.describe(
    name="What it is called",
    schedule=SCHEDULES,
    timezone=ZONES,
    weeks="The length of a season; 6 by default",
    variant="Which game; village by default",
    role=ROLE,
    pace="live by default",
    repeat="Start the next season when one ends",
    soul_rounds="A second schedule, of extra rounds for souls alone",
    rank_by=_MEASURES,
    entries="For each owner, counting themselves; 2 by default",
)
@app_commands.autocomplete(variant=autocomplete.variant, timezone=autocomplete.zone)
async def create(
    context: Context,
    name: str,
    schedule: str,
    timezone: str,
    weeks: int = 6,
    variant: str = "village",
    role: discord.Role | None = None,
    pace: Literal["blitz", "live", "slow"] = "live",
    repeat: bool = False,
    soul_rounds: str = "",
    rank_by: Measure = "points",
    entries: int = 2,
) -> None:
    played = _admins_choice(context, variant)
    typed = _settings(context, name, played, schedule, timezone, weeks, repeat, rank_by)
    typed = replace(typed, pace=pace, soul_rounds=soul_rounds, entries_an_owner=entries)
    pinged = pingable(context, role, typed.channel) if role else None
    await _propose(context, replace(typed, role=pinged))


@command(COMMANDS, "Found a league of models that play one soul (Manage Server)")
@app_commands.describe(
    name="What it is called",
    models="Two or more, such as: haiku, luna, glm-flash",
    schedule=SCHEDULES,
    timezone=ZONES,
    weeks="The length of a season",
    soul="The bundled soul that they all play; villager by default",
    variant="Which game; quick-lake by default",
    repeat="Start the next season when one ends",
    rank_by=_MEASURES,
)
@app_commands.autocomplete(
    soul=_suggest_model_souls, variant=autocomplete.variant, timezone=autocomplete.zone
)
async def models(
    context: Context,
    name: str,
    models: str,
    schedule: str,
    timezone: str,
    weeks: int,
    soul: str = "villager",
    variant: str = "quick-lake",
    repeat: bool = False,
    rank_by: Measure = "points",
) -> None:
    services = context.services
    chosen = _admins_choice(context, variant)
    played = chosen.changed(league_dials(chosen) | {"identity": "episode"})
    if services.settings.llm_model:
        raise Refusal("This bot sends every soul to one model, so it has none to compare.")
    # Not a member's own, which would have to stay in the league after they were forgotten.
    shared = services.library.bundled(soul)
    contenders = across_models(shared, [models], services.server_settings.models)
    listed = tuple((each.name, each.model) for each in contenders)
    typed = _settings(context, name, played, schedule, timezone, weeks, repeat, rank_by)
    await _propose(context, replace(typed, models=listed, philosophy=shared.philosophy))


def pingable(context: Context, role: discord.Role, channel: int) -> int:
    """Discord would show the mention of any other role, and notify nobody."""
    if role.is_default():
        raise Refusal("I do not ping everyone. Choose a role that people can opt in to.")
    place = context.server.get_channel_or_thread(channel)
    held = place.permissions_for(context.server.me) if place else discord.Permissions.none()
    if not (role.mentionable or held.mention_everyone):
        raise Refusal(
            f"I am not allowed to ping {quoted(role.name)}. In Server Settings > Roles, switch on "
            '"Allow anyone to mention this role", then try again.'
        )
    return role.id


def _admins_choice(context: Context, variant: str) -> Variant:
    require_admin(context.interaction)
    check_permissions(context)
    return find_variant(variant, context.services.variants)


def _settings(
    context: Context,
    name: str,
    variant: Variant,
    schedule: str,
    zone: str,
    weeks: int,
    repeat: bool,
    measure: Measure,
) -> LeagueSettings:
    return LeagueSettings(
        name=without_mentions(name),
        channel=context.news_channel,
        variant_name=variant.name,
        game=variant.game_type.name,
        dials=variant.live().dials.model_dump_json(),
        pace="live",
        schedule=schedule,
        soul_rounds="",
        zone=zone,
        weeks=weeks,
        repeat=repeat,
        measure=measure,
        entries_an_owner=1,
    )


async def _propose(context: Context, typed: LeagueSettings) -> None:
    draft = await context.services.leagues.draft(context.guild, typed)
    settings, rounds = draft.charter, rounds_from(draft.charter, draft.starts_at)
    takes = await invitations.length_of_round(
        context.services, context.guild, settings.variant, settings.pace
    )
    # The estimate is for tables with people at them.
    length = "" if settings.models else f" A game takes {takes}."
    paragraphs = [
        posts.terms(settings),
        f"That makes {counted(len(rounds), 'round')} a season.{length}",
        _AFRESH.format(draft.number) if draft.number > 1 else "",
        _SOULS_SHOW if settings.soul_rounds and draft.standings_key.lasting else "",
    ]
    sections = {**posts.next_rounds(rounds), "A round costs": _cost_of(context, settings)}
    sure = button(
        "Create", CustomId(Verb.CREATE_LEAGUE, str(draft.id)), discord.ButtonStyle.success
    )
    card = embed(f"Create {as_text(settings.name)}?", paragraphs, "council", sections)
    await context.reply(posts.role_line(settings), embed=card, rows=[[sure]])


def _cost_of(context: Context, settings: LeagueSettings) -> str:
    variant, casting = settings.variant, context.services.casting
    cap = casting.server_settings.limits(context.guild).guild_daily_usd
    if settings.models:
        dollars = context.services.leagues.scheduler.round_seating.cost_of_models(settings)
        short = " **That is too much: no round would be played.**" if dollars > cap else ""
        return f"About **${dollars:.2f}**, from this server's ${cap:.2f} a day.{short}"
    dollars = casting.house_estimate(context.guild, variant) * variant.dials.seats
    if not dollars:
        return "Nothing for empty seats, which go to scripted bots."
    return (
        f"About **${dollars:.2f}** for each lake of {variant.dials.seats} house souls, from this "
        f"server's ${cap:.2f} a day. Entered souls "
        "also count against their owners. It is set aside on the day, before casual lakes get any."
    )


on_click(Verb.CREATE_LEAGUE, about_a_lake=False)(
    lambda context, click: confirm(context, click.subject)
)
