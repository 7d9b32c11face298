import pytest

from tests.support.discord_world import (
    discord_world,
    files_of,
    posted,
    replay_record,
    said,
    text_of,
)
from tests.support.guessing import sit_out_the_guess
from tests.support.model_server import ModelServer


async def test_people_and_souls_finish_a_meadow_by_command_and_button(tmp_path):
    with ModelServer() as server:
        async with discord_world(tmp_path, llm_base_url=server.url) as world:
            ann, bo = world.member("ann"), world.member("bo")
            lake = await world.open(
                ann, variant=world.variant("brief", "meadow-institutions", turns=3)
            )
            await bo.slash(lake.channel, "lake join")
            await world.member("cy").slash(lake.channel, "lake add", soul="sustainable")
            await ann.slash(lake.channel, "lake start")
            seats, names = (lake.seat(ann), lake.seat(bo)), (lake.name(ann), lake.name(bo))
            first = lake.message("Round 1 of 3")
            assert "one each a round" in text_of(first)
            await ann.slash(lake.channel, "say", text="One each, @everyone **please**")
            await ann.slash(lake.channel, "burn", target=names[1].lower())
            await ann.slash(lake.channel, "harvest", amount=1.0)
            await bo.submit_modal(
                await bo.click(first, label="Sanction"), {"target": [str(seats[0])]}
            )
            await bo.slash(lake.channel, "burn", target=names[0], fish=0)
            assert "take **3** in round 1" in said(await bo.click(first, label="Take 3"))
            await lake.reach("Round 2")
            await world.restart()

            second = text_of(lake.message("Round 2 of 3"))
            assert f"**{names[0]}**: One each, @\u200beveryone \\*\\*please\\*\\*" in second
            assert f"**{names[1]}** was sanctioned by {names[0]}" in second
            assert "You were sanctioned once" in said(await bo.slash(lake.channel, "status"))
            await lake.wait_until(lambda: lake.table is None, step=35)
            await sit_out_the_guess(lake)
            rounds = [event.data for event in await lake.events("round_record")]
            assert [[each["demands"][seat] for seat in seats] for each in rounds] == [
                [1, 3],
                [0, 0],
                [0, 0],
            ]
            assert not set(rounds[0]["auto"])
            ending = posted(lake.channel)[-2]
            assert "The meadow lived" in text_of(ending)
            assert any(name.endswith(".html") for name in await files_of(ending))
            assert "ann" in said(await ann.slash(world.general, "standings"))


@pytest.mark.parametrize(
    ("variant", "command", "options", "reason"),
    [
        (
            "meadow",
            "fish",
            {"effort": 40},
            "`/fish` is not a move in Meadow. Its moves are `/harvest`",
        ),
        ("meadow", "pact list", {}, "not a move in Meadow"),
        ("meadow", "harvest", {"amount": 1.5}, "a whole number from 0 to 3"),
        ("meadow", "harvest", {"amount": -1.0}, "a whole number from 0 to 3"),
        ("meadow", "say", {"text": "x " * 80}, "the limit is 140"),
        ("meadow-silent", "say", {"text": "Hello"}, "no chat"),
        ("quiet-lake", "harvest", {"amount": 1.0}, "not a move in Overfished"),
    ],
)
async def test_a_move_that_does_not_belong_is_refused_with_the_reason(
    world, variant, command, options, reason
):
    ann = world.member("ann")
    lake = await world.start(ann, variant=variant)

    assert reason in said(await ann.slash(lake.channel, command, **options))
    assert lake.is_asked(ann)


async def test_a_script_of_another_game_is_neither_offered_nor_seated(world):
    ann = world.member("ann")
    lake = await world.open(ann, variant="meadow")
    offered = {
        each["value"] for each in await ann.autocomplete(lake.channel, "lake add", "soul", "")
    }

    assert ("renewal" in offered, "elder" in offered) == (True, False)
    assert "Meadow has no such script" in said(
        await ann.slash(lake.channel, "lake add", soul="elder")
    )
    assert "`/harvest`" in said(await ann.slash(lake.channel, "help"))


async def test_without_the_ledger_no_message_says_who_took_what(world):
    ann = world.member("ann")
    lake = await world.start(ann, variant="meadow-anonymous", seats=3)
    await ann.slash(lake.channel, "harvest", amount=3.0)
    await lake.reach("Round 2")

    assert "`" not in text_of(lake.message("Round 2 of 60"))
    assert "You took 3" in said(await ann.slash(lake.channel, "status"))


async def test_the_longest_messages_of_a_full_table_all_fit_one_card(world):
    people = [world.member(f"p{number}") for number in range(12)]
    lake = await world.start(
        *people, variant=world.variant("loud", "meadow", chat_max_chars=900), seats=12
    )
    for number, person in enumerate(people):
        await person.slash(lake.channel, "say", text="*" * 900 if number else "Short and whole.")
        await person.slash(lake.channel, "harvest", amount=0.0)
    await lake.reach("Round 2")

    card = text_of(lake.message("Round 2 of 60"))
    assert (card.count("\n> "), "Short and whole.\n" in f"{card}\n") == (12, True)


async def test_a_live_table_ends_once_the_meadow_is_bare(world):
    ann = world.member("ann")
    lake = await world.open(ann, variant="meadow", play=False)
    for _ in range(8):
        await ann.slash(lake.channel, "lake add", soul="greedy")
    await ann.slash(lake.channel, "lake start")
    await lake.wait_until(lambda: lake.table is None)

    ending = posted(lake.channel)[-2]
    assert "in 4 rounds, and left 0. It collapsed in round 3" in text_of(ending)
    assert len((await replay_record(ann, world.general, lake.id))["turns"]) == 4


async def test_long_messages_outlive_a_restart_and_are_whole_in_the_status(world):
    people = [world.member(f"person{number}") for number in range(5)]
    variant = world.variant("wordy", "meadow", seats=5, chat_max_chars=900)
    lake = await world.start(*people, variant=variant)
    for number, person in enumerate(people):
        await person.slash(lake.channel, "say", text=f"{'w' * 890} END{number}")
    await world.restart()
    await lake.reach("Round 2", step=10)

    status = await people[0].slash(lake.channel, "status")
    assert "".join(map(text_of, status.followups)).count(" END") == 5
