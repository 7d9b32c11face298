"""The result and the one-minute cut, on small screens and by keyboard."""

import re
from itertools import combinations

import pytest
from playwright.async_api import expect

from bot.replay.page import replay_page
from bot.replay.report import report_of
from tests.support.browser import barriers
from tests.support.open_games import commons
from tests.support.viewer import DOOMED, EXPELLED, STORED, stored
from tests.support.viewing import choose, cramped, is_at, says
from tests.support.werewolf_games import werewolf

pytestmark = pytest.mark.asyncio(loop_scope="module")

SCREENS = ((390, 720), (360, 640), (844, 340), (320, 568))
ONE_OF_MANY = re.compile(
    r"(?<![\w.,])(?<!day )(?<!turn )(?<!night )(?<!round )(?<!lake )(?<!council )"
    r"(?:1|one) (?:time\b|(?:fisher|herder|turn|round|night|vote|lake|note|sanction)s)",
    re.IGNORECASE,
)
OUT_OF_SIGHT = """all => all.filter((each) => {
    const { left, top, right, bottom } = each.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight + 0.5;
}).map((each) => each.id)"""
RECORD_LABELS = """() => {
    const pen = document.getElementById("painting").getContext("2d");
    pen.fillText = (text, x, y, widest = Infinity) => {
        const place = pen.getTransform();
        const { width, actualBoundingBoxAscent: up, actualBoundingBoxDescent: down } =
            pen.measureText(text);
        const middle = place.transformPoint({ x, y });
        const size = { width: Math.min(width, widest) * place.a, height: (up + down) * place.d };
        if (text && pen.globalAlpha) labels.push({ text, x: middle.x, y: middle.y, ...size });
    };
    pen.resetTransform = () => {
        window.labels = [];
        pen.setTransform();
    };
}"""
LABELS_AT = """async ([moment, size]) => {
    const [painting, said] = ["painting", "said"].map((id) => document.getElementById(id));
    painting.hidden = true;
    for (let steps = 99; steps-- && !said.textContent.includes(moment); ) {
        document.getElementById("forward").click();
    }
    Object.assign(painting, { hidden: false, style: size });
    for (let frames = 2; frames--; ) await new Promise(requestAnimationFrame);
    return said.textContent.includes(moment) ? labels : [];
}"""


async def open_paused(page, replay, name):
    await choose(page, replay_page(replay, chart=lambda _: None).encode(), name)
    await says(page, name, "#title")
    await page.keyboard.press("k")


async def captions_of_the_cut(page):
    """Steps through it with the painting hidden, since painting is what takes the time."""
    return await page.evaluate(
        """() => {
            const press = (key) =>
                document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
            const [painting, said, result] = ["painting", "said", "result"].map((id) =>
                document.getElementById(id));
            painting.hidden = true;
            ["c", "k", "Home"].forEach(press);
            const captions = [];
            for (; result.hidden; press("ArrowRight")) captions.push(said.textContent.trim());
            painting.hidden = false;
            return captions;
        }"""
    )


async def test_each_stored_game_has_a_result_and_a_cut_and_fits_small_screens(context):
    page = await context(DOOMED)
    # The painting's box is all that matters here, and a hidden one is not painted.
    await page.locator("#painting").evaluate("canvas => canvas.hidden = true")
    for game in STORED:
        replay = stored(game)
        await open_paused(page, replay, game)
        await expect(page.locator("#result")).to_be_hidden()
        await page.get_by_role("button", name="Result").click()
        ranked = replay["outcome"]["wealth"] if game == "Commons" else replay["scores"]
        best = replay["players"][ranked.index(max(ranked))]["pseudonym"]
        await expect(page.locator("#places li").first).to_contain_text(best)
        await expect(page.locator("#places li")).to_have_count(len(ranked))
        await page.locator("details").evaluate_all("all => all.forEach((one) => one.open = true)")
        assert ONE_OF_MANY.findall(await page.inner_text("body")) == []

        await page.evaluate("scrollTo(0, 0)")
        for width, height in SCREENS:
            await page.set_viewport_size({"width": width, "height": height})
            needed = page.locator("#transport > *, #caption, #result")
            assert await needed.evaluate_all(OUT_OF_SIGHT) == [], (game, width)
            assert await page.evaluate("document.documentElement.scrollWidth") == width
            assert await cramped(page) == [], (game, width)
        assert await barriers(page) == []

        await page.click("#cut")
        await page.keyboard.press("k")
        assert 15 < float(await page.get_attribute("#seek", "max")) <= 60.001
        await expect(page.locator("#result")).to_be_hidden()


