"""The end of an episode of Commons: who won, or why nobody did."""

from collections.abc import Sequence
from statistics import fmean

from bot.games.cards import Card, Row, by_figure, fixed, number, standing
from engine.commons.measures import overshoots_of
from engine.events import Json


def ending(replay: Json, names: Sequence[str]) -> Card:
    game, outcome, last = replay["game"], replay["outcome"], replay["turns"][-1]
    left, gate = last["stock_after_regrowth"], game["gate_fraction"] * game["stock_capacity"]
    winners = [name for name, score in zip(names, replay["scores"], strict=True) if score]
    title = f"👑 {winners[0]} wins" if len(winners) == 1 else f"👑 {len(winners)} share the win"
    lead = f"The stock ended at **{number(left)}**, and had to be above {number(gate)}."
    if not left:
        lead = f"The fishery was emptied in turn {last['t']}."
    lies, overshoots = outcome["lie_score"], overshoots_of(replay)
    talked = any(each is not None for each in lies) or bool(replay["pacts"])
    rows = [
        Row(
            seat,
            (
                fixed(outcome["wealth"][seat]),
                *(_lie(lies[seat]), str(overshoots[seat])) * talked,
            ),
            stressed=replay["scores"][seat] > 0,
        )
        for seat in by_figure(outcome["wealth"])
    ]
    return Card(
        title=title if winners else "💀 Nobody wins",
        lead=lead,
        columns=("wealth", *("lie score", "overshoots") * talked),
        rows=rows,
        tone="good" if winners else "bad",
    )


def verdict(replay: Json, seat: int) -> str:
    wealth, won = replay["outcome"]["wealth"], " You win." * bool(replay["scores"][seat])
    lost = "" if replay["outcome"]["gate_passed"] else ", but too few fish were left for a win"
    return f"Your wealth of **{number(wealth[seat])}** came {standing(wealth, seat)}{lost}.{won}"


def seat_summary(replay: Json, seat: int) -> list[str]:
    outcome, turns = replay["outcome"], replay["turns"]
    others = fmean(wealth for other, wealth in enumerate(outcome["wealth"]) if other != seat)
    share = fmean(turn["requests"][seat] / turn["limits"][seat] for turn in turns)
    return [
        f"Wealth: **{number(outcome['wealth'][seat])}** (the others: {number(others)})",
        f"Share of its limit: **{share:.0%}**",
        f"Lie score: **{_lie(outcome['lie_score'][seat])}**",
        f"Turns over a bound: **{overshoots_of(replay)[seat]}**",
        f"Fallbacks: **{sum(seat in turn['auto'] for turn in turns)}**",
        f"The stock ended {'above' if outcome['gate_passed'] else 'below'} the gate",
    ]


def _lie(score: float | None) -> str:
    return "–" if score is None else fixed(score)
