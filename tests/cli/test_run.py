"""`overfished run`, from its flags to its files."""

import asyncio
import json
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from bot.variant_files import playable_variants
from tests.support.model_server import failure, in_turn, prompt_of

SCRIPTS = "run --soul steady --soul greedy --out out"
MIXED = "run --soul villager --soul steady --soul liar --out out --seed 1"


def read(name):
    return json.loads(Path("out", name).read_text())


def log_of(seat):
    return Path(f"out/logs/policy_agent_{seat}.log").read_text()


def test_a_scripted_run_writes_its_files_without_an_event_loop(overfished, monkeypatch):
    monkeypatch.setattr(asyncio.BaseEventLoop, "__init__", None)
    ran = overfished(f"{SCRIPTS} --turns 4 --set lake.capacity=1000 --set fortune=1")
    results, replay = read("results.json"), read("replay")
    assert (ran.status, ran.err) == (0, "")
    assert results["scores"] == replay["scores"] == replay["turns"][-1]["fish"]
    assert (results["turns_played"], results["capacity"], results["collapsed"]) == (4, 1000, False)
    assert results["models"] == ["scripted/steady", "scripted/greedy"]
    assert results["llm"]["calls"] == 0
    assert replay["turns"][0]["effort"] == [0.4, 1]
    assert [player["pseudonym"] for player in replay["players"]] == results["pseudonyms"]
    assert "Turn 4" in log_of(1)
    for told in (
        *results["pseudonyms"],
        str(results["scores"][1]),
        "The lake lived",
        str(replay["seed"]),
    ):
        assert told in ran.out


def test_a_seed_repeats_a_run_and_a_rerun_leaves_no_stale_files(overfished):
    overfished(f"{SCRIPTS} --seed 5")
    first = read("replay")
    assert "point of no return in turn" in overfished(SCRIPTS + " --soul greedy" * 6).out
    overfished(f"{SCRIPTS} --seed 5")
    assert read("replay") == first
    assert sorted(path.name for path in Path("out").rglob("*.*")) == [
        "calls.jsonl",
        "moves.jsonl",
        "policy_agent_0.log",
        "policy_agent_1.log",
        "replay.html",
        "results.json",
        "table.json",
    ]


def test_a_village_keeps_its_names_across_seeds_and_seats(overfished):
    overfished(f"{SCRIPTS} --variant village --seed 1")
    names = read("results.json")["pseudonyms"]
    overfished("run --soul greedy --soul steady --out out --variant village --seed 2")
    assert read("results.json")["pseudonyms"] == names[::-1]


@pytest.mark.parametrize(
    "variant",
    [name for name, each in playable_variants().items() if "turns" in each.dials.listed()],
)
def test_model_seats_play_every_variant_that_has_turns(overfished, server, variant):
    game = playable_variants()[variant].game_type.name
    script = "steady" if game in ("overfished", "trials") else "random"
    ran = overfished(f"{MIXED.replace('steady', script)} --variant {variant} --turns 6")
    llm = read("results.json")["llm"]
    assert (ran.status, ran.err) == (0, "")
    assert llm["calls"] == llm["decisions"] == len(server.requests) >= 12
    assert (llm["fallbacks"], llm["cost"]) == (0, pytest.approx(llm["calls"] * server.cost))
    assert "(100%)" in ran.out
    assert "SECRET-THOUGHT" in log_of(0)
    pages = sorted(Path("out/logs").glob("*.html"))
    assert [page.stem for page in pages] == ["policy_agent_0", "policy_agent_2"]
    assert pages[0].read_bytes().count(b'class="thought"') == llm["seats"][0]["decisions"]
    assert "SECRET-NOTE" in prompt_of(server.requests[-1])
    assert "SECRET" not in ran.out + log_of(1) + str(read("replay")) + str(read("results.json"))


def test_a_souls_page_is_made_again_from_the_replay_and_log_alone(overfished, server):
    overfished(f"{MIXED} --variant quiet-lake --turns 2")
    page = Path("out/logs/policy_agent_0.html")
    for newer in ("moves.jsonl", "calls.jsonl", "table.json"):
        Path("out", newer).unlink()
    Path("out/logs/policy_agent_0.log").write_bytes(
        log_of(0).replace("\n", "\r\n").encode("utf-16")
    )
    assert overfished("replay out --seat 0 --html again.html").status == 0
    assert Path("again.html").read_bytes() == page.read_bytes()
    assert "has seats 0 to 2" in overfished("replay out --seat 3 --html again.html").err

    overfished(f"{SCRIPTS} --turns 1")
    assert not page.exists()
    Path("out/logs/policy_agent_0.log").unlink()
    assert "there is no log" in overfished("replay out --seat 0 --html again.html").err


