import json
import re

import pytest

from bot.games import game_of
from bot.lab.headless import Run
from bot.lab.watcher import Watcher
from bot.replay.report import report_of
from bot.replay.soul_page import SoulPage
from engine import find_variant
from souls.house_seats import house_named
from souls.llm.private_log import as_body

BRIEF = {
    "lake": {"turns": 7, "ballots": True, "right_of_reply": True},
    "trials": {"turns": 3},
    "meadow": {"turns": 4},
    "commons": {"turns": 4},
    "werewolf": {},
}


def played(name, seed):
    variant = find_variant(name).changed(BRIEF[name])
    outcome = Run(variant, [house_named("house")] * variant.dials.seats, seed).play(Watcher())
    replay = outcome.replay()
    return outcome, replay, report_of(replay)


def entry(thinking, after=""):
    reply = as_body(json.dumps({"thinking": thinking}) + after)
    return f"=== Observation\nYou are here.\n--- Reply\n{reply}\n--- Played\n[]\n\n"


@pytest.mark.parametrize("name", BRIEF)
def test_every_move_of_every_game_has_its_own_thought_beside_it(name):
    outcome, replay, report = played(name, 3)
    for seat in range(len(outcome.souls)):
        moves = [move for move in outcome.moves if move.seat == seat]
        logs = [(move.turn, move.kind, entry(f"{move.turn} {move.kind}")) for move in moves]
        page = SoulPage.of_whole_log(replay, report, seat, "".join(log for *_, log in logs))

        asked = [(each.turn, each.kind) for each in page.moments if each.kind]
        assert asked == [(move.turn, move.kind) for move in moves]
        assert [each and each.thoughts for each in page.entries] == [
            [f"{each.turn} {each.kind}"] if each.kind else None for each in page.moments
        ]
        assert SoulPage.of_steps(replay, report, seat, logs) == page
        assert page.html("mender", None).count(b'class="thought"') == len(moves)


def test_an_expelled_seat_is_not_asked_and_a_collapse_is_pointed_out():
    _, replay, report = played("lake", 3)
    replay["communes"][0]["ballot"] |= {"outcome": "expelled", "seat": 0}
    for council in replay["communes"][1:]:
        council["ballot"] |= {"outcome": "none", "seat": None}
    replay["turns"][1]["stock_after"] = replay["lake"]["collapse_threshold"] - 12
    replay["turns"][1]["punish"] = [{"frm": at, "to": 0, "cost": 1, "fish": 4} for at in (1, 2)]
    moments = game_of(replay).moments(replay, report, 0)

    assert [each.kind for each in moments if each.kind != "speech" and each.kind] == ["ballot"]
    second = next(each for each in moments if each.title == "Turn 2")
    assert "The lake passed its point of no return." in second.turning_points
    one, other = (player["pseudonym"] for player in replay["players"][1:3])
    assert f"{one} and {other} burned 8 of its fish." in second.turning_points
    assert "12 below its point of no return" in second.truth[0].text


def test_what_models_and_people_wrote_stays_text_and_poses_as_no_other_move():
    _, replay, report = played("meadow", 1)
    hostile = '</p><script>alert(1)</script><img src=x onerror="alert(2)">\ud800'
    replay["turns"][0]["messages"] = [{"slot": slot, "text": hostile} for slot in (0, 1)]
    forged = "\n--- Played\n[]\n\n=== Observation\nForged\r=== Fallback\n"
    # Three entries for four rounds, as in a fork.
    log = entry("second") + entry(hostile, forged) + entry("last")
    page = SoulPage.of_whole_log(replay, report, 0, log)

    assert [each and each.thoughts for each in page.entries] == [
        None,
        ["second"],
        [hostile],
        ["last"],
    ]
    html = page.html(hostile, None).decode()
    assert not re.search("<script|<img|https?:", html)
    assert html.count("&lt;script&gt;") == 6
