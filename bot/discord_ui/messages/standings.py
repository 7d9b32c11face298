"""Standings as one message: rows in text, and a chart of the means with their intervals."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass

import discord

from bot.discord_ui.messages.escape import as_text
from bot.discord_ui.messages.portraits import Portraits
from bot.discord_ui.messages.render import Post, embed, figures
from bot.drawing.standings import MOST_ROWS, Bar, standings_png
from bot.village.standings import GAMES_FOR_A_PLACE, Measure, StandingsRow
from engine.text import counted, shorten

_LABEL_CHARS = 60
NAME_BESIDE_FIGURES = 13
"""On a phone, a name of more characters leaves no room for its figures, which go below it."""
NAME_IN_A_ROW = 28
_BELOW = "\n\u2003\u2003"
"""Discord trims ordinary spaces at the start of a line."""
MOST_PROVISIONAL = 5
"""Below rows with a place, more than these would bury them. The chart has the rest."""


@dataclass(frozen=True, slots=True)
class StandingsPost:
    """The text is ready at once, and the whole post, with its pictures, takes a moment."""

    text: Post
    complete: Callable[[], Awaitable[Post]] | None = None

    async def with_chart(self) -> Post:
        return await self.complete() if self.complete else self.text

    async def answer(self, interaction: discord.Interaction) -> None:
        await interaction.response.send_message(ephemeral=True, **self.text.as_new())
        if self.complete is not None:
            whole = (await self.complete()).as_new()
            await interaction.edit_original_response(
                embed=whole["embed"], attachments=whole["files"]
            )


def standings_post(
    title: str,
    rows: Sequence[StandingsRow],
    measure: Measure,
    portraits: Portraits,
    *,
    closing: str = "",
    own: Collection[int] = (),
    games_needed: int = GAMES_FOR_A_PLACE,
) -> StandingsPost:
    """Villagers in `own` are marked and always listed, so give it only for a private reply."""
    table = standings_table(rows, measure, portraits, own, games_needed)
    post = Post(embed=embed(as_text(title, 200), [*table, closing]))

    async def illustrate() -> Post:
        return post.illustrated("standings.png", await chart_of(title, rows, measure))

    return StandingsPost(post, illustrate)


def standings_table(
    rows: Sequence[StandingsRow],
    measure: Measure,
    portraits: Portraits,
    own: Collection[int],
    games_needed: int,
    most: int = MOST_ROWS,
) -> list[str]:
    """Word the rows with a place, the provisional ones, and what points are."""
    ranked_count = sum(bool(row.place) for row in rows)
    most = min(most, ranked_count + MOST_PROVISIONAL) if ranked_count else most
    listed = [row for at, row in enumerate(rows) if at < most or row.villager.id in own]
    placed, provisional = (
        [row for row in listed if bool(row.place) is has] for has in (True, False)
    )
    scale, unit = max(abs(row.score.value) for row in rows), rows[0].unit

    def line(row: StandingsRow) -> str:
        name = name_of(row, portraits, stressed=row.villager.id in own, most=NAME_IN_A_ROW)
        gap = " · " if len(row.label) <= NAME_BESIDE_FIGURES else _BELOW
        roles = f"{_BELOW}*{row.wins_by_role}*" if row.by_role else ""
        return f"{name}{gap}{_figures(row, measure, scale)}{roles}"

    ranks = _ranks(placed, moved=any(row.place_before for row in rows))
    ranked = [f"{rank} {line(row)}" for rank, row in zip(ranks, placed, strict=True)]
    heading = f"**Provisional**, with under {counted(games_needed, 'game')}"
    unranked = [heading, *map(line, provisional)] if provisional else []
    if len(rows) > len(listed):
        (unranked or ranked).append(f"*and {len(rows) - len(listed)} more*")
    first, second = (unit, "points") if measure == "score" else ("points", unit)
    legend = [f"-# {first.capitalize()} a game, with {second} in brackets"] if unit else []
    if rows[0].by_role:
        legend = ["-# With wins/games in each role"]
    return ["\n".join([*legend, *ranked]), "\n".join(unranked), f"-# {_meaning(unit)}"]


async def chart_of(title: str, rows: Sequence[StandingsRow], measure: Measure) -> bytes:
    bars = []
    for row in rows[:MOST_ROWS]:
        mean = row.mean(measure)
        low, high = mean.interval
        bars.append(Bar(row.label, row.fisher, mean.value, low, high, row.games, not row.place))
    unit = rows[0].unit
    about = "points a game"
    if measure == "score":
        about = f"{unit} a game" if unit else "share of games won"
    percent = measure == "score" and not unit
    return await asyncio.to_thread(standings_png, title, about, bars, percent=percent)


def name_of(
    row: StandingsRow, portraits: Portraits, *, stressed: bool = False, most: int = _LABEL_CHARS
) -> str:
    label = as_text(shorten(row.label, most))
    return portraits.face(row.fisher) + (f"**{label}**" if stressed else label)


def amount(value: float, scale: float | None = None) -> str:
    """A score has as many decimals as suit the largest that it stands beside."""
    scale = abs(value) if scale is None else scale
    return f"{value:z,.{0 if scale >= 100 else 1 if scale > 1 else 2}f}"


def ranked_figure(row: StandingsRow, measure: Measure) -> str:
    """Word the figure that a row is ranked by. Where a score is a win, points say the same."""
    if measure == "score" and row.unit:
        return f"{amount(row.score.value)} {row.unit}"
    return f"{row.points.value:z.0f} points"


def _figures(row: StandingsRow, measure: Measure, scale: float) -> str:
    # A row that wraps on a narrower screen must not part a figure from its word.
    points, games = f"{row.points.value:z.0f}", counted(row.games, "game").replace(" ", "\xa0")
    if not row.unit:
        return f"**{points}** pts · {games}"
    score = amount(row.score.value, scale)
    if measure == "score":
        return f"**{score}** ({points}) · {games}"
    return f"**{points}** ({score}) · {games}"


def _ranks(rows: Sequence[StandingsRow], *, moved: bool) -> list[str]:
    """Word each row's place, and its movement if anybody had a place before."""
    marks = [[str(row.place), *([_movement(row)] if moved else [])] for row in rows]
    # They share one span of code, since a second leaves a row too little room on a phone.
    return ["".join(each).replace("``", "\xa0") for each in figures(marks)]


def _movement(row: StandingsRow) -> str:
    if row.place is None or row.place_before is None:
        return "new"
    risen = row.place_before - row.place
    return f"▲{risen}" if risen > 0 else f"▼{-risen}" if risen else "="


def _meaning(unit: str) -> str:
    if not unit:
        return "Points are the share of games won, out of 100."
    return "100 points is an equal share of the best possible catch."
