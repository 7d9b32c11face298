import asyncio

import discord
import pytest

from bot.discord_ui.gateway.rate_limiter import RateLimiter
from bot.host.clock import DAY
from bot.host.notices import Abort
from bot.services import guesses
from tests.support.discord_world import discord_world, files_of, posted, press, said, text_of
from tests.support.guessing import sit_out_the_guess
from tests.support.striking import INSULT, TELLTALE, tables_with


def cleaner(world):
    role = world.guild.create_role(
        "Cleaners", permissions=discord.Permissions(manage_messages=True)
    )
    return world.member("mod", roles=[role])


async def showing(world, word=TELLTALE):
    """The messages anywhere in the server that have the word, in their text or in a file."""
    channels = list(world.guild.channels.values())
    places = [*channels, *(thread for each in channels for thread in getattr(each, "threads", ()))]
    return [
        message
        for place in places
        for message in posted(place)
        if word in text_of(message).casefold()
        or any(word.encode() in data.lower() for data in (await files_of(message)).values())
    ]


def speech_with(lake, word):
    return next((each for each in lake.public_messages() if word in each.content), None)


async def test_deleting_a_speech_strikes_it_from_pings_receipts_and_the_store(tmp_path):
    async with discord_world(tmp_path, reads_messages=True) as world:
        people, mod = [world.member(name) for name in ("ann", "bo", "cy")], cleaner(world)
        variant = world.variant("talky", "quick-lake", turns=2, commune_rounds=1)
        lake = await world.start(*people, variant=variant, seats=3)
        await lake.wait_until(lambda: lake.table.view_for(None).board.speech)
        first, second, third = sorted(people, key=lake.seat)
        await first.send(lake.boat(first), INSULT)
        await lake.wait_until(lambda: speech_with(lake, TELLTALE))
        assert len(await showing(world)) == 4, "the speech, its receipt, and two pings"

        await mod.delete(speech_with(lake, TELLTALE))
        assert not await showing(world)
        assert not await tables_with(world.services.db, TELLTALE)
        assert await tables_with(world.services.db, "deleted a speech of") == {"moderation_log"}

        await second.slash(lake.channel, "say", text="Limpet one")
        await third.slash(lake.channel, "say", text="Limpet two")
        await lake.wait_until(lambda: speech_with(lake, "Limpet two"))
        await world.restart()
        both = [speech_with(lake, text) for text in ("Limpet one", "Limpet two")]
        await world.env.bot.http.delete_messages(both[0].channel.id, [each.id for each in both])
        await world.env.settle()
        assert not await showing(world, "limpet")
        assert not await tables_with(world.services.db, "limpet")


async def test_a_speech_that_was_deleted_while_the_bot_was_down_is_struck_on_its_return(world):
    ann, bo, db = world.member("ann"), world.member("bo"), lambda: world.services.db
    lake = await world.start(ann, bo, seats=2)
    await ann.slash(lake.channel, "say", text=INSULT)
    await bo.slash(lake.channel, "say", text="Limpet one")
    await lake.reach("Turn 1")
    speech = speech_with(lake, TELLTALE)

    # A bot that may not read the history is given an empty one, which proves nothing.
    await world.revoke("administrator", "manage_messages")
    await world.deny(lake, "read_message_history")
    await world.restart(
        meanwhile=lambda: world.env.backend.delete_message(speech.channel.id, speech.id)
    )
    assert await tables_with(db(), TELLTALE)

    await world.deny(lake)
    await world.restart()
    assert not await showing(world)
    assert not await tables_with(db(), TELLTALE)
    assert "journal" in await tables_with(db(), "limpet")


