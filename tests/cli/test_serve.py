"""`overfished serve` as a real process. INSTALLED_OVERFISHED names another copy to try."""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from tests.support.discord_door import (
    MESSAGE_CONTENT_FLAG,
    MESSAGE_CONTENT_INTENT,
    TOKEN,
    discord_door,
)

COMMAND = os.environ.get("INSTALLED_OVERFISHED", Path(sys.executable).with_name("overfished"))


@asynccontextmanager
async def serving(folder, door=None, token=TOKEN):
    settings = {"OVERFISHED_DATA_DIR": str(folder / "data")}
    if door:
        settings |= {
            "DISCORD_TOKEN": token,
            "OVERFISHED_DISCORD_API_URL": door.api,
            "OVERFISHED_DISCORD_GATEWAY_URL": door.ws,
        }
    process = await asyncio.create_subprocess_exec(
        COMMAND, "serve", cwd=folder, env=settings, stdout=PIPE, stderr=PIPE
    )
    try:
        async with asyncio.timeout(120):
            yield process
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()


async def outcome(process):
    out, err = await process.communicate()
    return process.returncode, out.decode(), err.decode()


async def test_with_no_token_it_plays_an_episode_and_says_how_to_connect(tmp_path):
    async with serving(tmp_path) as process:
        status, out, err = await outcome(process)

    assert (status, err) == (0, "")
    assert "Turn 12" in out
    assert "DISCORD_TOKEN=" in out


@pytest.mark.parametrize(("flags", "stop"), [(0, 15), (MESSAGE_CONTENT_FLAG, 2)])
async def test_it_logs_in_prints_the_invite_and_stops_cleanly(tmp_path, flags, stop):
    async with discord_door(flags) as door, serving(tmp_path, door) as process:
        await process.stderr.readuntil(b"Connected to Discord")
        async with serving(tmp_path, door) as second:
            status, _, err = await outcome(second)
        assert (status, err.startswith("Another overfished")) == (1, True)
        process.send_signal(stop)
        status, out, err = await outcome(process)

    assert status == 0
    assert "Traceback" not in err
    assert (
        "https://discord.com/oauth2/authorize?client_id=42&scope=bot+applications.commands" in out
    )
    assert bool(door.intents & MESSAGE_CONTENT_INTENT) == bool(flags)
    assert {command["name"] for command in door.commands} == {
        *("lake", "fish", "gift", "burn", "say", "pass", "vote", "status", "rules", "help")
    }


async def test_a_wrong_token_gets_one_plain_message(tmp_path):
    async with discord_door() as door, serving(tmp_path, door, token="stale-secret") as process:
        status, out, err = await outcome(process)

    assert (status, err.count("\n")) == (1, 1)
    assert "Reset Token" in err
    assert "stale-secret" not in out + err


async def test_an_address_that_does_not_answer_gets_one_plain_message(tmp_path):
    async with discord_door() as door:
        pass
    async with serving(tmp_path, door) as process:
        status, _, err = await outcome(process)

    assert (status, err.count("\n")) == (1, 1)
    assert f"cannot be reached at {door.api}" in err
