"""The private answer to a move: what it shows, how it is replaced, and the taps that it offers."""

import gc

import discord
import pytest

from bot.discord_ui.gateway.rate_limiter import RateLimiter
from bot.discord_ui.interactions.private_answers import Answer, PrivateAnswers
from tests.support.discord_world import press, said


@pytest.fixture
def ann(world):
    return world.member("ann")


@pytest.fixture
async def lake(world, ann):
    return await world.start(ann, variant="quiet-lake")


def private(channel, person):
    return [each for each in channel.history(viewer=person) if each.flags.ephemeral]


def dashboards(channel, person):
    return [each for each in private(channel, person) if each.embeds]


def labels(result):
    return [item["label"] for row in result.response.components for item in row["components"]]


def deletions(world):
    return [each for each in world.env.http_requests if each.method == "DELETE"]


async def test_a_move_is_answered_with_name_place_orders_and_the_lake(world):
    ann, bo, cy = people = [world.member(name) for name in ("ann", "bo", "cy")]
    even = world.variant("even", "quiet-lake", fortune=(1, 1))
    lake = await world.start(*people, seats=3, variant=even)
    for person, effort in zip(people, (40, 100, 40), strict=True):
        await person.slash(lake.channel, "fish", effort=effort)
    await lake.reach("Turn 2")
    held, most = (lake.view_for(each).view.fish for each in (ann, bo))

    answer = said(await ann.click(lake.message("Turn 2"), label="30%"))
    assert f"You are {lake.name(ann)}" in answer
    assert f"**{held}** fish: **joint 2nd** of 3, {most - held} behind {lake.name(bo)}." in answer
    assert f"Turn 1: {held} at 40%" in answer
    assert "🎣 30% this turn" in answer
    leader = said(await bo.click(lake.message("Turn 2"), label="30%"))
    assert f"**1st** of 3, {most - held} ahead of" in leader
    assert "100%" not in said(await cy.slash(lake.channel, "status")).replace("–100%", "")


async def test_a_murky_lake_shows_no_place_and_no_figures_in_its_lists(world, ann):
    lake = await world.start(ann, variant=world.variant("dark", "murky-lake", commune_rounds=0))
    await lake.reach("Turn 2")
    answer = await ann.click(lake.message("Turn 2"), label="30%")
    assert f"You hold **{lake.view_for(ann).view.fish}** fish.\n" in said(answer)

    targets = said(await press(ann, answer, "Burn"))
    assert "secret" in targets
    assert "`" not in targets


async def test_each_player_keeps_one_dashboard_at_one_request_a_move(world, ann):
    bo = world.member("bo")
    lake = await world.start(ann, bo, variant="quiet-lake")
    for turn in (1, 2, 3):
        await lake.reach(f"Turn {turn}")
        await bo.slash(lake.channel, "fish", effort=20)
        answer = await ann.click(lake.message(f"Turn {turn}"), label="40%")
    assert len(deletions(world)) == 4
    first = answer.response.id

    kept = await press(ann, answer, "Keep 40% every turn")
    assert "until you change it" in said(kept)
    assert [each.id for each in dashboards(lake.channel, ann)] == [first]
    assert len(dashboards(lake.channel, bo)) == 1
    assert len(deletions(world)) == 4


async def test_a_dashboard_changed_after_a_restart_is_removed_by_the_next(world, lake, ann):
    answer = await ann.click(lake.message("Turn 1"), label="Gift")
    await world.restart()
    await press(ann, answer, "Back")
    latest = await ann.slash(lake.channel, "fish", effort=10)

    assert [each.id for each in dashboards(lake.channel, ann)] == [latest.response.id]


async def test_nothing_is_deleted_with_an_expired_token_or_by_a_rushed_bot(world, ann, monkeypatch):
    lake = await world.start(ann, variant="quiet-lake", pace="slow")
    await ann.slash(lake.channel, "status")
    await world.env.advance_time(15 * 60)
    await ann.slash(lake.channel, "status")
    monkeypatch.setattr(RateLimiter, "is_rushed", True)

    assert "**40%**" in said(await ann.slash(lake.channel, "fish", effort=40))
    assert deletions(world) == []


async def test_a_move_is_answered_though_the_last_dashboard_has_gone(world, lake, ann):
    gone = await ann.slash(lake.channel, "status")
    world.env.backend.delete_message(lake.channel.id, gone.response.id)

    assert "**40%**" in said(await ann.click(lake.message("Turn 1"), label="40%"))
    assert len(dashboards(lake.channel, ann)) == 1


async def test_a_dashboard_does_not_keep_its_interaction_in_memory(lake, ann):
    def interactions():
        gc.collect()
        return {each.id for each in gc.get_objects() if type(each) is discord.Interaction}

    before = interactions()
    assert "**40%**" in said(await ann.click(lake.message("Turn 1"), label="40%"))
    assert interactions() <= before


