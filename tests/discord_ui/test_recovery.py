import discord
import pytest

from bot.discord_ui.logins import seconds_to_wait
from bot.host import notices
from bot.host.clock import DAY, HOUR, MINUTE
from bot.store import seasons
from bot.store.database import Write
from bot.store.episodes import Status
from tests.support.discord_world import discord_world, posted, press, said, text_of


def requests(world, method, part, since=0):
    return [
        each
        for each in world.env.http_requests[since:]
        if each.method == method and part in each.path
    ]


async def test_commands_are_synced_only_when_they_have_changed(world, monkeypatch):
    await world.restart()
    assert len(requests(world, "PUT", "/commands")) == 1

    monkeypatch.setattr(world.env.bot.tree.get_command("fish"), "description", "Changed")
    await world.restart()
    assert len(requests(world, "PUT", "/commands")) == 2


@pytest.mark.parametrize("crash_seconds", [1, 30])
def test_a_crash_loop_never_uses_up_the_days_logins(crash_seconds):
    remaining, now = 1000, 0
    while (now := now + seconds_to_wait(1000, remaining, DAY - now)) < DAY:
        remaining, now = remaining - 1, now + crash_seconds

    assert 0 < remaining < 100
    assert seconds_to_wait(1000, 600, DAY) == 0


async def test_a_shard_that_drops_stops_only_its_own_guilds_clocks(tmp_path):
    async with discord_world(tmp_path, shards=2) as world:
        lakes = []
        for shard in (0, 1):
            world.guild = world.env.create_guild(f"Shard {shard}", shard_id=shard)
            world.general = world.guild.create_text_channel("general")
            await world.env.settle()
            lakes.append(await world.start(world.member("ann"), variant="quiet-lake"))
        await world.env.bot.on_shard_disconnect(0)
        await world.env.advance_time(40)
        assert [lake.title for lake in lakes] == ["Turn 1", "Turn 2"]

        await world.env.bot.on_shard_resumed(0)
        await world.env.advance_time(40)
        assert lakes[0].title == "Turn 2"


async def test_removal_from_a_guild_ends_its_lakes_and_leagues_and_no_others(world):
    admin = world.admin()
    league = {
        "name": "Cup",
        "variant": "village",
        "schedule": "daily 19:00",
        "timezone": "UTC",
        "weeks": 1,
    }
    await press(admin, await admin.slash(world.general, "league create", **league), "Create")
    lake = await world.start(admin, variant="quiet-lake")
    abroad, ann = await world.second_guild(admin)
    await ann.slash(abroad, "lake open")
    world.env.inject_error("GET", f"/channels/{lake.channel.id}", status=403, code=50001)
    world.env.bot._connection.parse_guild_delete({"id": str(world.guild.id)})
    await world.env.advance_time(1)

    assert (await lake.stored()).status is Status.ABORTED
    assert await seasons.running(world.services.db) == []
    assert len(world.services.host.rooms()) == 1


async def test_a_member_who_left_the_server_holds_nobody_up(world):
    ann, bo = world.member("ann"), world.member("bo")
    lake = await world.open(ann, variant=world.variant("brief", "quick-lake", turns=3))
    await bo.slash(lake.channel, "lake join")
    world.guild.remove_member(bo)
    await ann.slash(lake.channel, "lake start")
    await ann.slash(lake.channel, "fish", effort=40, keep=True)
    await lake.wait_until(lambda: lake.table is None, step=10)

    assert (await lake.stored()).status is Status.FINISHED


@pytest.mark.parametrize("which", ["lobby", "turn"])
async def test_a_deleted_message_with_the_buttons_is_posted_again(world, which):
    ann = world.member("ann")
    lake = await (world.open if which == "lobby" else world.start)(ann, variant="quiet-lake")
    gone = posted(lake.channel)[-1]
    await world.env.bot.http.delete_message(lake.channel.id, gone.id)
    await world.env.settle()

    again = posted(lake.channel)[-1]
    assert (again.id != gone.id, text_of(again)) == (True, text_of(gone))
    assert said(await ann.click(again, label="Start" if which == "lobby" else "40%"))


async def test_a_council_goes_on_in_a_thread_that_was_archived(world):
    ann = world.member("ann")
    lake = await world.start(ann, variant="quick-lake", seats=4)
    await ann.slash(lake.channel, "say", text="Still here.")
    await world.env.bot.http.edit_channel(lake.thread("Council 1").id, archived=True)
    await lake.reach("Turn 1")

    assert len(lake.speeches()) == sum(
        bool(each.data["text"]) for each in await lake.events("speech")
    )
    assert (lake.name(ann), "Still here.") in lake.speeches()


async def test_a_full_category_gets_a_second(world):
    full = world.guild.create_category("Lakes")
    for number in range(50):
        world.guild.create_text_channel(f"filler-{number}", category=full)
    await world.env.settle()
    lake = await world.open(world.member("ann"))

    category = world.env.bot.get_channel(lake.channel.id).category
    assert (category.name, category.id != full.id) == ("Lakes", True)


