"""A tournament's report: one HTML file that needs no script and no network."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from itertools import groupby
from typing import NamedTuple, Self

from bot.lab.tournament.conduct import ConductOf
from bot.lab.tournament.findings import Estimate, SoulStanding
from bot.lab.tournament.learning import Curve
from bot.lab.tournament.plan import Plan
from bot.lab.tournament.study import Study
from bot.lab.tournament.wording import (
    causes_of,
    context_of,
    figure_of,
    group_of,
    in_all,
    measure_of,
    pairing_of,
    place_of,
    table_of,
    widened,
)
from engine.dials import as_typed
from engine.text import counted
from engine.variants import VARIANTS

_MOST_COMPARISONS = 60


class Dot(NamedTuple):
    label: str
    estimate: Estimate
    aside: str = ""
    is_faint: bool = False


@dataclass(frozen=True, slots=True)
class Axis:
    ticks: Sequence[float]
    percent: bool

    @classmethod
    def over(cls, estimates: Iterable[Estimate], percent: bool, signed: bool) -> Self:
        """Return an axis that covers zero and the estimates in a few round steps."""
        values = [0, *(each for estimate in estimates for each in estimate if each is not None)]
        low, high = (
            min(values),
            max(*values, 1 if (percent and not signed) or not any(values) else 0),
        )
        size = 10 ** math.floor(math.log10((high - low) / 4))
        step = next(size * each for each in (1, 2, 2.5, 5, 10) if size * each * 5 >= high - low)
        places = range(math.floor(low / step), math.ceil(high / step - 1e-9) + 1)
        return cls([place * step for place in places], percent)

    def at(self, value: float) -> str:
        return f"{(value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]):.2%}"

    def label(self, tick: float) -> str:
        return (f"{100 * tick:g}%" if self.percent else f"{tick:,g}").replace("-", "−")


def report_page(plan: Plan, facts: Sequence[str], study: Study, warning: str = "") -> str:
    # Imported here, as the other commands and the workers do without it.
    from jinja2 import Environment, StrictUndefined

    standings, tables = study.standings, study.tables
    usual = VARIANTS.get(plan.variant.name, plan.variant).dials.listed()
    changed = (
        f"{name}={as_typed(value)}"
        for name, (value, meaning) in plan.variant.dials.listed().items()
        if (value, meaning) != usual.get(name) and name not in plan.sweeps
    )
    groups = [(title, [*each]) for title, each in groupby(standings, lambda s: group_of(plan, s))]
    source = files(__package__).joinpath("report.html").read_text("utf-8")
    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return jinja.from_string(source).render(
        variant=plan.variant.name,
        facts=[*facts, *changed],
        warning=warning,
        place=place_of(plan),
        unit=plan.variant.game_type.score_unit,
        answers=[
            (each, [Dot(*cause) for cause in causes_of(each.parts)]) for each in study.answers
        ],
        episodes=plan.episodes,
        compared=_comparison_dots(plan, study),
        intervals=widened(len(study.comparisons)),
        unshown=max(len(study.comparisons) - _MOST_COMPARISONS, 0),
        conduct=_conduct_tables(plan, study.conduct),
        learning=_learning_plots(plan, study.learning),
        has_roles=any(each.by_role for each in standings),
        all_scores=[each.score for each in standings],
        scores=[(title, [*map(_score_dot, group)]) for title, group in groups],
        roles=[(title, _role_dots(group)) for title, group in groups],
        commons={
            name: [Dot(table_of(each), value) for each in tables if (value := getattr(each, name))]
            for name in ("survival", "welfare", "share", "harvest")
        },
        alive=[(table_of(each), each.alive) for each in tables],
        axis_over=Axis.over,
        figure_of=figure_of,
        in_all=partial(in_all, plan),
    )


def _comparison_dots(plan: Plan, study: Study) -> dict[str, list[Dot]]:
    """Group the comparisons by what they measure, since each measure needs an axis of its own."""
    among, dots = len(study.comparisons), defaultdict(list)
    for each in study.foremost(_MOST_COMPARISONS):
        label, paired = pairing_of(plan, each), each.paired
        tally = f"ahead on {paired.ahead:,}, behind on {paired.behind:,}, of {paired.count:,}"
        aside = " · ".join(filter(None, [context_of(plan, each), tally]))
        dot = Dot(label, each.estimate(among), aside, not paired.is_clear(among))
        dots[measure_of(plan, each)].append(dot)
    return dots


def _conduct_tables(
    plan: Plan, conduct: Sequence[ConductOf]
) -> list[tuple[str, list[list[ConductOf]]]]:
    """Return each group's rows by soul, and by model too unless those would only repeat them."""
    tables = []
    for title, group in groupby(conduct, lambda row: group_of(plan, row)):
        souls, models = ([*rows] for _, rows in groupby(group, lambda row: row.by))
        figures = [
            {(row.promises, row.kept, row.burned.total, row.gini.total) for row in rows}
            for rows in (souls, models)
        ]
        repeats = len(souls) == len(models) and figures[0] == figures[1]
        tables.append((title, [souls] if repeats else [souls, models]))
    return tables


def _learning_plots(
    plan: Plan, curves: Sequence[Curve]
) -> list[tuple[str, list[Curve], Axis, list[Dot]]]:
    """Return each group's curves and gains. They share one axis, so that groups can be compared."""
    heights = (Estimate(points, None, None) for each in curves for _, points in each.stretches())
    axis = Axis.over(heights, percent=False, signed=False)
    groups = groupby(curves, lambda curve: group_of(plan, curve))
    return [
        (title, own, axis, [_gain_dot(each.soul, gain) for each in own if (gain := each.gain())])
        for title, own in ((title, list(group)) for title, group in groups)
    ]


def _gain_dot(soul: str, gain: Estimate) -> Dot:
    is_clear = gain.low is not None and gain.high is not None and gain.low * gain.high > 0
    return Dot(soul, gain, is_faint=not is_clear)


def _score_dot(standing: SoulStanding) -> Dot:
    fell_back = f", {standing.fallback_rate:.1%} fallbacks" if standing.fallback_rate else ""
    return Dot(standing.soul, standing.score, counted(standing.episodes, "episode") + fell_back)


def _role_dots(standings: Sequence[SoulStanding]) -> list[Dot]:
    dots = (
        Dot(f"{role}: {each.soul}", won, counted(episodes, "episode"))
        for each in standings
        for role, (won, episodes) in each.by_role.items()
    )
    return sorted(dots, key=lambda dot: dot.label.partition(":")[0])
