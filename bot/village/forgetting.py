"""Forgetting a user, in every guild and at every open table."""

from bot.host.host import Host
from bot.store import forgetting
from bot.store.database import Database
from bot.village.treasury import Treasury


async def forget(db: Database, host: Host, treasury: Treasury, user: str) -> None:
    # A lobby of theirs may become a table meanwhile, which would write their id again.
    while True:
        for room in host.rooms():
            if room.knows(user):
                await room.forget(user)
        await db.commit(*forgetting.forget(user, treasury.alias_of(user), treasury.midnight))
        if not any(room.knows(user) for room in host.rooms()):
            break
    await db.empty_log()
