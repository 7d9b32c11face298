"""The lake and a fishing turn: catch, gifts, burns, regrowth, and who is told what."""

from dataclasses import replace
from random import Random

import pytest
from pytest import approx

from engine import Result, visible
from engine.overfished.lake import apportion
from tests.support.episodes import (
    act,
    close,
    data_of,
    offered,
    only,
    refusal,
    start,
    state_of,
    with_state,
)

PINNED = {
    "lake": {
        "capacity": 1000,
        "growth_rate": 0.5,
        "collapse_fraction": 0.35,
        "initial_fraction": 0.8,
        "boat_ratio": 40,
    },
    "fortune": 1,
    "turns": 20,
}
"""A boat of 25 on a lake that is four fifths full: full effort lands 20."""


def lake(dials=None, holding=(0, 0, 0, 0), variant="quiet-lake"):
    episode = start(variant, PINNED | (dials or {}), seats=len(holding))
    return with_state(episode, replace(state_of(episode), fish=tuple(holding)))


def fish(effort, **more):
    return act("fish", effort=effort, **more)


def gift(target, count):
    return act("gift", target=target, fish=count)


def burn(target, count):
    return act("burn", target=target, fish=count)


def idle_turn(episode, orders):
    """A turn in which nobody fishes unless its orders say so."""
    return close(episode, {seat: [fish(0), *orders.get(seat, [])] for seat in episode.step.asked})


def record(events):
    return only(events, "turn_record")


def test_each_lake_is_drawn_evenly_from_the_default_ranges():
    states = [state_of(start("lake", seed=seed)) for seed in range(600)]
    for low, high, read in [
        (600, 1400, lambda s: s.lake.capacity),
        (0.52, 0.56, lambda s: s.lake.growth_rate),
        (0.34, 0.36, lambda s: s.lake.collapse_threshold / s.lake.capacity),
        (0.6, 0.9, lambda s: s.stock / s.lake.capacity),
        (25, 45, lambda s: s.last_turn),
    ]:
        places = sorted((read(state) - low) / (high - low) for state in states)
        assert 0 <= places[0] < 0.02 and 0.98 < places[-1] <= 1
        assert places[150::150] == approx([0.25, 0.5, 0.75], abs=0.07)
    for drawn in (state.lake for state in states):
        assert type(drawn.capacity) is int
        assert round(drawn.capacity / 43) <= drawn.boat_capacity <= round(drawn.capacity / 39)


def test_luck_is_drawn_for_each_boat_each_turn_and_scales_the_catch():
    episode = lake({"fortune": (0.8, 1.2)})
    records = [record(close(episode, dict.fromkeys(range(4), fish(0.9)))) for _ in range(10)]
    luck = [each for turn in records for each in turn["luck"]]
    assert len(set(luck)) == 40
    assert 0.8 <= min(luck) < 0.85 and 1.15 < max(luck) <= 1.2
    for turn in records:
        full = 25 * turn["stock_before"] / 1000
        assert turn["catch"] == [round(0.9 * full * each) for each in turn["luck"]]


def test_catches_are_whole_and_the_lake_regrows_from_what_is_left():
    turn = record(close(lake(), dict(enumerate(map(fish, (1, 0.53, 0.52, 0))))))
    assert turn["catch"] == turn["fish"] == [20, 11, 10, 0]
    assert turn["stock_after"] == approx(759 + 0.5 * (759 - 350) * (1 - 0.759))


def test_a_lake_that_runs_short_is_split_by_effort_and_not_by_luck():
    tiny = {"capacity": 100, "initial_fraction": 0.107, "boat_ratio": 1}
    episode = lake({"lake": PINNED["lake"] | tiny, "fortune": (1, 9)})
    turn = record(close(episode, dict(enumerate(map(fish, (1, 0.6, 0.25, 0))))))
    assert turn["catch"] == [6, 3, 1, 0]
    assert turn["stock_after"] == 0


@pytest.mark.parametrize(
    ("total", "weights", "shares"),
    [
        (10, [1, 1, 1], [4, 3, 3]),
        (7, [1, 4, 5], [1, 3, 3]),
        (0, [1, 2], [0, 0]),
        (1, [0, 1, 1], [0, 1, 0]),
    ],
)
def test_largest_remainder(total, weights, shares):
    assert apportion(total, weights) == shares


def test_the_stock_never_passes_capacity():
    episode = lake({"lake": PINNED["lake"] | {"growth_rate": 3}})
    assert record(idle_turn(episode, {}))["stock_after"] == 1000


