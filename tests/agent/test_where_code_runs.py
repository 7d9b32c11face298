"""An agent sees the same through the API and in a run, and the bot never runs one."""

import json

from bot.lab.headless import Run
from bot.lab.own_players import load_player
from souls import load_soul
from souls.models import MODELS
from tests.support.discord_world import discord_world, said, upload
from tests.support.web_world import web_world

RECORDER = """
import json
def agent(obs, config):
    with open(__file__ + ".jsonl", "a") as file:
        print(json.dumps([obs, config]), file=file)
    return obs.legal[0]
"""


def without_names(value, names):
    text = json.dumps(value)
    for seat, name in enumerate(names):
        text = text.replace(name, f"Seat {seat}")
    return json.loads(text)


async def test_a_run_shows_an_agent_what_the_api_does(tmp_path):
    async with web_world(tmp_path / "data") as world:
        ada, sent = await world.client("ada"), []
        name = world.variant("short", "quiet-lake", turns=4, seats=2)
        room = await ada.open(variant=name, mode="platform", versus="greedy", seed=5)
        state = (await ada.ok("GET", room))["room"] | await ada.ok("GET", f"{room}/rules")
        while request := await ada.until(room, "legal"):
            sent.append(request["obs"] | {"legal": request["legal"], "limit": 3})
            await ada.act(room, request)
        variant = world.services.variants[name].live()
    (tmp_path / "mine.py").write_text(RECORDER)
    souls = [load_soul("greedy")]
    souls.insert(state["seat"], load_player(str(tmp_path / "mine.py"), MODELS))
    names = Run(variant, souls, 5).play().game.names

    calls = [json.loads(line) for line in (tmp_path / "mine.py.jsonl").read_text().splitlines()]
    assert len(sent) == 4
    assert without_names([obs for obs, _ in calls], names) == without_names(sent, state["names"])
    config = without_names(calls[0][1], names)
    assert config == without_names(state, state["names"]) | {"id": "headless"}


async def test_code_that_is_uploaded_or_named_is_never_run(tmp_path):
    mark, file = tmp_path / "ran", tmp_path / "mine.py"
    source = f"open({str(mark)!r}, 'w')\ndef agent(obs): return obs.legal[0]\n"
    file.write_text(source)
    async with discord_world(tmp_path / "discord") as world:
        ann = world.member("ann")
        assert "no uploaded code" in said(await upload(ann, world.general, "mine.py", source))
        for first_line in ("", "#!agent\n", "#!function\n", "#!/usr/bin/env python\n"):
            answer = said(await upload(ann, world.general, "mine.md", first_line + source))
            assert "version 1" not in answer
        # After a script's name it is kept as a philosophy, which is only ever text.
        kept = said(await upload(ann, world.general, "mine.md", f"#!scripted/steady\n{source}"))
        assert "version 1" in kept
    async with web_world(tmp_path / "web") as world:
        ada = await world.client("ada")
        refused = await ada.send("POST", "/api/rooms", {"mode": "platform", "versus": str(file)})
        assert "no bundled soul" in refused.json()["error"]
    assert not mark.exists()

    load_player(str(file), MODELS)
    assert mark.exists()
