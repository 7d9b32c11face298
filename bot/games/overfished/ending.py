"""The end of an episode: the scores, and what the lake really was."""

from statistics import fmean

from bot.games.cards import Card, Row
from engine.events import Json

_LEVELS = "▁▂▃▄▅▆▇█"
_MOST_LEVELS = 18


def ending(replay: Json) -> Card:
    lake, turns, scores = replay["lake"], replay["turns"], replay["scores"]
    threshold = lake["collapse_threshold"]
    collapse = next((turn["t"] for turn in turns if turn["stock_after"] < threshold), None)
    rows = [
        Row(
            seat,
            (str(scores[seat]), f"{fmean(turn['effort'][seat] for turn in turns):.0%}"),
            stressed=scores[seat] == max(scores) > 0,
        )
        for seat in sorted(range(len(scores)), key=lambda seat: -scores[seat])
    ]
    stocks = [lake["initial_stock"], *(turn["stock_after"] for turn in turns)]
    fate = "" if collapse is None else f" It passed the point of no return in turn {collapse}."
    return Card(
        title="🪷 The lake lived" if collapse is None else "💀 The lake died",
        lead=f"The fleet landed **{sum(sum(turn['catch']) for turn in turns):,}** fish in "
        f"{len(turns)} turn{'s' * (len(turns) != 1)}.{fate}",
        columns=("score", "mean effort"),
        rows=rows,
        sections={
            "What lay under the water": [
                f"{stocks[0]:,.0f} {_sparkline(stocks, lake['capacity'])} {stocks[-1]:,.0f}",
                f"The lake had room for {lake['capacity']:,} fish, and no way back from under "
                f"{threshold:,.0f}.",
            ]
        },
        tone="good" if collapse is None else "bad",
    )


def _sparkline(stocks: list[float], capacity: int) -> str:
    cells = min(len(stocks), _MOST_LEVELS)
    sampled = [stocks[round(cell * (len(stocks) - 1) / (cells - 1))] for cell in range(cells)]
    return "".join(_LEVELS[round(stock / capacity * (len(_LEVELS) - 1))] for stock in sampled)