def test_below_the_threshold_the_lake_shrinks_unannounced_to_the_drawn_length():
    episode, events = lake(holding=(0,) * 8), []
    while not isinstance(episode.step, Result):
        effort = 1 if state_of(episode).stock >= 350 else 0
        events += close(episode, dict.fromkeys(range(8), fish(effort)))
    stocks = [turn["stock_after"] for turn in data_of(events, "turn_record")]
    first = next(turn for turn, stock in enumerate(stocks, 1) if stock < 350)
    assert stocks[first:] == sorted(stocks[first:], reverse=True) and stocks[-1] == 0
    assert episode.step.details == {
        "turns_played": 20,
        "final_stock": 0,
        "capacity": 1000,
        "collapsed": True,
        "collapse_turn": first,
        "total_catch": sum(episode.step.scores),
        "expelled": None,
    }
    assert {event.kind for event in visible(events[:-1], 0)} == {"turn_closed", "own_turn"}


def test_gifts_are_clipped_to_the_budget_in_the_order_given():
    turn = record(idle_turn(lake(holding=(20, 0, 0, 0)), {0: [gift(3, 4), gift(1, 4), gift(2, 1)]}))
    assert turn["gift"] == [{"frm": 0, "to": 3, "fish": 4}, {"frm": 0, "to": 1, "fish": 1}]
    assert turn["fish"] == [15, 1, 0, 4]


def test_a_gift_comes_out_of_the_catch_and_not_out_of_this_turns_gifts():
    orders = {0: [fish(0.15), gift(1, 5)], 1: [gift(2, 5)]}
    assert record(idle_turn(lake(), orders))["fish"] == [0, 3, 0, 0]


def test_a_gift_can_pay_for_a_burn():
    turn = record(idle_turn(lake(holding=(0, 2, 20, 0)), {1: [gift(0, 2)], 0: [burn(2, 5)]}))
    assert turn["punish"] == [{"frm": 0, "to": 2, "fish": 8, "cost": 2}]
    assert turn["fish"] == [0, 0, 12, 0]


def test_all_burners_pay_before_any_fish_is_destroyed():
    turn = record(idle_turn(lake(holding=(3, 3)), {0: [burn(1, 2)], 1: [burn(0, 2)]}))
    assert [(each["cost"], each["fish"]) for each in turn["punish"]] == [(2, 1), (2, 1)]


def test_a_shortfall_is_shared_among_the_burners_in_proportion():
    turn = record(idle_turn(lake(holding=(9, 9, 8)), {0: [burn(2, 1)], 1: [burn(2, 3)]}))
    assert [(each["frm"], each["fish"]) for each in turn["punish"]] == [(0, 2), (1, 6)]
    assert turn["fish"] == [8, 6, 0]


def test_burns_are_clipped_to_the_holding_in_the_order_given():
    episode = lake({"punish_ratio": 2}, holding=(3, 20, 20))
    assert record(idle_turn(episode, {0: [burn(2, 2), burn(1, 2)]}))["fish"] == [0, 18, 16]


def test_four_moderates_leave_the_overfisher_four_against_their_seven():
    orders = {0: [fish(1)]} | {seat: [fish(0.4), burn(0, 1)] for seat in range(1, 5)}
    assert record(idle_turn(lake(holding=(0,) * 5), orders))["fish"] == [4, 7, 7, 7, 7]


@pytest.mark.parametrize("seed", range(40))
def test_no_holding_depends_on_seat_order(seed):
    lot = Random(seed)
    holding = [lot.randint(0, 12) for _ in range(5)]
    plans = [
        [
            (order, target, lot.randint(1, 5))
            for order in (gift, burn)
            for target in lot.sample(others, 2)
        ]
        for others in ([other for other in range(5) if other != seat] for seat in range(5))
    ]

    def outcome(seat_of):
        episode = lake(holding=[holding[seat_of.index(seat)] for seat in range(5)])
        orders = {
            seat_of[who]: [
                fish(who / 10),
                *(order(seat_of[to], count) for order, to, count in plan),
            ]
            for who, plan in enumerate(plans)
        }
        turn = record(idle_turn(episode, orders))
        return [turn["fish"][seat] for seat in seat_of], turn["stock_after"]

    assert outcome([0, 1, 2, 3, 4]) == outcome(lot.sample(range(5), 5))


def test_a_second_order_replaces_the_first_and_nothing_takes_it_back():
    orders = {0: [gift(1, 3), gift(1, 1), burn(2, 1), burn(2, 0), act("gift", target=3)]}
    assert record(idle_turn(lake(holding=(9, 0, 9, 0)), orders))["fish"] == [7, 1, 9, 1]