def test_model_seats_decide_side_by_side(overfished, server):
    both = threading.Barrier(2, timeout=20)
    server.reply = lambda body: {"effort": 0.7, "place": both.wait()}
    overfished(f"{MIXED} --variant quiet-lake --turns 2")
    assert [turn["effort"] for turn in read("replay")["turns"]] == [[0.7, 0.4, 0.7]] * 2


def test_spending_stops_within_a_call_a_seat_of_the_budget(overfished, server):
    server.cost = 0.4
    ran = overfished(f"{MIXED} --variant quiet-lake --budget 1")
    results = read("results.json")
    assert 1 <= results["llm"]["cost"] < 1 + 2 * server.cost
    assert (ran.status, ran.err.count("\n"), results["rated"]) == (0, 1, True)
    assert "--budget is spent" in ran.err
    assert read("replay")["turns"][-1]["auto"] == [0, 2]


def test_an_episode_out_of_time_finishes_unrated(overfished, server):
    server.delay = 0.05
    ran = overfished(f"{MIXED} --variant quiet-lake --set episode_wall_seconds=0.04")
    assert (ran.status, len(server.requests), read("results.json")["rated"]) == (0, 2, False)
    assert ran.err.count("episode_wall_seconds") == 1


def test_a_bad_key_stops_the_run_and_spares_the_last_one(overfished, server):
    overfished(SCRIPTS)
    earlier = read("results.json"), log_of(0)
    server.reply = lambda body: failure(401)
    ran = overfished(MIXED)
    assert (ran.status, ran.err.count("\n"), len(server.requests)) == (1, 1, 1)
    assert "OVERFISHED_LLM_API_KEY" in ran.err
    assert (read("results.json"), log_of(0)) == earlier


def test_credit_that_runs_out_midway_is_told_once(overfished, server):
    server.reply = in_turn(None, None, failure(402))
    ran = overfished(f"{MIXED} --turns 3")
    assert (ran.status, ran.err.count("\n")) == (0, 1)
    assert "out of credit" in ran.err


def test_a_seat_that_never_makes_sense_is_pointed_out(overfished, server):
    server.reply = lambda body: "Fish are nice."
    ran = overfished("run --soul steady --soul villager --out out --turns 2")
    assert "Seat 1 played nothing but fallbacks" in ran.err
    assert "0 of 4" in ran.out


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        ("--soul stedy", "Did you mean steady?"),
        ("--variant vilage", "Did you mean village?"),
        ("--variant missing.toml", "missing.toml: This cannot be read"),
        ("--set gift_max", "KEY=VALUE"),
        ("--set gift_mx=1", "Did you mean gift_max?"),
        ("--set lake.capacity=big", "lake.capacity cannot be"),
        ("--turns 0", "turns cannot be"),
        ("--seed x", "--seed"),
        ("--budget nan", "--budget"),
        ("--out file/under", "--out"),
        ("--frobnicate", "--frobnicate"),
        ("--soul steady " * 14, "2 to 16 seats, not 17"),
    ],
)
def test_a_mistake_is_one_message_before_anything_is_spent(overfished, server, flags, told):
    Path("file").touch()
    ran = overfished(f"{MIXED} {flags}")
    assert ran.status != 0
    assert told in ran.err
    assert (ran.err.count("\n"), ran.out, server.requests) == (1, "", [])
    assert not Path("out").exists()


def test_a_model_seat_needs_an_endpoint(overfished):
    ran = overfished(MIXED)
    assert (ran.status, Path("out").exists()) == (1, False)
    assert "OPENROUTER_API_KEY" in ran.err


@pytest.mark.posix
def test_ctrl_c_leaves_the_logs_so_far_and_no_traceback(server):
    asked_again, interrupted = threading.Event(), threading.Event()

    def answer_once(body):
        if len(server.requests) > 1:
            asked_again.set()
            interrupted.wait(60)

    server.reply = answer_once
    command = [sys.executable, "-c", "import sys, bot.cli; sys.exit(bot.cli.main())"]
    with subprocess.Popen(command + MIXED.split(), stderr=subprocess.PIPE, text=True) as process:
        assert asked_again.wait(60)
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read().strip(), process.wait()) == ("", 130)
    interrupted.set()
    assert "SECRET-THOUGHT" in Path("out/logs/policy_agent_0.log.part").read_text()


def test_the_terminal_tells_files_of_one_name_apart(overfished, no_pages):
    for folder, script in {"v1": "steady", "v2": "greedy"}.items():
        Path(folder).mkdir()
        Path(folder, "soul.md").write_text(f"#!scripted/{script}")
    ran = overfished("run --soul v1/soul.md --soul house --soul v2/soul.md --turns 1 --out out")

    rows = [line.split() for line in ran.out.splitlines() if line[:4].strip().isdigit()]
    names = read("results.json")["souls"]
    assert [row[2] for row in sorted(rows)] == ["v1/soul", *names[1:7], "v2/soul"]
    assert names[0] == names[7] == "soul"
