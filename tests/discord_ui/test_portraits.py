"""The fishers' portraits, as the application's emojis."""

from base64 import b64decode

from bot.drawing.portraits import portrait_png
from engine.names import GIVEN_NAMES


async def test_a_start_uploads_the_portraits_that_are_missing_and_no_others(world):
    # SimCord gives a bot 5 s to start, and a busy machine takes longer to draw these.
    drawn = {f"fisher_{name.lower()}": portrait_png(name) for name in GIVEN_NAMES}
    stored = world.env.backend.application_emojis
    kept = stored.popitem()[1]
    stored.clear()
    stored[kept.id] = kept
    await world.restart()

    uploads = [
        each.json
        for each in world.env.http_requests
        if each.method == "POST" and each.path.endswith("/emojis")
    ]
    del drawn[kept.name]
    assert {each["name"]: b64decode(each["image"].partition(",")[2]) for each in uploads} == drawn
    assert len(stored) == len(GIVEN_NAMES)
    assert {world.env.bot.portraits.emoji(name).id for name in GIVEN_NAMES} == set(stored)
