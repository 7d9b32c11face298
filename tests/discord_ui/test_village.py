import json
import re

import pytest

from bot.host.archive import replay_of
from bot.host.clock import MINUTE
from bot.host.notices import Abort
from bot.replay.page import replay_page
from bot.replay.reading import read_replay
from bot.store import episodes
from bot.store.database import Write
from bot.store.villagers import Who
from tests.support.discord_world import (
    discord_world,
    files_of,
    posted,
    press,
    said,
    text_of,
    upload,
)
from tests.support.guessing import sit_out_the_guess
from tests.support.model_server import ModelServer, prompt_of


def shorten_variants(world):
    for name in ("village", "lake"):
        world.variant(name, name, turns=2, commune_rounds=0, seats=4)


async def play(world, opener, *others, soul=None, variant="village", watching=False):
    """A whole episode, and who had which name in it."""
    shorten_variants(world)
    lake = await world.open(opener, variant=variant, play=not watching)
    for other in others:
        await other.slash(lake.channel, "lake join")
    if soul:
        await opener.slash(lake.channel, "lake add", soul=soul)
    await opener.slash(lake.channel, "lake start")
    names = {
        each.soul.name if each.soul else int(each.user): name
        for each, name in zip(lake.table.occupants, lake.table.game.names, strict=True)
    }
    await lake.wait_until(lambda: lake.table is None, step=40)
    await sit_out_the_guess(lake)
    return lake, names


async def test_a_name_survives_a_restart_a_rename_and_an_edit_of_the_soul(world):
    ann = world.member("ann")
    await upload(ann, world.general, "mine.md")
    _, before = await play(world, ann, soul="mine")
    await world.restart()
    world.env.backend.guilds[world.guild.id].members[ann.id].nick = "Annabel"
    await upload(ann, world.general, "mine.md", "#!scripted/greedy")
    _, after = await play(world, ann, soul="mine")

    assert [after[ann.id], after["mine"]] == [before[ann.id], before["mine"]]
    me = said(await ann.slash(world.general, "village me"))
    assert f"You are {before[ann.id]}" in me
    assert f"**{before['mine']}** is your soul mine" in me
    assert f"As {before[ann.id]}: 2 games" in me
    assert "is Annabel" in said(await ann.slash(world.general, "village unmask"))


async def test_village_names_and_true_names_stay_apart_until_an_unmasking(world):
    ann, bo = world.member("annabel"), world.member("bo")
    await upload(ann, world.general, "mine.md")
    for variant in ("lake", "village"):
        await play(world, ann, soul="mine", variant=variant, watching=True)
        _, names = await play(world, ann, variant=variant)

    async def seen():
        return [
            said(await bo.slash(world.general, "village roster")),
            said(await bo.slash(world.general, "village roster", name=names[ann.id].upper())),
            said(await bo.slash(world.general, "standings", variant="village")),
        ]

    for text in await seen():
        assert names[ann.id] in text
        assert not re.search("annabel|mine|house|lake:|fresh|human", text)
    casual = said(await bo.slash(world.general, "standings", variant="lake"))
    assert "mine (annabel)" in casual
    assert not any(re.search(rf"\b{name}\b", casual) for name in names.values())

    await press(ann, await ann.slash(world.general, "village unmask"), "Unmask")
    for text in await seen():
        assert f"{names[ann.id]} · annabel" in text
        assert "mine" not in text
    lake, _ = await play(world, ann)
    assert f"{names[ann.id]} is annabel" in text_of(posted(lake.channel)[-1])


async def test_a_record_counts_gifts_burns_and_lost_lakes(world):
    ann = world.member("ann")
    world.variant(
        "village", "village", turns=2, commune_rounds=0, seats=2, **{"lake.initial_fraction": 0.36}
    )
    lake = await world.start(ann, variant="village")
    rival = lake.rival(ann)
    for turn in (1, 2):
        await lake.reach(f"Turn {turn}")
        await ann.slash(lake.channel, "gift", to=rival, fish=2)
        await ann.slash(lake.channel, "burn", target=rival)
        await ann.slash(lake.channel, "fish", effort=100)
    await lake.wait_until(lambda: lake.table is None)

    page = said(await ann.slash(world.general, "village me"))
    assert "Saved **0 lakes**, and lost 1" in page
    assert "Gave away 4 fish, and spent 2 on burns" in page
    assert re.search(rf"Best friend: \S+ \*\*{rival}\*\* \(4\sgiven", page)
    assert re.search(rf"Rival: \S+ \*\*{rival}\*\* \(\d+\sdealt", page)


