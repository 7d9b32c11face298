"""Werewolf in the viewer. Abeni and Arlo are the wolves, Anouk the seer and Bao the doctor."""

import json
from copy import deepcopy

import pytest
from playwright.async_api import expect

from tests.replay.test_viewer_games import fits_a_phone_and_runs_no_markup, marks
from tests.support.viewer import HOSTILE
from tests.support.viewing import Site, choose, column, painting, says
from tests.support.werewolf_games import werewolf

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_the_village_view_keeps_the_secrets_that_the_god_view_tells(context):
    replay = werewolf(says=HOSTILE).replay
    replay["notes"] = [{"slot": 1, "turn": 2, "text": f"Noted {HOSTILE}"}]
    page = await context(replay, "t=2&step=speech-3&paused=1", reduced_motion="reduce")
    assert await page.text_content("#said") == f"Arlo 2/2 {HOSTILE}"
    assert await column(page, 1) == ["?", "?", "?", "villager", "?", "villager", "?"]
    assert await column(page, 2) == ["6", "6", "6", "", "6", "7", "6"]
    assert [await marks(page, kind) for kind in ("night", "day")] == [3, 3]
    seen = await page.inner_text("body")
    assert "Nobody died." in seen
    for secret in ("Secretly", "Noted", "was a werewolf", "saved", "covers", "wins"):
        assert secret not in seen

    await page.click("#god-view")
    await says(page, f"Arlo (werewolf) 2/2 {HOSTILE}Secretly, ")
    assert await column(page, 1) == replay["roles"]
    assert page.url.endswith("view=god")
    await says(page, "The wolves attacked Caio, whom the doctor saved.", ".transcript")
    await says(page, f"Day 2Noted {HOSTILE}", "#report")
    await fits_a_phone_and_runs_no_markup(page)

    await page.keyboard.press("Shift+ArrowRight")
    await page.keyboard.press("ArrowRight")
    await says(page, "Anouk (seer) inspects Arlo, and finds a werewolf.")
    await page.keyboard.press("g")
    await says(page, "Night 3 The village sleeps")
    await page.keyboard.press("End")
    await says(page, "The village wins No wolf is left. The wolves were Abeni and Arlo.")
    assert await column(page, 1) == replay["roles"]
    await page.click("#to-report")
    await expect(page.get_by_text("Who was who")).to_be_visible()


async def test_a_link_keeps_the_god_view_and_a_damaged_file_is_refused(context):
    replay = werewolf().replay
    async with Site(replay).serving() as url:
        page = await context(f"{url}/calm", "t=2&step=exile&view=god&paused=1")
    await says(page, "Abeni is exiled with 4 votes of 5, and was a werewolf.")
    await page.evaluate("() => { navigator.clipboard.writeText = (link) => (window.link = link) }")
    await page.click("#share")
    assert (await page.evaluate("link")).endswith("?view=god&t=2&step=exile&paused=1")

    twice, stranger = deepcopy(replay), deepcopy(replay)
    twice["days"][1]["night"]["died"] = 3
    stranger["days"][0]["votes"][0]["target"] = 7
    for damaged, cause in (
        (twice, "a player dies twice"),
        (stranger, "days[0].votes[0].target should be a whole number from 0 to 6"),
        (replay | {"roles": ["seer"] * 7}, "roles should have 2 werewolves"),
        (replay | {"players": replay["players"][:6]}, "players should be a list of 7"),
        (replay | {"winner": "wolves"}, "winner does not follow from who lives"),
        (replay | {"winner": None}, "winner should be village or wolves"),
    ):
        await choose(page, json.dumps(damaged).encode())
        await says(page, cause, "#trouble")

    ended_at_dawn = werewolf((), (1,)).replay
    assert ended_at_dawn["days"][-1]["exiled"] is None
    await choose(page, json.dumps(ended_at_dawn).encode(), "another")
    await says(page, "another", "#title")
    await expect(page.locator("#table-view")).to_have_attribute("aria-pressed", "true")
    await page.keyboard.press("End")
    await says(page, "The wolves win")


async def test_live_follows_the_floor_and_has_no_god_view(context):
    site, feeds = Site(), werewolf().feeds
    site.publish(schema="werewolf-live/1")
    async with site.serving() as url:
        page = await context(f"{url}/live", "view=god&embed=1", reduced_motion="reduce")
        await says(page, "Waiting for the table to start", "#notice")
        site.publish(**feeds[0])
        await says(page, "Night 1")
        night = await painting(page)

        site.publish(**next(feed for feed in feeds if feed["floor"] == 0))
        await says(page, "Asha was killed in the night, and was a villager.")
        label = await page.get_attribute("#painting", "aria-label")
        assert "under the sun. Abeni to speak · 6 alive · 2 wolves." in label
        assert await painting(page) != night
        await page.keyboard.press("g")
        assert await column(page, 1) == ["?", "?", "?", "villager", "?", "?", "?"]
        assert await page.get_attribute("#views", "hidden") is not None

        site.publish(**werewolf((), ()).feeds[-1])
        await says(page, "The wolves win They are as many as the rest.")
        assert "?" not in await column(page, 1)
        await page.close()
