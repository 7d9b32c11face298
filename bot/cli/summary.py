"""How an episode came out, for the terminal."""

from rich.table import Table
from rich.text import Text

from bot.cli.output import plain_table
from bot.games.cards import Card
from engine.events import Json
from engine.text import one_line, shorten

_BAR_WIDTH = 20
_SOUL_WIDTH = 24


def score_table(results: Json, ending: Card) -> Table:
    """The game's own figures for each seat, with the share of valid decisions for model seats."""
    scores = results["scores"]
    tallies = {tally["seat"]: tally for tally in results["llm"]["seats"]}
    figures = [heading.capitalize() for heading in ending.columns]
    table = plain_table("Seat", "Name", "Soul", *figures, "", *["Valid decisions"] * bool(tallies))
    for column in (table.columns[0], *table.columns[3 : 3 + len(figures)]):
        column.justify = "right"
    for row in ending.rows:
        seat = row.seat
        share = scores[seat] / max(scores) if scores[seat] > 0 else 0
        table.add_row(
            str(seat),
            results["pseudonyms"][seat],
            shorten(one_line(results["souls"][seat]), _SOUL_WIDTH),
            *row.figures,
            bar(share),
            *([_valid_share(tallies[seat])] if seat in tallies else []),
        )
    return table


def bar(share: float, style: str = "cyan") -> Text:
    return Text("━" * round(share * _BAR_WIDTH), style=style)


def fate(ending: Card) -> Text:
    """Without the title's emoji, which not every terminal can show."""
    headline = (
        f"{ending.title.partition(' ')[2]}. ",
        "bold red" if ending.tone == "bad" else "bold green",
    )
    return Text.assemble(headline, " ".join([ending.lead, *ending.notes]).replace("*", ""))


def fate_of_the_playbooks(results: Json) -> str:
    playbooks = results["playbooks"]
    read = sum(each["played"] is not None for each in playbooks)
    kept = [str(each["seat"]) for each in playbooks if each["written"] is None]
    counts = f"Playbooks: {read} read, {len(playbooks) - len(kept)} rewritten."
    if not kept:
        return counts
    seats = "seat" if len(kept) == 1 else "seats"
    return f"{counts} The logs say why not in {seats} {', '.join(kept)}."


def _valid_share(tally: Json) -> str:
    valid = tally["decisions"] - tally["fallbacks"]
    return f"{valid} of {tally['decisions']} ({valid / max(tally['decisions'], 1):.0%})"
