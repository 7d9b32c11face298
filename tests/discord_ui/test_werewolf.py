import re

import pytest

from bot.web.messages import messages_for, readable_by
from bot.web.requests import request_for
from engine.werewolf import game as werewolf
from tests.support.discord_world import discord_world, posted, press, said, text_of

ROLES = ("werewolf", "villager", "seer", "werewolf", "doctor", "villager", "villager")


@pytest.fixture
def deal(monkeypatch):
    """Fix which seat gets which role. The rest of the start is the game's own."""
    start = werewolf.Werewolf.start

    def fix(roles):
        class Dealer:
            def generator(self, stream):
                return self

            def sample(self, deck, count):
                return roles

        monkeypatch.setattr(werewolf.Werewolf, "start", lambda game, chance: start(game, Dealer()))

    return fix


async def seven_people(world, **options):
    people = [world.member(f"person{number}") for number in range(7)]
    lake = await world.start(*people, **({"variant": "werewolf"} | options))
    return lake, sorted(people, key=lake.seat), lake.table.game.names


async def at_night(lake, person, name):
    card = await person.click(lake.message(lake.title), label="Night")
    return said(await press(person, card, name))


async def hold_the_day(lake, seated, day, exile):
    """Everybody speaks, and all vote for one seat, which abstains."""
    await lake.reach(f"Day {day}")
    for seat in lake.table.view_for(None).board.shown["living"]:
        await seated[seat].slash(lake.channel, "say", text=f"Seat {seat} is innocent.")
    await lake.reach(f"Day {day} vote")
    name = lake.table.game.names[exile]
    while lake.title == f"Day {day} vote":
        for voter in (each for each in seated if lake.is_asked(each)):
            label = "Abstain" if voter is seated[exile] else name
            await voter.click(lake.message(f"Day {day} vote"), label=label)
        await lake.world.env.advance_time(2.5)


async def test_people_play_every_role_to_the_end_through_a_restart_at_night(world, deal):
    deal(ROLES)
    lake, seated, names = await seven_people(world)
    wolf, villager, seer, other_wolf, doctor = seated[:5]

    role_card = said(await wolf.click(posted(lake.boat(wolf))[0], label="My role"))
    assert f"**{names[3]}** is your fellow wolf" in role_card
    assert "nothing to do" in said(await villager.click(lake.message("Night 1"), label="Night"))
    assert f"inspect **{names[0]}**" in await at_night(lake, seer, names[0])
    await at_night(lake, doctor, names[2])
    assert "waits until your turn" in await at_night(lake, wolf, names[2])
    await world.restart(downtime=600)
    await lake.wait_until(lambda: lake.is_asked(other_wolf))
    assert f"{names[0]}'s pick tonight is **{names[2]}**" in said(
        await other_wolf.slash(lake.channel, "status")
    )
    await at_night(lake, other_wolf, names[2])
    await lake.reach("Day 1")

    assert any("Nobody died" in text_of(each) for each in posted(lake.channel))
    assert f"**{names[0]}** is a **werewolf**" in said(await seer.slash(lake.channel, "status"))
    assert f"You saved **{names[2]}**" in said(await doctor.slash(lake.channel, "status"))
    await hold_the_day(lake, seated, 1, exile=0)
    order = [names[seat] for seat in range(7)]
    assert [speaker for speaker, _ in lake.speeches()] == order
    (board,) = (each for each in posted(lake.thread("Day 1")) if "Day 1 vote" in text_of(each))
    voters, tally = text_of(board).splitlines()[1].split(" → ")
    assert (set(voters.split(", ")), tally) == (set(names[1:]), f"**{names[0]}** (6 votes)")

    await at_night(lake, other_wolf, names[1])
    await at_night(lake, doctor, names[2])
    await lake.reach("Day 2")
    assert "Only the living" in said(await villager.slash(lake.channel, "say", text="Boo"))
    assert "You are dead" in said(await wolf.slash(lake.channel, "status"))
    await hold_the_day(lake, seated, 2, exile=3)

    assert "The village wins" in text_of(posted(lake.channel)[-2])
    assert (await lake.stored()).scores == (0, 1, 1, 0, 1, 1, 1)
    boats = [text_of(each) for person in seated for each in posted(lake.boat(person))]
    assert not any(re.search("wolf|seer|doctor|villager", text) for text in boats)
    standings = said(await seer.slash(world.general, "standings"))
    assert [standings.count(f"*{each}*") for each in ("werewolf 0/1", "seer 1/1")] == [2, 1]


