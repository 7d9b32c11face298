"""A season's standings, and at its end the podium, the awards and their picture."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.discord_ui.messages.escape import as_text
from bot.discord_ui.messages.portraits import Portraits
from bot.discord_ui.messages.render import Post, embed
from bot.discord_ui.messages.standings import (
    StandingsPost,
    chart_of,
    name_of,
    ranked_figure,
    standings_post,
    standings_table,
)
from bot.discord_ui.publishing.league_posts import title_of
from bot.drawing.season import Honour, Winner, season_png
from bot.league.awards import Award, Title
from bot.league.podium import SeasonTable
from bot.services import Services, leagues
from bot.services.values import Season
from bot.village.standings import StandingsRow
from engine.text import counted

MOST_ON_THE_PODIUM = 6
ROWS_AT_THE_END = 10
"""The awards need the room, and the chart has more."""
_NOTHING_YET = "No game has counted yet. `/league schedule` has the next round."
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_EMBLEMS: dict[Title, str] = {
    "Most trusted": "🤝",
    "Boldest liar": "🤥",
    "The lake's keeper": "🪷",
    "Best impostor": "🎭",
    "Most generous": "🎁",
    "Sharpest eye": "🔎",
}


async def season_standings(
    services: Services, season: Season, portraits: Portraits, when: str, own: Collection[int] = ()
) -> StandingsPost:
    title, measure = f"{title_of(season)}: {when}", season.charter.measure
    table = await leagues.standings(services, season)
    rows, needed = table.standings, table.games_needed
    if not rows:
        why = "No game counted, so nobody won." if season.status == "ended" else _NOTHING_YET
        nothing = embed(as_text(title), [why], "quiet")
        return StandingsPost(Post(embed=nothing))
    if season.status != "ended":
        rule = _rule(season, table)
        return standings_post(
            title, rows, measure, portraits, closing=rule, own=own, games_needed=needed
        )

    def worded(awards: Sequence[Award]) -> Post:
        paragraphs = [
            _podium(season, table, portraits),
            "\n".join(_award(each, portraits) for each in awards),
        ]
        lines = standings_table(rows, measure, portraits, own, needed, ROWS_AT_THE_END)
        return Post(
            embed=embed(as_text(title), [*paragraphs, *lines, _rule(season, table)], "council")
        )

    async def complete() -> Post:
        awards = await leagues.awards(services, season, table)
        chart = await chart_of(title_of(season), rows, measure)
        post = worded(awards).illustrated("standings.png", chart)
        if not table.podium:
            return post
        picture = await asyncio.to_thread(_picture, season, table, awards)
        return replace(post, files={"season.png": picture, **post.files})

    return StandingsPost(worded([]), complete)


def _rule(season: Season, table: SeasonTable) -> str:
    if season.charter.models:
        return "-# Figures are for one seat. The podium goes by the mixed tables."
    # Where names last, leaving the house out would show which names are its own.
    house = "Bots that filled seats are listed too. " * season.standings_key.lasting
    return (
        f"-# {house}The podium is for entrants who played at least {table.rounds_needed} of the "
        f"{counted(table.rounds_played, 'round')} that count."
    )


def _podium(season: Season, table: SeasonTable, portraits: Portraits) -> str:
    lines = [
        f"{_MEDALS[place]} {name_of(row, portraits, stressed=True)} · "
        f"{ranked_figure(row, season.charter.measure)}"
        for place, row in table.podium[:MOST_ON_THE_PODIUM]
    ]
    return "\n".join(lines) or "No entrant played enough rounds for the podium."


def _award(award: Award, portraits: Portraits) -> str:
    names = " & ".join(name_of(row, portraits) for row in award.winners)
    return f"{_EMBLEMS[award.title]} **{award.title}:** {names}\n*{award.reason}*"


def _picture(season: Season, table: SeasonTable, awards: Sequence[Award]) -> bytes:
    def winners(rows: Sequence[StandingsRow]) -> list[Winner]:
        return [Winner(row.label, row.fisher) for row in rows]

    steps = {}
    for place in _MEDALS:
        if rows := [row for its, row in table.podium if its == place]:
            figure = ranked_figure(rows[0], season.charter.measure)
            steps[place] = Honour(str(place), winners(rows), figure)
    honours = [Honour(each.title, winners(each.winners), each.reason) for each in awards]
    about = f"Season {season.number}, after {counted(table.rounds_played, 'round')}"
    return season_png(season.charter.name, about, steps, honours)
