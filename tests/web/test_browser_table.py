"""The browser's table in real Chromium."""

import re

import pytest
from playwright.async_api import expect

from bot.services import words
from tests.support.browser import barriers, chromium
from tests.support.browser_table import (
    asked,
    foreign_words,
    in_view,
    key_in,
    page_at,
    press,
    reaches,
    reopened,
    table_of,
)
from tests.support.striking import Moderator
from tests.support.viewing import frames

HOSTILE = "</script><img src=x onerror=alert(1)> **forty** percent"
SMALL_SCREENS = ((360, 640), (375, 553), (640, 360), (844, 340))
LONG_NAME_MEETS_MENU = """() => {
    const you = document.querySelector("#you"), own = you.textContent;
    you.textContent = "You are Wanjiru";
    const menu = document.querySelector("#help").getBoundingClientRect();
    const meets = [...you.getClientRects()].some(
        ({ right, top }) => right > menu.left + 1 && top < menu.top + menu.height / 2
    );
    you.textContent = own;
    return meets;
}"""
expect.set_options(timeout=30_000)


@pytest.fixture
async def browser():
    async with chromium() as browser:
        yield browser


async def assert_fits(page, least_story):
    """On every small screen all controls can be reached, and there is room to read."""
    for width, height in SMALL_SCREENS:
        await page.set_viewport_size({"width": width, "height": height})
        outside = await page.locator("#dock button:visible").evaluate_all("""all => all
            .filter((each) => {
                const { left, right, top, bottom } = each.getBoundingClientRect();
                const isCut = each.scrollWidth > each.clientWidth;
                return isCut || left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
            })
            .map((each) => each.textContent)""")
        story = await page.locator("#scroller").bounding_box()
        assert (outside, story["height"] >= least_story) == ([], True), (width, height, story)
        assert not await page.evaluate(LONG_NAME_MEETS_MENU), (width, height)
    await page.set_viewport_size({"width": 360, "height": 640})
    await expect(page.locator("#painting")).to_be_hidden()


async def test_a_lake_is_played_by_keyboard_from_its_first_turn_to_its_ending(world, browser):
    dials = {"turns": 3, "commune_every": 2, "commune_at_start": False, "right_of_reply": False}
    table, clients = await table_of(world, world.variant("brief", "quick-lake", **dials), 1)
    ((seat, client),) = clients.items()
    rival, names = (seat + 1) % 8, table.game.names
    page = await page_at(browser, world, table.setup.id, client)

    await asked(page, "Turn 1: choose")
    await key_in(page, "Other %")
    await expect(page.get_by_role("button", name="5%", exact=True)).to_be_focused()
    await assert_fits(page, least_story=120)
    await key_in(page, "35%")
    await asked(page, "Turn 2: choose")
    await in_view(page, "At 35% you landed")
    await expect(page.locator("#glance")).to_contain_text(re.compile(r"\d+–\d+% full in turn 1"))
    again = page.get_by_role("button", name="35% again")
    await expect(again).to_have_attribute("value", '{"type":"fish","effort":0.35}')
    await assert_fits(page, least_story=320)
    await key_in(page, "You are")
    await in_view(page, "at 35%", "#dashboard")
    await page.keyboard.press("Escape")
    await key_in(page, "Burn", names[rival], "Type it")
    await expect(page.get_by_label("Burn against")).to_have_value(str(rival))
    await key_in(page, "Cancel", "Burn", names[rival], "Burn 1")
    await in_view(page, "When turn 2 closes, you burn 1")
    await table.act(rival, [{"type": "burn", "target": seat, "fish": 1}])
    await key_in(page, "100%")

    await asked(page, "The floor is yours")
    story = await page.locator("#story").inner_text()
    before_the_council = story[story.index("Turn 2") : story.index("Council 1")]
    assert "In turn 2 the fleet landed" in before_the_council
    assert f"{names[rival]} burned 1: {names[seat]} lost" in before_the_council
    await expect(page.locator("#floor li b")).to_have_text([re.compile(r"\+\d+")] * 8)
    await key_in(page, "Speak", "Propose", "45%")
    speech = await page.locator("#sheet blockquote").inner_text()
    assert await barriers(page) == []
    await key_in(page, "Say it")
    await asked(page, "Turn 3: choose")
    await expect(page.locator(".speech.own span")).to_have_text(speech)
    await key_in(page, "30%")

    await expect(page.get_by_role("link", name="Replay")).to_be_visible()
    replay = (await world.http.get(f"/replays/{table.setup.id}.json")).json()
    scores = replay["scores"]
    assert [turn["effort"][seat] for turn in replay["turns"]] == [0.35, 1, 0.3]
    place = 1 + sum(score > scores[seat] for score in scores)
    await in_view(page, re.compile(rf"You scored {scores[seat]}, and came (joint )?{place}"))
    await expect(page.locator("#you")).to_have_text(f"You were {names[seat]}")
    await expect(page.locator(".ledger").last).to_contain_text("In turn 3 the fleet landed")
    figures = page.locator(".result tbody td:first-of-type")
    await expect(figures).to_have_text([str(score) for score in sorted(scores, reverse=True)])
    await expect(page.locator("#ending > ul li").first).to_be_attached()
    await expect(page.locator("#controls :is(a, button)")).to_have_text(
        ["Replay", "Play again", "Home"]
    )
    await page.locator(".chart").evaluate("chart => chart.decode()")
    for height in (1400, 640):
        await page.set_viewport_size({"width": 360, "height": height})
        await frames(page)
    await in_view(page, "You scored")
    assert (await barriers(page), await foreign_words(page), page.errors) == ([], [], [])


