"""Restarts and failures of Discord, none of which may lose or repeat anything."""

import pytest

from bot.discord_ui.publishing.outbox import Outbox
from bot.host import notices
from bot.host.clock import DAY, HOUR
from tests.support.discord_world import discord_world, posted, said, text_of
from tests.support.model_server import ModelServer, failure


def transcript(lake):
    return [
        each.embeds[0].title if each.embeds else (each.author.name, each.content)
        for each in lake.public_messages()
    ]


async def test_buttons_and_open_forms_outlive_a_restart(world):
    ann, bo = world.member("ann"), world.member("bo")
    lake = await world.open(ann)
    await world.restart()
    await bo.click(posted(world.general)[0], label="Join")
    await ann.click(posted(lake.channel)[0], label="Start")
    menu = await bo.click(lake.thread("Council 1").last_message, label="Speak")
    form = await bo.click(menu.response, label="✏️ Write my own")
    await world.restart()

    assert "Written through a restart" in said(
        await bo.submit_modal(form, {"text": "Written through a restart."})
    )


async def test_a_restart_puts_the_deadline_right_and_posts_nothing_twice(world):
    ann = world.member("ann")
    lake = await world.start(ann, variant="quiet-lake")
    before = transcript(lake)
    await world.restart(downtime=HOUR)

    assert transcript(lake) == before
    assert f"<t:{int(world.clock.now()) + 30}:T>" in text_of(lake.message("Turn 1"))


@pytest.mark.parametrize("restart", [False, True])
async def test_a_post_whose_answer_was_lost_is_found_and_not_repeated(world, monkeypatch, restart):
    once, lost = Outbox.once, set()

    async def lose_each_first_answer(outbox, key, channel, make, recognise=None):
        async def make_and_lose():
            made = await make()
            if key not in lost and not key.startswith("boat"):
                lost.add(key)
                raise ConnectionResetError
            return made

        return await once(outbox, key, channel, make_and_lose, recognise)

    monkeypatch.setattr(Outbox, "once", lose_each_first_answer)
    variant = world.variant("brief", "quick-lake", turns=2, seats=3)
    lake = await world.open(world.member("ann"), variant=variant, play=False)
    for _ in range(3):
        await world.moderator().slash(lake.channel, "lake add", soul="steady")
    await world.moderator().slash(lake.channel, "lake start")
    names = lake.table.game.names
    while "cast" not in lost:
        await (world.restart() if restart else world.env.advance_time(0))
        await world.env.advance_time(10)

    seen = transcript(lake)
    assert len(seen) == len(set(seen)) + 1
    assert seen.count("🏛️ Council 1") == 2
    assert [name for name, _ in lake.speeches()] == list(names)
    assert {"🎣 Turn 1", "🎣 Turn 2", "🪷 The lake lived"} <= set(seen)
    assert len(posted(world.general)) == 3


async def test_nobody_misses_a_turn_that_discord_would_not_post(world):
    ann = world.member("ann")
    lake = await world.start(ann, variant="quiet-lake")
    await ann.slash(lake.channel, "fish", effort=30)
    world.env.inject_error("POST", "/channels/*/messages", status=503, times=12)
    await world.env.advance_time(300)
    assert lake.title == "Turn 2"

    await lake.wait_until(lambda: "🎣 Turn 2" in transcript(lake), step=10)
    assert "in turn 2" in said(await ann.click(lake.message("Turn 2"), label="30%"))


async def test_nobodys_time_runs_while_the_gateway_is_down(world):
    ann = world.member("ann")
    lake = await world.start(ann, variant="quiet-lake")
    await world.env.bot.on_shard_disconnect(0)
    await world.env.advance_time(HOUR)
    await world.env.bot.on_shard_resumed(0)
    await world.env.advance_time(25)

    assert lake.title == "Turn 1"
    await world.env.advance_time(10)
    assert lake.title == "Turn 2"


async def test_a_channel_that_stays_blocked_ends_its_episode_after_a_day(world):
    lake = await world.start(world.member("ann"), variant="quiet-lake")
    path = f"/channels/{lake.channel.id}/messages"
    world.env.inject_error("POST", path, status=403, code=50013, times=None)
    await world.env.advance_time(DAY + HOUR)

    assert [each.data for each in await lake.events(notices.ABORTED)] == [{"reason": "stalled"}]
    assert sum("no longer allowed" in each.content for each in posted(world.general)) == 1


async def test_deleting_the_channel_ends_its_episode(world):
    lake = await world.start(world.member("ann"))
    world.env.backend.delete_channel(lake.channel.id)
    await world.env.settle()

    assert [each.data for each in await lake.events(notices.ABORTED)] == [{"reason": "homeless"}]
    assert await world.services.db.rows("SELECT * FROM lake_channels") == []


