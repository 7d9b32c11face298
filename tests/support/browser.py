"""Real Chromium, for the tests of pages. They skip without it, except in CI."""

import os
import shutil
from contextlib import asynccontextmanager

import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import async_playwright

# The whole browser draws its own window for each page, which costs more than most tests do.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-quic")


@asynccontextmanager
async def chromium():
    path = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=_QUIET)
        try:
            yield browser
        finally:
            await browser.close()


async def watched_page(browser, **options):
    """A new page, whose console errors and exceptions gather in `page.errors`."""
    page = await (await browser.new_context(**options)).new_page()
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("console", lambda said: said.type == "error" and page.errors.append(said.text))
    return page


async def barriers(page):
    """What axe-core finds serious or critical on the page as it stands, a line for each element."""
    found = await Axe().run(page, options={"resultTypes": ["violations"], "iframes": False})
    return [
        f"{rule['id']}: {node['html'][:120]} {node['failureSummary']}"
        for rule in found.response["violations"]
        if rule["impact"] in ("serious", "critical")
        for node in rule["nodes"]
    ]
