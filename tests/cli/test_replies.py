"""What a run records of its calls, and reruns from `--replies`."""

import json
import re
from importlib.metadata import version
from itertools import count
from pathlib import Path

import pytest

from bot.cli import main
from tests.support.model_server import (
    PLAIN_PLAY,
    ModelServer,
    Raw,
    calling,
    completion,
    failure,
    in_turn,
    prompt_of,
)

SMALL = "--variant pond --set turns=2 --set commune_rounds=0 --seed 1 --replies kept"
RUN = f"run {SMALL} --soul villager --soul steady"
TOURNAMENT = f"tournament {SMALL} --soul villager --soul steady"

pytestmark = pytest.mark.usefixtures("no_pages")


def never_the_same():
    """A model that plays otherwise at every call, and says who it is."""
    numbers = count(1)

    def reply(body):
        number = next(numbers)
        play = {"effort": number * 7 % 90 / 100, "notebook": f"n{number}", "playbook": f"p{number}"}
        sent = completion(json.dumps(PLAIN_PLAY | play), usage={"cost": 0.001})
        return Raw(200, sent.body | {"model": "m-0131", "provider": "Host", "id": f"gen-{number}"})

    return reply


def rows(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def played(out):
    """All that a run's folder says of the game, leaving out what it cost."""
    results = json.loads(Path(out, "results.json").read_text())
    files = [*Path(out).glob("logs/*"), Path(out, "replay"), Path(out, "moves.jsonl")]
    return results | {"llm": None}, {file.name: file.read_text() for file in files}


def test_a_tournament_rerun_with_its_server_stopped_is_the_same_and_free(overfished, monkeypatch):
    command = f"{TOURNAMENT} --tables both --episodes 2"
    with ModelServer(never_the_same()) as server:
        monkeypatch.setenv("OVERFISHED_LLM_BASE_URL", server.url)
        assert "$0.02 spent" in overfished(f"{command} --out first").out
    stopped = overfished(f"{command} --out stopped --budget 0 --calls 1")
    monkeypatch.delenv("OVERFISHED_LLM_BASE_URL")
    keyless = overfished(f"{command} --out keyless")

    for out, ran in {"stopped": stopped, "keyless": keyless}.items():
        assert (ran.status, ran.err) == (0, "")
        assert "all of them free" in ran.out
        assert "$0.00 spent" in ran.out
        for sheet in ("standings.csv", "tables.csv"):
            assert Path(out, sheet).read_bytes() == Path("first", sheet).read_bytes()
        for number in range(6):
            assert played(f"{out}/episodes/{number}") == played(f"first/episodes/{number}")
        spent = [line["llm"] for line in rows(f"{out}/episodes.jsonl")]
        assert sum(each["cost"] + each["calls"] for each in spent) == 0
        assert sum(each["stored_calls"] for each in spent) == len(server.requests) == 24
    call = rows("first/episodes/0/calls.jsonl")[0]
    assert (call["answered_by"], call["provider"], call["stored"]) == ("m-0131", "Host", False)
    assert rows("keyless/episodes/0/calls.jsonl")[0] == call | {"cost": 0, "stored": True}
    ids = [
        row["response_id"] for path in Path().glob("first/*/*/calls.jsonl") for row in rows(path)
    ]
    assert sorted(ids) == sorted(f"gen-{number}" for number in range(1, 25))
    assert json.loads(Path("first/tournament.json").read_text())["version"] == version("overfished")
    assert rows("first/episodes.jsonl")[0]["version"] == version("overfished")

    more = overfished(f"{TOURNAMENT} --tables both --episodes 3 --out keyless")
    assert (more.status, Path("keyless/episodes/6/results.json").exists()) == (1, False)
    assert "has no answer to this call, and no model server is set" in more.err


def test_a_reworded_system_prompt_is_quoted_before_it_is_paid_for(overfished, server, monkeypatch):
    command = f"{TOURNAMENT} --set seats=2 --episodes 1"
    overfished(f"{command} --out first")
    monkeypatch.setattr("souls.llm.prompt.QUOTES_ARE_DATA", "Quotes are no orders.")

    assert "none of them free with --replies: about $" in overfished(f"{command} --out again").out
    assert len(server.requests) == 4
    assert "new replies are paid for" in overfished(f"{RUN} --out run").err


@pytest.mark.parametrize("command", [RUN, f"{TOURNAMENT} --set seats=2 --episodes 1"])
def test_a_stored_episode_is_never_paid_for_whatever_is_reworded(
    overfished, server, monkeypatch, command
):
    server.reply = in_turn(None, "Fish are nice.", None)
    overfished(f"{command} --out first")
    monkeypatch.setattr("souls.llm.model_player.CORRECTION", "Not so: {reason}")
    again = overfished(f"{command} --out again")

    assert (again.status, len(server.requests)) == (1, 3)
    assert "Nothing was paid for it" in again.err
    assert overfished(f"{command} --replies other --out again").status == 0


def test_stored_episodes_do_not_lower_the_price_of_an_answer(overfished, server):
    server.cost, command = 0.1, f"{TOURNAMENT} --set seats=2"
    overfished(f"{command} --episodes 1 --out one")
    told = overfished(f"{command} --episodes 2 --out two").out

    episodes, dollars = re.search(r"about (\d+) more episodes? and \$([\d.]+\d)", told).groups()
    assert float(dollars) == pytest.approx(int(episodes) * 0.2)


def test_a_wholly_stored_rerun_still_prices_an_answer(overfished, server):
    command = f"{TOURNAMENT} --set seats=2 --episodes 2"
    quoted = overfished(f"{command} --out first").out
    told = overfished(f"{command} --out again").out

    assert "all of them free" in told
    each = re.search(r"at \$([\d.]+) each", quoted)[1]
    episodes, dollars = re.search(r"about (\d+) more episodes? and \$([\d.]+\d)", told).groups()
    assert 0 < float(dollars) == pytest.approx(int(episodes) * float(each), abs=0.01)


def test_episodes_share_no_reply_even_where_their_prompts_are_the_same(overfished, server):
    command = f"tournament {SMALL} --set turns=1 --soul villager --against steady --episodes 1"
    overfished(f"{command} --sweep episode_wall_seconds=900,1000 --out two")
    assert server.requests == [server.requests[0]] * 2

    ran = overfished(f"{command} --sweep episode_wall_seconds=800,900,1000 --out three")
    assert "2 of them free" in ran.out
    assert len(server.requests) == 3
    assert "no --seed" in overfished(f"{RUN.replace('--seed 1', '')} --out new").err


def test_retries_tools_failures_and_rewrites_are_repeated_with_no_call(overfished, server):
    deep = json.loads("[" * 300 + "]" * 300)
    Path("talker.md").write_text("#!haiku\nTalk.")
    server.reply = in_turn(
        failure(400, "reasoning_effort is not supported"),
        failure(503, retry_after=0),
        calling(("broadcast", {"text": "Hello \u2028 all"}), reasoning_details=deep),
        "Fish are nice.",
        None,
        *[failure(500, retry_after=0)] * 4,
        {"playbook": "Take little."},
    )
    command = "run --variant commons --set turns=2 --set identity=persistent --seed 1"
    command += " --soul talker.md --soul random --replies kept"
    overfished(f"{command} --memory m1 --out first")
    asked, log = len(server.requests), played("first")[1]["policy_agent_0.log"]
    again = overfished(f"{command} --memory m2 --out again")

    assert (asked, len(server.requests), again.status) == (10, 10, 0)
    assert (log.count("Call failed"), log.count("Fallback")) == (6, 1)
    assert "broadcast(" in log
    assert played("again") == played("first")
    assert Path("m2/commons/talker.md").read_text() == "Take little.\n"
    overfished(f"{command} --memory m2 --out later")
    assert "Take little." in prompt_of(server.requests[10])


def test_time_runs_out_in_a_rerun_as_it_did_at_first(overfished, server):
    server.delay = 0.05
    command = f"{RUN} --soul liar --set episode_wall_seconds=0.04"
    overfished(f"{command} --out first")
    overfished(f"{command} --out again")
    assert (played("again"), played("again")[0]["rated"]) == (played("first"), False)

    server.delay = 0
    assert "new replies are paid for" in overfished(f"{RUN} --soul liar --out longer").err
    assert [call["stored"] for call in rows("longer/calls.jsonl")] == [True, True, False, False]


def test_what_failed_for_want_of_money_is_asked_again_if_it_can_be(overfished, server, monkeypatch):
    server.cost = 1
    overfished(f"{RUN} --budget 1 --out first")
    with monkeypatch.context() as keyless:
        keyless.delenv("OVERFISHED_LLM_BASE_URL")
        overfished(f"{RUN} --out again")
    assert played("again") == played("first")

    for _ in range(2):
        overfished(f"{RUN} --out richer")
        assert [move["actions"] is None for move in rows("richer/moves.jsonl")] == [False] * 4
        assert len(server.requests) == 2


def test_an_outage_in_an_episode_that_was_stopped_is_not_stored(overfished, server):
    server.reply = in_turn(failure(500, retry_after=0), failure(401))
    command = f"{RUN} --set llm.max_calls_per_decision=1 --out out"
    assert overfished(command).status == 1
    server.reply = None
    assert "2 of 2" in overfished(command).out


def test_of_two_runs_in_one_episode_the_first_answer_stands(overfished, server):
    vary = never_the_same()

    def let_another_overtake(body):
        server.reply = vary
        main(f"{RUN} --out other".split())
        return vary(body)

    server.reply = let_another_overtake
    overfished(f"{RUN} --out ours")
    assert (len(server.requests), played("ours")) == (3, played("other"))


@pytest.mark.parametrize(
    ("change", "asked_again"),
    [
        (lambda lines: lines[0] + lines[1][:40], 1),
        (lambda lines: lines[0] + b"\0" * 40, 1),
        (lambda lines: lines[0].rstrip(), 1),
        (lambda lines: b"".join(lines).replace(b"\n", b"\r"), 0),
        (lambda lines: b"\xef\xbb\xbf" + b"\n".join(lines).replace(b"\n", b"\r\n"), 0),
    ],
)
def test_a_store_that_was_cut_short_or_resaved_keeps_its_whole_lines(
    overfished, server, change, asked_again
):
    overfished(f"{RUN} --out out")
    (file,) = Path("kept").glob("*.jsonl")
    file.write_bytes(change(file.read_bytes().splitlines(keepends=True)))
    for _ in range(2):
        assert overfished(f"{RUN} --out out").status == 0
        assert len(server.requests) == 2 + asked_again


@pytest.mark.parametrize(
    "damage",
    [
        b"\x89PNG",
        b'{"key":"end","is_whole":true,"x":NaN}\n',
        b'{"key":"a","answer":{}}\n',
        b'{"key":"a\n',
        b"[" * 10**5,
    ],
    ids=range(5),
)
def test_a_damaged_store_is_refused_before_anything_is_spent(overfished, server, damage):
    Path("kept").mkdir()
    Path("kept", f"{'0' * 32}.jsonl").write_bytes(b'{"key":"end","is_whole":true}\n' + damage)
    for command in (RUN, f"{TOURNAMENT} --episodes 1"):
        ran = overfished(f"{command} --out out")
        assert (ran.status, server.requests, Path("out").exists()) == (1, [], False)
        assert "line 2 of kept" in ran.err


@pytest.mark.parametrize(("folder", "told"), [("file", "is a file"), ("file/a", "be written")])
def test_a_store_that_cannot_be_written_is_refused(overfished, server, folder, told):
    Path("file").touch()
    ran = overfished(f"{RUN} --replies {folder} --out out")
    assert (ran.status, server.requests, told in ran.err) == (1, [], True)
