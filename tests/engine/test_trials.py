from collections import Counter
from statistics import fmean

import pytest

from engine import Refusal, Step, find_variant, play, visible
from engine.events import SPEECH
from souls import load_soul, script_for
from tests.support.episodes import act, close, game_of, offered, refusal, start

SHORT = {"turns": 2, "commune_rounds": 0, "boats": 3, "trials": 2}


def played(dials=SHORT, seats=5, seed=1):
    game = game_of("trials", dials, seats)
    souls = (["steady", "greedy", "warden", "chancer"] * 4)[:seats]
    result, events = play(game, seed, [script_for(load_soul(each), "trials") for each in souls])
    return result, events, game.record(events)


@pytest.mark.parametrize("seats", [3, 5, 9, 12, 16])
@pytest.mark.parametrize(("trials", "boats"), [(2, 2), (3, 8), (7, 4)])
def test_shares_are_as_equal_as_can_be_and_somebody_always_watches(seats, trials, boats):
    crews = start("trials", {"trials": trials, "boats": boats}, seats).view(None).crews
    fished = Counter(seat for crew in crews for seat in crew)

    assert (len(crews), len(fished)) == (trials, seats)
    assert max(fished.values()) - min(fished.values()) <= 1
    assert all(len(set(crew)) == len(crew) < seats for crew in crews)
    if boats < seats <= boats * trials:
        assert {len(crew) for crew in crews} == {boats}


def test_a_score_is_the_mean_over_ones_own_lakes_and_each_lake_is_new():
    result, _, record = played({"trials": 3}, seats=12)
    for seat, score in enumerate(result.scores):
        lakes = [lake for lake in record["lakes"] if seat in lake["crew"]]
        held = [lake["turns"][-1]["fish"][lake["crew"].index(seat)] for lake in lakes]
        assert (len(held), fmean(held)) == (2, score)
    assert len({lake["lake"]["growth_rate"] for lake in record["lakes"]}) == 3


def test_everybody_has_the_floor_once_between_lakes_and_never_after_the_last():
    _, events, record = played(SHORT | {"trials": 3})
    speakers = [[said["slot"] for said in council["speeches"]] for council in record["councils"]]

    assert speakers == [[0, 1, 2, 3, 4], [1, 2, 3, 4, 0]]
    assert [each.data["seat"] for each in events if each.kind == SPEECH] == sum(speakers, [])  # noqa: RUF017
    assert "100%" in record["councils"][1]["speeches"][0]["text"]


def test_those_ashore_see_every_turn_and_nobody_sees_a_stock():
    _, events, record = played()
    ashore = next(seat for seat in range(5) if seat not in record["lakes"][0]["crew"])
    kinds = Counter(event.kind for event in visible(events, ashore))

    assert (kinds["turn_closed"], kinds["own_turn"]) == (4, 2)
    assert "stock" not in repr([event.data for event in visible(events[:-1], ashore)])


def test_a_gift_and_a_burn_go_by_seat_and_never_ashore():
    episode = start("trials", SHORT, 5)
    giver, friend, foe = episode.view(None).crew
    ashore = next(seat for seat in range(5) if seat not in episode.step.asked)

    assert offered(episode, ashore) == set()
    assert "You are ashore for lake 1" in refusal(episode, ashore, act("fish", effort=1))
    assert "is ashore" in refusal(episode, giver, act("gift", target=ashore))
    orders = [act("fish", effort=1), act("gift", target=friend), act("burn", target=foe)]
    close(episode, {giver: orders})
    seen = episode.view(None)
    (gift,), (burn,) = seen.table.ledger[0].gifts, seen.table.ledger[0].burns
    assert [seen.crew[place] for place in (gift.frm, gift.to, burn.to)] == [giver, friend, foe]


def test_on_the_shore_there_is_only_talk_and_no_order_outlives_its_lake():
    episode = start("trials", SHORT, 5)
    close(episode, {seat: act("fish", effort=1, keep=True) for seat in episode.step.asked})
    episode.close()

    assert (episode.step.title, offered(episode, 3)) == ("Shore council 1", {"say", "pass"})
    assert "only speak" in refusal(episode, 0, act("fish", effort=1, keep=True))
    close(episode, {0: act("say", text="Again?")})
    assert "had the floor" in refusal(episode, 0, act("say", text="And again?"))
    while isinstance(episode.step, Step) and episode.step.speech:
        episode.close()
    assert (episode.step.title, episode.step.turn) == ("Lake 2, turn 1", 3)
    assert not any(map(episode.ready, episode.step.asked))


def test_the_dial_makes_trials_of_any_overfished_variant_and_of_no_other_game():
    variant = find_variant("pond").changed({"Trials": "4"})

    assert variant.game_type.name == "trials"
    assert (variant.dials.boats, variant.dials.seats, variant.dials.turns) == (4, 6, (20, 30))
    assert variant.dials.episode_wall_seconds == 4 * 1800
    assert variant.changed({"trials": 8}).dials.episode_wall_seconds == 8 * 1800
    assert variant.changed({"trials": 8, "episode_wall_seconds": 9}).dials.episode_wall_seconds == 9
    with pytest.raises(Refusal, match="no dial"):
        find_variant("meadow").changed({"trials": 3})
    with pytest.raises(Refusal, match="trials cannot be"):
        find_variant("lake").changed({"trials": 1})
