"""Finished episodes, read from their events."""

from bot.host import notices
from bot.store import journal
from bot.store.database import Database
from bot.store.episodes import Sitter, Status, StoredEpisode
from engine.events import Json
from engine.replay import Player, build_replay


async def replay_of(db: Database, stored: StoredEpisode) -> Json:
    if stored.status is not Status.FINISHED:
        raise ValueError("Only a finished episode has a replay.")
    variant = stored.heading.variant
    events = [entry.event for entry in await journal.entries(db, stored.heading.id)]
    # The host's own notices would show which seats were people's.
    played = [event for event in events if not event.kind.startswith(notices.PREFIX)]
    players = [Player(sitter.tag, _model_of(sitter)) for sitter in stored.sitters]
    notes = [
        {"slot": event.audience[0], **event.data}
        for event in events
        if event.kind == notices.NOTE and event.audience
    ]
    replay = build_replay(variant.game(stored.names), variant.name, stored.seed, played, players)
    return replay | ({"notes": notes} if notes else {})


def _model_of(sitter: Sitter) -> str:
    if sitter.soul:
        return sitter.soul.model
    return "agent" if sitter.agent else "human"
