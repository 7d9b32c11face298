import asyncio
import json
from importlib.metadata import version

import pytest

from bot.host import notices
from bot.host.clock import DAY
from bot.host.notices import Abort
from bot.store import episodes
from bot.store.episodes import Occupant, Status
from bot.village.forgetting import forget
from engine import Refusal
from souls.cast import find_bundled
from tests.support.backend import open_backend
from tests.support.model_server import PLAIN_PLAY, ModelServer, Raw, completion, failure


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server


async def spent(backend, where="1"):
    (row,) = await backend.db.rows(f"SELECT total(cost) FROM model_calls WHERE {where}")
    return row[0]


async def estimate(folder, server, **options):
    async with open_backend(folder / "estimate", llm_base_url=server.url) as backend:
        await backend.start(("ann", "villager"), **options)
        (row,) = await backend.db.rows("SELECT reserved FROM allowances WHERE owner = 'ann'")
        return row[0]


async def test_every_call_is_recorded_by_seat_owner_episode_and_guild(tmp_path, server):
    sent = completion(json.dumps(PLAIN_PLAY), usage={"cost": server.cost}).body
    server.reply = lambda body: Raw(
        200, sent | {"model": "m-1", "provider": ["odd"], "id": "g\0-1"}
    )
    async with open_backend(tmp_path, llm_base_url=server.url) as backend:
        episode = await backend.start(("ann", "villager"), seats=2, turns=3)
        await episode.finish()
        rows = await backend.db.rows(
            "SELECT owner, guild, episode, count(*), sum(cost), min(prompt_tokens) > 0 "
            "FROM model_calls GROUP BY seat ORDER BY owner"
        )
        origins = await backend.db.rows(
            "SELECT answered_by, provider, response_id FROM model_calls"
        )
        assert (await episodes.load(backend.db, episode.id)).version == version("overfished")

    assert set(map(tuple, origins)) == {("m-1", None, "g-1")}
    assert [tuple(row) for row in rows] == [
        (owner, "g", episode.id, 3, pytest.approx(3 * server.cost), 1) for owner in (None, "ann")
    ]


@pytest.mark.parametrize("cap", ["guild_daily_usd", "daily_usd"])
async def test_a_dear_server_is_stopped_within_a_call_a_seat_and_the_lakes_finish(
    tmp_path, server, cap
):
    server.cost = 0.05
    async with open_backend(tmp_path, llm_base_url=server.url, **{cap: 1.0}) as backend:
        lakes = [await backend.start(seats=3, turns=12) for _ in range(3)]
        for lake in lakes:
            assert (await lake.finish()).status is Status.FINISHED

        assert 1.0 <= await spent(backend) + 1e-9 <= 1.0 + 9 * server.cost


async def test_a_soul_that_spends_its_owners_limit_stops_alone_and_its_owner_is_told(
    tmp_path, server
):
    server.cost = 0.05
    async with open_backend(tmp_path, llm_base_url=server.url, member_daily_usd=0.2) as backend:
        episode = await backend.start(("ann", "villager"), seats=3, turns=10, rated=True)
        seat = next(seat for seat, each in enumerate(episode.table.occupants) if each.user)
        stored = await episode.finish()

        assert await spent(backend, "owner = 'ann'") == pytest.approx(0.2)
        assert [turn["auto"] for turn in await episode.turns()] == [[]] * 4 + [[seat]] * 6
        (told,) = await episode.events(notices.TROUBLE)
        assert (told.audience, told.data["kind"]) == ((seat,), "allowance")
        assert stored.rated


async def test_house_seats_become_scripts_where_the_money_is_not_there(tmp_path, server):
    a_seat = await estimate(tmp_path, server)
    async with open_backend(
        tmp_path, llm_base_url=server.url, guild_daily_usd=2.5 * a_seat
    ) as backend:
        first, second = await backend.start(), await backend.start()
        elsewhere = await backend.start(guild="other")

        models = [
            sum(each.uses_model for each in it.table.occupants) for it in (first, second, elsewhere)
        ]
        assert models == [2, 0, 2]


