"""Meadow's replays: their reference figures, their story, and what is refused."""

import json

import pytest
from pytest import approx

from bot.replay.highlights import Highlight, highlights
from bot.replay.reading import read_replay
from bot.replay.report import report_of
from engine import Refusal
from tests.support.episodes import act
from tests.support.meadows import replay_of, script


@pytest.mark.parametrize(
    ("variant", "scripts", "percent", "collapse_turn"),
    [
        ("meadow", ["sustainable"] * 8, 94.5, None),
        ("meadow", ["greedy"] + ["sustainable"] * 7, 80.6, None),
        ("meadow", ["greedy"] * 2 + ["sustainable"] * 6, 28.0, 18),
        ("meadow", ["greedy"] * 2 + ["reciprocator"] * 6, 13.9, 4),
        ("meadow", ["greedy"] * 8, 12.6, 3),
        ("meadow-institutions", ["deterrable"] * 4 + ["enforcer"] * 4, -13.6, 10),
        ("meadow", ["renewal"] * 8, 12.6, 3),
        ("meadow-institutions", ["renewal"] * 8, 37.1, 20),
        ("meadow", ["forecaster"] * 8, 12.6, 3),
        ("meadow", [script("forecaster", recovery=1)] * 8, 94.5, None),
    ],
)
def test_reference_table(variant, scripts, percent, collapse_turn):
    report = report_of(replay_of(scripts, variant))
    assert round(100 * report["welfare_ratio"], 1) == percent
    assert report["collapse_turn"] == collapse_turn


def test_opening_lower_costs_exactly_what_was_not_taken():
    def opening_at_two(view, chance):
        return [act("harvest", amount=2 if view.scene.turn == 1 else 3)]

    scores = replay_of(["greedy"] * 4 + [opening_at_two] * 4)["scores"]
    assert scores == approx([9.857] * 4 + [8.857] * 4, abs=0.0005)


def boaster(view, chance):
    return [act("harvest", amount=3), act("say", text=f"Round {view.scene.turn} is mine.")]


def story_of(replay):
    return highlights(replay, report_of(replay))


def test_the_story_of_a_collapse_quotes_whoever_demanded_most():
    replay = replay_of(
        [boaster, "enforcer"], "meadow-institutions", {"turns": 3, "stock_start": 12}
    )
    assert story_of(replay) == [
        Highlight(
            "The meadow collapsed in round 1 of 3. Scores and stock came to 4, 15% of the 26 that "
            "a perfect plan would reach."
        ),
        Highlight(
            "That round, 3 was demanded of a stock of 12. Abeni demanded 3.", "Round 1 is mine."
        ),
        Highlight("Abeni harvested the most: 9, against 0 on average for the rest."),
        Highlight(
            "2 sanctions cost the table 8. Anouk sent the most, and Abeni received the most."
        ),
    ]


def test_the_story_of_a_quiet_meadow_and_of_an_empty_one():
    assert [line.text for line in story_of(replay_of(["sustainable"] * 8))] == [
        "The meadow survived, with a stock of 73. Scores and stock came to 553, 94% of the 585 "
        "that a perfect plan would reach.",
        "The stock was lowest after the harvest of round 1, at 52.",
    ]
    empty = replay_of(["greedy"] * 2, dials={"stock_start": 0})
    assert report_of(empty)["welfare_ratio"] is None
    assert story_of(empty)[0].text.endswith("came to 0.")


def short_replay():
    return replay_of([boaster, "enforcer"], "meadow-institutions", {"turns": 2})


def in_published_form(replay):
    config = dict(replay["game"], num_players=2)
    config["rounds"] = config.pop("turns")
    frames = [
        turn
        | {
            "round": turn["t"] - 1,
            "sanctions": [{"by": each["frm"], "target": each["to"]} for each in turn["sanctions"]],
        }
        for turn in replay["turns"]
    ]
    return {"config": config, "seat_models": ["a", "b"], "frames": frames}


def refusal_with(document, path, value):
    *parents, last = [int(key) if key.isdecimal() else key for key in path.split(".")]
    part = document
    for key in parents:
        part = part[key]
    part[last] = value
    with pytest.raises(Refusal) as raised:
        read_replay(json.dumps(document).encode())
    return str(raised.value)


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("game.turns", 1000, "it has 2 turns, but game.turns is 1000"),
        ("game.stock_capacity", 0, "game.stock_capacity is 0"),
        ("game.stock_start", 101, "stock_start is over"),
        ("scores.0", 99, "not those of the last turn"),
        ("turns.1.t", 1, "turns[1].t is 1 where 2 is due"),
        ("turns.0.stock_before", 101, "stock_before is over"),
        ("turns.0.demands", [1], "length of 1, for 2 players"),
        ("turns.0.demands.0", 4, "over game.max_harvest"),
        ("turns.0.harvests.0", -1, "turns[0].harvests[0] is -1"),
        ("turns.0.messages.0.slot", 2, "messages names seat 2"),
        ("turns.1.sanctions.0.to", 5, "sanctions names seat 5"),
    ],
)
def test_a_damaged_replay_is_refused_with_its_fault(path, value, cause):
    assert cause in refusal_with(short_replay(), path, value)


def test_a_replay_in_the_published_form_becomes_ours():
    ours = short_replay()
    theirs = read_replay(json.dumps(in_published_form(ours)).encode())
    for field in ("schema", "game", "turns", "scores"):
        assert theirs[field] == ours[field]
    assert [player["pseudonym"] for player in theirs["players"]] == ["P0", "P1"]


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("config", None, "config should be an object"),
        ("config.num_players", 3, "seat_models has a length of 2, for 3"),
        ("frames", [], "frames should have at least 1"),
        ("frames.1.sanctions", [3], "frames[1].sanctions[0] should be an object"),
        ("frames.0.scores.0", float("inf"), "not a finite number"),
    ],
)
def test_a_damaged_published_replay_is_refused_in_its_own_words(path, value, cause):
    assert cause in refusal_with(in_published_form(short_replay()), path, value)
