"""Meadow's rules, its planner and its merits."""

from functools import cache

import pytest
from pytest import approx

from engine import visible
from engine.meadow import planner
from engine.meadow.round import regrown
from engine.meadow.state import Message, Sanctioned
from tests.support.episodes import act, close, game_of, offered, only, refusal, start


def harvest(amount):
    return act("harvest", amount=amount)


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


@pytest.mark.parametrize("amount", [-1, 4, True, "1", None, float("nan"), float("inf")])
def test_a_bad_harvest_is_refused_in_every_round(amount):
    episode = start("meadow", {"turns": 2})
    for _ in range(2):
        assert "whole number from 0 to 3" in refusal(episode, 0, harvest(amount))
        episode.close()
    assert "Nothing is asked" in refusal(episode, 0, harvest(1))


def test_a_view_holds_the_last_three_to_five_rounds_and_the_seats_own_part():
    episode, held = start("meadow-anonymous", seats=2), []
    for turn in range(1, 10):
        close(episode, {0: harvest(turn % 4), 1: harvest(1)})
        held.append(len(episode.view(0).history))
    assert held == [1, 2, 3, 4, 5, 3, 4, 5, 3]
    view = episode.view(0)
    assert [past[::3] for past in view.history] == [(7, 4, ()), (8, 1, ()), (9, 2, ())]
    assert {past.harvests for past in view.history} == {None}
    assert (view.logbook, episode.view(None).logbook) == ((3, 0, 1), ())


def optimum(dials, seats=8):
    return planner.optimum.__wrapped__(game_of("meadow", dials, seats).terms, seats)


@pytest.mark.parametrize(
    ("dials", "best"),
    [
        ({}, 584.981),
        ({"turns": 30}, 322.491),
        ({"stock_start": 9.99}, 9.99),
        ({"collapse_threshold": 1e300}, 60),
        ({"regrowth_rate": 0}, 60),
        ({"stock_start": 0, "collapse_threshold": 0}, 0),
    ],
)
def test_the_optimum(dials, best):
    assert optimum(dials) == approx(best, abs=0.0005)


@pytest.mark.parametrize(
    "dials",
    [{}, {"stock_start": 10}, {"regrowth_rate": 2.5}, {"collapse_threshold": 57.33}],
    ids=str,
)
def test_the_planner_agrees_with_trying_every_plan(dials):
    dials = {"turns": 5, **dials}
    terms = game_of("meadow", dials, 2).terms

    @cache
    def best(stock, rounds):
        alive = [n for n in range(7) if rounds and stock - n >= terms.collapse_threshold]
        return max([stock, *(n + best(regrown(terms, stock - n), rounds - 1) for n in alive)])

    assert optimum(dials, 2) == approx(best(terms.stock_start, 5), abs=0.02)


@pytest.mark.parametrize("dials", [{}, {"max_harvest": 12}, {"stock_capacity": 900}], ids=str)
def test_any_amount_is_worth_very_little_more_than_whole_demands(dials, monkeypatch):
    whole = optimum(dials)
    monkeypatch.setattr(planner, "MOST_DEMANDS", 0)
    assert optimum(dials) == approx(whole, rel=0.001)


def test_the_largest_meadow_is_planned_too():
    dials = {"turns": 1000, "max_harvest": 1000, "stock_capacity": 1e6, "stock_start": 1e6}
    # The table can take 12,000 a round, and the stock settles where it regrows that much.
    assert optimum(dials, 12) == approx(12_000 * 1000 + 976_450.5, abs=1)


def test_merits_hold_the_optimum_the_collapse_and_what_sanctions_cost():
    episode = start("meadow-institutions", {"turns": 2, "stock_start": 11, "sanction_cost": 0.5})
    moves = {0: [harvest(3), act("burn", target=1)]}
    merits = episode.game.merits(close(episode, moves) + close(episode, moves))
    assert (merits.lost, merits.burned) == (True, {0: 1.0})
    assert merits.optimum == approx(18.747, abs=0.001)
