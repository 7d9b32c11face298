"""A league's messages."""

from collections.abc import Collection, Sequence

import discord

from bot.discord_ui.messages.custom_ids import CustomId, Verb
from bot.discord_ui.messages.escape import as_text
from bot.discord_ui.messages.render import Post, button, embed, timestamp
from bot.store.league_entries import LeagueEntry
from bot.store.seasons import LeagueSettings, Round, RoundStage, Season
from engine.text import counted

SHOWN_ROUNDS = 3
LISTED_ROUNDS = 6
MOST_MENTIONS = 40
_MEASURES = {
    "points": "mean points",
    "score": "mean score",
    "share": "mean share of the optimum",
}
_ENTERING = (
    "**Enter** now, or just turn up: **Check in** appears here 15 minutes before each round. "
    "`/play` has a practice game, and `/league enter` also takes a soul."
)


def title_of(season: Season) -> str:
    return f"{season.charter.name}, season {season.number}"


def terms(settings: LeagueSettings) -> str:
    zone, models = as_text(settings.zone), ", ".join(name for name, _ in settings.models)
    return "\n".join(
        [
            f"🎣 **{as_text(settings.variant_name)}**, at the {settings.pace} pace",
            f"🗓️ {settings.schedule} ({zone})",
            *([f"🤖 Souls alone: {settings.soul_rounds}"] if settings.soul_rounds else []),
            f"⏳ {counted(settings.weeks, 'week')}{', and then again' if settings.repeat else ''}",
            f"🏆 Ranked by {_MEASURES[settings.measure]}",
            f"🧠 One soul, played by {models}"
            if models
            else f"🎟️ {_entries_each(settings.entries_an_owner)}",
        ]
    )


def _entries_each(most: int) -> str:
    return "1 entry each: you or a soul" if most == 1 else f"{most} entries each: you or your souls"


def role_line(settings: LeagueSettings) -> str:
    """It goes outside an embed, where phones show a mention as a name."""
    return f"🔔 Each check-in pings <@&{settings.role}>." if settings.role else ""


def invitation(settings: LeagueSettings) -> str:
    if settings.models:
        return "The models fish together, and each has a lake to itself. Come and watch."
    return "Anybody can play. A Check in button appears in the channel 15 minutes before."


def next_rounds(rounds: Sequence[tuple[float, bool]]) -> dict[str, str]:
    """Make the section that lists the next rounds, in each reader's own time zone."""
    lines = [
        timestamp(moment, "F") + (" · souls alone" if souls_only else "")
        for moment, souls_only in rounds[:SHOWN_ROUNDS]
    ]
    return {"Next rounds, in your time": "\n".join(lines)} if lines else {}


def coming_rounds(rounds: Sequence[Round], now: float) -> dict[str, str]:
    """Make the section that lists the next rounds by number, with any that are skipped."""
    coming = [each for each in rounds if each.stage.is_ahead or _is_skipped(each, now)]
    # Rounds for souls alone may be many, and must not crowd out the game nights.
    soonest = [each for each in coming if each.souls_only][:1]
    listed = [each for each in coming if each in soonest or not each.souls_only][:LISTED_ROUNDS]
    lines = [_round_row(each) for each in listed]
    if more := sum(each.stage.is_ahead for each in coming if each not in listed):
        lines.append(f"And {more} more.")
    return {"Next rounds, in your time": "\n".join(lines)} if lines else {}


def _is_skipped(round_: Round, now: float) -> bool:
    return round_.stage is RoundStage.UNPLAYED and bool(round_.planned_at) and round_.due_at > now


def _round_row(round_: Round) -> str:
    if not round_.stage.is_ahead:
        return f"`{round_.number}` ~~{timestamp(round_.due_at, 'D')}~~ skipped"
    alone = " · souls alone" if round_.souls_only else ""
    return f"`{round_.number}` {timestamp(round_.starts_at, 'f')}{alone}"


def season_card(
    season: Season, rounds: Sequence[Round], now: float, own: str = _ENTERING, news: str = ""
) -> Post:
    watching = {"Each round": invitation(season.charter)}
    sections = coming_rounds(rounds, now)
    sections |= watching if season.charter.models else {"Taking part": own}
    enter = button(
        "Enter", CustomId(Verb.ENTER_LEAGUE, str(season.id)), discord.ButtonStyle.success
    )
    pinged = CustomId(Verb.ENTER_LEAGUE, str(season.id), action={"type": "ping"})
    remind = button("Remind me", pinged)
    card = embed(
        f"🏆 {as_text(title_of(season))}", [news, terms(season.charter)], "council", sections
    )
    return Post(role_line(season.charter), card, [] if season.charter.models else [[enter, remind]])


def check_in(
    season: Season,
    round_: Round,
    entries: Sequence[LeagueEntry],
    present: Collection[int],
    takes: str,
) -> Post:
    """Mentions are outside the embed, where phones show them as names."""
    pings = [int(each.villager.who.owner) for each in entries if each.ping][:MOST_MENTIONS]
    here = [each.villager.who.owner for each in entries if each.villager.id in present]
    count = f"**{len(here)} checked in**"
    if here and not season.standings_key.lasting:
        count += ": " + ", ".join(f"<@{user}>" for user in here[:MOST_MENTIONS])
    text = (
        f"It starts {timestamp(round_.starts_at)}, and takes {takes}. Press **Check in** to play. "
        "Anybody can, even if it is your first game."
    )
    roles = [season.charter.role] if season.charter.role else []
    called = [*(f"<@&{role}>" for role in roles), *(f"<@{user}>" for user in pings)]
    here_i_am = button(
        "Check in", CustomId(Verb.CHECK_IN, str(round_.id)), discord.ButtonStyle.success
    )
    return Post(
        "\n".join([" ".join(called), count]).strip(),
        embed(_round_title(season, round_), [text], "council"),
        [[here_i_am]],
        pings=pings,
        role_pings=roles,
    )


def check_in_closed(season: Season, round_: Round, outcome: str) -> Post:
    """Word a closed check-in, which no longer says who is playing."""
    return Post(embed=embed(_round_title(season, round_), [outcome], "quiet"))


def check_in_moved(season: Season) -> Post:
    moved = "This round has a new time, and there will be a new check-in."
    return Post(embed=embed(f"⏰ {as_text(title_of(season))}", [moved], "quiet"))


def next_night(rounds: Sequence[Round], which: str = "game night") -> str:
    nights = (each for each in rounds if each.stage.is_ahead and not each.souls_only)
    return next((f"The next {which} is {timestamp(each.starts_at, 'F')}." for each in nights), "")


def round_line(season: Season, rounds: Sequence[Round], what: str, *more: str) -> Post:
    first, last = rounds[0].number, rounds[-1].number
    which = f"round {first}" if first == last else f"rounds {first} to {last}"
    return Post("\n".join([f"**{as_text(title_of(season))}, {which}** {what}", *more]))


def _round_title(season: Season, round_: Round) -> str:
    return f"⏰ {as_text(title_of(season))}, round {round_.number}"