async def test_looking_for_deleted_speeches_gives_way_to_posts_and_outlasts_the_game(
    world, monkeypatch
):
    ann, bo, backend = world.member("ann"), world.member("bo"), world.env.backend
    lake = await world.start(ann, bo, seats=2)
    await ann.slash(lake.channel, "say", text=INSULT)
    await bo.slash(lake.channel, "say", text="Limpet one")
    await lake.reach("Turn 1")
    speech, episode, calm = speech_with(lake, TELLTALE), lake.table.setup.id, asyncio.Event()

    async def once_calm(_, wakeup, **options):
        # Only followers say whether their edits are overdue.
        if not options:
            await world.clock.wait(calm)
        return not wakeup.is_set()

    monkeypatch.setattr(RateLimiter, "has_spare", once_calm)
    await world.restart(meanwhile=lambda: backend.delete_message(speech.channel.id, speech.id))
    history = ("GET", f"/channels/{speech.channel.id}/messages")
    assert history not in [(each.method, each.path) for each in world.env.http_requests]

    await lake.table.abort(Abort.ORDERED)
    await lake.wait_until(lambda: not world.env.bot.lakes.follower_of(episode))
    calm.set()
    await world.env.advance_time(1)
    assert history in [(each.method, each.path) for each in world.env.http_requests]
    assert not await tables_with(world.services.db, TELLTALE)


async def test_a_thread_that_was_deleted_while_the_bot_was_down_strikes_nothing(world):
    ann, bo = world.member("ann"), world.member("bo")
    lake = await world.start(ann, bo, seats=2)
    await ann.slash(lake.channel, "say", text=INSULT)
    await bo.slash(lake.channel, "say", text="Limpet one")
    await lake.reach("Turn 1")
    thread = speech_with(lake, TELLTALE).channel.id

    await world.restart(meanwhile=lambda: world.env.backend.delete_channel(thread))
    assert {each.data["text"] for each in await lake.events("speech")} == {INSULT, "Limpet one"}


@pytest.fixture
async def filming_world(tmp_path):
    async with discord_world(tmp_path, films=True) as world:
        yield world


async def test_a_strike_mends_meadows_cards_and_replaces_the_posted_endings(filming_world):
    world = filming_world
    ann, bo, mod = world.member("ann"), world.member("bo"), world.moderator()
    lake = await world.start(ann, bo, variant=world.variant("two", "meadow", turns=3), seats=3)
    anns, bos = lake.name(ann), lake.name(bo)
    for turn, text in enumerate(["Limpet!", "Whelk!", INSULT], 1):
        await ann.slash(lake.channel, "say", text=text)
        await bo.slash(lake.channel, "say", text="Cockle!" if turn == 2 else "Go gently.")
        for person in (ann, bo):
            await person.click(lake.message(f"Round {turn} of 3"), label="Take 1")
        await lake.wait_until(lambda turn=turn: lake.title != f"Round {turn}")
        if turn == 1:
            assert await showing(world, "limpet")
            stale = f"said:{'0' * 16}:{lake.seat(ann)}"
            for who, options, why in [
                (bo, {"fisher": anns, "words": "limpet"}, "for moderators"),
                (mod, {"fisher": "Nemo", "words": "limpet"}, "Nobody here is called"),
                (mod, {"fisher": bos, "words": "limpet"}, "cannot find"),
                (mod, {"fisher": anns, "words": stale}, "struck already"),
                (mod, {"fisher": bos, "words": stale}, "are not"),
            ]:
                assert why in said(await who.slash(lake.channel, "mod strike", **options))
            assert not await bo.autocomplete(lake.channel, "mod strike", "words", "")
            (choice,) = await mod.autocomplete(lake.channel, "mod strike", "words", "LIMPET")
            answer = await mod.slash(lake.channel, "mod strike", fisher=anns, words=choice["value"])
            assert "speech is struck" in text_of(
                answer.followups[-1] if answer.followups else answer.response
            )
            assert not await showing(world, "limpet")
            assert f"**{bos}**: Go gently." in text_of(lake.message("Round 2 of 3"))
    assert await guesses.is_open(world.services, lake.id)
    assert await showing(world, "cockle")
    await mod.slash(lake.channel, "mod strike", fisher=bos, words="cockle")
    assert not await showing(world, "cockle")
    await sit_out_the_guess(lake)
    assert not await showing(world, "cockle")
    assert not await showing(world, "limpet")
    assert len(await showing(world)) == 3, "the last round's card, and both endings"
    endings = {each.id: set(await files_of(each)) for each in await showing(world, "go gently")}

    assert any("film.gif" in files for files in endings.values())
    form = await bo.slash(world.general, "report")
    await bo.submit_modal(form, {"note": f"Somebody wrote: {INSULT}"})
    assert "reports" in await tables_with(world.services.db, TELLTALE)

    await mod.slash(lake.channel, "mod strike", fisher=anns, words=TELLTALE)
    assert not await showing(world)
    assert not await tables_with(world.services.db, TELLTALE)
    assert {
        each.id: set(await files_of(each)) for each in await showing(world, "go gently")
    } == endings

    # The ending in the channel where the lake was opened outlasts the lake's own.
    await world.env.advance_time(3 * DAY)
    await world.restart()
    (kept,) = await showing(world, "whelk")
    await mod.slash(world.general, "mod strike", fisher=anns, words="everything", episode=lake.id)
    assert not await showing(world, "whelk")
    assert [each.id for each in await showing(world, "go gently")] == [kept.id]

    await press(bo, await bo.slash(world.general, "village forget"), "Forget me and my words")
    assert not await showing(world, "go gently")
    assert not await tables_with(world.services.db, "go gently")