async def test_whispers_and_offers_are_read_and_a_form_waits_out_a_turn(world, browser):
    variant = world.variant("brief", "commons-fog", turns=4, seats=2)
    table, clients = await table_of(world, variant, 2)
    other = table.game.names[1]
    page = await page_at(browser, world, table.setup.id, clients[0], height=780)
    harvest = {"type": "harvest", "amount": 1}
    offer = {"type": "propose_pact", "parties": [0, 1], "kind": "harvest_cap", "cap": 2.5}

    await press(page, "Pact")
    await page.get_by_label(other).check()
    await page.get_by_label("Nobody above").check()
    await expect(page.get_by_label("Cap", exact=True)).to_be_hidden()
    assert await barriers(page) == []
    await press(page, "Propose a pact", "Whisper")
    await page.get_by_label("Whisper to").select_option(other)
    await page.get_by_label("Your message").fill("Take two, and so will I.")
    # Another player's link may be opened in the same browser.
    for seat in (1, 0):
        await page.evaluate(f"localStorage.setItem('token', '{clients[seat].token}')")
        page = await reopened(page)
        await asked(page, "Turn 1: choose")
        await expect(page.get_by_label("Your message")).to_have_count(1 - seat)
    await expect(page.get_by_label("Your message")).to_have_value("Take two, and so will I.")
    await press(page, "Whisper", "2")
    await in_view(page, re.compile(f"Your orders: .* Take 2 .* offer a pact .* message to {other}"))
    await table.act(1, [{"type": "send_private", "target": 0, "text": HOSTILE}, offer, harvest])

    await asked(page, "Turn 2: choose")
    terms = f"{other} offers a pact. Everybody: at most 2.5 each"
    for told in (f"whispers to you {HOSTILE}", f"whispers to {other} Take two", terms):
        await expect(page.locator(".private").filter(has_text=told)).to_have_count(1)
    await press(page, "Accept the pact")
    await in_view(page, terms, "#sheet")
    assert table.view_for(0).orders.accepts == ()
    await press(page, "Accept the pact")
    await expect(page.get_by_role("button", name="Accept the pact")).to_be_hidden()
    await assert_fits(page, least_story=300)

    await press(page, "Other")
    await page.get_by_role("spinbutton").fill("2.25")
    await table.act(0, [harvest])
    await table.act(1, [{"type": "accept_pact", "pact": "pact-1-0"}, harvest])
    await expect(page.locator("#trouble")).to_contain_text("Turn 2 is over, and this was not sent")
    await expect(page.get_by_role("button", name="Harvest")).to_be_disabled()
    await page.get_by_role("spinbutton").press("Enter")
    await expect(page.locator("#story")).to_contain_text(f"{other} accepts your offer of turn 1")
    assert table.view_for(0).orders.request is None
    await press(page, "Use it for Turn 3", "Harvest")
    await in_view(page, "You take 2.25 in turn 3")

    await page.locator("#scroller").evaluate("scroller => scroller.scrollTo(0, 0)")
    await in_view(page, "How to play")
    await table.act(1, [{"type": "send_private", "target": 0, "text": "Last call."}, harvest])
    await press(page, "🔒 Private news ↓", within="#reading")
    await in_view(page, "Last call.")
    assert (await foreign_words(page), page.errors) == ([], [])


