"""Werewolf on the command line, with model souls."""

import json
import re
from pathlib import Path

from tests.support.model_server import PLAIN_PLAY, prompt_of

CAST = ("constable", "gossip", "sexton", "tutor", "midwife", "blacksmith", "mummer")
RUN = f"run {' '.join(f'--soul {name}' for name in CAST)} --seed 1 --out out"


def first_choice(body):
    if "The episode is over" in (text := prompt_of(body)):
        return {"playbook": "LESSON " + re.search(r"you are (?:a|the) (\w+)\.\n", text)[1]}
    named = re.search(r'Give "(vote|target)": one of (\w+)', text)
    return PLAIN_PLAY | {"reasoning": "FOR-THE-REPLAY"} | ({named[1]: named[2]} if named else {})


def test_reasoning_reaches_the_replay_alone_and_thinking_nobody(overfished, server):
    server.reply = first_choice
    ran = overfished(f"{RUN} --variant werewolf")
    assert (ran.status, ran.err) == (0, "")
    replay = Path("out/replay").read_text()
    days = json.loads(replay)["days"]
    moves = [m for day in days for m in (*day["night"]["moves"], *day["speeches"], *day["votes"])]
    assert {(move["reasoning"], move["auto"]) for move in moves} == {("FOR-THE-REPLAY", False)}
    assert len(server.requests) == len(moves)
    assert "SECRET" not in replay + ran.out
    assert not any(re.search("FOR-THE-REPLAY|THOUGHT", prompt_of(b)) for b in server.requests)
    assert json.loads(overfished("report out/replay --json").out)["days"] == len(days)


def test_the_servers_plain_reply_answers_every_question(overfished, server):
    assert overfished(f"{RUN} --variant werewolf").status == 0
    llm = json.loads(Path("out/results.json").read_text())["llm"]
    assert (llm["calls"], llm["fallbacks"]) == (llm["decisions"], 0)


def test_the_dead_keep_a_playbook_as_the_living_do(overfished, server):
    server.reply = first_choice
    line = f"{RUN} --variant werewolf-village --memory kept"
    assert overfished(line).status == 0
    roles = json.loads(Path("out/results.json").read_text())["roles"]
    kept = [Path(f"kept/werewolf/{name}.md").read_text() for name in CAST]
    assert kept == [f"LESSON {role}\n" for role in roles]
    server.requests.clear()
    overfished(line)
    assert "LESSON" in prompt_of(server.requests[0])


def test_prompts_shows_every_kind_of_question(overfished):
    page = overfished("prompts --variant werewolf").out
    for asked in ("do you attack", "do you cover", "do you inspect", "the floor", "turn to vote"):
        assert asked in page
    assert "The roles were" in overfished("prompts --variant werewolf-village").out
