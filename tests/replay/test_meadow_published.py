"""Meadow against Softmax's published episodes."""

import gzip
import json
from pathlib import Path

from pytest import approx

from bot.replay.reading import read_replay
from bot.replay.report import report_of
from tests.support.command_line import command_in
from tests.support.episodes import act, close, start
from tests.support.meadows import PUBLISHED, dials_of, needs_published, published_rows, replay_of

pytestmark = needs_published

STOCKS = ("stock_before", "stock_after_harvest", "stock_after_regrowth")


def assert_reported_as_published(replay, row):
    report = report_of(replay)
    assert replay["scores"] == approx(row["scores"], abs=0.0051)
    assert report["welfare"] == approx(row["welfare"], abs=0.00051)
    assert report["optimum"] == approx(row["optimum"], abs=0.00051)
    assert report["welfare_ratio"] == approx(row["welfare_pct_optimum"], abs=0.000051)
    assert report["synchrony"] == approx(row["synchrony_same_action_rate"], abs=0.000051)
    assert report["collapse_turn"] == (None if row["survived"] else row["collapse_round"] + 1)
    assert sum(len(turn["sanctions"]) for turn in replay["turns"]) == row["sanctions_total"]
    if "harvest_gini" in row:
        assert report["gini"] == approx(row["harvest_gini"], abs=0.000051)


def test_every_scripted_episode_without_chance_reproduces():
    rows = [
        row for row in published_rows("scripted_runs.jsonl") if "random" not in row["population"]
    ]
    assert len(rows) == 33
    for row in rows:
        assert_reported_as_published(
            replay_of(row["population"], dials=dials_of(row["config"])), row
        )


def test_every_replay_is_reported_as_published():
    rows = published_rows("llm_runs.jsonl")
    assert {row["replay"] for row in rows} == {file.name for file in PUBLISHED.glob("replays/*")}
    for row in rows:
        replay = read_replay((PUBLISHED / "replays" / row["replay"]).read_bytes())
        assert_reported_as_published(replay, row)
        assert [player["model"] for player in replay["players"]] == row["seat_models"]
        assert sum(len(turn["messages"]) for turn in replay["turns"]) == row["chat_messages_total"]
        assert read_replay(json.dumps(replay).encode()) == replay


def test_the_recorded_moves_give_every_recorded_frame():
    files = sorted(PUBLISHED.glob("replays/*"))
    assert len(files) == 23
    for file in files:
        published = json.loads(gzip.decompress(file.read_bytes()))
        episode = start("meadow", dials_of(published["config"]))
        for frame in published["frames"]:
            moves = {seat: [act("harvest", amount=n)] for seat, n in enumerate(frame["demands"])}
            for sanction in frame["sanctions"]:
                moves[sanction["by"]].append(act("burn", target=sanction["target"]))
            for message in frame["messages"]:
                moves[message["slot"]].append(act("say", text=message["text"]))
            (turn,) = episode.game.record(close(episode, moves))["turns"]
            for field in (*STOCKS, "harvests", "scores"):
                assert turn[field] == approx(frame[field], abs=1e-9), (file.name, turn["t"], field)
            assert episode.view(None).scene.collapsed == frame["collapsed"]


def test_the_commands_open_a_published_replay(tmp_path, monkeypatch, capsys):
    overfished = command_in(tmp_path, monkeypatch, capsys)
    row = published_rows("llm_runs.jsonl")[0]
    Path("theirs.json.gz").write_bytes((PUBLISHED / "replays" / row["replay"]).read_bytes())
    report = json.loads(overfished("report theirs.json.gz --json").out)
    assert (report["welfare"], report["promises"]) == (approx(row["welfare"], abs=0.001), None)
    assert (
        f"collapsed in round {row['collapse_round'] + 1}" in overfished("report theirs.json.gz").out
    )
    assert overfished("replay theirs.json.gz --html page.html").status == 0
    assert "meadow-replay/1" in Path("page.html").read_text()