async def test_no_painted_label_covers_another_on_the_low_cloth_of_a_phone_on_its_side(context):
    page = await context(DOOMED, reduced_motion="reduce")
    await page.evaluate(RECORD_LABELS)
    for game, moment in (
        ("Overfished", "fleet lands"),
        ("Commons", "fleet lands"),
        ("Werewolf", "votes to exile"),
    ):
        await open_paused(page, stored(game), game)
        for height in (104, 200):
            size = f"width: 294px; height: {height}px"
            labels = await page.evaluate(LABELS_AT, [moment, size])
            assert len(labels) > 5
            covered = [
                (one["text"], other["text"])
                for one, other in combinations(labels, 2)
                if abs(one["x"] - other["x"]) < (one["width"] + other["width"]) / 2
                and abs(one["y"] - other["y"]) < (one["height"] + other["height"]) / 2
            ]
            assert covered == [], (game, height)


async def test_a_cut_has_the_turning_points_in_order_and_no_secret(context):
    page = await context(EXPELLED)
    told = "\n".join(await captions_of_the_cut(page))
    points = (
        "Abeni I will keep to 30%",
        "Turn 1 Abeni promised 30%, and fishes at 90%.",
        "Anouk burns Abeni",
        "Abeni is expelled.",
        "Abeni, expelled, scores nothing.",
    )
    assert re.search(".*".join(map(re.escape, points)), told, re.DOTALL), told
    assert float(await page.get_attribute("#seek", "max")) == pytest.approx(60)

    await open_paused(page, DOOMED, "doomed")
    captions = await captions_of_the_cut(page)
    collapse = next(at for at, each in enumerate(captions) if "The lake collapses" in each)
    assert captions[collapse - 1].startswith(f"Turn {report_of(DOOMED)['collapse_turn']} ")

    # Both take more than they announce, but turn 2 is in the cut for Anouk's broken pledge.
    await open_paused(page, commons((1.9, 1.9), turns=3).replay, "sworn")
    told = "\n".join(await captions_of_the_cut(page))
    assert re.search("A pledge Anouk.*\nTurn 2 .* Anouk .* breaks a promise of 1.5", told), told

    await open_paused(page, werewolf().replay, "wolves")
    told = "\n".join(await captions_of_the_cut(page))
    assert (told.count("is exiled"), told.count("Dawn"), "inspects" in told) == (3, 3, False)
    await page.keyboard.press("g")
    assert "and finds a werewolf" in "\n".join(await captions_of_the_cut(page))


async def test_the_keyboard_reaches_the_result_the_cut_and_the_whole_again(context):
    page = await context(EXPELLED, "cut=1&t=6&step=9&paused=1")

    async def press(name):
        for _ in range(40):
            await page.keyboard.press("Tab")
            if await page.evaluate("document.activeElement.textContent") == name:
                return await page.keyboard.press("Enter")
        pytest.fail(f"Tab does not reach {name}")

    await says(page, "Abeni is expelled.")
    await press("1-min cut")
    await expect(page.locator("#cut")).to_have_attribute("aria-pressed", "false")
    await says(page, "Abeni is expelled.")
    await says(page, "Abeni is expelled.", ".transcript [aria-current]")

    await press("Result")
    await expect(page.locator("#result")).to_be_focused()
    await expect(page.locator("#places li").last).to_have_text("Abeniout")
    await press("Close")
    await expect(page.locator("#play")).to_be_focused()
    await is_at(page, "The end")
    await press("Result")
    await press("Watch it all")
    await expect(page.locator("#play")).to_have_attribute("aria-label", "Pause")
    assert float(await page.input_value("#seek")) < 60
