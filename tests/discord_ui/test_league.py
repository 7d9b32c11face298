import re
from dataclasses import replace

import aiohttp
import pytest

from bot.discord_ui.publishing.outbox import Outbox
from bot.host.clock import DAY, HOUR, MINUTE
from bot.services.moderation import BANNED_FISHER
from bot.store import episodes, seasons, sweeping
from bot.store.episodes import Occupant
from bot.store.moderation_log import LogEntry
from bot.store.seasons import RoundStage
from tests.support.discord_world import (
    posted,
    press,
    said,
    text_of,
    upload,
)

CUP = {"name": "Cup", "schedule": "daily 19:00", "timezone": "UTC", "weeks": 1}


async def create(world, admin, base="village", dials=None, **options):
    short = {"turns": 2, "commune_rounds": 0, "seats": 4} | (dials or {})
    world.services.variants["short"] = replace(
        world.services.variants[base].changed(short), name="short"
    )
    asked = await admin.slash(
        world.general, "league create", **(CUP | {"variant": "short"} | options)
    )
    assert "has begun" in said(await press(admin, asked, "Create"))
    return await world.services.leagues.find(str(world.guild.id), options.get("name", "Cup"))


async def go_to(world, moment):
    await world.env.advance_time(moment - world.clock.now())


async def rounds_of(world, season):
    return await seasons.rounds_of(world.services.db, season.id)


def titled(world, words):
    return [each for each in posted(world.general) if words in text_of(each)]


def events_of(world):
    return list(world.env.backend.guilds[world.guild.id].scheduled_events.values())


async def test_creating_shows_the_next_three_rounds_and_waits_for_a_yes(world):
    admin = world.admin()
    asked = await admin.slash(world.general, "league create", **CUP, variant="village")

    assert said(asked).count("<t:") == 3
    assert re.search(r"7 rounds a season\. A game takes \d+–\d+ minutes", said(asked))
    assert "no league yet" in said(await admin.slash(world.general, "league schedule"))
    await world.restart()
    await press(admin, asked, "Create")
    assert "created already" in said(await press(admin, asked, "Create"))
    assert len(titled(world, "Cup, season 1")) == len(events_of(world)) == 1


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"schedule": "Mon 7"}, "am or pm"),
        ({"schedule": "now and then"}, "daily 19:00"),
        ({"timezone": "IST"}, "Asia/Kolkata"),
        ({"timezone": "Narnia"}, "Berlin"),
        ({"weeks": 0}, "1 to 26 weeks"),
        ({"schedule": "hourly", "weeks": 26}, "at most 750"),
        ({"name": "x" * 41}, "1 to 40 characters"),
        ({"variant": "villag"}, "Did you mean village"),
    ],
)
async def test_an_unclear_league_is_refused_with_the_cure(world, options, reason):
    typed = CUP | {"variant": "village"} | options

    assert reason in said(await world.admin().slash(world.general, "league create", **typed))


async def test_only_an_admin_creates_a_league(world):
    assert "Manage Server" in said(
        await world.member("ann").slash(world.general, "league create", **CUP)
    )


async def test_nobody_enters_anothers_soul_a_third_entry_or_another_guilds_league(world):
    ann, bo = world.member("ann"), world.member("bo")
    await create(world, world.admin())
    await upload(ann, world.general, "mine.md")
    abroad, ann_abroad = await world.second_guild(ann)

    assert "You have no soul" in said(await bo.slash(world.general, "league enter", soul="mine"))
    assert "no league yet" in said(await ann_abroad.slash(abroad, "league enter", league="Cup"))
    await ann.slash(world.general, "league enter", soul="Mine")
    await ann.slash(world.general, "league enter")
    assert "yourself and mine" in said(await ann.slash(world.general, "league enter", soul="elder"))
    assert "not entered" in said(await bo.slash(world.general, "league withdraw", soul="mine"))
    await ann.slash(world.general, "league withdraw")
    assert "every round" in said(await ann.slash(world.general, "league enter", soul="elder"))


@pytest.mark.parametrize(("base", "named"), [("lake", True), ("village", False)])
async def test_a_check_in_pings_who_asked_and_names_nobody_once_it_closes(world, base, named):
    ann, bo = world.member("ann"), world.member("bo")
    season = await create(world, world.admin(), base)
    await ann.slash(world.general, "league enter", ping=True)
    await bo.slash(world.general, "league enter")
    first = (await rounds_of(world, season))[0]
    await go_to(world, first.due_at - MINUTE)
    (asking,) = titled(world, "round 1")
    assert [each.id for each in asking.mentions] == [ann.id]

    await bo.click(asking, label="Check in")
    (asking,) = titled(world, "1 checked in")
    assert (str(bo.id) in asking.content) == named
    await world.env.advance_time(2 * MINUTE)
    assert not titled(world, "<@")


async def test_a_check_in_does_not_show_who_was_behind_a_banned_fisher(world):
    admin, ann, bo = world.admin(), world.member("ann"), world.member("bo")
    season, guild, bans = await create(world, admin), str(world.guild.id), world.services.bans
    for member in (ann, bo):
        await member.slash(world.general, "league enter", ping=True)
    as_a_fisher = LogEntry(guild, 0, None, BANNED_FISHER, fisher="Asha")
    await bans.add(as_a_fisher, bans.key_of(guild, str(ann.id)))
    await admin.slash(world.general, "mod ban member", member=bo)
    await go_to(world, (await rounds_of(world, season))[0].due_at - MINUTE)

    (asking,) = titled(world, "round 1")
    assert [each.id for each in asking.mentions] == [ann.id]
    assert "banned" in said(await ann.click(asking, label="Check in"))


