"""Plots as HTML whose labels are ordinary text, so that they wrap on a phone."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple, Self

from bot.lab.tournament.findings import Estimate
from bot.lab.tournament.wording import figure_of

MOST_CURVES = 8


class Dot(NamedTuple):
    label: str
    estimate: Estimate
    aside: str = ""


@dataclass(frozen=True, slots=True)
class Axis:
    ticks: Sequence[float]
    percent: bool

    @classmethod
    def over(cls, estimates: Iterable[Estimate], *, percent: bool = False) -> Self:
        """From zero, in a few round steps."""
        values = [0, *(each for estimate in estimates for each in estimate if each is not None)]
        low, high = min(values), max(*values, 1 if percent or not any(values) else 0)
        size = 10 ** math.floor(math.log10((high - low) / 4))
        step = next(size * each for each in (1, 2, 2.5, 5, 10) if size * each * 5 >= high - low)
        places = range(math.floor(low / step), math.ceil(high / step - 1e-9) + 1)
        return cls([place * step for place in places], percent)

    def at(self, value: float) -> str:
        return f"{(value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]):.2%}"

    def labels(self) -> str:
        form = ".0%" if self.percent else ",g"
        return "".join(
            f'<span style="left:{self.at(tick)}">{tick:{form}}</span>' for tick in self.ticks
        )


def dot_plot(dots: Iterable[Dot], axis: Axis) -> str:
    grid = "".join(f'<line x1="{axis.at(at)}" x2="{axis.at(at)}" y2="100%"/>' for at in axis.ticks)
    rows = []
    for label, estimate, aside in dots:
        value, interval = figure_of(estimate, percent=axis.percent)
        x, low, high = (axis.at(estimate.value if each is None else each) for each in estimate)
        rows.append(
            f"<li><p><bdi>{escape(label)}</bdi> <small>{escape(aside)}</small></p>"
            f'<p class="figure"><b>{value}</b> <small>{interval}</small></p>'
            f'<svg aria-hidden="true">{grid}'
            f'<line class="interval" x1="{low}" x2="{high}" y1="50%" y2="50%"/>'
            f'<circle cx="{x}" cy="50%" r="4.5"/></svg></li>'
        )
    return f'<ul class="dots">{"".join(rows)}<li><div class="axis">{axis.labels()}</div></li></ul>'


def curves(named: Sequence[tuple[str, Sequence[float]]]) -> str:
    """Shares by turn, as steps. Each is thinner than the last, so none hides another."""
    turns = max(len(shares) for _, shares in named) - 1
    paths, key = [], []
    for place, (label, shares) in enumerate(named):
        steps = "".join(f"H{turn}V{1 - share:.4f}" for turn, share in enumerate(shares))
        width = 2 + 3 * (len(named) - 1 - place) / max(len(named) - 1, 3)
        paths.append(f'<path class="ink{place}" stroke-width="{width:.1f}" d="M0 0{steps}"/>')
        key.append(f'<li class="ink{place}"><bdi>{escape(label)}</bdi></li>')
    return (
        '<div class="curves"><div class="shares"><span>100%</span><span>50%</span><span>0%</span>'
        f'</div><svg viewBox="0 0 {turns} 1" preserveAspectRatio="none" role="img" '
        'aria-label="The share still alive, turn by turn">'
        f'<path class="grid" d="M0 0H{turns}M0 .5H{turns}M0 1H{turns}"/>{"".join(paths)}</svg>'
        f'<div class="turns"><span>start</span><span>turn {turns}</span></div></div>'
        f'<ul class="key">{"".join(key)}</ul>'
    )
