import asyncio
from contextlib import asynccontextmanager
from unittest.mock import patch

import httpx
import pytest

from bot.host.clock import HOUR, MINUTE
from bot.lab.export import export_guild
from bot.services import Member, guesses
from bot.store import seasons, tokens
from bot.store.database import Write
from bot.store.episodes import Occupant
from bot.store.tokens import Bearer
from bot.web.site import web_site
from engine import Event, Refusal
from engine.events import SPEECH
from tests.support.discord_world import discord_world, posted, press, said, text_of
from tests.support.masked_tables import shown
from tests.support.model_server import ModelServer
from tests.support.web_world import Client

QUESTION = "🎭 Who was human?"


class Ending:
    """A lake whose last turn has just been played, with what a test may know of its seats."""

    def __init__(self, lake, people):
        self.lake, table = lake, lake.table
        self.name = {each.name: lake.name(each) for each in people}
        cast = zip(table.game.names, table.occupants, strict=True)
        self.souls = [name for name, each in cast if each.soul]

    @classmethod
    async def of(cls, lake, *people):
        ending = cls(lake, people)
        for person in people:
            await person.slash(lake.channel, "fish", effort=40)
        await lake.wait_until(lambda: lake.table is None, step=1)
        return ending

    @property
    def text(self):
        return "\n".join(map(text_of, posted(self.lake.channel)))

    @property
    def is_revealed(self):
        return any(each.attachments for each in posted(self.lake.channel)[-4:])

    async def mark(self, member, *names):
        sheet = await member.click(self.lake.message(QUESTION), label="Guess")
        for name in names:
            sheet = await press(member, sheet, name)
        return sheet

    async def answer(self, member, *names):
        sheet = await self.mark(member, *names)
        return await press(member, sheet, "Done" if names else "None of them")

    async def stored(self):
        sql = "SELECT user, seat, kind, model, taken_for_person FROM guesses ORDER BY user, seat"
        return [tuple(row) for row in await self.lake.world.services.db.rows(sql)]


def brief(world, **dials):
    return world.variant("brief", "quiet-lake", **{"turns": 1, "seats": 4} | dials)


async def ended(world, *names, **options):
    people = list(map(world.member, names))
    lake = await world.start(*people, **{"variant": brief(world), "seats": 4} | options)
    return await Ending.of(lake, *people), *people


@asynccontextmanager
async def api_of(world, member):
    token = await tokens.issue(world.services.db, Bearer(str(world.guild.id), str(member.id)))
    async with web_site(world.services) as site, httpx.AsyncClient(base_url=site.address) as http:
        yield Client(http, token)


async def test_players_and_an_onlooker_guess_by_taps_and_are_scored(world):
    ending, ann, bo = await ended(world, "ann", "bo")
    cy, name, (first, second) = world.member("cy"), ending.name, ending.souls

    await ending.mark(cy, name["ann"], first, second, f"✓ {second}")
    sheet = (await ending.answer(ann, name["bo"])).response
    assert sheet.message.flags.ephemeral
    assert f"Your guess is in: **{name['bo']}**" in text_of(sheet)
    assert not ending.is_revealed
    await ending.answer(bo, first)

    assert ending.is_revealed
    *_, masks, scores, farewell = posted(ending.lake.channel)
    assert scores.content.splitlines()[1:] == [
        f"<@{ann.id}> ({name['ann']}) found **1 of 1**, fooled **1 of 2**",
        f"<@{cy.id}> (watching) found **1 of 2** (1 wrong)",
        f"<@{bo.id}> ({name['bo']}) found **0 of 1** (1 wrong), fooled **1 of 2**",
    ]
    assert f"Best impostor: **{first}**, with 2 votes" in text_of(masks)
    assert f"{name['bo']} was <@{bo.id}>" in farewell.content
    own = said(await bo.click(scores, label="My guess"))
    assert f"{first} ❌ was a script" in own
    assert f"{name['ann']} 🙈 was a person" in own
    assert "The rematch is in" in said(await ann.click(farewell, label="Rematch"))
    assert "The guess has closed" in ending.text


async def test_guesses_are_stored_by_seat_with_the_kind_and_model_but_not_for_ones_own(tmp_path):
    with ModelServer() as server:
        async with discord_world(tmp_path, llm_base_url=server.url) as world:
            ann, bo = world.member("ann"), world.member("bo")
            lake = await world.open(ann, variant=brief(world), seats=4)
            await bo.slash(lake.channel, "lake join")
            await ann.slash(lake.channel, "lake add", soul="villager")
            await bo.slash(lake.channel, "lake add", soul="steady")
            await ann.slash(lake.channel, "lake start")
            seat = {each.soul and each.soul.name: n for n, each in enumerate(lake.table.occupants)}
            seat |= {"ann": lake.seat(ann), "bo": lake.seat(bo)}
            model, names = lake.table.occupants[seat["villager"]].soul.model, lake.table.game.names
            ending = await Ending.of(lake, ann, bo)
            await ending.answer(ann)
            await ending.answer(bo, names[seat["villager"]])

            assert set(await ending.stored()) == {
                (str(ann.id), seat["bo"], "person", None, False),
                (str(ann.id), seat["steady"], "script", "scripted/steady", False),
                (str(bo.id), seat["ann"], "person", None, False),
                (str(bo.id), seat["villager"], "model", model, True),
            }


