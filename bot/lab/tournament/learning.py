"""How each soul's results change from episode to episode, in a tournament with memory."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import hypot
from statistics import fmean
from typing import NamedTuple

from bot.lab.tournament.findings import Estimate
from bot.lab.tournament.lines import seats_by_entrant
from bot.lab.tournament.plan import Plan, TableKind
from engine.events import Json
from engine.measures import Mean

_MOST_STRETCHES = 12
_FEWEST_ALIKE = 4
"""Halves that never vary are told from luck, at 1 in 20, only with this many episodes in each."""


class Lesson(NamedTuple):
    """One soul's result in one episode, as the mean of its seats."""

    round: int
    """The episode's place among those of its kind of table and setting, from 1."""
    episode: int
    score: float
    points: float


@dataclass(frozen=True, slots=True)
class Curve:
    setting: Mapping[str, str]
    kind: TableKind
    soul: str
    lessons: Sequence[Lesson]

    def stretches(self) -> list[tuple[float, float]]:
        """Average the rounds and points of a few stretches, as one episode is mostly luck."""
        size, count = len(self.lessons), min(len(self.lessons), _MOST_STRETCHES)
        edges = (size * place // count for place in range(count + 1))
        return [
            (fmean(each.round for each in stretch), fmean(each.points for each in stretch))
            for stretch in (self.lessons[start:end] for start, end in pairwise(edges))
        ]

    def gain(self) -> Estimate | None:
        """Return the points of the later half less those of the earlier."""
        if not (half := len(self.lessons) // 2):
            return None
        early, late = (_mean(each) for each in (self.lessons[:half], self.lessons[-half:]))
        gain = late.value - early.value
        if early.margin is None or late.margin is None:
            return Estimate(gain, None, None)
        margin = hypot(early.margin, late.margin)
        if half < _FEWEST_ALIKE and not round(margin, 3):
            return Estimate(gain, None, None)
        return Estimate(gain, gain - margin, gain + margin)


def curves_of(plan: Plan, episodes: Iterable[Json]) -> list[Curve]:
    lessons: dict[tuple[int, str], list[Lesson]] = defaultdict(list)
    for episode in episodes:
        round_, place = divmod(episode["episode"], len(plan.conditions))
        scores, points = episode["scores"], episode["points"]
        for name, seats in seats_by_entrant(episode).items():
            means = (fmean(figures[seat] for seat in seats) for figures in (scores, points))
            lessons[place, name].append(Lesson(round_ + 1, episode["episode"], *means))
    return [
        Curve(plan.conditions[place].setting.values, plan.conditions[place].kind, name, sorted(own))
        for (place, name), own in sorted(lessons.items())
    ]


def _mean(lessons: Sequence[Lesson]) -> Mean:
    points = [each.points for each in lessons]
    return Mean.of(len(points), sum(points), sum(each**2 for each in points))
