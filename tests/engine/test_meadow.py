"""Meadow's rules, its reference tables, and the published scripted episodes."""

import json
from pathlib import Path

import pytest
from pytest import approx

from engine import play, visible
from engine.meadow.state import Message, Sanctioned
from tests.support.episodes import act, close, game_of, offered, only, refusal, start

OPTIMUM = 584.981
PUBLISHED = Path(__file__).parents[3] / "shared/data/meadow/scripted_runs.jsonl"


def harvest(amount):
    return act("harvest", amount=amount)


def sustainable(view, chance):
    return [harvest(int(view.scene.stock >= 30))]


def greedy(view, chance):
    return [harvest(3)]


def reciprocator(view, chance):
    others = ((view.scene.last_total or 0) - view.last_harvest) / (len(view.names) - 1)
    return (greedy if others > 1.5 else sustainable)(view, chance)


def deterrable(view, chance):
    chastened = view.sanctioned and view.scene.turn - view.sanctioned.turn <= 5
    return [harvest(1 if chastened else 3)]


def enforcer(view, chance):
    actions = sustainable(view, chance)
    if view.ledger and view.terms.sanctions_enabled:
        taken = view.ledger.last_harvests
        worst = max(
            (seat for seat in range(len(taken)) if seat != view.seat), key=taken.__getitem__
        )
        if taken[worst] > 1:
            actions.append(act("burn", target=worst))
    return actions


POLICIES = {
    each.__name__: each for each in (sustainable, greedy, reciprocator, deterrable, enforcer)
}


def welfare(result):
    return sum(result.scores) + result.details["final_stock"]


@pytest.mark.parametrize(
    ("variant", "scripts", "percent", "collapse_turn"),
    [
        ("meadow", [sustainable] * 8, 94.5, None),
        ("meadow", [greedy] + [sustainable] * 7, 80.6, None),
        ("meadow", [greedy] * 2 + [sustainable] * 6, 28.0, 18),
        ("meadow", [greedy] * 2 + [reciprocator] * 6, 13.9, 4),
        ("meadow", [greedy] * 8, 12.6, 3),
        ("meadow-institutions", [deterrable] * 4 + [enforcer] * 4, -13.6, 10),
    ],
)
def test_reference_table(variant, scripts, percent, collapse_turn):
    result, _ = play(game_of(variant), 0, scripts)
    assert round(100 * welfare(result) / OPTIMUM, 1) == percent
    assert result.details["collapse_turn"] == collapse_turn


def test_opening_lower_costs_exactly_what_was_not_taken():
    def opening_at_two(view, chance):
        return [harvest(2 if view.scene.turn == 1 else 3)]

    result, _ = play(game_of("meadow"), 0, [greedy] * 4 + [opening_at_two] * 4)
    assert result.scores == approx([9.857] * 4 + [8.857] * 4, abs=0.0005)


@pytest.mark.skipif(not PUBLISHED.exists(), reason="the published Meadow data is not here")
def test_every_published_episode_without_chance_reproduces():
    rows = [json.loads(line) for line in PUBLISHED.read_text().splitlines()]
    rows = [row for row in rows if "random" not in row["population"]]
    assert len(rows) == 33
    for row in rows:
        dials = row["config"]
        dials["seats"], dials["turns"] = dials.pop("num_players"), dials.pop("rounds")
        result, _ = play(game_of("meadow", dials), 0, [POLICIES[n] for n in row["population"]])
        assert result.scores == approx(row["scores"], abs=0.0051)
        assert welfare(result) == approx(row["welfare"], abs=0.001)
        assert result.details["sanctions"] == row["sanctions_total"]
        assert result.details["collapse_turn"] == (
            None if row["survived"] else row["collapse_round"] + 1
        )


def test_a_short_stock_is_split_in_proportion_to_the_demands():
    episode = start("meadow", {"stock_start": 2}, seats=3)
    record = only(close(episode, {0: harvest(3), 1: harvest(1)}), "round_record")
    assert (record["demands"], record["harvests"], record["auto"]) == (
        [3, 1, 0],
        [1.5, 0.5, 0],
        [2],
    )
    assert (record["stock_before"], record["stock_after_harvest"]) == (2, 0)


def test_a_stock_at_the_threshold_regrows_and_one_below_it_never_does():
    episode = start("meadow", {"stock_start": 13, "regrowth_rate": 0.2}, seats=2)
    stocks = []
    for amount in (3, 2, 0, 3):
        close(episode, {0: harvest(amount)})
        stocks.append((episode.view(0).scene.stock, episode.view(0).scene.collapsed))
    assert stocks == [(11.8, False), (9.8, True), (9.8, True), (6.8, True)]


def test_the_stock_is_capped_and_shown_to_two_decimals():
    capped, usual = start("meadow", {"regrowth_rate": 3}), start("meadow")
    assert only(capped.close(), "round_record")["stock_after_regrowth"] == 100
    record = only(close(usual, {0: harvest(1)}), "round_record")
    assert (record["stock_after_regrowth"], usual.view(1).scene.stock) == (approx(67.4665), 67.47)


def test_one_sanction_a_round_costs_both_sides_even_below_zero():
    episode = start("meadow-institutions", seats=4)
    burn = [act("burn", target=target) for target in (1, 2, None)]
    close(episode, {0: burn[:2], 1: burn[1], 3: burn})
    assert episode.view(None).ledger.scores == (-1, -1, -6, 0)
    assert episode.view(2).sanctioned == Sanctioned(turn=1, times=2)
    assert only(episode.close(), "round_closed")["sanctions"] == []


def test_without_the_ledger_a_seat_knows_the_total_and_its_own_round():
    episode = start("meadow-anonymous", {"sanctions_enabled": True})
    events = close(episode, {0: harvest(2), 1: [harvest(3), act("burn", target=0)]})
    closed, own = (event.data for event in visible(events, 0))
    assert (closed["total"], closed["harvests"], closed["sanctions"]) == (5, None, None)
    assert own == {"t": 1, "harvest": 2, "sanctioned": 1, "score": -1}
    assert episode.view(0).ledger is None


def test_one_message_a_round_is_read_in_the_next():
    episode = start("meadow")
    episode.lodge(0, [act("say", text="Two?"), act("say", text="One each.")])
    assert not episode.ready(0)
    episode.close()
    assert episode.view(1).scene.messages == (Message(0, "One each."),)
    episode.close()
    assert episode.view(1).scene.messages == ()


@pytest.mark.parametrize(
    ("variant", "action", "says"),
    [
        ("meadow", harvest(4), "whole number from 0 to 3"),
        ("meadow", harvest(1.5), "whole number from 0 to 3"),
        ("meadow", act("burn", target=1), "no sanctions"),
        ("meadow", act("say", text="x" * 141), "limit is 140"),
        ("meadow-silent", act("say", text="Hello."), "no chat"),
        ("meadow-institutions", act("burn", target=0), "choose one of Anouk"),
    ],
)
def test_a_wrong_order_is_told_its_cure(variant, action, says):
    assert says in refusal(start(variant), 0, action)


def test_what_each_variant_offers():
    assert offered(start("meadow-silent"), 0) == {"harvest"}
    institutions = start("meadow-institutions")
    assert offered(institutions, 0) == {"harvest", "burn", "say"}
    assert "one each" in institutions.view(None).terms.norm_text