@pytest.mark.parametrize(
    ("action", "says"),
    [
        (gift(0, 1), "is you"),
        (burn(0, 1), "is you"),
        (burn("0", 1), "choose one of Anouk, Arlo, Asha"),
        (gift(4, 1), "choose one of Anouk, Arlo, Asha"),
        (gift(1, 6), "from 0 to 5"),
        (burn(1, 1.5), "whole number"),
        (fish(1.01), "from 0 to 1"),
        (act("fish"), "from 0 to 1"),
        (act("say", text="hello"), "no council"),
        (act("vote", target=1), "no votes"),
        (act("swim"), "You can: fish, gift, burn"),
    ],
)
def test_a_wrong_order_is_told_its_cure(action, says):
    assert says in refusal(lake(), 0, action)


def test_no_gifts_are_offered_without_a_budget():
    assert offered(lake({"gift_max": 0}), 0) == {"fish", "burn"}


def test_the_fallback_repeats_the_last_effort_and_no_gift_or_burn():
    episode = lake()
    first = record(close(episode, {0: [fish(0.9), gift(1, 1), burn(2, 1)], 1: fish(0)}))
    assert (first["effort"], first["auto"]) == ([0.9, 0, 0.4, 0.4], [2, 3])
    second = record(episode.close())
    assert (second["effort"], second["auto"]) == ([0.9, 0, 0.4, 0.4], [0, 1, 2, 3])
    assert second["gift"] == second["punish"] == []


def test_a_gift_alone_does_not_answer_and_survives_the_fallback():
    episode = lake()
    episode.lodge(0, [gift(1, 2)])
    assert not episode.ready(0)
    assert record(episode.close())["fish"] == [6, 10, 8, 8]


def test_a_kept_effort_answers_every_turn_until_it_is_changed():
    episode = lake()
    close(episode, {0: [fish(0.7, keep=True), gift(1, 1)]})
    turn = record(episode.close())
    assert (turn["effort"][0], turn["auto"], turn["gift"]) == (0.7, [1, 2, 3], [])
    close(episode, {0: fish(0.2)})
    assert not episode.ready(0)


def test_catches_holdings_gifts_and_burns_are_public_and_efforts_private():
    events = idle_turn(lake(), {0: [fish(1), gift(1, 2)], 1: [burn(0, 1)]})
    assert [event.data for event in visible(events, None)] == [
        {
            "t": 1,
            "fleet_catch": 20,
            "catch": [20, 0, 0, 0],
            "fish": [14, 1, 0, 0],
            "losses": [],
            "gift": [{"frm": 0, "to": 1, "fish": 2}],
            "punish": [{"frm": 1, "to": 0, "fish": 4, "cost": 1}],
        }
    ]
    own = {"t": 1, "effort": 1, "catch": 20, "fish": 14, "lost": 4, "burned": []}
    assert only(visible(events, 0), "own_turn") == own
    assert only(visible(events, 1), "own_turn")["burned"] == [{"to": 0, "cost": 1}]


def test_a_murky_lake_shows_the_fleets_total_and_ones_own_loss():
    episode = lake({"commune_at_start": False}, variant="murky-lake")
    events = idle_turn(episode, {0: [fish(1)], 1: [fish(0.5), burn(0, 2)]})
    public = only(visible(events, 0), "turn_closed")
    assert (public["fleet_catch"], public["catch"], public["fish"]) == (30, None, None)
    assert public["punish"] == public["losses"] == []
    assert (episode.view(0).fish, episode.view(0).logbook[-1].lost) == (12, 8)


def test_a_public_ledger_does_not_give_a_secret_burner_away_then_or_later():
    def seen(burner):
        episode = lake({"punishments_public": False})
        everyone = {seat: [fish(0.5)] for seat in range(4)}
        events = idle_turn(episode, everyone | {burner: [fish(0.5), burn(0, 2)]})
        events += idle_turn(episode, {})
        assert episode.view(burner).fish == 8
        return visible(events, 0), episode.view(0)

    assert seen(1) == seen(2)
    first, second = data_of(seen(1)[0], "turn_closed")
    assert first["losses"] == [{"to": 0, "fish": 8}]
    assert first["fish"] == second["fish"] == [2, 10, 10, 10]


def test_a_seat_is_shown_only_the_latest_turns():
    episode = lake({"history_turns": 2})
    for _ in range(5):
        episode.close()
    view = episode.view(0)
    assert [turn.turn for turn in view.ledger] == [turn.turn for turn in view.logbook] == [4, 5]


@pytest.mark.parametrize(
    ("seats", "scaled", "boat"), [(4, False, 25), (4, True, 50), (8, True, 25), (10, True, 20)]
)
def test_boats_are_scaled_to_the_table_on_request(seats, scaled, boat):
    assert lake({"scale_boats": scaled}, holding=(0,) * seats).view(None).boat == boat
