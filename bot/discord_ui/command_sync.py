"""Telling Discord of the slash commands, only when they have changed."""

import json
from hashlib import sha256
from typing import Any

from discord import app_commands

from bot.store import installation
from bot.store.database import Database

_KEY = "commands"


async def sync_commands(tree: app_commands.CommandTree[Any], db: Database) -> None:
    described = [tree.client.application_id, *(each.to_dict(tree) for each in tree.get_commands())]
    digest = sha256(json.dumps(described, sort_keys=True).encode()).hexdigest()
    if await installation.recall(db, _KEY) != digest:
        await tree.sync()
        await db.commit(installation.remember(_KEY, digest))
