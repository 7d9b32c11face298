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
    # The last for each request, or one agent could make the replay too large to post.
    latest = {
        (event.audience[0], event.data["version"]): event.data
        for event in events
        if event.kind == notices.NOTE and event.audience
    }
    notes = [
        {"slot": seat, "turn": note["turn"], "text": note["text"]}
        for (seat, _), note in latest.items()
    ]
    replay = build_replay(variant.game(stored.names), variant.name, stored.seed, played, players)
    return replay | ({"notes": notes} if notes else {})


def _model_of(sitter: Sitter) -> str:
    if sitter.soul:
        return sitter.soul.model
    if sitter.user is None:
        return "unknown"
    return "agent" if sitter.agent else "human"