async def test_a_meadow_message_is_taken_back_or_struck_and_the_menu_ends_the_game(world, browser):
    table, clients = await table_of(world, world.variant("brief", "quick-meadow", turns=2), 1)
    ((seat, client),) = clients.items()
    page = await page_at(browser, world, table.setup.id, client, 844, 340)

    for text, receipt in (
        ("One each.", "goes out"),
        ("", "You say nothing"),
        (HOSTILE, "goes out"),
    ):
        await press(page, "Say")
        await page.get_by_label("Your message").fill(text)
        await press(page, "Say")
        await expect(page.locator(".receipt")).to_contain_text(receipt)
        assert table.view_for(seat).orders.message == text
    await page.locator("#controls .primary").first.click()
    await in_view(page, "Round 2 of 2")
    await expect(page.locator(".ledger .speech.own span")).to_have_text(HOSTILE)

    episode, moderator = table.setup.id, Moderator(world.services, "web", "mod")
    (said,) = (each for each in await words.said_in(world.services, episode) if each.seat == seat)
    await words.strike(moderator, episode, said.entry, seat)
    await expect(page.locator(".speech.own span")).to_have_text("These words were struck.")
    await key_in(page, "Menu")
    await page.locator("#table summary").press("Enter")
    await expect(page.locator("#table .rules h2").first).to_be_visible()
    await press(page, "End game", within="#table dialog")
    await press(page, "End game", within="dialog[open]")
    await in_view(page, "You called it off")
    await expect(page.locator(".ledger")).to_have_count(2)


async def test_the_seer_and_a_wolf_read_the_nights_news_and_a_missed_pick_is_told(world, browser):
    table, clients = await table_of(world, "werewolf", 7)
    names, views = table.game.names, [table.view_for(seat).view for seat in clients]
    (seer,) = (view.seat for view in views if view.role == "seer")
    wolves = sorted((view for view in views if view.wolves), key=lambda view: view.watch)
    first, second = (view.seat for view in wolves)
    seers, wolfs = [
        await page_at(browser, world, table.setup.id, clients[seat]) for seat in (seer, second)
    ]

    await in_view(wolfs, f"{names[first]} is your fellow wolf")
    await press(seers, names[first])
    await in_view(seers, f"You inspect {names[first]}")
    await table.act(first, [{"type": "kill", "target": seer}])
    for watch in (2, 3):
        world.clock.skip(table.deadline - world.clock.now())
        await reaches(table, lambda board, watch=watch: board.shown["watch"] == watch)
    await in_view(seers, f"You find that {names[first]} is a werewolf")
    await expect(seers.locator("#glance")).to_have_text(f"{names[first]}: werewolf")
    await expect(wolfs.locator("#glance")).to_have_text(f"{names[first]} is your fellow wolf.")
    await in_view(wolfs, f"{names[first]}'s pick tonight is {names[seer]}")
    await expect(wolfs.locator("#clock")).to_have_text(re.compile(r"0:[0-3]\d"))
    world.clock.skip(30)

    await in_view(wolfs, "Your time ran out in Night 1")
    await expect(wolfs.locator(".private").filter(has_text="Your pick tonight")).to_have_count(1)
    assert "Your time ran out" not in await seers.locator("#story").inner_text()
    assert [await foreign_words(page) for page in (seers, wolfs)] == [[], []]


