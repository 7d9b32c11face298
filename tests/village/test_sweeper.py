import pytest

from bot.host.archive import replay_of
from bot.host.clock import DAY, MINUTE
from bot.host.notices import Abort
from bot.store import channels, episodes, playbooks, spending, sweeping, tokens
from bot.store.channels import Delivery, LakeChannel
from bot.store.database import Write
from bot.store.tokens import Bearer
from tests.support.harbour import open_harbour
from tests.support.leagues import League
from tests.support.model_server import ModelServer, prompt_of

SHORT = {"variant": "village", "turns": 2, "commune_rounds": 0}
MINE = ("ann", "mine")


@pytest.fixture
async def harbour(tmp_path):
    with ModelServer(
        lambda body: {"playbook": "Wisdom."} if '"playbook"' in prompt_of(body) else None
    ) as server:
        async with open_harbour(tmp_path, llm_base_url=server.url, keep_logs_days=3) as harbour:
            await harbour.services.library.save("g", *MINE, "#!glm-flash\nI am Ann's.")
            yield harbour


async def rows(harbour, table):
    return [tuple(row) for row in await harbour.db.rows(f"SELECT * FROM {table}")]


async def test_logs_go_after_their_days_and_what_people_look_at_stays(harbour, monkeypatch):
    monkeypatch.setattr(sweeping, "ROWS_A_BATCH", 2)
    played = [await (await harbour.start(MINE, **SHORT)).finish() for _ in range(3)]
    guest = await tokens.issue(harbour.db, Bearer("g", "guest:1", played[0].heading.id))
    own = await tokens.issue(harbour.db, Bearer("g", "ann"))

    async def lasting():
        tables = ("results", "tallies", "playbooks", "sittings")
        return (
            [await replay_of(harbour.db, stored) for stored in played],
            await spending.totals(harbour.db, "g", 0, "owner"),
            *[await rows(harbour, table) for table in tables],
        )

    before, logs = await lasting(), await rows(harbour, "soul_logs")
    await harbour.advance(3 * DAY - 10 * MINUTE)
    assert await rows(harbour, "soul_logs") == logs != []
    assert await rows(harbour, "allowances") != []
    assert await tokens.bearer_of(harbour.db, guest)
    await harbour.advance(DAY + 10 * MINUTE)

    assert await rows(harbour, "soul_logs") == await rows(harbour, "allowances") == []
    assert await tokens.bearer_of(harbour.db, guest) is None
    assert await tokens.bearer_of(harbour.db, own)
    assert await lasting() == before
    assert all(before)


async def test_a_game_that_is_still_on_keeps_everything(harbour):
    episode = await harbour.start(MINE, "bo", **SHORT)
    await episode.reach("Turn 2")

    assert await rows(harbour, "soul_logs") != []
    assert await sweeping.sweep(harbour.db, harbour.clock.now() + DAY) == 0


async def test_tries_and_called_off_lakes_go_unless_set_aside_or_still_in_a_channel(harbour):
    tried = await harbour.start(MINE, turns=2, home="try")
    await tried.finish()
    dropped, shown, aside = [await harbour.start("bo", turns=2) for _ in range(3)]
    for episode in (dropped, shown, aside):
        await episode.table.abort(Abort.UNSTARTED)
    await harbour.db.commit(
        channels.save(LakeChannel(shown.id, 1, 2, 3)),
        Write("INSERT INTO snapshots VALUES (?, '{}')", [(aside.id,)]),
        *(channels.save_delivery(each.id, "end", Delivery(2, 4)) for each in (dropped, shown)),
    )
    spent = await rows(harbour, "model_calls")
    await harbour.restart(4 * DAY)

    assert {row[0] for row in await rows(harbour, "episodes")} == {shown.id, aside.id}
    assert {row[0] for row in await rows(harbour, "journal")} == {shown.id, aside.id}
    assert [row[0] for row in await rows(harbour, "deliveries")] == [shown.id]
    assert await rows(harbour, "model_calls") == spent != []


async def test_a_rewrite_that_waited_past_the_limit_is_still_made_at_its_owners_cost(harbour):
    await harbour.services.casting.scribe.stop()
    stored = await (await harbour.start(MINE, **SHORT)).finish()
    await harbour.advance(5 * DAY)
    assert await playbooks.shelves_with_lessons(harbour.db) != []
    allowances = await rows(harbour, "allowances")
    assert {row[0] for row in allowances} == {stored.heading.id}
    await harbour.restart()

    assert await playbooks.shelves_with_lessons(harbour.db) == []
    assert "ann" in dict(await spending.totals(harbour.db, "g", harbour.clock.now(), "owner"))
    assert "Wisdom." in {row[4] for row in await rows(harbour, "playbooks")}


async def test_a_running_season_loses_only_its_old_check_ins(harbour):
    league = await League.found(harbour, "bo")
    await league.go_to(1, -MINUTE)
    await league.check_in(1, "bo")
    await league.go_to(1, 1)
    (table,) = league.tables()
    await table.abort(Abort.UNSTARTED)
    assert len(await rows(harbour, "check_ins")) == 1
    await league.go_to(6, -MINUTE)
    await league.check_in(6, "bo")
    await sweeping.sweep(harbour.db, harbour.clock.now() - 3 * DAY)

    assert [row[0] for row in await rows(harbour, "check_ins")] == [(await league.rounds())[5].id]
    assert await episodes.find(harbour.db, table.heading.id)
