"""`--soul mine.py`, in runs and tournaments."""

import csv
import json
from pathlib import Path

import pytest

from bot.lab.headless import Run
from bot.lab.own_players import load_player
from engine import Refusal, find_variant
from souls import read_soul
from souls.models import MODELS

FIRST = "def agent(obs): return obs.legal[0]"
RUN = "run --variant meadow --turns 8 --seed 1"
TOURNAMENT = "tournament --variant meadow --set turns=4 --seed 1 --jobs 1 --against house"
FAULTY = """
import json, os, time
def agent(obs, config):
    turn = obs.scene.turn
    if turn == 1: 1 / 0
    if turn == 2: time.sleep(99)
    if turn == 3: os._exit(7)
    if turn == 4: return {"type": "fish"}
    if turn == 5: raise ValueError(chr(0xD800))
    if turn == 6: return obs.legal[0] | {"more": json.loads("[" * 600 + "]" * 600)}
    return {"action": obs.legal[0], "note": "Still here."}
"""


def results(folder):
    return json.loads(Path(folder, "results.json").read_text())


def test_a_crash_a_hang_an_exit_and_an_illegal_move_each_cost_one_move(overfished):
    Path("faulty.py").write_text(FAULTY)
    Path("first.py").write_text(FIRST)
    seats = "--soul first.py --soul house --move-seconds 1"
    ran = overfished(f"{RUN} --soul faulty.py {seats} --out faulty")
    overfished(f"{RUN} --soul first.py {seats} --out sound")

    cause = "Round 1: The agent failed: ZeroDivisionError: division by zero (line 5)."
    assert results("faulty")["agents"] == [
        {"seat": 0, "decisions": 8, "fallbacks": 6, "first_failure": cause},
        {"seat": 1, "decisions": 8, "fallbacks": 0, "first_failure": None},
    ]
    assert results("faulty")["scores"] == results("sound")["scores"]
    assert (ran.status, ran.err.count("\n"), cause in ran.err) == (0, 1, True)
    assert "2 of 8" in " ".join(ran.out.split())
    log = Path("faulty/logs/policy_agent_0.log").read_text()
    for words in ("out of time", "status 7", "nested", 'cannot "fish"', 'Note: "Still here."'):
        assert words in log


def test_a_tournament_counts_fallbacks_and_tells_the_first(overfished):
    Path("odd.py").write_text("def agent(obs): return obs.legal[obs.scene.turn % 2 * 99]")
    ran = overfished(f"{TOURNAMENT} --soul odd.py --soul greedy --episodes 2 --out t")

    rows = csv.DictReader(Path("t/standings.csv").read_text("utf-8-sig").splitlines())
    rates = {row["soul"]: (row["model"], float(row["fallback_rate"])) for row in rows}
    assert rates == {"odd": ("agent", 0.5), "greedy": ("scripted/greedy", 0)}
    assert (ran.status, ran.err.count("odd fell back at Round 1")) == (0, 1)
    assert "50.0%" in ran.out
    assert "50.0%" in Path("t/report.html").read_text("utf-8")


def test_an_agent_plays_beside_a_model(overfished, server):
    Path("first.py").write_text(FIRST)
    seats = "--soul first.py --soul villager --set seats=2 --set turns=2"
    assert overfished(f"tournament {seats} --episodes 2 --out t").status == 0

    for number in range(2):
        played = results(f"t/episodes/{number}")
        (agent,), (model,) = played["agents"], played["llm"]["seats"]
        assert agent["decisions"] == model["decisions"] > 2
        assert agent["fallbacks"] == model["fallbacks"] == 0


def test_stored_replies_are_not_called_free_once_an_import_has_changed(overfished, server):
    Path("mine.py").write_text("from taking import agent")
    seats = "--soul mine.py --soul villager --set seats=2 --set turns=1 --variant meadow --seed 1"
    command = f"tournament {seats} --episodes 1 --replies kept"
    Path("taking.py").write_text(FIRST)
    overfished(f"{command} --out t")
    assert "all of them free" in overfished(f"{command} --estimate --out again").out

    Path("taking.py").write_text("def agent(obs): return obs.legal[-1]")
    quoted = overfished(f"{command} --estimate --out again").out
    assert "none of them free with --replies: about $0.001," in quoted


def test_chance_follows_from_the_lake_and_the_seat(overfished):
    Path("dice.py").write_text(
        "import random, numpy\n"
        "drawn = [random.random(), numpy.random.rand(), numpy.random.default_rng().random()]\n"
        "def agent(obs):\n"
        "    words = [f'{each:.6f}' for each in drawn] + [''.join(set('abcdefghijklm'))]\n"
        "    return [{'type': 'say', 'text': ' '.join(words)}, obs.legal[0]]"
    )
    variant, dice = find_variant("meadow").changed({"turns": 1}), load_player("dice.py", MODELS)

    def said():
        (turn,) = Run(variant, [dice, dice], 1).play().replay()["turns"]
        return [each["text"].split() for each in turn["messages"]]

    one, other = said()
    assert said() == [one, other]
    assert len({*one[:3], *other[:3]}) == 6


def test_a_resume_is_refused_if_the_code_or_what_it_imports_has_changed(overfished):
    source = "from rules.taking import agent\n"
    Path("rules").mkdir()
    files = {Path("mine.py"): source, Path("rules/taking.py"): f"{FIRST}\n"}
    for file, text in files.items():
        file.write_text(text)
    command = f"{TOURNAMENT} --soul mine.py --out t --episodes"
    assert overfished(f"{command} 1").status == 0

    for file, text in files.items():
        file.write_text(f"{text}edited = True\n")
        ran = overfished(f"{command} 2")
        assert (ran.status, f"{file.name} has changed" in ran.err) == (1, True)
        # As Notepad saves it, it is the same code.
        file.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert "another --move-seconds" in overfished(f"{command} 2 --move-seconds 9").err
    assert "after 1 played already" in overfished(f"{command} 2").out


def test_an_edit_during_play_changes_nothing_and_one_to_an_import_stops_it(overfished):
    Path("mine.py").write_text("from taking import agent")
    Path("taking.py").write_text(FIRST)
    variant, mine = find_variant("meadow").changed({"turns": 1}), load_player("mine.py", MODELS)
    Path("mine.py").unlink()
    assert Run(variant, [mine] * 2, 1).play().results["scores"] == [1, 1]

    Path("taking.py").write_text("def agent(obs): return obs.legal[1]")
    with pytest.raises(Refusal, match=r"taking\.py has changed"):
        Run(variant, [mine] * 2, 1).play()
    with pytest.raises(Refusal):
        read_soul(mine.text, "stored")


@pytest.mark.parametrize(
    ("data", "more", "cause"),
    [
        (None, "", "no such file"),
        (b"def agent(:", "", "SyntaxError"),
        (b"x = 1", "", "defines no agent"),
        (FIRST.encode("utf-16"), "", "Save it as UTF-8"),
        (FIRST.encode(), "--move-seconds nan", "--move-seconds must be"),
    ],
)
def test_a_file_that_cannot_play_is_refused_before_anything_is_written(
    overfished, data, more, cause
):
    if data:
        Path("mine.py").write_bytes(data)
    for command in (f"{RUN} --soul house", f"{TOURNAMENT} --episodes 2"):
        ran = overfished(f"{command} --soul mine.py {more} --out out")
        assert (ran.status, ran.err.count("\n"), Path("out").exists()) == (1, 1, False)
        assert cause in ran.err
