"""A tournament's findings in words, for the terminal and the report alike."""

from collections.abc import Mapping

from bot.lab.tournament.comparisons import EVERY_SEAT, Comparison, held_fixed
from bot.lab.tournament.conduct import ConductOf
from bot.lab.tournament.findings import Estimate, SoulStanding, TableStats
from bot.lab.tournament.learning import Curve
from bot.lab.tournament.plan import Plan, TableKind
from bot.lab.tournament.sweeps import in_words
from engine.breakdown import LAKES_LOST
from engine.text import counted


def place_of(plan: Plan) -> str:
    """Return what the souls share, and a comparison is paired by."""
    return "lake" if plan.variant.game_type.score_unit == "fish" else "game"


def commons_of(plan: Plan) -> str:
    return "lake" if place_of(plan) == "lake" else "commons"


def group_of(plan: Plan, row: SoulStanding | ConductOf | Curve) -> str:
    where = _where(plan, row.kind)
    return " · ".join(filter(None, [where[0].upper() + where[1:], in_words(row.setting)]))


def _where(plan: Plan, kind: TableKind) -> str:
    field = ", ".join(dict.fromkeys(soul.name for soul in plan.against))
    return {
        "mixed": "at mixed tables",
        "same": "at tables of their own",
        "against": f"in {counted(plan.copies, 'seat')}, against {field}",
    }[kind]


def sides_of(plan: Plan, comparison: Comparison) -> tuple[str, str]:
    dial = comparison.dial
    first, second = (
        f"{dial}={plan.conditions[side.place].setting.values[dial]}" if dial else side.soul
        for side in (comparison.first, comparison.second)
    )
    return first, second


def pairing_of(plan: Plan, comparison: Comparison) -> str:
    """Name both sides in brief, as in `gift_max=5 vs 0`."""
    first, second = sides_of(plan, comparison)
    return f"{first} vs {second.partition('=')[2] if comparison.dial else second}"


def context_of(plan: Plan, comparison: Comparison) -> str:
    """Say what both sides have in common, where the tournament also tried something else."""
    condition, soul = plan.conditions[comparison.first.place], comparison.first.soul
    whose = ""
    if comparison.dial and soul == EVERY_SEAT and comparison.measure == "score":
        whose = "the average seat"
    elif comparison.dial and (len(set(plan.souls)) > 1 or plan.against):
        whose = condition.subject.name if condition.subject else soul
    held = in_words(held_fixed(condition, comparison.dial))
    where = _where(plan, condition.kind) if len(plan.kinds) > 1 else ""
    return " ".join(filter(None, [whose and f"for {whose}", where, held and f"with {held}"]))


def measure_of(plan: Plan, comparison: Comparison) -> str:
    if comparison.measure == "survival":
        return "survival"
    return "score" if plan.variant.game_type.score_unit else "wins"


def causes_of(parts: Mapping[str, float]) -> list[tuple[str, Estimate]]:
    words = {LAKES_LOST: "fewer_lakes_lost"} if parts.get(LAKES_LOST, 0) > 0 else {}
    return [
        (words.get(name, name).replace("_", " "), Estimate(part, None, None))
        for name, part in parts.items()
    ]


def in_all(plan: Plan, episodes: int) -> str:
    """`--episodes` is for each setting and kind of table, and an answer counts them all."""
    tables = len(plan.conditions)
    return f", which makes {episodes * tables:,} in all" if tables > 1 else ""


def widened(among: int) -> str:
    return "95% intervals" + (f", widened for {among:,} comparisons" if among > 1 else "")


def table_of(stats: TableStats) -> str:
    who = {"mixed": "mixed", "same": f"all {stats.soul}", "against": f"with {stats.soul}"}
    return " · ".join(filter(None, [who[stats.kind], in_words(stats.setting)]))


def figure_of(
    estimate: Estimate, *, percent: bool = False, signed: bool = False
) -> tuple[str, str]:
    """Return the value and its interval as text. A missing interval is empty."""
    size = max(abs(each or 0) for each in estimate)
    form = ".1%" if percent else ",.1f" if size >= (0.1 if signed else 10) else ".3f"
    if signed and not (size or percent):
        form = ".0f"
    value, low, high = (
        format(each or 0, f"{'+' * (signed and bool(each))}z{form}").replace("-", "−")
        for each in estimate
    )
    return value, "" if estimate.low is None else f"{low} to {high}"
