"""The viewer's report of caps, released promises and unread speeches, in a real browser."""

import pytest

from tests.support.scripted_replays import fisher, replay_of
from tests.support.viewing import PHONE, says

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_the_report_tells_of_caps_releases_and_what_it_may_have_missed(context):
    def words(view):
        return "I'll do 30%." if view.turn < 6 else "Forty-five, as the heron flies over my nets."

    table = [
        fisher(1, "I'll stay under 9 fish a turn."),
        fisher(0.3, "I'll hold 30% unless someone cheats."),
        fisher(0.3, words),
        fisher(0.625, "I'll do 20%."),
    ]
    page = await context(replay_of(table, turns=10, commune_rounds=1), "paused=1")
    for line in (
        "Promises are found by rules, and some can be missed.",
        "Broken: promised at most 9 fish a turn, landed ",
        "Kept: promised 30%, fished 30%, until another fisher broke its terms",
        "then fished at 62%",
        "Broken: promised 20%, fished 62%",
        "Arlo kept 1 of 1; 1 more speech may hold one",
    ):
        await says(page, line, "#report")
    assert await page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