async def test_a_note_is_private_and_shows_when_the_two_meet_again(world):
    ann, bo = world.member("ann"), world.member("bo")
    _, names = await play(world, ann, bo)
    await ann.slash(world.general, "village note", name=names[bo.id], text="Lies about *effort*")
    lake = await world.start(ann, bo, variant="village")

    for command in ("status", "village me"):
        assert "Lies about \\*effort\\*" in said(await ann.slash(lake.channel, command))
        assert "Lies" not in said(await bo.slash(lake.channel, command))
    assert "limit is 200" in said(
        await ann.slash(world.general, "village note", name=names[bo.id], text="x" * 201)
    )
    await ann.slash(world.general, "village note", name=names[bo.id])
    assert "Lies" not in said(await ann.slash(lake.channel, "status"))


async def test_after_forgetting_the_id_is_nowhere_and_old_replays_still_open(tmp_path):
    def reply(body):
        return (
            {"playbook": "ANNS-PLAYBOOK"}
            if "ANNS-SOUL" in prompt_of(body) and '"playbook"' in prompt_of(body)
            else None
        )

    with ModelServer(reply) as server:
        async with discord_world(tmp_path, llm_base_url=server.url, lakes_per_member=5) as world:
            ann, bo, admin = world.member("annabel"), world.member("bo"), world.admin()
            await upload(ann, world.general, "mine.md", "#!glm-flash\nANNS-SOUL")
            old, names = await play(world, ann, bo, soul="mine")
            await play(world, ann, soul="mine", variant="lake")
            await ann.slash(world.general, "playbook share", soul="mine")
            await ann.slash(world.general, "agent token")
            await ann.slash(world.general, "village note", name=names[bo.id], text="ANNS-NOTE")
            await bo.slash(
                world.general, "village note", name=names["mine"], text=f"<@{ann.id}>'s?"
            )
            league = {
                "name": "Cup",
                "variant": "village",
                "schedule": "daily 19:00",
                "timezone": "UTC",
                "weeks": 1,
            }
            await press(
                admin, await admin.slash(world.general, "league create", **league), "Create"
            )
            await ann.slash(world.general, "league enter", soul="mine")
            await ann.slash(world.general, "league enter", ping=True)
            abroad, ann_abroad = await world.second_guild(ann)
            await upload(ann_abroad, abroad, "other.md")
            lobby = await world.open(bo, invite=f"<@{ann.id}>")
            await ann.slash(lobby.channel, "lake join")
            world.variant("village", "village", commune_rounds=1)
            running = await world.open(ann, variant="village")
            await bo.slash(running.channel, "lake join")
            await ann.slash(running.channel, "lake add", soul="mine")
            await ann.slash(running.channel, "lake start")
            await bo.slash(running.channel, "say", text=f"Are you <@{ann.id}>?")
            room_before = (await world.services.casting.spending_caps.remaining()).left_for(
                str(world.guild.id), str(ann.id)
            )

            asked = await ann.slash(world.general, "village forget")
            assert "You are forgotten" in said(await press(ann, asked, "Forget me"))
            stored = b"".join(each.read_bytes() for each in tmp_path.glob("overfished.db*"))
            for trace in (str(ann.id), "annabel", "ANNS-"):
                assert trace.encode() not in stored
            assert str(bo.id).encode() in stored

            await world.restart()
            await running.wait_until(lambda: running.table is None, step=MINUTE)
            db = world.services.db
            assert str(ann.id).encode() not in b"".join(
                each.read_bytes() for each in tmp_path.glob("overfished.db*")
            )
            for episode in await episodes.finished_ids(db, str(world.guild.id)):
                replay = await replay_of(db, await episodes.load(db, episode))
                assert replay_page(read_replay(json.dumps(replay).encode()))
            assert names[ann.id] in said(await bo.slash(world.general, "replay", episode=old.id))
            assert f"You are {names[ann.id]}\n" not in said(
                await ann.slash(world.general, "village me")
            )
            room = (await world.services.casting.spending_caps.remaining()).left_for(
                str(world.guild.id), str(ann.id)
            )
            assert room_before[0] <= room[0] < 1


