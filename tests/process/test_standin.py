"""The stand-in is as hard on a bot as it claims to be."""

import aiohttp
import pytest

from tests.standin.faults import HANG_UP, Fault
from tests.standin.server import StandIn
from tests.standin.world import TOKEN

POST = "POST /channels/{channel_id}/messages"


@pytest.fixture
async def discord():
    async with StandIn(limits=True) as discord:
        yield discord


@pytest.fixture
async def http():
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {TOKEN}"}) as http:
        yield http


@pytest.fixture
def call(discord, http):
    async def call(method, path, **body):
        async with http.request(method, discord.api + path, json=body or None) as response:
            return response.status, await response.json(content_type=None)

    return call


async def test_a_channel_and_the_bot_have_limits_that_can_be_lifted(discord, call, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1_800_000_000)
    messages = f"/channels/{discord.add_guild().general.id}/messages"
    assert [(await call("POST", messages, content="a"))[0] for _ in range(6)] == [200] * 5 + [429]
    assert [(await call("GET", "/users/@me"))[0] for _ in range(45)] == [200] * 44 + [429]
    assert (await call("POST", "/webhooks/7/token", content="a"))[0] == 429
    assert (await call("POST", "/interactions/7/token/callback", type=5))[1]["code"] == 10062
    assert discord.limited == {"user": 1, "global": 2}
    discord.limits.enforced = False
    assert (await call("POST", messages, content="a"))[0] == 200


async def test_a_call_can_fail_after_taking_effect_and_a_nonce_spares_the_repeat(discord, call):
    general = discord.add_guild().general
    messages, body = f"/channels/{general.id}/messages", {"nonce": "n", "enforce_nonce": True}
    for outcome in (50013, Fault(503), Fault(HANG_UP, after=True)):
        discord.faults.fail(POST, outcome)
    assert [(await call("POST", messages, content="a", **body))[0] for _ in range(2)] == [403, 503]
    assert not general.messages
    with pytest.raises(aiohttp.ClientError):
        await call("POST", messages, content="a", **body)
    (first,) = general.messages
    assert (await call("POST", messages, content="a", **body))[1]["id"] == first


async def test_what_is_archived_or_gone_is_refused_with_its_code(discord, call):
    guild = discord.add_guild()
    lake = discord.add_channel(guild, {"name": "lake"})
    thread = discord.add_thread(lake, {"name": "boat", "auto_archive_duration": 60})
    message = discord.post(thread, {"content": "a"})
    _, webhook = await call("POST", f"/channels/{lake.id}/webhooks", name="Council")
    edit = ("PATCH", f"/channels/{thread.id}/messages/{message['id']}")
    speak = ("POST", f"/webhooks/{webhook['id']}/{webhook['token']}")
    for switch, request, code in (
        (lambda: discord.archive(thread), edit, 50083),
        (lambda: discord.delete_message(thread, message), edit, 10008),
        (lambda: discord.delete_webhook(webhook), speak, 10015),
        (lambda: discord.remove_bot(guild), edit, 50001),
        (lambda: discord.delete_channel(lake), edit, 10003),
    ):
        switch()
        assert (await call(*request, content="b"))[1]["code"] == code


async def test_a_shard_has_its_own_guilds_and_is_replayed_what_it_missed(discord, http):
    other, own = discord.add_guild(), discord.add_guild()

    async def greet(op, count, **data):
        socket = await http.ws_connect(discord.ws)
        await socket.send_json({"op": op, "d": {"token": TOKEN, **data}})
        frames = [await socket.receive_json() for _ in range(1 + count)]
        await socket.close(code=4000)
        return frames[1:]

    ready, guild = await greet(2, 2, intents=1, shard=[1, 2])
    assert guild["d"]["id"] == own.id
    for each in (other, own):
        discord.add_channel(each, {"name": "lake"})
    replayed = await greet(6, 2, session_id=ready["d"]["session_id"], seq=guild["s"])
    assert [(each["t"], each["s"]) for each in replayed] == [("CHANNEL_CREATE", 3), ("RESUMED", 4)]
    assert discord.gateway.identifies == {TOKEN: 1}
