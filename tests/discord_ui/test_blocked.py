"""Lakes in whose channel the bot has lost a permission."""

import pytest

from bot.host import notices
from bot.host.clock import DAY, HOUR
from tests.support.discord_world import posted


async def test_it_stops_asking_and_wakes_when_its_permissions_return(world):
    lake = await world.start(world.member("ann"), variant="quiet-lake")
    await world.deny(lake, "send_messages")
    await world.env.advance_time(2 * HOUR)
    before = len(world.env.http_requests)
    await world.env.advance_time(HOUR)
    assert 0 < len(world.env.http_requests) - before <= 6

    await world.deny(lake)
    assert lake.message("Turn 2")


async def test_each_loss_is_told(world):
    lake = await world.start(world.member("ann"), variant="quiet-lake")
    for _ in range(2):
        await world.deny(lake, "send_messages")
        await world.env.advance_time(100)
        await world.deny(lake)

    assert sum("no longer allowed" in each.content for each in posted(world.general)) == 2


async def test_one_that_can_only_not_be_edited_is_called_off_after_a_day_too(world):
    lake = await world.start(world.member("ann"), variant="quiet-lake", pace="slow")
    await world.deny(lake, "view_channel")
    await world.restart(downtime=10)
    await world.env.advance_time(DAY + HOUR)

    assert [each.data for each in await lake.events(notices.ABORTED)] == [{"reason": "stalled"}]


async def test_one_that_was_called_off_leaves_no_channel(world):
    lake = await world.start(world.member("ann"), variant="quiet-lake")
    await world.deny(lake, "send_messages")
    await world.env.advance_time(DAY + 2 * HOUR)

    assert await lake.events(notices.ABORTED)
    assert lake.channel.name not in world.guild.channels


@pytest.mark.parametrize("council", [1, 2])
async def test_a_council_goes_on_if_its_thread_is_deleted_before_the_first_post(world, council):
    ann = world.member("ann")
    lake = await world.open(ann, variant="quick-lake", seats=3)
    if council == 1:
        await world.deny(lake, "send_messages_in_threads")
    await ann.slash(lake.channel, "lake start")
    if council == 2:
        await ann.slash(lake.channel, "fish", effort=40, keep=True)
        await lake.reach("Turn 2", step=10)
        await ann.slash(lake.channel, "fish", effort=40, keep=True)
        await world.deny(lake, "send_messages_in_threads")
        await world.env.advance_time(HOUR)
    thread = lake.thread(f"Council {council}")
    assert posted(thread) == []
    world.env.backend.delete_channel(thread.id)
    await world.deny(lake)
    await lake.wait_until(lambda: lake.title.startswith("Turn"), step=10, most=50)

    assert lake.message(lake.title)
