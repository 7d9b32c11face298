"""Commons on the command line, with model souls."""

import json
from pathlib import Path

from tests.support.model_server import calling, prompt_of


def test_model_souls_talk_through_a_run_and_keep_their_scratchpads_private(overfished, server):
    def reply(body):
        if "richest" not in prompt_of(body) or body["messages"][-1]["role"] == "tool":
            return None
        tools = {tool["function"]["name"]: tool["function"]["parameters"] for tool in body["tools"]}
        first = tools["send_private"]["properties"]["target"]["enum"][0]
        return calling(("send_private", {"target": first, "text": "Psst."}), ("pledge", {"cap": 0}))

    server.reply = reply
    souls = "--soul baron --soul steward --soul gambler --soul envoy"
    ran = overfished(f"run --variant commons {souls} --turns 3 --seed 1 --out out")
    assert (ran.status, ran.err) == (0, "")
    replay = json.loads(Path("out/replay").read_text())
    assert all(turn["requests"][:3] == [1] * 3 and not turn["auto"] for turn in replay["turns"])
    assert {"slot": 0, "to": 1, "text": "Psst."} in replay["turns"][0]["messages"]
    assert replay["outcome"]["violations"][0] > 0
    heard = {prompt_of(body)[:16] for body in server.requests if "Psst." in prompt_of(body)}
    assert heard == {"You came to be t", "A dead fishery h"}
    assert "SECRET-NOTE" in prompt_of(server.requests[-1])
    assert "SECRET" not in json.dumps(replay) + Path("out/results.json").read_text() + ran.out
    assert json.loads(overfished("report out/replay --json").out)["gate_passed"] is True


def test_prompts_shows_the_tools_that_are_sent(overfished):
    page = overfished("prompts --variant commons").out
    assert '"function": {"name": "propose_pact"' in page and '"propose_pact": {"parties"' in page
    bare = overfished("prompts --variant commons --set reply_format=number").out
    assert "Send just the number" in bare and "JSON" not in bare