async def test_a_card_that_automod_blocks_goes_out_without_the_players_words(world):
    ann = world.member("ann")
    lake = await world.start(ann, variant="meadow")
    await ann.slash(lake.channel, "say", text="A rude word")
    await ann.slash(lake.channel, "harvest", amount=1.0)
    world.env.inject_error("POST", f"/channels/{lake.channel.id}/messages", status=400, code=200000)
    await lake.reach("Round 2")

    card = text_of(lake.message("Round 2 of 60"))
    assert ("rude" in card, "blocked by the server's filters" in card) == (False, True)


async def test_an_ending_that_is_too_large_goes_out_without_its_files(world):
    ann = world.member("ann")
    lake = await world.start(ann, variant=world.variant("brief", "quiet-lake", turns=1))
    await ann.slash(lake.channel, "fish", effort=40)
    world.env.inject_error("POST", f"/channels/{world.general.id}/messages", status=413, code=40005)
    await lake.wait_until(lambda: lake.table is None)

    summary = posted(world.general)[-2]
    assert ("The lake lived" in text_of(summary), summary.attachments) == (True, [])


async def test_a_blocked_lake_stops_asking_and_wakes_when_its_permissions_return(world):
    ann = world.member("ann")
    lake = await world.start(ann, variant="quiet-lake")
    channel, me = (
        world.env.bot.get_channel(lake.channel.id),
        world.env.bot.get_guild(world.guild.id).me,
    )
    await channel.set_permissions(me, overwrite=discord.PermissionOverwrite(send_messages=False))
    await world.env.advance_time(2 * HOUR)
    before = len(world.env.http_requests)
    await world.env.advance_time(HOUR)
    assert 0 < len(world.env.http_requests) - before <= 6

    await channel.set_permissions(me, overwrite=None)
    await world.env.settle()
    assert lake.message("Turn 2")


async def test_a_lake_that_a_crash_caught_in_the_making_leaves_no_channel(world):
    ann = world.member("ann")
    lake = await world.open(ann)
    await world.services.db.commit(Write("DELETE FROM lake_channels", [()]))
    await world.restart()

    assert (await lake.stored()).status is Status.ABORTED
    assert lake.channel.name not in world.guild.channels


async def test_with_a_full_disk_a_move_is_refused_and_nobody_misses_a_turn(world):
    ann = world.member("ann")
    lake = await world.start(ann, variant="quiet-lake")
    writer = world.services.db._writer
    await writer.execute_fetchall("PRAGMA query_only = ON")
    assert "cannot write to its disk" in said(await ann.slash(lake.channel, "fish", effort=10))
    await world.env.advance_time(HOUR + 10)
    await writer.execute_fetchall("PRAGMA query_only = OFF")
    await world.env.advance_time(35)
    assert not lake.table.awaits_showing

    assert "in turn 1" in said(await ann.slash(lake.channel, "fish", effort=20))
    await lake.reach("Turn 2")
    assert not await lake.events(notices.MISSED)


async def test_a_table_that_cannot_resume_stops_no_other_and_is_set_aside_with_its_journal(world):
    broken = await world.start(world.member("ann"), variant="quiet-lake")
    sound = await world.start(world.member("bo"), variant="quiet-lake")
    db = world.services.db
    await db.commit(Write("UPDATE snapshots SET snapshot = '{}' WHERE episode = ?", [(broken.id,)]))
    statuses = []
    for _ in range(3):
        await world.restart()
        statuses.append((await broken.stored()).status)

    assert statuses == [Status.RUNNING, Status.RUNNING, Status.ABORTED]
    assert "kept its record" in text_of(posted(broken.channel)[-1])
    assert await broken.events(notices.BOARD)
    assert await world.services.db.rows("SELECT 1 FROM snapshots WHERE episode = ?", (broken.id,))
    await sound.reach("Turn 2")
    assert len(world.failures) == 4
    world.failures.clear()


async def test_a_table_that_keeps_failing_is_set_aside(world, monkeypatch):
    lake = await world.start(world.member("ann"), variant="quiet-lake")
    monkeypatch.setattr(lake.table.game, "resolve", None)
    await world.env.advance_time(35 * MINUTE)

    (told,) = await lake.events(notices.ABORTED)
    assert told.data == {"reason": "broken"}
    world.failures.clear()


async def test_a_bot_that_has_no_time_to_paint_posts_the_table_in_words(world):
    world.env.bot.easel._rested_at = world.clock.now() + DAY
    ann = world.member("ann")
    lake = await world.start(ann, variant="quick-lake", seats=3)
    await ann.slash(lake.channel, "fish", effort=40, keep=True)
    await lake.reach("Council 2", step=10)
    await world.restart()
    await lake.reach("Turn 6")

    (council,) = (each for each in posted(lake.channel) if text_of(each).startswith("🏛️ Council 2"))
    assert (council.attachments, council.embeds[0].image.url) == ([], None)
    assert "catch · held" in text_of(council)
