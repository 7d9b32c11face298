"""Writing a tournament's findings, and showing them on the terminal."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path

from rich.console import Console
from rich.table import Table

from bot.cli.output import console, plain_table
from bot.lab.tournament.answers import Answer
from bot.lab.tournament.csv_tables import write_csv_tables
from bot.lab.tournament.findings import SoulStanding, TableStats
from bot.lab.tournament.folder import EPISODES, Folder
from bot.lab.tournament.learning import Curve
from bot.lab.tournament.plan import Plan
from bot.lab.tournament.report import report_page
from bot.lab.tournament.study import Study, study_of
from bot.lab.tournament.wording import (
    causes_of,
    context_of,
    figure_of,
    group_of,
    in_all,
    measure_of,
    pairing_of,
    table_of,
    widened,
)
from engine.text import counted, one_line

_MOST_COMPARISONS = 16


def sum_up(plan: Plan, folder: Folder, estimate: float) -> None:
    totals, terminal = folder.totals, console()
    facts = [
        counted(totals.episodes, "episode") + (f" of {plan.size:,}" if folder.left else ""),
        f"seed {plan.seed}",
        *([f"{totals.unrated:,} left out, as models ran short of time"] if totals.unrated else []),
        *([f"${folder.spent():,.2f} spent"] if plan.uses_models else []),
    ]
    heading = f"\n{plan.variant.name}: {', '.join(facts)}"
    if totals.episodes == totals.unrated:
        terminal.print(heading, style="bold")
        return
    study = study_of(plan, folder, estimate)
    # Before anything is printed, since a reader such as `head` may close the pipe.
    sheets = write_csv_tables(folder.path, plan, study)
    page = report_page(plan, facts, study, folder.versions.warning())
    (folder.path / "report.html").write_text(page, "utf-8", errors="replace")
    for answer in study.answers:
        _print_answer(terminal, answer, plan, folder.path)
    terminal.print(heading, style="bold")
    if len(study.comparisons) > 1:
        terminal.print("", _comparisons_table(plan, study))
    for title, group in groupby(study.standings, lambda each: group_of(plan, each)):
        can_fall_back = plan.uses_models or bool(plan.agents)
        table = _standings_table(list(group), can_fall_back, totals.scores_are_wins)
        terminal.print(f"\n{one_line(title)}", table)
    for title, curves in groupby(study.learning, lambda each: group_of(plan, each)):
        if (table := _learning_table(curves)).rows:
            terminal.print(f"\nLearning · {one_line(title)}", table)
    if study.tables:
        terminal.print("", _stats_table(study.tables))
    written = ", ".join(["report.html", *sheets])
    terminal.print(f"\nWrote {written} and {EPISODES} in {folder.path}", soft_wrap=True)


def _print_answer(terminal: Console, answer: Answer, plan: Plan, folder: Path) -> None:
    terminal.print(f"\n{one_line(answer.sentence)}", style="bold", soft_wrap=True)
    notes = []
    if (wanted := answer.episodes_wanted) > plan.episodes:
        notes.append(
            f"To play them, give the same command with --episodes {wanted}{in_all(plan, wanted)}."
        )
    if answer.parts:
        are_wins = not plan.variant.game_type.score_unit
        causes = (
            f"{name} {figure_of(part, percent=are_wins, signed=True)[0]}"
            for name, part in causes_of(answer.parts)
        )
        notes.append(f"{answer.parts_are}: {', '.join(causes)}")
    for lake in answer.links[:1]:
        notes.append(f"Largest in {' and '.join(str(folder / link.path) for link in lake)}")
    for note in filter(None, [*notes, answer.also]):
        terminal.print(f"  {one_line(note)}", soft_wrap=True)


def _comparisons_table(plan: Plan, study: Study) -> Table:
    among = len(study.comparisons)
    table = _table("Comparison", ["In", "Gap", "Interval", "Clear"])
    table.caption, table.caption_justify = f"{widened(among)}.", "left"
    if among > _MOST_COMPARISONS:
        table.caption += " All are in comparisons.csv."
    for each in study.foremost(_MOST_COMPARISONS):
        label = "\n  ".join(
            map(one_line, filter(None, [pairing_of(plan, each), context_of(plan, each)]))
        )
        gap = figure_of(each.estimate(among), percent=each.paired.are_shares, signed=True)
        clear = "yes" if each.paired.is_clear(among) else "no"
        table.add_row(label, measure_of(plan, each), *gap, clear)
    return table


def _standings_table(standings: Sequence[SoulStanding], with_fallbacks: bool, won: bool) -> Table:
    headings = ["Won" if won else "Mean", "95% interval", "Episodes"]
    table = _table("Soul", headings + ["Fallbacks"] * with_fallbacks)
    for each in standings:
        figures = [*figure_of(each.score, percent=won), f"{each.episodes:,}"]
        table.add_row(
            one_line(each.soul), *figures, *[f"{each.fallback_rate:.1%}"] * with_fallbacks
        )
    return table


def _learning_table(curves: Iterable[Curve]) -> Table:
    table = _table("Soul", ["Points, later half less earlier", "Rough interval"])
    for curve in curves:
        if gain := curve.gain():
            table.add_row(one_line(curve.soul), *figure_of(gain, signed=True))
    return table


def _stats_table(tables: Sequence[TableStats]) -> Table:
    table = _table("Table", ["Survival", "95% interval", "Welfare", "95% interval"])
    for stats in tables:
        survival = figure_of(stats.survival, percent=True)
        table.add_row(one_line(table_of(stats)), *survival, *figure_of(stats.welfare))
    return table


def _table(first: str, figures: Sequence[str]) -> Table:
    table = plain_table(first, *figures)
    for column in table.columns[1:]:
        column.justify, column.no_wrap = "right", True
    return table