def test_of_two_answers_confirmed_out_of_order_the_later_tap_stays():
    answers, first, second = PrivateAnswers(), Answer(1, "a", 10, 0), Answer(2, "b", 20, 0)
    assert answers.supersede("lake", "ann", second) is None
    assert answers.supersede("lake", "ann", first) is first
    assert answers.supersede("lake", "ann", Answer(3, "c", 30, 0)) is second


async def test_words_that_were_handed_back_outlast_the_next_move(lake, ann):
    refusal = await ann.slash(lake.channel, "say", text="Words worth keeping.")
    await ann.click(lake.message("Turn 1"), label="40%")

    assert "Words worth keeping." in said(refusal)


async def test_a_tap_on_last_turns_dashboard_is_refused_with_buttons_that_work(lake, ann):
    old = await ann.click(lake.message("Turn 1"), label="40%")
    await lake.reach("Turn 2")
    refusal = await press(ann, old, "60%")
    assert "too late" in said(refusal)
    assert lake.view_for(ann).orders.effort is None

    assert "**60%** in turn 2" in said(await press(ann, refusal, "60%"))


async def test_every_multiple_of_five_takes_two_taps(world, ann):
    lake = await world.start(ann, world.member("bo"), variant="quiet-lake")
    for percent in range(0, 101, 5):
        await press(ann, await ann.click(lake.message("Turn 1"), label="Other %"), f"{percent}%")
        assert lake.view_for(ann).orders.effort == percent / 100


async def test_a_gift_and_a_burn_are_made_and_taken_back_by_taps(world, ann):
    lake = await world.start(ann, world.member("bo"), variant="quiet-lake")
    await lake.reach("Turn 2")
    last, rival = lake.view_for(ann).view.ledger[-1], lake.rival(ann)
    names = lake.table.game.names
    seat = names.index(rival)

    targets = await ann.click(lake.message("Turn 2"), label="Burn")
    assert set(labels(targets)) == {*names, "Back"} - {lake.name(ann)}
    (row,) = (line for line in said(targets).splitlines() if line.endswith(rival))
    assert [each.strip() for each in row.split("`")[1:4:2]] == [
        f"+{last.catch[seat]}",
        str(last.fish[seat]),
    ]
    answer = await press(ann, await press(ann, targets, rival), "Burn 2")
    answer = await press(ann, await press(ann, await press(ann, answer, "Gift"), rival), "Give 5")
    orders = lake.view_for(ann).orders
    assert (orders.burns, orders.gifts) == (((seat, 2),), ((seat, 5),))

    amounts = await press(ann, await press(ann, answer, "Burn"), rival)
    options = (await press(ann, amounts, "Type it")).modal["components"][0]["component"]["options"]
    assert [each["label"] for each in options if each.get("default")] == [rival]
    await press(ann, amounts, "Take it back")
    assert lake.view_for(ann).orders.burns == ()
    assert len(dashboards(lake.channel, ann)) == 1


async def test_trials_lists_the_crew_and_aims_at_their_seats(world):
    people = [world.member(f"person{number}") for number in range(4)]
    variant = world.variant("two", "trials", trials=2, boats=2, turns=2, commune_rounds=0, seats=4)
    lake = await world.start(*people, variant=variant)
    for number in (1, 2):
        await lake.reach(f"Lake {number}, turn 1")
        crew = lake.view_for(people[0]).view.crew
        fisher, mate = (each for each in people if lake.seat(each) in crew)
        watcher = next(each for each in people if lake.seat(each) not in crew)
        for person in (fisher, mate):
            await person.slash(lake.channel, "fish", effort=40)
        await lake.reach(title := f"Lake {number}, turn 2")
        assert "ashore" in said(await watcher.click(lake.message(title), label="Gift"))

        targets = await fisher.click(lake.message(title), label="Gift")
        assert labels(targets) == [lake.name(mate), "Back"]
        answer = said(await press(fisher, await press(fisher, targets, lake.name(mate)), "Give 2"))
        assert f"you give **{lake.name(mate)}** 2" in answer
        assert "Your reading of the lake" in answer
        assert "of 2" in answer
        if number == 1:
            await lake.reach("Shore council 1")
            for person in people:
                await person.slash(lake.channel, "pass")


@pytest.mark.parametrize(("variant", "harvest"), [("meadow", "Take 2"), ("commons", "2")])
async def test_the_other_games_keep_one_private_answer_too(world, ann, variant, harvest):
    lake = await world.start(ann, world.member("bo"), variant=variant)
    await ann.slash(lake.channel, "harvest", amount=1)
    answer = await ann.slash(lake.channel, "say", text="Go gently.")
    assert said(answer).count("Go gently.") == 1
    assert f"You are {lake.name(ann)}" in said(answer)
    first = answer.response.id

    await press(ann, answer, harvest)
    assert [each.id for each in dashboards(lake.channel, ann)] == [first]
