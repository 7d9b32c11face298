import json
from pathlib import Path

from tests.support.model_server import PLAIN_PLAY, prompt_of

CAST = "--soul steady --soul greedy --soul warden --soul elder"


def test_trials_run_report_and_open_again(overfished):
    ran = overfished(f"run {CAST} --variant pond --set trials=2 --set boats=3 --seed 4 --out t")
    results = json.loads(Path("t/results.json").read_text())
    report = json.loads(overfished("report t --json").out)

    assert (ran.status, ran.err) == (0, "")
    assert "Lake 2 lived" in ran.out
    assert json.loads(Path("t/replay").read_text())["schema"] == "trials-replay/1"
    assert report["welfare"] == sum(sum(lake["scores"]) for lake in results["lakes"])
    assert "Lake 1: The fleet ended with" in overfished("report t").out


def test_the_example_agent_plays_trials_against_the_games_own_first_script(overfished):
    Path("few.toml").write_text('base = "pond"\ntrials = 2\nturns = 2\nseats = 3')
    agent = Path(__file__).parents[2] / "examples" / "agent.py"
    report = json.loads(overfished(f"check {agent} --variant few.toml --json").out)

    assert (report["against"], report["fallbacks"], report["games"]) == ("steady", 0, 9)


def test_a_damaged_lake_is_named(overfished):
    overfished(f"run {CAST} --variant trials --turns 2 --out t")
    replay = json.loads(Path("t/replay").read_text())
    replay["lakes"][1]["crew"][0] = 9
    Path("bad").write_text(json.dumps(replay))

    assert "lakes[1].crew names seat 9" in overfished("report bad").err


def test_a_model_hears_of_the_lake_that_it_watched_and_never_falls_back(overfished, server):
    server.reply = lambda body: PLAIN_PLAY | {"say": "Easy now."}
    souls = "--soul villager " * 4
    overfished(f"run {souls} --variant trials --set trials=2 --set boats=2 --turns 2 --out t")
    results = json.loads(Path("t/results.json").read_text())
    watcher = results["pseudonyms"][results["lakes"][1]["crew"][0]]
    own = [text for text in map(prompt_of, server.requests) if f"You are {watcher}." in text]

    assert results["llm"]["fallbacks"] == 0
    assert "# Lake 1, now over" in own[0]
    assert "Turn 2: the fleet caught" in own[0]
    assert "You fished" not in own[0]
    assert own[0].count("Your score is") == 1
    assert own[-1].partition("# The shore council")[2].partition("# Lake 2")[0].count("Easy") == 4
