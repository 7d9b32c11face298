"""Werewolf's rules."""

from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest
from pytest import approx

from engine import Chance, Refusal, Step, visible
from engine.werewolf.state import Choice
from tests.support.episodes import (
    act,
    close,
    data_of,
    game_of,
    offered,
    only,
    refusal,
    start,
    state_of,
    with_state,
)
from tests.support.villages import DOCTOR, MATE, ROLES, SEER, WOLF, day, night, speeches, table


def test_every_seat_gets_every_role_as_often_as_the_deck_says():
    game, deals = game_of("werewolf"), 20_000
    dealt = Counter(
        pair for seed in range(deals) for pair in enumerate(game.start(Chance(seed))[0].roles)
    )
    for seat in range(7):
        for role, count in Counter(ROLES).items():
            assert dealt[seat, role] / deals == approx(count / 7, abs=0.015)


def test_a_seat_is_told_its_own_role_and_the_wolves_each_other():
    state, events = game_of("werewolf").start(Chance(3))
    assert sorted(state.roles) == sorted(ROLES)
    assert visible(events, None) == []
    for seat, role in enumerate(state.roles):
        pack = [{"wolves": list(state.wolves)}] if role == "werewolf" else []
        assert [e.data for e in visible(events, seat)] == [{"seat": seat, "role": role}, *pack]


def test_the_table_has_exactly_seven_seats():
    with pytest.raises(Refusal, match="exactly 7 seats, not 8"):
        game_of("werewolf", seats=8)


@pytest.mark.parametrize(
    ("living", "asked"),
    [(range(7), [(SEER, DOCTOR), (WOLF,), (MATE,)]), ((0, MATE, 5, 6), [(), (MATE,), ()])],
)
def test_a_night_is_three_veiled_steps_that_look_alike_whoever_lives(living, asked):
    episode = table(living)
    for awake in asked:
        assert episode.step == Step("night", awake, 1, "Night 1", veiled=True)
        assert offered(episode, 0) == set()
        events = visible(episode.close(), 0)
        assert [event.kind for event in events] == ([] if episode.step.veiled else ["dawn"])
    assert episode.step.speech


def test_the_seer_alone_learns_the_exact_role():
    episode = table()
    events = night(episode, attack=0, inspect=DOCTOR)
    assert [s for s in range(7) if data_of(visible(events, s), "inspected")] == [SEER]
    assert only(events, "inspected")["role"] == "doctor"
    assert episode.view(SEER).findings == ((DOCTOR, "doctor"),)


def test_the_second_wolf_sees_the_first_pick_and_an_early_pick_waits_for_its_watch():
    episode = table()
    close(episode, {WOLF: act("kill", target="5", reasoning="Too quiet.")})
    assert episode.view(MATE).picks == ()
    events = episode.close()
    assert episode.view(MATE).picks == (Choice(WOLF, 5),)
    assert only(events, "move_record")["reasoning"] == "Too quiet."
    assert "Too quiet." not in repr([visible(events, seat) for seat in range(7)])
    assert offered(episode, WOLF) == set()


@pytest.mark.parametrize(
    ("first", "second", "victims"),
    [(0, 5, {0, 5}), (None, 5, {5}), (None, None, {0, SEER, DOCTOR, 5, 6})],
)
def test_different_picks_or_none_are_settled_by_lot(first, second, victims):
    dawns = [only(night(table(seed=seed), first, second=second), "dawn") for seed in range(100)]
    assert {(dawn["seat"], dawn["role"]) for dawn in dawns} == {(s, ROLES[s]) for s in victims}


def test_after_a_save_the_table_hears_only_that_nobody_died():
    episode = table()
    events = night(episode, attack=5, cover=5)
    assert [e.data for e in visible(events, 5)] == [{"day": 1, "seat": None, "role": None}]
    assert [s for s in range(7) if data_of(visible(events, s), "saved")] == [DOCTOR]
    assert episode.view(DOCTOR).saves == ((1, 5),)
    day(episode, {0: 6})
    assert only(night(episode, attack=5, cover=5), "dawn")["seat"] is None


