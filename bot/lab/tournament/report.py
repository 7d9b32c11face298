"""A tournament's report: one HTML file that needs no script and no network."""

from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from itertools import groupby
from string import Template

from bot.lab.tournament.findings import Fate, Standing
from bot.lab.tournament.plan import Plan
from bot.lab.tournament.plots import MOST_CURVES, Axis, Dot, curves, dot_plot
from bot.lab.tournament.wording import group_of, table_of
from engine.dials import as_typed
from engine.text import counted
from engine.variants import VARIANTS


def report_page(
    plan: Plan, facts: Sequence[str], standings: Sequence[Standing], fates: Sequence[Fate]
) -> str:
    usual = VARIANTS.get(plan.variant.name, plan.variant).dials.listed()
    changed = (
        f"{name}={as_typed(value)}"
        for name, (value, meaning) in plan.variant.dials.listed().items()
        if (value, meaning) != usual.get(name) and name not in plan.sweeps
    )
    sections = [*_standings(plan, standings), *_roles(plan, standings), *_fates(fates)]
    return Template(files(__package__).joinpath("report.html").read_text("utf-8")).substitute(
        title=escape(f"Tournament: {plan.variant.name}"),
        facts=escape(" · ".join([*facts, *changed])),
        sections="\n".join(sections),
    )


def _standings(plan: Plan, standings: Sequence[Standing]) -> Iterator[str]:
    won = any(each.by_role for each in standings)
    yield _heading("Standings", "The share of games won." if won else "Mean score for one seat.")
    axis = Axis.over((each.score for each in standings), percent=won)
    for title, group in groupby(standings, lambda each: group_of(plan, each)):
        yield f"<h3>{escape(title)}</h3>"
        yield dot_plot((Dot(each.soul, each.score, _aside(each)) for each in group), axis)


def _roles(plan: Plan, standings: Sequence[Standing]) -> Iterator[str]:
    if any(each.by_role for each in standings):
        yield _heading("By role", "The share of games won in each role.")
        for title, group in groupby(standings, lambda each: group_of(plan, each)):
            dots = [
                Dot(f"{role}: {each.soul}", won, counted(episodes, "episode"))
                for each in group
                for role, (won, episodes) in each.by_role.items()
            ]
            dots.sort(key=lambda dot: dot.label.partition(":")[0])
            yield f"<h3>{escape(title)}</h3>{dot_plot(dots, Axis.over((), percent=True))}"


def _fates(fates: Sequence[Fate]) -> Iterator[str]:
    if not fates:
        return
    yield _heading("Survival", "The share of episodes in which the commons never collapsed.")
    yield _plot([Dot(table_of(fate), fate.survival) for fate in fates], percent=True)
    if any(fate.survival.value < 1 for fate in fates):
        yield "<h3>Still alive, turn by turn</h3>"
        for first in range(0, len(fates), MOST_CURVES):
            yield curves([(table_of(each), each.alive) for each in fates[first:][:MOST_CURVES]])
    yield _heading("Welfare", "What the whole table came away with, on average.")
    yield _plot([Dot(table_of(fate), fate.welfare) for fate in fates])
    if shares := [Dot(table_of(fate), fate.share) for fate in fates if fate.share]:
        yield f"<h3>As a share of a perfect plan's</h3>{_plot(shares, percent=True)}"
    yield _heading("Harvest", "All that was taken, before any was burned.")
    yield _plot([Dot(table_of(fate), fate.harvest) for fate in fates])


def _plot(dots: Sequence[Dot], *, percent: bool = False) -> str:
    return dot_plot(dots, Axis.over((dot.estimate for dot in dots), percent=percent))


def _heading(title: str, meaning: str) -> str:
    return f'<h2>{title}</h2><p class="meaning">{meaning}</p>'


def _aside(standing: Standing) -> str:
    fell_back = f", {standing.fallback_rate:.1%} fallbacks" if standing.fallback_rate else ""
    return counted(standing.episodes, "episode") + fell_back
