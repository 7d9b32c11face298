"""The pages around the table, in real Chromium: home, the lobby, links and absences."""

import asyncio
import re
from dataclasses import replace

import pytest
from playwright.async_api import expect

from bot.host import notices
from bot.host.paces import PACES
from bot.services import DEFAULT_VARIANT
from bot.store import tokens
from bot.store.episodes import Status
from bot.village.membership import FRESH_SECONDS
from tests.support.browser import barriers, chromium, watched_page
from tests.support.model_server import PLAIN_PLAY, ModelServer
from tests.support.tls_proxy import free_port, tls_proxy
from tests.support.web_world import Client, web_world

PHONE = {"width": 360, "height": 640}
JARGON = re.compile(r"(?i)discord|\bAPI\b|token|\broom|variant|episode|\b[0-9a-f]{24}\b")
expect.set_options(timeout=30_000)


@pytest.fixture
async def browser():
    async with chromium() as browser:
        yield browser


async def phone(browser):
    page = await watched_page(browser, viewport=PHONE, ignore_https_errors=True)
    # The painting is the viewer's to test, and costs more than all the rest.
    await page.context.route("**/lakes/*embed*", lambda route: route.fulfill(body=""))
    return page


def button(page, name):
    return page.get_by_role("button", name=name).first


async def says(page, words):
    await expect(page.locator("body")).to_contain_text(words, use_inner_text=True)


async def press_by_keyboard(page, name):
    target = button(page, name)
    keyboard = target.page.keyboard
    await target.wait_for()
    for _ in range(20):
        if await target.evaluate("it => it === document.activeElement"):
            return await keyboard.press("Enter")
        await keyboard.press("Tab")
    pytest.fail(f"Tab does not reach {name}")


async def is_fit_for_a_newcomer(page):
    assert await barriers(page) == []
    assert await page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert JARGON.findall(await page.locator("body").inner_text()) == []


async def until(condition, clock=None):
    """With a clock, a second passes at each look."""
    async with asyncio.timeout(30):
        while not condition():
            if clock:
                clock.skip(1)
            await asyncio.sleep(0.02)


async def fish(table, turn, *pages):
    await until(lambda: table.view_for(None).board.turn == turn)
    for page in pages:
        await says(page, f"Turn {turn}")
        await page.get_by_role("button", name="40%", exact=True).click()


async def test_a_solo_game_against_models_opens_once_waits_and_is_played_out(tmp_path, browser):
    money = {"member_daily_usd": 50, "guild_daily_usd": 50, "daily_usd": 50}
    with ModelServer() as models:
        async with web_world(tmp_path, llm_base_url=models.url, **money) as world:
            world.variant(DEFAULT_VARIANT, DEFAULT_VARIANT, turns=1, right_of_reply=False)
            page, rooms = await phone(browser), world.services.host.rooms
            await page.goto(await world.site.operators_link())
            await says(page, "You against language models")
            await is_fit_for_a_newcomer(page)

            # On a slow line, the game opens long before the page hears of it.
            held = []
            await page.route("**/api/rooms", lambda route: held.append(route), times=2)
            await button(page, "Play now").dblclick()
            await until(lambda: held)
            await held[0].fetch()
            await page.unroute("**/api/rooms")
            await page.locator("#table").wait_for()
            assert len(held) == 1
            (table,) = rooms()
            seat, step = table.seat_of("token:browser"), lambda: table.view_for(seat)
            await until(lambda: step().version is not None)

            # A newcomer's rules are not scrolled away, even where little else has room.
            await page.set_viewport_size(PHONE | {"height": 400})
            await says(page, "The floor is yours")
            await expect(page.locator("#pitch h2")).to_be_in_viewport()
            await button(page, "More").click()
            await expect(page.locator("#floor")).to_be_in_viewport(ratio=0.9)
            await page.set_viewport_size(PHONE)

            before = table.step_number
            world.clock.skip(12 * 60)
            await page.goto(world.site.address)
            await until(lambda: table.status is Status.PAUSED, world.clock)
            world.clock.skip(12 * 60)
            await says(page, f"You are {table.game.names[seat]}")
            await page.get_by_role("link", name="Go back").click()
            await until(lambda: table.status is Status.RUNNING)
            assert (table.step_number, table.presence(seat)) == (before, "here")

            await page.get_by_role("button", name="Pass", exact=True).click()
            await says(page, PLAIN_PLAY["say"])
            assert "SECRET" not in await page.content()
            await fish(table, 1, page)
            await until(lambda: table.status is Status.FINISHED)
            replay = (await world.http.get(f"/replays/{table.setup.id}.json")).json()
            assert page.errors == []

    assert replay["turns"][0]["effort"].count(0.4) > 1
    assert replay["turns"][0]["effort"][seat] == 0.4
    assert models.requests