async def test_closing_one_guess_reads_no_more_while_others_are_open(world, monkeypatch):
    db, read = world.services.db, []

    def counted(reading):
        async def counting(*query):
            read.append(len(found := await reading(*query)))
            return found

        return counting

    async def queries_and_rows(*names):
        ending, *people = await ended(world, *names)
        read.clear()
        for person in people:
            await ending.answer(person)
        assert ending.is_revealed
        return len(read), sum(read)

    for name in ("rows", "look_up"):
        monkeypatch.setattr(db, name, counted(getattr(db, name)))
    await queries_and_rows("ann", "bo")
    await ended(world, "cy", "di")
    beside_one = await queries_and_rows("ann", "bo")
    others = [(await ended(world, f"ed{n}", f"flo{n}"))[0] for n in range(3)]

    assert await queries_and_rows("ann", "bo") == beside_one
    assert not any(each.is_revealed for each in others)
    await world.env.advance_time(45)
    assert all(each.is_revealed for each in others)


async def test_it_closes_after_45_seconds_and_an_answer_is_final(world):
    ending, ann, bo = await ended(world, "ann", "bo")
    sheet = await ending.mark(ann, ending.souls[0])
    ann_asks = Member(world.services, str(world.guild.id), str(ann.id))
    await press(ann, sheet, "Done")
    (seat,) = (
        n for n, each in enumerate((await ending.lake.stored()).names) if each == ending.name["bo"]
    )
    await guesses.sheet(ann_asks, ending.lake.id, {"type": "mark", "seat": seat})
    late = await ending.mark(bo)

    await world.env.advance_time(43)
    assert not ending.is_revealed
    await world.env.advance_time(2)
    assert ending.is_revealed
    await press(bo, late, ending.name["ann"])
    assert [(row[0], row[2]) for row in await ending.stored() if row[4]] == [
        (str(ann.id), "script")
    ]


@pytest.mark.parametrize("seat", [-1, 4, 2**70, "1", True, None, "own"])
async def test_a_mark_on_no_other_seat_is_refused(world, seat):
    ending, ann, _ = await ended(world, "ann", "bo")
    if seat == "own":
        seat = (await ending.lake.stored()).names.index(ending.name["ann"])
    asker = Member(world.services, str(world.guild.id), str(ann.id))
    with pytest.raises(Refusal, match="Mark"):
        await guesses.sheet(asker, ending.lake.id, {"type": "mark", "seat": seat})


async def test_nothing_gives_the_answer_away_until_it_closes(tmp_path):
    async with discord_world(tmp_path, port=0) as world:
        ann, bo, cy, di = map(world.member, ("ann", "bo", "cy", "di"))
        lake = await world.open(ann, variant=brief(world, seats=5))
        await bo.slash(lake.channel, "lake join")
        await di.slash(lake.channel, "lake add", soul="steady")
        await world.services.host.find(lake.id).enter(Occupant(str(cy.id), agent=True))
        await ann.slash(lake.channel, "lake start")
        fish = [{"type": "fish", "effort": 0.3}]
        await lake.table.act(lake.table.seat_of(str(cy.id), agent=True), fish, note="I am code")
        ending = await Ending.of(lake, ann, bo)

        async def given_away():
            news = await api.ok("GET", f"/api/rooms/{lake.id}")
            found = {
                "over": news["over"],
                "notes": "I am code" in str(news),
                "origin": any(each.attachments for each in posted(world.general)),
                "export": (
                    await export_guild(world.services.db, str(world.guild.id), tmp_path / "x")
                ).episodes,
                "standings": bool((await bo.slash(world.general, "standings")).response.embeds),
                "rematch": any("Rematch" in str(each.components) for each in posted(lake.channel)),
            }
            for command in ("replay", "soul log"):
                result = await di.slash(world.general, command)
                found[command] = any(m.attachments for m in (result.response, *result.followups))
            for path in ("/replays/ID", "/replays/ID.json", "/replays/ID.png", "/lakes/ID"):
                page = await api.send("GET", path.replace("ID", lake.id), follow_redirects=True)
                found[path] = page.is_success and b'"feed_url":' not in page.content
            return found

        async with api_of(world, bo) as api:
            assert [way for way, tells in (await given_away()).items() if tells] == []
            assert "guessing who was human" in said(await ann.slash(world.general, "replay"))
            browsed = await api.http.get(f"/replays/{lake.id}", headers={"Accept": "text/html"})
            assert browsed.headers["Location"] == f"/lakes/{lake.id}"
            assert (await api.http.get(f"/lakes/{lake.id}")).status_code == 200
            await api.poll(f"/api/rooms/{lake.id}", wait=0)
            await ending.answer(ann)
            waiting = asyncio.create_task(api.poll(f"/api/rooms/{lake.id}"))
            # SimCord's clock serves only the bot's own tasks.
            with patch.object(world.clock, "wait", lambda wakeup, _: wakeup.wait()):
                assert not (await asyncio.wait([waiting], timeout=0.5))[0]
            await ending.answer(bo)
            assert (await waiting)["over"]
            assert [way for way, tells in (await given_away()).items() if not tells] == []