async def test_blocked_words_are_handed_back_and_a_souls_are_dropped(world):
    trusted = world.guild.create_role("Trusted")
    ann, bo, mod = world.member("ann"), world.member("bo", roles=[trusted]), world.moderator()
    backend, bot = world.env.backend, world.env.bot

    def rule(word, action=1, **more):
        body = {"name": word, "event_type": 1, "trigger_type": 1, "enabled": True}
        body["trigger_metadata"] = {"keyword_filter": [word]}
        body["actions"] = [
            {
                "type": action,
                "metadata": {"custom_message": "Be kind.", "channel_id": world.general.id},
            }
        ]
        return backend.create_auto_mod_rule(world.guild.id, mod.id, body | more)

    lake = await world.start(ann, bo, variant="commons")
    limpets = rule("limpet*", exempt_roles=[trusted.id])
    rule("whelk", enabled=False)
    rule("cockle", action=2)
    rule("mussel", exempt_channels=[bot.get_channel(lake.channel.id).category_id])
    await world.env.settle()

    async def is_refused(person, text):
        answer = said(await person.slash(lake.channel, "whisper", to=lake.rival(person), text=text))
        return "does not allow" in answer and f"You wrote:\n> {text}" in answer

    assert "2 keyword rules" in said(await mod.slash(lake.channel, "mod words list"))
    assert "Be kind." in said(await ann.slash(lake.channel, "say", text="Limpets!"))
    assert not lake.view_for(ann).orders.messages
    assert not await is_refused(bo, "Limpets!")
    await bo.slash(lake.channel, "say", text=INSULT)
    assert not await is_refused(ann, "whelk cockle mussel")
    backend.delete_auto_mod_rule(world.guild.id, limpets.id)
    await world.env.settle()
    assert not await is_refused(ann, "Limpets!")

    for who, name, typed, why in [
        (ann, "block", "crab", "for moderators"),
        (mod, "block", "crab, cr*b", "only at the start or end"),
        (mod, "block", " , ", "Give a word"),
        (mod, "block", "x" * 61, "over 60"),
        (mod, "unblock", "crab", "not on the list"),
        (mod, "block", '"Old  Crab"; *a*,*e*,', "2 words and 1 phrase at every lake: ||old crab"),
    ]:
        assert why in said(await who.slash(lake.channel, f"mod words {name}", words=typed))
    await world.restart()
    assert await is_refused(bo, "Tea")
    await lake.wait_until(lambda: lake.table.step_number >= 3, step=10)
    assert not [each for each in await lake.events("remark") if each.data["t"] == 2]
    second = (await lake.events("turn_record"))[1]
    assert len(second.data["auto"]) == 2, "the souls still moved"

    await mod.slash(lake.channel, "mod words unblock", words="*a*, *E*")
    assert not await is_refused(bo, "old")
    assert await is_refused(bo, "crab"), "two whispers of one turn are read as one"
    await world.revoke("manage_guild", "manage_messages", "administrator")
    assert "Give my role **Manage Server**" in said(await mod.slash(lake.channel, "mod words list"))

    # The webhook that posted a speech needs no permission to delete it.
    assert await showing(world)
    await mod.slash(lake.channel, "mod strike", fisher=lake.name(bo), words=TELLTALE)
    assert not await showing(world)