async def test_a_members_soul_is_refused_with_the_reason_until_the_next_day(tmp_path, server):
    server.cost = 1.0
    async with open_backend(tmp_path, llm_base_url=server.url) as backend:
        episode = await backend.start("ann", ("ann", "villager"), seats=2)
        await episode.table.abort(Abort.ORDERED)
        with pytest.raises(Refusal, match=r"\$0.00 is left of its owner's daily limit of \$1.00"):
            await backend.start(("ann", "villager"))

        await backend.restart(downtime=DAY)
        assert await backend.start("ann", ("ann", "villager"), seats=2)


async def test_a_soul_whose_money_went_after_it_joined_leaves_the_lobby(tmp_path, server):
    server.cost = 1.0
    async with open_backend(tmp_path, llm_base_url=server.url) as backend:
        lobby = await backend.lobby()
        await backend.services.casting.add_soul(lobby, "ann", find_bundled("villager"))
        await backend.start("ann", ("ann", "liar"), seats=2)
        with pytest.raises(Refusal, match="It has left the lobby"):
            await backend.services.casting.start(backend.host, lobby)

        assert lobby.occupants == ()
        assert await backend.services.casting.start(backend.host, lobby)


async def test_a_model_soul_is_refused_when_no_model_is_set(tmp_path):
    async with open_backend(tmp_path) as backend:
        with pytest.raises(Refusal, match="OPENROUTER_API_KEY"):
            await backend.start(("ann", "villager"))


async def test_a_bad_key_is_told_once_and_never_while_one_seat_has_the_floor(
    tmp_path, server, caplog
):
    server.reply = lambda body: failure(401)
    async with open_backend(tmp_path, llm_base_url=server.url) as backend:
        episode = await backend.start(variant="quick-lake", turns=3)
        await episode.finish()
        kinds = [
            row[0] for row in await backend.db.rows("SELECT kind FROM journal ORDER BY number")
        ]
        (told,) = await episode.events(notices.TROUBLE)

    assert (told.audience, told.data["kind"]) == (None, "key")
    assert kinds[: kinds.index(notices.TROUBLE)].count("speech") == 3
    assert caplog.text.count("A model seat falls back") == 1


async def test_an_episode_that_runs_out_of_time_for_models_is_unrated(tmp_path, server):
    server.delay = 0.02
    async with open_backend(tmp_path, llm_base_url=server.url) as backend:
        episode = await backend.start(turns=6, episode_wall_seconds=0.02, rated=True)
        stored = await episode.finish()

        assert (await episode.turns())[-1]["auto"] == [0, 1, 2]
        assert (stored.status, stored.rated) == (Status.FINISHED, False)


@pytest.mark.parametrize(("people", "payer"), [([], "opener"), (["ann"], None)])
async def test_house_souls_are_the_openers_cost_unless_a_person_plays(
    tmp_path, server, people, payer
):
    async with open_backend(tmp_path, llm_base_url=server.url) as backend:
        await backend.start(*people, opener="opener")

        assert {row[0] for row in await backend.db.rows("SELECT owner FROM model_calls")} == {payer}


async def test_a_restart_with_no_model_server_is_not_played_in_silence(tmp_path, server):
    async with open_backend(tmp_path, llm_base_url=server.url) as backend:
        episode = await backend.start(turns=4)
        backend.settings = backend.settings.model_copy(update={"llm_base_url": None})
        await backend.restart()
        await episode.finish()

        (told,) = await episode.events(notices.TROUBLE)
        assert "No model server is set" in told.data["message"]


async def test_a_token_that_calls_itself_a_person_still_pays_for_its_table(tmp_path, server):
    async with open_backend(tmp_path, llm_base_url=server.url) as backend:
        await backend.start("ann", opener="ann", home="web")

        assert {row[0] for row in await backend.db.rows("SELECT owner FROM model_calls")} == {"ann"}


