"""A table of people in the browser's rooms, and what a player does on its page."""

import asyncio
import re

from playwright.async_api import expect

from tests.support.browser import watched_page

FOREIGN_WORDS = re.compile(
    r"[Pp]ress|Status|thread|channel|newest message|Discord|`| /[a-z]|[a-z]+_[a-z]+|\bNone\b(?! )"
)
"""Discord's buttons, places and commands, and the API's names."""


async def table_of(world, variant, people, **opening):
    """Start a game with so many people, and give its table and their clients by seat."""
    clients = [await world.client(f"{variant} {number}") for number in range(people)]
    room = await clients[0].open(variant=variant, mode="online", kind="person", **opening)
    for client in clients[1:]:
        await client.ok("POST", f"{room}/seats/any", {"kind": "person"})
    await clients[0].ok("POST", f"{room}/start")
    seats = [(await client.poll(room, wait=0))["room"]["seat"] for client in clients]
    table = world.services.host.find(room.rpartition("/")[2])
    return table, dict(sorted(zip(seats, clients, strict=True)))


async def page_at(browser, world, episode, client, width=360, height=640):
    """The painting is left out, since it would take most of a test's time."""
    page = await watched_page(browser, viewport={"width": width, "height": height})
    await page.context.route(
        "**/lakes/*", lambda route: route.fulfill(content_type="text/html", body="")
    )
    await page.add_init_script(f"localStorage.setItem('token', '{client.token}')")
    await page.goto(f"{world.site.address}/#room={episode}")
    return page


async def reopened(page):
    """Close the tab, and go back to its game in a new one."""
    url, again = page.url, await page.context.new_page()
    again.errors = page.errors
    again.on("pageerror", lambda error: again.errors.append(str(error)))
    await page.close()
    await again.goto(url)
    return again


async def reaches(table, is_there):
    """Wait until the open step's board is as wanted."""
    async with asyncio.timeout(30):
        while not is_there(table.view_for(None).board):  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def press(page, *labels, within="#dock"):
    for label in labels:
        await page.locator(within).get_by_role("button", name=label, exact=True).click()


async def key_in(page, *labels):
    """Press each button or link with Tab and Enter alone."""
    for label in labels:
        start = re.compile(f"^{re.escape(label)}")
        target = page.locator("button:visible, a:visible").filter(has_text=start).first
        await target.wait_for()
        for _ in range(40):
            if await target.evaluate("each => each === document.activeElement"):
                break
            await page.keyboard.press("Tab")
        await expect(target).to_be_focused()
        await page.keyboard.press("Enter")


async def asked(page, words):
    await expect(page.locator("#ask")).to_contain_text(words)


async def in_view(page, words, within="#scroller"):
    """Those words can be read with no scrolling, and nothing lies over them."""
    found = page.locator(f"{within} :is(p, h2)").filter(has_text=words).last
    await expect(found).to_be_in_viewport(ratio=0.9)
    assert await found.evaluate("""each => {
        const { left, top } = each.getBoundingClientRect();
        return each.contains(document.elementFromPoint(left + 4, top + 8));
    }""")


async def foreign_words(page):
    return FOREIGN_WORDS.findall(await page.locator("#table").inner_text())
