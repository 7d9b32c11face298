"""The `/league` group."""

from discord import app_commands

from bot.discord_ui.commands import autocomplete, command, league_changes, league_create
from bot.discord_ui.commands.autocomplete import WHICH_LEAGUE
from bot.discord_ui.interactions.click_handlers import Click, on_click
from bot.discord_ui.interactions.context import Context
from bot.discord_ui.messages.custom_ids import Verb
from bot.discord_ui.messages.escape import as_advice, as_text
from bot.discord_ui.messages.render import timestamp
from bot.discord_ui.publishing import league_posts as posts
from bot.discord_ui.publishing.season_standings import season_standings
from bot.services import league_rounds, leagues
from bot.services.values import Season
from bot.village.soul_library import soul_name

group = app_commands.Group(name="league", description="Seasons of scheduled rounds")
for each in (*league_create.COMMANDS, *league_changes.COMMANDS):
    group.add_command(each)


@on_click(Verb.ENTER_LEAGUE, about_a_lake=False)
async def enter_by_button(context: Context, click: Click) -> None:
    season_id = click.subject
    season = await context.services.leagues.running(context.guild, int(season_id))
    own = await context.services.leagues.entries_of(season, context.user)
    await _enter(context, season, "", ping=bool(click.action) or any(entry.ping for entry in own))


async def check_in(context: Context, round_id: str) -> None:
    round_, is_new = await league_rounds.check_in(context, int(round_id))
    context.interaction.client.league_publisher.recount(round_)
    welcome = " This also entered you in the season. New to the game? `/play` has a practice lake."
    await context.reply(
        f"You are in. I will ping you at your lake at {timestamp(round_.starts_at, 't')}."
        + welcome * is_new
    )


async def _enter(context: Context, season: Season, name: str, *, ping: bool) -> None:
    services, league = context.services, as_text(posts.title_of(season))
    soul = await context.soul(name) if name else None
    asking = await leagues.enter(context, season, soul, ping=ping)
    if soul:
        variant = season.charter.variant
        cost = services.casting.estimate(soul, variant, variant.dials.seats)
        price = f" That is about ${cost:.2f} a round, of your daily limit." if cost else ""
        await context.reply(f"**{as_text(soul.name)}** plays every round of **{league}**.{price}")
    elif asking:
        context.interaction.client.league_publisher.recount(asking)
        starts = timestamp(asking.starts_at)
        await context.reply(f"You are in **{league}**, and checked in for the round {starts}.")
    else:
        pinged = (
            "I will ping you there.\n-# To stop the pings, type `/league enter` by itself."
            if ping
            else "For a ping then, press **Remind me** on the league's card."
        )
        await context.reply(
            f"You are in **{league}**. Check in at <#{season.charter.channel}>, in the 15 minutes "
            f"before each round. {pinged}"
        )


async def _season(context: Context, league: str, number: int | None = None) -> Season:
    return await context.services.leagues.find(context.guild, league, number)


@command(group, "Enter yourself, or a soul, for the season")
@app_commands.describe(
    soul="A soul to enter; yourself by default",
    ping="Ping you at each check-in",
    league=WHICH_LEAGUE,
)
@app_commands.autocomplete(soul=autocomplete.any_soul, league=autocomplete.league)
async def enter(context: Context, soul: str = "", ping: bool = False, league: str = "") -> None:
    await _enter(context, await _season(context, league), soul, ping=ping)


@command(group, "Take yourself, or a soul, out of the rounds to come")
@app_commands.describe(soul="A soul to withdraw; yourself by default", league=WHICH_LEAGUE)
@app_commands.autocomplete(soul=autocomplete.any_soul, league=autocomplete.league)
async def withdraw(context: Context, soul: str = "", league: str = "") -> None:
    season = await _season(context, league)
    await context.services.leagues.withdraw(season, context.user, soul and soul_name(soul))
    await context.reply("Withdrawn. Scores so far stay in the standings.")


@command(group, "A season's standings, or an old one's podium")
@app_commands.describe(season="The latest by default", league=WHICH_LEAGUE)
@app_commands.autocomplete(league=autocomplete.league)
async def standings(context: Context, league: str = "", season: int | None = None) -> None:
    found = await _season(context, league, season)
    own = [each.id for each in await context.villagers()]
    when = "so far" if found.status == "running" else "the podium"
    post = await season_standings(context.services, found, context.portraits, when, own)
    await post.answer(context.interaction)


@command(group, "The next rounds, and your entries")
@app_commands.describe(league=WHICH_LEAGUE)
@app_commands.autocomplete(league=autocomplete.league)
async def schedule(context: Context, league: str = "") -> None:
    latest = await _season(context, league)
    season = await context.services.leagues.running(context.guild, latest.id)
    own = [
        f"✅ {as_text(entry.villager.who.soul) or 'You'}"
        + (f" sat out the last round. {as_advice(entry.excuse)}" if entry.excuse else "")
        for entry in await context.services.leagues.entries_of(season, context.user)
    ]
    rounds, count = await leagues.schedule(context.services, season)
    lines = [f"Entries so far: {count}", *(own or ["You have entered nobody."])]
    now = context.services.host.clock.now()
    await context.reply(posts.season_card(season, rounds, now, "\n".join(lines)))


on_click(Verb.CHECK_IN, about_a_lake=False)(lambda context, click: check_in(context, click.subject))
