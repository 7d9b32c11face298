"""Checks of an installation. None writes, connects to the gateway or costs money."""

import asyncio
from collections.abc import AsyncIterator

from bot.discord_ui.checkup import check_discord
from bot.doctor.address import check_address
from bot.doctor.database import check_database, check_disk
from bot.doctor.models import check_models, slugs_needed
from bot.findings import Finding
from bot.settings import Settings
from engine import Refusal
from engine.text import counted
from souls.models import MODELS


async def examine(settings: Settings) -> AsyncIterator[Finding]:
    models, endpoint, is_sound = MODELS, None, True
    try:
        models, endpoint = settings.models(), settings.endpoint()
        yield Finding(
            "ok", "Settings", f"Read, with {counted(len(settings.variants()), 'variant')}."
        )
    except Refusal as refusal:
        is_sound = False
        yield Finding("FAULT", "Settings", str(refusal))
    contents, findings = await asyncio.to_thread(check_database, settings.data_dir)
    for finding in (*findings, check_disk(settings.data_dir)):
        yield finding
    async for finding in check_discord(settings, contents.chosen):
        yield finding
    if endpoint is not None:
        async for finding in check_models(endpoint, slugs_needed(models, contents)):
            yield finding
    elif is_sound:
        yield Finding("note", "Models", "None is set, so scripts play. Set OPENROUTER_API_KEY.")
    yield await check_address(settings, contents.installation)