@pytest.mark.parametrize("by", ["member", "soul"])
async def test_a_substitute_plays_on_and_the_score_goes_to_whoever_began(world, by):
    ann, bo, cy = world.member("ann"), world.member("bo"), world.member("cy")
    shorten_variants(world)
    lake = await world.start(ann, bo, variant="lake")
    seat, name = lake.seat(bo), lake.name(bo)
    substitute = {"member": cy} if by == "member" else {"soul": "greedy"}
    assert "has left or is away" in said(
        await ann.slash(lake.channel, "lake substitute", **substitute)
    )
    await bo.slash(lake.channel, "lake leave")
    assert "Only whoever opened" in said(
        await cy.slash(lake.channel, "lake substitute", **substitute)
    )
    assert "cannot take a seat" in said(
        await ann.slash(lake.channel, "lake substitute", member=ann)
    )

    assert name not in said(await ann.slash(lake.channel, "lake substitute", **substitute))
    await world.restart()
    if by == "member":
        assert f"You are {name}" in text_of(posted(lake.boat(cy))[0])
        await cy.slash(lake.channel, "fish", effort=100)
    await lake.wait_until(lambda: lake.table is None, step=40)
    await sit_out_the_guess(lake)
    assert [turn.data["effort"][seat] for turn in await lake.events("turn_record")] == [1, 1]
    standings = said(await ann.slash(world.general, "standings")).splitlines()
    assert sorted(line.split()[0] for line in standings if line.endswith("· 1\xa0game")) == [
        "**ann**",
        "bo",
    ]


async def test_a_rematch_is_one_lobby_in_which_each_gets_their_own_seats_back(world):
    ann, bo = world.member("ann"), world.member("bo")
    lake, _ = await play(world, ann, bo, soul="steady", variant="lake")
    await world.restart()
    for member in (bo, ann, ann):
        assert "The rematch is in" in said(
            await member.click(posted(lake.channel)[-1], label="Rematch")
        )

    (again,) = world.lakes()
    lobby = world.services.host.find(again.id)
    seated = [
        (int(each.user), each.soul and each.soul.name) for each in lobby.occupants if each.user
    ]
    assert sorted(seated, key=str) == sorted(
        [(bo.id, None), (ann.id, None), (ann.id, "steady")], key=str
    )
    assert lobby.setup.variant.dials == (await lake.stored()).setup.variant.dials


async def test_an_invited_lakes_rematch_is_its_guests_alone_and_has_room_for_them(world):
    ann, bo, cy, di = map(world.member, ("ann", "bo", "cy", "di"))
    shorten_variants(world)
    invite = f"<@{bo.id}> <@{cy.id}>"
    lake = await world.start(ann, bo, cy, variant="lake", seats=2, play=False, invite=invite)
    await lake.wait_until(lambda: lake.table is None, step=40)
    farewell = posted(lake.channel)[-1]

    assert "kept for invited" in said(await di.click(farewell, label="Rematch"))
    for member in (ann, bo, cy):
        assert "The rematch is in" in said(await member.click(farewell, label="Rematch"))
    (again,) = world.lakes()
    seated = world.services.host.find(again.id).occupants
    assert sorted(int(each.user) for each in seated) == [bo.id, cy.id]


async def test_souls_and_notes_that_do_not_fit_the_card_come_as_a_file(world):
    ann, registry, guild = world.member("ann"), world.services.registry, str(world.guild.id)
    whos = [Who(str(ann.id), "soul", f"{number:-<32}") for number in range(25)]
    souls = await registry.enrol(guild, whos, named=True)
    for soul in souls:
        await registry.take_note(guild, str(ann.id), soul, "*" * 200)
    answer = await ann.slash(world.general, "village me")

    listed = (await files_of(answer.response))["village.txt"].decode()
    assert said(answer).endswith("*The rest are attached.*")
    for soul in souls:
        assert f"{soul.name} is {soul.who.soul}\n" in listed
        assert f"{soul.name}: {'*' * 200}\n" in listed


async def test_forgetting_reaches_the_notebook_in_an_episode_that_was_set_aside(world):
    ann = world.member("ann")
    await upload(ann, world.general, "mine.md")
    lake = await world.open(ann, variant="quiet-lake", seats=3)
    await ann.slash(lake.channel, "lake add", soul="mine")
    await ann.slash(lake.channel, "lake start")
    await lake.table.abort(Abort.BROKEN)
    db = world.services.db
    written = "UPDATE seats SET standing = json_set(standing, '$.notebook', 'x', '$.playbook', 'x')"
    await db.commit(Write(written, [()]))
    asked = await ann.slash(world.general, "village forget")
    await press(ann, asked, asked.response.components[0]["components"][0]["label"])

    kept = await db.rows("SELECT standing ->> 'notebook', standing ->> 'playbook' FROM seats")
    assert sorted(map(tuple, kept)) == [("", ""), ("x", "x"), ("x", "x")]
