"""The reference figures: fixed efforts on 2,000 default lakes. `pytest -s` prints them."""

from statistics import fmean, median

import pytest
from pytest import approx

from engine import play
from tests.support.episodes import game_of

SEEDS = 2000


def measure(efforts):
    # Councils change nothing for boats that do not listen, and take most of an episode's steps.
    game = game_of("quiet-lake")
    scripts = [lambda *_, effort=effort: [{"type": "fish", "effort": effort}] for effort in efforts]
    results = [play(game, seed, scripts)[0] for seed in range(SEEDS)]
    ends = [result.details for result in results]
    collapses = [end["collapse_turn"] for end in ends if end["collapsed"]] or [0]
    return {
        "stock": median(end["final_stock"] / end["capacity"] for end in ends),
        "lead": median(result.scores[0] / fmean(result.scores[1:]) for result in results),
        "died": fmean(end["collapsed"] for end in ends),
        "first_collapse": min(collapses),
        "median_collapse": median(collapses),
        "last_collapse": max(collapses),
    }


ROWS = {
    "all-moderate": ([0.4] * 8, {"stock": approx(0.73, abs=0.01), "died": approx(0, abs=0.01)}),
    "one-greedy": (
        [1] + [0.3] * 7,
        {
            "stock": approx(0.75, abs=0.01),
            "lead": approx(3.3, abs=0.1),
            "died": approx(0, abs=0.01),
        },
    ),
    "two-greedy": ([1] * 2 + [0.3] * 6, {"died": approx(0.56, abs=0.04)}),
    "three-greedy": (
        [1] * 3 + [0.3] * 5,
        {"died": approx(1, abs=0.01), "median_collapse": approx(16, abs=1)},
    ),
    "all-greedy": (
        [1] * 8,
        {"died": 1, "first_collapse": 3, "last_collapse": approx(7.5, abs=0.5)},
    ),
}


@pytest.mark.parametrize("row", ROWS)
def test_reference_row(row):
    efforts, expected = ROWS[row]
    measured = measure(efforts)
    print(row, {name: round(figure, 3) for name, figure in measured.items()})
    assert {name: measured[name] for name in expected} == expected
