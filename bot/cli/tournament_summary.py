"""Writing a tournament's findings, and showing them on the terminal."""

from collections.abc import Sequence
from itertools import groupby

from rich.table import Table

from bot.cli.output import console, plain_table
from bot.lab.tournament.findings import Fate, Standing, fates_of, standings_of
from bot.lab.tournament.folder import EPISODES, Folder
from bot.lab.tournament.plan import Plan
from bot.lab.tournament.report import report_page
from bot.lab.tournament.sheets import write_sheets
from bot.lab.tournament.wording import figure_of, group_of, table_of
from engine.text import counted, one_line


def sum_up(plan: Plan, folder: Folder) -> None:
    tally, terminal = folder.tally, console()
    standings, fates = standings_of(tally), fates_of(tally)
    facts = [
        counted(tally.episodes, "episode") + (f" of {plan.size:,}" if folder.left else ""),
        f"seed {plan.seed}",
        *([f"{tally.unrated:,} left out, as models ran short of time"] if tally.unrated else []),
        *([f"${folder.spent():,.2f} spent"] if plan.uses_models else []),
    ]
    terminal.print(f"\n{plan.variant.name}: {', '.join(facts)}", style="bold")
    if not standings:
        return
    sheets = write_sheets(folder.path, standings, fates)
    page = report_page(plan, facts, standings, fates)
    (folder.path / "report.html").write_text(page, "utf-8", errors="replace")
    for title, group in groupby(standings, lambda each: group_of(plan, each)):
        terminal.print(f"\n{one_line(title)}", _standings_table(list(group), plan.uses_models))
    if fates:
        terminal.print("", _fates_table(fates))
    written = ", ".join(["report.html", *sheets])
    terminal.print(f"\nWrote {written} and {EPISODES} in {folder.path}", soft_wrap=True)


def _standings_table(standings: Sequence[Standing], with_fallbacks: bool) -> Table:
    won = bool(standings[0].by_role)
    headings = [
        "Won" if won else "Mean",
        "95% interval",
        "Episodes",
        *["Fallbacks"] * with_fallbacks,
    ]
    table = _table("Soul", headings)
    for each in standings:
        figures = [*figure_of(each.score, percent=won), f"{each.episodes:,}"]
        table.add_row(
            one_line(each.soul), *figures, *[f"{each.fallback_rate:.1%}"] * with_fallbacks
        )
    return table


def _fates_table(fates: Sequence[Fate]) -> Table:
    table = _table("Table", ["Survival", "95% interval", "Welfare", "95% interval"])
    for fate in fates:
        survival = figure_of(fate.survival, percent=True)
        table.add_row(one_line(table_of(fate)), *survival, *figure_of(fate.welfare))
    return table


def _table(first: str, figures: Sequence[str]) -> Table:
    table = plain_table(first, *figures)
    for column in table.columns[1:]:
        column.justify, column.no_wrap = "right", True
    return table
