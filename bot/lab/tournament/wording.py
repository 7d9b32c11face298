"""A tournament's findings in words, for the terminal and the report alike."""

from bot.lab.tournament.findings import Estimate, Fate, Standing
from bot.lab.tournament.plan import Plan, TableKind
from bot.lab.tournament.sweeps import in_words
from engine.text import counted


def kind_in_words(plan: Plan, kind: TableKind) -> str:
    if kind == "against":
        field = ", ".join(dict.fromkeys(soul.name for soul in plan.against))
        return f"In {counted(plan.copies, 'seat')}, against {field}"
    return "At mixed tables" if kind == "mixed" else "At tables of their own"


def group_of(plan: Plan, standing: Standing) -> str:
    return " · ".join(
        filter(None, [kind_in_words(plan, standing.kind), in_words(standing.setting)])
    )


def table_of(fate: Fate) -> str:
    who = {"mixed": "mixed", "same": f"all {fate.soul}", "against": f"with {fate.soul}"}[fate.kind]
    return " · ".join(filter(None, [who, in_words(fate.setting)]))


def figure_of(estimate: Estimate, *, percent: bool = False) -> tuple[str, str]:
    """The value, and its interval if it has one."""
    size = max(abs(each or 0) for each in estimate)
    form = ".1%" if percent else ",.1f" if size >= 10 else ".3f"
    value, low, high = (format(each or 0, f"z{form}").replace("-", "−") for each in estimate)
    return value, "" if estimate.low is None else f"{low} to {high}"