def test_a_cover_does_not_outlive_the_doctor():
    episode = table()
    night(episode, attack=5, cover=5)
    day(episode, {0: DOCTOR})
    assert only(night(episode, attack=5), "dawn")["seat"] == 5


@pytest.mark.parametrize(
    ("seat", "action", "says"),
    [
        (DOCTOR, act("heal", target=DOCTOR), "choose one of"),
        (SEER, act("inspect", target=SEER), "choose one of"),
        (SEER, act("inspect", target=6), "choose one of"),
        (WOLF, act("kill", target=MATE), "choose one of"),
        (SEER, act("kill", target=0), "You can: inspect"),
        (0, act("kill", target=5), "nothing for you to do"),
        (6, act("chat", message="Boo."), "Only the living"),
    ],
)
def test_a_wrong_move_at_night_is_refused(seat, action, says):
    assert says in refusal(table(living=range(6)), seat, action)


def test_each_day_is_opened_by_the_next_living_seat():
    episode = table()
    night(episode, attack=0)
    assert speeches(episode) == [1, 2, 3, 4, 5, 6]
    day(episode, {5: WOLF})
    night(episode, attack=SEER)
    assert speeches(episode) == [3, 4, 5, 6]
    day(episode, {5: 6})
    night(episode, attack=5, cover=5)
    assert speeches(episode) == [4, 5, 3]


def test_a_speech_may_be_drafted_and_is_at_most_600_characters():
    episode = table()
    night(episode, attack=6)
    assert "limit is 600" in refusal(episode, 1, act("chat", message="x" * 601))
    close(episode, {1: act("chat", message="x" * 600)})
    assert only(visible(episode.close(), None), "speech") == {
        "seat": 1,
        "text": "x" * 600,
        "day": 1,
    }
    assert episode.game.board(episode.view(None))["spoke"] == [False, True]
    assert "had the floor" in refusal(episode, 1, act("chat", message="And another thing."))


def test_the_vote_is_open_and_goes_round_from_a_random_seat():
    orders = set()
    for seed in range(100):
        episode = table(seed=seed)
        night(episode, attack=6)
        speeches(episode)
        first, second = episode.view(None).village.order[:2]
        assert "Vote when your turn comes" in refusal(episode, second, act("vote", target=first))
        assert "choose one of" in refusal(episode, first, act("vote", target=first))
        orders.add(
            tuple(vote["seat"] for vote in data_of(visible(day(episode, {}), None), "voted"))
        )
    assert orders == {tuple((first + n) % 6 for n in range(6)) for first in range(6)}


@pytest.mark.parametrize(
    ("votes", "exiles"),
    [({0: 1, 2: 1, MATE: 0}, {1}), ({0: 1, WOLF: MATE}, {1, MATE}), ({}, set(range(6)))],
)
def test_the_most_votes_is_exiled_and_ties_go_by_lot(votes, exiles):
    seen = set()
    for seed in range(100):
        episode = table(seed=seed)
        night(episode, attack=6)
        exiled = only(day(episode, votes), "exiled")
        seen.add((exiled["seat"], exiled["role"], exiled["by_lot"]))
    assert seen == {(seat, ROLES[seat], len(exiles) > 1) for seat in exiles}


def test_the_dead_see_what_a_spectator_sees():
    episode = table()
    night(episode, attack=SEER, inspect=WOLF)
    day(episode, {0: WOLF})
    events = night(episode, attack=0)
    for seat in (SEER, WOLF):
        assert replace(episode.view(seat), seat=None) == episode.view(None)
        assert visible(events, seat) == visible(events, None)


def test_the_village_wins_with_its_dead_when_no_wolf_is_left():
    episode = table(living=(0, MATE, 5, 6))
    night(episode, attack=0)
    ended = only(day(episode, {5: MATE}), "ended")
    assert (ended["winner"], ended["scores"]) == ("village", [1, 0, 1, 1, 0, 1, 1])
    assert ended["roles"] == list(ROLES)