async def test_friends_behind_a_tls_proxy_share_one_link_and_play_on_without_one(
    tmp_path, browser, monkeypatch
):
    # A busy machine must not miss a deadline.
    monkeypatch.setitem(PACES, "live", replace(PACES["live"], move_seconds=900))
    port = free_port()
    async with (
        tls_proxy(port) as public,
        web_world(tmp_path, port=port, public_url=public) as world,
    ):
        world.variant(DEFAULT_VARIANT, "quiet-lake", turns=2, seats=3)
        host, ann, bo = [await phone(browser) for _ in range(3)]
        # Chromium on a desktop has no share sheet. This one is closed without sending.
        await host.add_init_script(
            "navigator.share = (offer) => Promise.reject(Error((window.shared = offer).url))"
        )
        await host.goto(await world.site.operators_link())
        await press_by_keyboard(host, "Play with friends")
        await press_by_keyboard(host, "Copy link")
        await says(host, "Copied")
        link = await host.get_by_label("One link").input_value()
        assert link.startswith(f"{public}/#")
        await press_by_keyboard(host, "Share")
        assert await host.evaluate("shared") == {"text": "Come and play Quiet lake", "url": link}
        await expect(host.locator("#problem")).to_be_hidden()

        await asyncio.gather(ann.goto(link), bo.goto(link), host.goto(link))
        await says(host, "That link is for your friends")
        await says(host, "3 of 3")
        await expect(host.get_by_label("One link")).to_have_value(link)
        await is_fit_for_a_newcomer(host)
        await says(bo, "You have a seat")
        assert "invite" not in bo.url
        await press_by_keyboard(host, "Call it off")
        await press_by_keyboard(host, "Keep it")
        await press_by_keyboard(host, "Start with 3")
        await bo.locator("#table").wait_for()

        (table,) = world.services.host.rooms()
        await bo.close()
        seats = range(3)
        await until(lambda: "away" in map(table.presence, seats), world.clock)
        await fish(table, 1, host, ann)
        await until(lambda: table.view_for(None).board.turn == 2)
        events = [entry.event for entry in await table.journal.entries(0)]
        assert notices.MISSED not in [each.kind for each in events]
        assert {len(each.audience) for each in events if each.kind == notices.AWAY} == {1}
        assert table.setup.pace == "live"

        bo = await bo.context.new_page()
        await bo.goto(link)
        await until(lambda: set(map(table.presence, seats)) == {"here"})
        await fish(table, 2, host, ann, bo)
        await button(ann, "Play again").click()
        await says(ann, "as soon as your host plays again")
        await button(host, "Play again").click()
        await says(host, "2 of 3")
        await says(ann, "You have a seat")
        # The page's long poll fails once the server stops.
        assert host.errors == []

    assert len({each.user for each in table.occupants}) == 3


async def test_a_browser_keeps_its_own_games_and_a_seat_in_each_friends(world, ada, browser):
    rooms = [await ada.open(mode="online", variant=name) for name in ("pond", "werewolf")]
    links = [(await ada.ok("POST", f"{room}/invitations"))["link"] for room in rooms]
    page, other = await phone(browser), await phone(browser)
    await page.goto(f"{world.site.address}/#token=stale")
    await expect(page.get_by_role("alert")).to_contain_text("no longer works")
    alert, home = [await page.locator(each).bounding_box() for each in ("#problem", "#home")]
    assert alert["y"] + alert["height"] <= home["y"]
    await page.get_by_label("paste it here").fill(f" {await world.site.operators_link()}. ")
    await page.keyboard.press("Enter")
    await button(page, "Play now").wait_for()
    for link, seats in zip(links, (4, 7), strict=True):
        await page.goto(link)
        await says(page, f"2 of {seats} seats")

    await other.goto(links[0])
    await says(other, "Somebody has already sat down with this link")
    await is_fit_for_a_newcomer(other)
    await press_by_keyboard(other, "That was me")
    await says(other, "You have a seat")
    await page.close()
    await world.restart()
    await ada.ok("POST", f"{rooms[0]}/abort")
    await says(other, "Your host called it off")

    own = await world.client("browser")
    for _ in range(2):
        await own.open(kind="person", variant="pond")
    page = await page.context.new_page()
    await page.goto(world.site.address)
    await press_by_keyboard(page, "Practice")
    await says(page, "Too many games")
    await press_by_keyboard(page, "End game")
    await is_fit_for_a_newcomer(page)
    await press_by_keyboard(page.get_by_role("dialog"), "End game")
    await expect(page.get_by_role("link", name="Go back")).to_have_count(2)
    await page.get_by_role("listitem").filter(has_text="Werewolf").get_by_role("link").click()
    await says(page, "You have a seat")
    assert [len(room.occupants) for room in world.services.host.rooms()] == [2, 4]


async def test_a_timed_out_player_is_told_so_and_not_that_the_game_is_gone(world, browser):
    status = "member"

    async def lookup(guild, user):
        return status

    world.services.membership.lookup = lookup
    member = Client(world.http, await tokens.issue(world.services.db, tokens.Bearer("1", "2")))
    room = (await member.open(mode="online", kind="person")).rpartition("/")[2]
    page = await phone(browser)
    await page.goto(f"{world.site.address}/#token={member.token}")
    await says(page, "You against")
    await page.goto(f"{world.site.address}/#room={room}")
    await button(page, "Start").wait_for()
    status = "timed out"
    world.clock.skip(FRESH_SECONDS)
    await page.reload()
    await says(page, "You are timed out")
    await page.get_by_role("link", name="Home").click()
    await says(page, "To play, open the link")
    await says(page, "You are timed out")
    assert "ended" not in await page.locator("body").inner_text()