async def test_at_a_leagues_lake_only_moderators_rule_and_outsiders_cannot_sit(world):
    ann, bo, mod = world.member("ann"), world.member("bo"), world.moderator()
    season = await create(world, world.admin(), dials={"turns": 12})
    await go_to(world, (await rounds_of(world, season))[0].due_at - 20 * MINUTE)
    await ann.slash(world.general, "league enter")
    await world.env.advance_time(10 * MINUTE)
    await ann.click(titled(world, "round 1")[0], label="Check in")
    await world.env.advance_time(10 * MINUTE + 1)
    (lake,) = world.lakes()

    assert "Your score is the fish" in text_of(posted(lake.channel)[0])
    for command in ("pause", "abort"):
        assert "only a moderator" in said(await ann.slash(lake.channel, f"lake {command}"))
    assert "already started" in said(await bo.slash(lake.channel, "lake join"))
    assert "Paused" in said(await mod.slash(lake.channel, "lake pause"))
    await mod.slash(lake.channel, "lake resume")
    await world.env.advance_time(HOUR)
    assert (await lake.stored()).rated
    assert not posted(lake.channel)[-1].components


async def test_a_round_with_no_room_for_its_lakes_says_so_and_counts_for_nothing(world):
    season = await create(world, world.admin())
    await world.member("ann").slash(world.general, "league enter", soul="steady")
    await world.revoke("manage_channels")
    await go_to(world, (await rounds_of(world, season))[0].due_at + MINUTE)

    assert titled(world, "Manage Channels")
    assert titled(world, "counts for nothing")
    assert [each.stage for each in await rounds_of(world, season)][:2] == [
        RoundStage.UNPLAYED,
        RoundStage.WAITING,
    ]


async def test_the_league_is_told_of_skipped_rounds_and_its_event_goes_when_it_ends(world):
    admin = world.admin()
    season = await create(world, admin)
    await world.restart(
        downtime=(await rounds_of(world, season))[0].due_at - world.clock.now() + DAY + 2 * HOUR
    )
    assert len(titled(world, "rounds 1 to 2** had to be skipped")) == 1
    assert events_of(world)[-1].name == "Cup, season 1, round 3"

    await press(admin, await admin.slash(world.general, "league end"), "End the league")
    assert [each.name for each in events_of(world)] == ["Cup, season 1, round 1"]
    assert "season is over" in said(await admin.slash(world.general, "league enter"))


async def test_a_leagues_name_stays_text(world):
    await create(world, world.admin(), name="@everyone **[x](http://a.b)**")
    (card,) = posted(world.general)

    assert "@everyone" not in text_of(card)
    assert "\\[x\\]" in text_of(card)


async def test_everybody_who_asked_is_pinged_however_many_until_the_check_in_closes(world):
    season = await create(world, world.admin())
    users = [str(10**18 + number) for number in range(90)]
    for user in users:
        await world.services.leagues.enter(season, Occupant(user), ping=True)
    await world.env.settle()
    await go_to(world, (await rounds_of(world, season))[0].due_at - MINUTE)

    assert re.findall(r"<@(\d+)>", " ".join(map(text_of, posted(world.general)))) == users
    await world.env.advance_time(2 * MINUTE)
    assert not titled(world, "<@")


async def test_a_league_whose_news_fails_in_any_way_holds_up_no_other(world, monkeypatch):
    admin, send = world.admin(), Outbox.send

    async def drop_the_line(outbox, *arguments):
        if outbox.subject == "Season 1":
            raise aiohttp.ServerDisconnectedError
        return await send(outbox, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Outbox, "send", drop_the_line)
        await create(world, admin)
        await create(world, admin, name="Shield")
        assert titled(world, "Shield, season 1")
    await world.env.advance_time(MINUTE)
    assert len(titled(world, "Cup, season 1")) == 1


async def test_a_round_whose_channel_discord_forbids_is_called_off(world):
    season = await create(world, world.admin())
    await world.member("ann").slash(world.general, "league enter", soul="steady")
    world.env.inject_error("POST", "/guilds/*/channels", status=403, code=50013, times=None)
    await go_to(world, (await rounds_of(world, season))[0].due_at + MINUTE)

    assert titled(world, "could not be opened")
    assert titled(world, "counts for nothing")


async def test_a_league_ends_in_a_server_that_the_operator_no_longer_serves(world):
    await create(world, world.admin(), repeat=True, schedule="Mon 19:00")
    await world.member("ann").slash(world.general, "league enter", soul="steady")
    world.settings = world.settings.model_copy(update={"guilds": frozenset([1])})
    await world.restart()
    await world.env.advance_time(8 * DAY)

    assert await episodes.finished_ids(world.services.db, str(world.guild.id)) == []
    assert await seasons.running(world.services.db) == []


async def test_the_sweeper_leaves_what_a_running_season_has_posted(world):
    await create(world, world.admin())
    db = world.services.db
    made = [tuple(row) for row in await db.rows("SELECT * FROM deliveries")]
    await sweeping.sweep(db, world.clock.now())

    assert [tuple(row) for row in await db.rows("SELECT * FROM deliveries")] == made != []