@pytest.mark.parametrize(
    ("variant", "dials"),
    [
        ("quick-lake", {"turns": 1}),
        ("commons", {"turns": 2}),
        ("meadow", {"turns": 2}),
        ("werewolf", {}),
    ],
)
async def test_the_question_and_the_sheets_are_alike_whoever_is_behind_the_masks(
    world, variant, dials
):
    ann, bo, cy = map(world.member, ("ann", "bo", "cy"))
    lake = await world.start(ann, bo, variant=world.variant("brief", variant, **dials))
    names, seats = lake.table.game.names, (lake.seat(ann), lake.seat(bo))
    while lake.table:
        await ann.slash(lake.channel, "status")
        await world.env.advance_time(20)

    async def seen():
        await world.restart()
        card = lake.message(QUESTION)
        found = [card.embeds[0].description]
        for member in (ann, cy):
            sheet = await member.click(card, label="Guess")
            for name in (each for each in names if each != names[seats[0]]):
                for label in (name, f"✓ {name}"):
                    sheet = await press(member, sheet, label)
                    found.append(str(shown(sheet)))
        return found

    before, other = await seen(), min(set(range(len(names))) - set(seats))
    swap = "UPDATE sittings SET seat = :one + :other - seat WHERE seat IN (:one, :other)"
    await world.services.db.commit(Write(swap, [{"one": seats[1], "other": other}]))
    assert await seen() == before


async def test_standings_stay_as_they_were_while_it_is_open(world):
    _, ann, bo = await ended(world, "ann", "bo")
    await world.env.advance_time(45)
    before = said(await ann.slash(world.general, "standings"))
    await Ending.of(await world.start(ann, bo, variant="brief", seats=4), ann, bo)

    assert said(await ann.slash(world.general, "standings")) == before
    await world.env.advance_time(45)
    assert said(await ann.slash(world.general, "standings")) != before


@pytest.mark.parametrize("downtime", [0, HOUR])
async def test_a_restart_loses_no_guess_and_leaves_time_to_finish(world, downtime):
    ending, ann, bo = await ended(world, "ann", "bo")
    await ending.answer(ann, ending.name["bo"])
    await ending.mark(bo, ending.name["ann"])
    await world.env.advance_time(40)
    assert await world.services.db.rows("SELECT key FROM deliveries WHERE result IS NULL") == []

    await world.restart(downtime)
    await world.env.advance_time(25)
    assert not ending.is_revealed
    await press(bo, await ending.mark(bo), "Done")
    assert ending.text.count("found **1 of 1**, fooled **0 of 1**") == 2
    assert ending.text.count("Who was human?") == 1


async def test_nobodys_time_runs_out_while_discord_is_cut_off(world):
    ending, ann, bo = await ended(world, "ann", "bo")
    world.env.bot.lakes.go_offline(0)
    await world.env.advance_time(100)
    world.env.bot.lakes.go_online(0)
    await ending.answer(ann, ending.name["bo"])
    await ending.answer(bo)
    assert "found **1 of 1**" in ending.text


@pytest.mark.parametrize("while_open", [True, False])
async def test_being_forgotten_deletes_ones_guesses(world, while_open):
    ending, ann, bo = await ended(world, "ann", "bo")
    await ending.answer(ann, ending.name["bo"])
    if not while_open:
        await ending.answer(bo, ending.souls[0])
    await press(ann, await ann.slash(world.general, "village forget"), "Forget me")
    if while_open:
        await ending.answer(bo, ending.souls[0])
        assert ending.is_revealed
        assert str(ann.id) not in ending.text

    assert {row[0] for row in await ending.stored()} == {str(bo.id)}
    assert [row[0] for row in await world.services.db.rows("SELECT user FROM guessers")] == [
        str(bo.id)
    ]


