"""Finished episodes, read from their events."""

from bot.store import journal
from bot.store.database import Database
from bot.store.episodes import Status, StoredEpisode
from engine.events import Json
from engine.replay import Player, build_replay

PERSON = "human"


async def replay_of(db: Database, stored: StoredEpisode) -> Json:
    if stored.status is not Status.FINISHED:
        raise ValueError("Only a finished episode has a replay.")
    variant = stored.heading.variant
    entries = await journal.entries(db, stored.heading.id)
    # The host's own notices would show which seats were people's.
    events = [entry.event for entry in entries if not entry.event.kind.startswith("table.")]
    players = [
        Player(each.tag, each.soul.model if each.soul else PERSON) for each in stored.sitters
    ]
    return build_replay(variant.game(stored.names), variant.name, stored.seed, events, players)