async def test_twenty_lakes_at_ten_times_the_estimate_stop_within_a_call_a_seat(tmp_path, server):
    turns, seats = 8, 4
    a_seat = await estimate(tmp_path, server, seats=seats, turns=turns)
    server.cost = 10 * a_seat / turns
    caps = {
        "member_daily_usd": 3 * a_seat,
        "guild_daily_usd": 90 * a_seat,
        "daily_usd": 160 * a_seat,
    }
    async with open_backend(tmp_path, llm_base_url=server.url, **caps) as backend:
        lobbies = [
            await backend.lobby(seats=seats, turns=turns, guild="gh"[n % 2]) for n in range(20)
        ]
        casting = backend.services.casting
        for number, lobby in enumerate(lobbies):
            await casting.add_soul(lobby, f"owner{number}", find_bundled("villager"))
        tables = await asyncio.gather(*(casting.start(backend.host, each) for each in lobbies))
        assert sum(each.uses_model for table in tables for each in table.occupants) >= 60
        await backend.advance_until(lambda: not backend.host.rooms())

        assert [table.status for table in tables] == [Status.FINISHED] * 20
        assert caps["daily_usd"] <= await spent(backend) <= caps["daily_usd"] + 80 * server.cost
        for guild in "gh":
            most = caps["guild_daily_usd"] + 40 * server.cost
            assert await spent(backend, f"guild = '{guild}'") <= most
        for number in range(20):
            most = caps["member_daily_usd"] + server.cost
            assert await spent(backend, f"owner = 'owner{number}'") <= most
        assert len(server.requests) < 20 * seats * turns / 2


async def test_of_two_substitutes_at_once_only_the_seated_ones_owner_pays(tmp_path, server):
    async with open_backend(tmp_path, llm_base_url=server.url) as backend:
        episode = await backend.start("ann", "bo", seats=2, turns=3)
        table, soul = episode.table, find_bundled("villager")
        await table.set_presence(episode.seat("bo"), "left")
        bring = backend.services.casting.substitute
        async with table._lock:
            first = asyncio.create_task(bring(table, None, Occupant("cy", soul)))
            while not await backend.db.rows("SELECT 1 FROM allowances"):
                assert not first.done()
            second = asyncio.create_task(bring(table, None, Occupant("di", soul)))
            await backend.db.commit()
        await first
        with pytest.raises(Refusal, match="has left or is away"):
            await second
        await episode.finish()

        assert await spent(backend, "owner = 'cy'") == await spent(backend) > 0
        assert await backend.db.rows("SELECT 1 FROM allowances WHERE owner = 'di'") == []


@pytest.mark.parametrize("downtime", [0, DAY])
async def test_the_house_is_not_topped_up_for_an_opener_who_was_forgotten(
    tmp_path, server, downtime
):
    server.cost = 0.05
    async with open_backend(tmp_path, llm_base_url=server.url, member_daily_usd=0.2) as backend:
        episode = await backend.start("bo", seats=2, turns=10, opener="ann", home="web")
        await episode.act("bo", "fish", effort=0.4, keep=True)
        await forget(backend.db, backend.host, backend.services.casting, "ann")
        await backend.restart(downtime)
        await episode.finish()

        assert 0 < await spent(backend) <= 0.2


async def test_a_top_up_is_held_to_the_limit_of_whoever_is_charged_for_it(tmp_path, server):
    """A person who takes over a seat does not make the house's seats the server's gift."""
    server.cost = 0.05
    async with open_backend(tmp_path, llm_base_url=server.url, member_daily_usd=0.2) as backend:
        episode = await backend.start(("bo", "steady"), seats=2, turns=10, opener="ann")
        seat = next(seat for seat, each in enumerate(episode.table.occupants) if each.user)
        await episode.table.kick(seat)
        await episode.table.substitute(seat, Occupant("cy"))
        await episode.act("cy", "fish", effort=0.4, keep=True)
        await episode.finish()

        assert await spent(backend, "owner = 'ann'") == pytest.approx(0.2)