@pytest.mark.parametrize("gone", ["thread", "webhook", "floor message", "boat"])
async def test_a_council_goes_on_when_something_of_it_is_deleted(world, gone):
    ann = world.member("ann")
    lake = await world.start(ann, seats=2)
    backend, council = world.env.backend, lake.thread("Council 1")
    await ann.slash(lake.channel, "say", text="Still here.")
    if gone == "webhook":
        backend.delete_webhook(next(iter(backend.webhooks)))
    elif gone == "floor message":
        backend.delete_message(council.id, posted(council)[0].id)
    else:
        backend.delete_channel(council.id if gone == "thread" else lake.boat(ann).id)
    await lake.wait_until(lambda: "🎣 Turn 1" in transcript(lake), most=20)

    assert lake.speeches().count((lake.name(ann), "Still here.")) == 1
    assert "**Turn 1** is open" in posted(lake.boat(ann))[-1].content


async def test_speeches_do_not_follow_a_webhook_that_is_moved_to_another_channel(world):
    ann, bo, backend = world.member("ann"), world.member("bo"), world.env.backend
    lake = await world.start(ann, bo, seats=2)
    backend.delete_channel(lake.thread("Council 1").id)
    next(iter(backend.webhooks.values())).channel_id = world.general.id
    for person in (ann, bo):
        await person.slash(lake.channel, "say", text="Still here.")
    await lake.wait_until(lambda: "🎣 Turn 1" in transcript(lake), most=20)

    assert not any("Still here." in each.content for each in posted(world.general))
    assert sum("Still here." in each.content for each in posted(lake.channel)) == 2
    await world.restart()
    assert not await world.services.db.rows("SELECT * FROM moderation_log")


@pytest.mark.parametrize(("status", "code"), [(403, 160005), (401, 50027), (400, 50006)])
async def test_a_speech_that_is_refused_for_good_does_not_freeze_the_table(world, status, code):
    ann = world.member("ann")
    lake = await world.start(ann, seats=2)
    await ann.slash(lake.channel, "say", text="Still here.")
    webhook = next(iter(world.env.backend.webhooks))
    times = None if code == 50027 else 1
    world.env.inject_error("POST", f"/webhooks/{webhook}/*", status=status, code=code, times=times)
    await lake.wait_until(lambda: "🎣 Turn 1" in transcript(lake), most=20)

    in_the_channel = [each for each in posted(lake.channel) if each.webhook_id]
    assert bool(in_the_channel) == (code == 160005)


async def test_a_step_that_is_posted_as_the_gateway_drops_starts_no_clock(world, monkeypatch):
    ann = world.member("ann")
    lake, show = await world.start(ann, variant="quiet-lake"), Outbox.show

    async def drop_while_posting(*arguments):
        await world.env.bot.on_shard_disconnect(0)
        return await show(*arguments)

    monkeypatch.setattr(Outbox, "show", drop_while_posting)
    await ann.slash(lake.channel, "fish", effort=30)
    await world.env.advance_time(HOUR)

    assert lake.title == "Turn 2"


async def test_a_boat_is_built_once_however_often_boarding_fails(world):
    world.env.inject_error("PUT", "/channels/*/thread-members/*", status=503, times=3)
    ann = world.member("ann")
    lake = await world.start(ann, variant="quiet-lake")
    await world.env.advance_time(10)

    assert [each.name for each in lake.channel.threads] == ["Onlookers", lake.boat(ann).name]


async def test_a_speech_that_automod_blocks_leaves_a_placeholder(world):
    ann = world.member("ann")
    lake = await world.open(ann, seats=2)
    await ann.slash(lake.channel, "lake add", soul="steady")
    await ann.slash(lake.channel, "lake start")
    await ann.slash(lake.channel, "pass")
    world.env.inject_error("POST", "/webhooks/*", status=400, code=200000)
    await lake.reach("Turn 1")

    ((_, text),) = lake.speeches()
    assert "blocked by the server's filters" in text


async def test_an_unknown_model_is_told_to_the_souls_owner_alone(tmp_path):
    with ModelServer(lambda body: failure(404, "No such model")) as server:
        async with discord_world(tmp_path, llm_base_url=server.url) as world:
            ann, owner = world.member("ann"), world.member("owner")
            lake = await world.open(ann, seats=2, variant="quiet-lake")
            await owner.slash(lake.channel, "lake add", soul="villager")
            await ann.slash(lake.channel, "lake start")
            await lake.reach("Turn 4")

            (told,) = posted(lake.boat(owner))
            assert "Your soul **villager** is falling back" in told.content
            assert "⚠️" not in "".join(map(text_of, lake.public_messages()))
