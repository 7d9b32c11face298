"""How an episode came out, for the terminal."""

from rich.table import Table
from rich.text import Text

from bot.cli.output import plain_table
from engine.events import Json
from engine.text import one_line, shorten

_BAR_WIDTH = 20
_SOUL_WIDTH = 24


def score_table(results: Json) -> Table:
    """Seats from the highest score down, with the share of valid decisions for model seats."""
    scores = results["scores"]
    tallies = {tally["seat"]: tally for tally in results["llm"]["seats"]}
    table = plain_table("Seat", "Name", "Soul", "Score", "", *["Valid decisions"] * bool(tallies))
    table.columns[0].justify = table.columns[3].justify = "right"
    for seat in sorted(range(len(scores)), key=lambda seat: -scores[seat]):
        share = scores[seat] / max(scores) if scores[seat] > 0 else 0
        table.add_row(
            str(seat),
            results["pseudonyms"][seat],
            shorten(one_line(results["souls"][seat]), _SOUL_WIDTH),
            f"{scores[seat]:.10g}",
            bar(share),
            *([_valid_share(tallies[seat])] if seat in tallies else []),
        )
    return table


def bar(share: float, style: str = "cyan") -> Text:
    return Text("━" * round(share * _BAR_WIDTH), style=style)


def fate_of_the_lake(results: Json) -> Text:
    left, capacity = results["final_stock"], results["capacity"]
    ending = (
        f"After turn {results['turns_played']} it held {left:,.0f} of {capacity:,} fish "
        f"({left / capacity:.0%}); the fleet had landed {results['total_catch']:,}."
    )
    if results["collapsed"]:
        return Text.assemble(
            (f"The lake collapsed on turn {results['collapse_turn']}. ", "bold red"), ending
        )
    return Text.assemble(("The lake survived. ", "bold green"), ending)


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