async def test_two_people_reply_and_then_guess_who_was_human(world, browser):
    variant = world.variant("trio", "quick-lake", seats=3, turns=1)
    table, clients = await table_of(world, variant, 2)
    episode, names = table.setup.id, table.game.names
    first, last = (seat for seat in table.view_for(None).board.shown["order"] if seat in clients)
    page = await page_at(browser, world, episode, clients[first], 1280, 720)

    painting = await page.locator("#painting").bounding_box()
    assert (painting["x"], painting["width"] > 700, painting["height"] > 500) == (0, True, True)
    await press(page, "Pass")
    await table.act(last, [{"type": "say", "text": f"{names[first]} is very quiet."}])
    await in_view(page, "Council 1, replies")
    await press(page, "Speak", "✏️ Write my own")
    await page.get_by_label("Your speech").fill("I was thinking.")
    await table.act(first, [{"type": "say", "text": "From my other tab."}])
    await in_view(page, "replies From my other tab.")
    await reaches(table, lambda board: board.kind == "turn" or board.shown["order"][-1] == last)
    if table.view_for(None).board.kind != "turn":
        await table.act(last, [{"type": "pass"}])
    await asked(page, "Turn 1")
    await expect(page.locator("#trouble")).to_contain_text("is over, and this was not sent")
    await expect(page.get_by_label("Your speech")).to_have_value("I was thinking.")
    await press(page, "Cancel", "40%")
    assert "thinking" in await page.evaluate("JSON.stringify(localStorage)")
    await table.act(last, [{"type": "fish", "effort": 0.4}])

    await asked(page, "Who was human?")
    await expect(page.locator("#clock")).to_have_text(re.compile(r"0:[1-4]\d"))
    assert (await world.http.get(f"/replays/{episode}.json")).status_code == 404
    assert "thinking" not in await page.evaluate("JSON.stringify(localStorage)")
    name = page.locator("#dock").get_by_role("button", name=names[last])
    untapped = await name.bounding_box()
    await name.click()
    await expect(name).to_have_text(f"✓ {names[last]}")
    assert await name.bounding_box() == untapped
    await press(page, "Done")
    await asked(page, "Waiting for the other guesses")
    assert await foreign_words(page) == []
    await clients[last].ok("POST", f"/api/rooms/{episode}/guess", {"action": {"type": "done"}})
    await in_view(page, "The masks come off")
    await expect(page.locator("#ending")).to_contain_text("You found 1 of 1, fooled 1 of 1")
    await expect(page.get_by_role("link", name="Replay")).to_be_visible()


async def test_practice_has_a_tip_for_every_step_and_leads_to_a_real_game(world, browser, ada):
    room = await ada.open(mode="practice", kind="person")
    table = world.services.host.find(room.rpartition("/")[2])
    seat = (await ada.poll(room, wait=0))["room"]["seat"]
    page = await page_at(browser, world, table.setup.id, ada, 375, 553)

    for number, label in enumerate(("40%", "100%", "40%", "Pass", "30%", "30%", "100%"), 1):
        await in_view(page, f"{number} of 7")
        await press(page, label)
        if label == "Pass":
            await reaches(table, lambda board: board.kind == "turn" or board.reply)
            if seat in table.view_for(None).board.shown.get("order", ()):
                await table.act(seat, [{"type": "pass"}])
    await expect(page.locator("#ending")).to_contain_text("That is the whole game")
    await press(page, "Play for real")
    await expect(page.locator("#pitch")).to_be_attached()
    assert [each.setup.variant.name for each in world.services.host.rooms()] == ["quick-lake"]


async def test_a_pause_hides_neither_the_way_back_nor_a_kick(world, browser):
    table, clients = await table_of(world, "commons", 2)
    seat = min(clients)
    page = await page_at(browser, world, table.setup.id, clients[seat])
    await asked(page, "choose a harvest")
    await table.set_presence(seat, "away")
    await table.pause()
    await in_view(page, "The game is paused")
    await asked(page, "Any move brings you back")
    await press(page, "2")
    await in_view(page, "The game carries on")
    await in_view(page, "You take 2")

    await table.kick(seat)
    await asked(page, "A moderator has taken you out")
    await expect(page.locator(".receipt, #clock:not(:empty)")).to_have_count(0)
    await table.pause()
    await expect(page.get_by_text("nobody's time runs")).to_have_count(2)
    await asked(page, "A moderator has taken you out")
