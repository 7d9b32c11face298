"""What a tournament came to: figures with their 95% intervals, for every form of output."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from bot.lab.tournament.plan import TableKind
from bot.lab.tournament.tally import HeatTally, SoulTally, Sum, Tally
from engine.measures import share_interval


class Estimate(NamedTuple):
    value: float
    low: float | None
    high: float | None


@dataclass(frozen=True, slots=True)
class Standing:
    setting: Mapping[str, str]
    kind: TableKind
    soul: str
    model: str
    score: Estimate
    episodes: int
    seats: int
    fallback_rate: float
    by_role: Mapping[str, tuple[Estimate, int]]


@dataclass(frozen=True, slots=True)
class Fate:
    """How the commons fared at one kind of table."""

    setting: Mapping[str, str]
    kind: TableKind
    soul: str
    episodes: int
    survival: Estimate
    welfare: Estimate
    share: Estimate | None
    harvest: Estimate
    alive: Sequence[float]
    """The share that had not collapsed, at the start and after each turn."""


def standings_of(tally: Tally) -> list[Standing]:
    """By setting and kind of table, and then best first."""
    groups: dict[tuple[str, ...], list[Standing]] = {}
    for played in tally.heats:
        group = groups.setdefault((*played.heat.setting.values.values(), played.heat.kind), [])
        group += [_standing(played, name, soul) for name, soul in played.souls.items()]
    return [
        standing
        for group in groups.values()
        for standing in sorted(group, key=lambda each: (-each.score.value, each.soul))
    ]


def fates_of(tally: Tally) -> list[Fate]:
    """Empty for a game with no commons."""
    return [_fate(played) for played in tally.heats if played.welfare.count]


def _standing(played: HeatTally, name: str, soul: SoulTally) -> Standing:
    return Standing(
        played.heat.setting.values,
        played.heat.kind,
        name,
        soul.model,
        _as_share(_estimate(soul.score)) if soul.by_role else _estimate(soul.score),
        soul.score.count,
        soul.seats,
        soul.fallbacks / max(soul.decisions, 1),
        {role: (_share(wins), wins.count) for role, wins in sorted(soul.by_role.items())},
    )


def _fate(played: HeatTally) -> Fate:
    heat, count = played.heat, played.episodes
    fallen = accumulate(played.collapses[turn] for turn in range(played.longest + 1))
    survival = 1 - played.collapses.total() / count
    return Fate(
        heat.setting.values,
        heat.kind,
        heat.subject.name if heat.subject else "",
        count,
        Estimate(survival, *share_interval(survival, count)),
        _estimate(played.welfare),
        _estimate(played.share) if played.share.count else None,
        _estimate(played.harvest),
        [1 - each / count for each in fallen],
    )


def _estimate(values: Sum) -> Estimate:
    mean = values.mean()
    return Estimate(mean.value, *mean.interval)


def _as_share(won: Estimate) -> Estimate:
    if won.low is None or won.high is None:
        return won
    return Estimate(won.value, max(won.low, 0), min(won.high, 1))


def _share(wins: Sum) -> Estimate:
    share = wins.mean().value
    return Estimate(share, *share_interval(share, wins.count))