async def test_a_lone_player_waits_only_for_onlookers(world):
    ending, ann = await ended(world, "ann")
    assert (ending.is_revealed, QUESTION in ending.text) == (True, False)

    cy, lake = world.member("cy"), await world.start(ann, variant="brief", seats=4)
    await cy.send(lake.thread("Onlookers"), "I bet I can spot her.")
    ending = await Ending.of(lake, ann)
    assert "this is for the onlookers" in said(await ending.mark(ann))
    await ending.answer(cy, ending.souls[0])
    assert not ending.is_revealed
    await world.env.advance_time(45)
    assert f"<@{ann.id}> ({ending.name['ann']}) fooled **1 of 1**" in ending.text


@pytest.mark.parametrize(
    ("dials", "seats"), [({"identity": "persistent"}, 4), ({"show_models": True}, 4), ({}, 2)]
)
async def test_there_is_no_guess_where_there_is_nothing_to_guess(world, dials, seats):
    people = world.member("ann"), world.member("bo")
    lake = await world.start(*people, variant=brief(world, **dials), seats=seats)
    ending = await Ending.of(lake, *people)
    assert (ending.is_revealed, QUESTION in ending.text) == (True, False)


async def test_it_waits_for_no_leaver_and_judges_no_seat_that_a_soul_took_over(world):
    ann, bo, cy, di = map(world.member, ("ann", "bo", "cy", "di"))
    lake = await world.start(ann, bo, cy, di, variant=brief(world), seats=5)
    taken_over = lake.seat(di)
    for leaver in (cy, di):
        await leaver.slash(lake.channel, "lake leave")
    await ann.slash(lake.channel, "lake substitute", soul="steady", fisher=lake.name(di))
    ending = await Ending.of(lake, ann, bo)
    await ending.answer(ann)
    await ending.answer(bo)

    assert ending.is_revealed
    assert {row[1] for row in await ending.stored()} == set(range(5)) - {taken_over}


async def test_at_the_slow_pace_players_are_called_and_have_as_long_as_for_a_move(world):
    ending, ann, bo = await ended(world, "ann", "bo", pace="slow")
    assert f"<@{bo.id}> the game is over" in posted(ending.lake.boat(bo))[-1].content
    card = text_of(ending.lake.message(QUESTION))
    assert ("The lake lived" in card, "*score*" in card, "%" in card) == (True, True, False)
    await world.env.advance_time(11 * HOUR)
    await ending.answer(ann, ending.name["bo"])
    assert not ending.is_revealed
    await world.env.advance_time(HOUR)
    assert "found **1 of 1**" in ending.text


async def test_a_guess_that_cannot_be_posted_does_not_hold_the_replay_for_ever(world):
    ann, bo = world.member("ann"), world.member("bo")
    lake = await world.start(ann, bo, variant=brief(world), seats=4)
    await world.deny(lake, "send_messages")
    await Ending.of(lake, ann, bo)
    assert await guesses.is_open(world.services, lake.id)
    await world.env.advance_time(5 * MINUTE)
    assert not await guesses.is_open(world.services, lake.id)


async def test_a_leagues_standings_wait_for_the_guess_and_include_its_lake(world):
    admin, bo = world.admin(), world.member("bo")
    terms = {"variant": brief(world), "schedule": "daily 7pm", "timezone": "UTC", "weeks": 1}
    await press(
        admin, await admin.slash(world.general, "league create", name="Cup", **terms), "Create"
    )
    for person in (admin, bo):
        await person.slash(world.general, "league enter")
    first, *_ = await seasons.rounds_of(world.services.db, 1)
    await world.env.advance_time(first.due_at - 60 - world.clock.now())
    for person in (admin, bo):
        await person.click(posted(world.general)[-1], label="Check in")
    await world.env.advance_time(61)
    ending = await Ending.of(*world.lakes(), admin, bo)

    def tables():
        return [text for text in map(text_of, posted(world.general)) if "after round 1" in text]

    assert tables() == []
    await ending.answer(admin)
    await ending.answer(bo)
    (table,) = tables()
    assert ("admin" in table, "bo" in table) == (True, True)


async def test_the_largest_table_and_a_crowd_fit_their_messages(world):
    ending, *people = await ended(world, *(f"p{n}" for n in range(15)), seats=16)
    for member in (*(world.member(f"w{n}") for n in range(7)), *people):
        await ending.answer(member, ending.souls[0])
    scores = posted(ending.lake.channel)[-2].content
    assert (scores.count("found **0 of"), scores.endswith("2 more who watched.")) == (20, True)


def test_the_sheet_quotes_each_seats_longest_speech_and_cuts_it_between_words():
    texts = [(0, "Hello."), (0, "fishing " * 20), (1, "魚" * 200), (2, "Short."), (2, "")]
    said = [Event(SPEECH, {"seat": seat, "text": text}) for seat, text in texts]
    quotes = guesses._longest_speeches(said)

    assert quotes == {0: "fishing " * 7 + "fishing…", 1: "魚" * 70 + "…", 2: "Short."}