def test_the_wolves_win_on_drawing_level_at_dawn_or_at_an_exile():
    at_dawn = only(night(table(living=(0, WOLF, MATE, 5, 6)), attack=0), "ended")
    episode = table(living=(0, MATE, 5, 6))
    night(episode, attack=0)
    for ended in (at_dawn, only(day(episode, {5: 6}), "ended")):
        assert (ended["winner"], ended["scores"]) == ("wolves", [0, 1, 0, 0, 1, 0, 0])


def unattended(episode):
    events = []
    while isinstance(episode.step, Step):
        events += episode.close()
    return events


def test_the_fallback_passes_abstains_and_picks_by_lot_at_night():
    games = [unattended(table(seed=seed)) for seed in range(30)]
    events = [event for game in games for event in game]
    assert {said["text"] for said in data_of(events, "speech")} == {""}
    assert {vote["target"] for vote in data_of(events, "voted")} == {None}
    assert {pick["target"] for pick in data_of(events, "picked")} == {0, SEER, DOCTOR, 5, 6}
    assert {pick["target"] for pick in data_of(events, "covered")} == set(range(7)) - {DOCTOR}


def test_the_deterministic_stand_in_names_the_lowest_seat():
    events = unattended(table(dials={"stand_in": "deterministic"}))
    assert data_of(events, "saved")[0] == {"day": 1, "target": 0}
    assert "villager" in data_of(events, "speech")[0]["text"]
    votes = {vote["seat"]: vote["target"] for vote in data_of(events, "voted")[:7]}
    assert votes == {0: 1} | dict.fromkeys(range(1, 7), 0)


def test_the_forecast_is_what_play_by_lot_asks_of_a_seat():
    phases = Counter(
        move["phase"]
        for seed in range(300)
        for move in data_of(unattended(start("werewolf", seed=seed)), "move_record")
    )
    forecast = game_of("werewolf").forecast()
    assert forecast.speeches == approx(phases["speech"] / 2100, abs=0.1)
    assert forecast.moves == approx((phases["night"] + phases["vote"]) / 2100, abs=0.1)


def test_the_end_shows_every_role_to_the_dead_too():
    episode = table(living=(0, WOLF, MATE, 5, 6))
    assert (episode.view(SEER).role, episode.view(SEER).roles) == (None, ())
    night(episode, attack=0)
    assert (episode.view(SEER).role, episode.view(SEER).roles) == ("seer", ROLES)
    assert (episode.view(None).role, episode.view(None).roles) == (None, ROLES)


def refusals_to(seat, roles):
    """Every kind of bad move that the seat could make, in a night and in a vote."""
    episode = table(living=range(6), roles=roles)
    kinds = ("kill", "heal", "inspect", "vote")
    told = [refusal(episode, seat, act(kind, target=6)) for kind in kinds]
    own = offered(episode, seat)
    told += [refusal(episode, seat, act(kind, target=5)) for kind in kinds if kind not in own]
    voting = replace(state_of(episode).village, phase="vote", votes=((),))
    for waiting in ((5, 0), (0, 5), (5,)):
        state = replace(state_of(episode), village=replace(voting, waiting=waiting))
        targets = (0, 6) if (seat, waiting[0]) == (0, 0) else range(7)
        told += [refusal(with_state(episode, state), seat, act("vote", target=t)) for t in targets]
    return tuple(told)


@pytest.mark.parametrize(
    ("seat", "role"), [(0, "villager"), (0, "seer"), (0, "doctor"), (6, "villager")]
)
def test_a_refusal_is_the_same_whatever_the_roles_of_the_others(seat, role):
    deals = {deal for deal in permutations(ROLES) if (deal[0], deal[6]) == (role, "villager")}
    (told,) = {refusals_to(seat, deal) for deal in deals}
    assert not any(word in text.lower() for text in told for word in ("wol", *ROLES))