async def test_refusals_are_private_and_name_no_role(world, deal):
    deal(ROLES)
    lake, seated, names = await seven_people(world)
    wolfs_card = await seated[0].click(lake.message("Night 1"), label="Night")
    answers = [
        said(await each.slash(lake.channel, "vote", target=names[6])) for each in seated[1:3]
    ]
    await lake.reach("Day 1 vote", step=30)
    voter = next(each for each in seated if lake.is_asked(each))
    waiting = next(each for each in seated if each is not voter and lake.view_for(each).view.role)
    answers += [
        said(await waiting.slash(lake.channel, "vote", target=lake.name(voter))),
        said(await voter.slash(lake.channel, "vote", target=lake.name(voter))),
        said(await press(seated[0], wolfs_card, names[1])),
    ]

    assert "is voting" in answers[2]
    assert "choose one of" in answers[3]
    assert not any(re.search("wolf|seer|doctor|villager", answer) for answer in answers)
    assert lake.is_asked(voter)


async def what_a_villager_and_a_spectator_get(folder, monkeypatch, deal, roles):
    """Up to the first exile. Whoever has a night role uses it, at a moment that is their seat's."""
    deal(roles)
    monkeypatch.setattr("secrets.randbits", lambda bits: 7)
    monkeypatch.setattr("secrets.token_hex", lambda count: "ab" * count)
    monkeypatch.setattr("secrets.choice", lambda choices: choices[0])
    async with discord_world(folder) as world:
        lake, seated, names = await seven_people(world)
        villager, spectator, got = seated[1], world.member("onlooker"), []

        async def look():
            table, now = lake.table, world.clock.now()
            transcript = await world.services.host.transcript(lake.id)
            for seat, person in ((1, villager), (None, spectator)):
                request = request_for(table.game, table.view_for(seat), now)
                got.append(messages_for(readable_by(transcript, seat, finished=False), 0, request))
                got.append([request, said(await person.slash(lake.channel, "status"))])
            got.append([(each.created_at, text_of(each)) for each in posted(lake.boat(villager))])
            got.append([(each.created_at, text_of(each)) for each in lake.public_messages()])

        for seat, person in enumerate(seated):
            if roles[seat] != "villager":
                await at_night(lake, person, names[6 if roles[seat] == "werewolf" else 5])
            await world.env.advance_time(4)
            await look()
        while len(lake.table.view_for(None).board.shown.get("votes", ())) < 5:
            await world.env.advance_time(15)
            await look()
        return got


async def test_the_hidden_roles_of_the_living_change_nothing_that_others_get(
    tmp_path, monkeypatch, deal
):
    swapped = ("doctor", "villager", "werewolf", "seer", "werewolf", "villager", "villager")
    one, other = [
        await what_a_villager_and_a_spectator_get(tmp_path / name, monkeypatch, deal, roles)
        for name, roles in (("one", ROLES), ("other", swapped))
    ]

    assert "was killed in the night" in str(one)
    assert one == other


async def test_typing_in_a_boat_at_night_leaves_no_trace_of_a_role(tmp_path):
    async with discord_world(tmp_path, reads_messages=True) as world:
        lake, seated, _ = await seven_people(world)
        for person in seated:
            await person.send(lake.boat(person), "Hello?")

        (answer,) = {text_of(posted(lake.boat(person))[-1]) for person in seated}
        assert answer.startswith("It is night.")


async def test_a_late_speech_is_handed_back_though_its_reasons_are_longer(world):
    lake, seated, _ = await seven_people(world)
    await lake.reach("Day 1", step=15)
    speaker = next(each for each in seated if lake.is_asked(each))
    form = await speaker.click(lake.message("🗣️ Day 1"), label="Speak")
    await lake.wait_until(lambda: not lake.is_asked(speaker), step=30)

    entered = {"message": "Trust me, please.", "reasoning": "They will believe me. " * 80}
    assert "> Trust me, please." in said(await speaker.submit_modal(form, entered))


async def test_the_lobby_counts_the_watches_and_votes_of_others_in_a_slow_game(world):
    lake = await world.open(world.member("ann"), variant="werewolf", pace="slow")

    assert int(re.search(r"up to (\d+) days", text_of(posted(lake.channel)[0]))[1]) >= 7
