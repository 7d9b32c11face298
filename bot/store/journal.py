"""The append-only journal of each episode."""

import json
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from bot.store.database import Database, Write, to_json
from engine import Event


class Entry(NamedTuple):
    number: int
    event: Event


def append(episode: str, after: int, events: Sequence[Event]) -> Write:
    rows = [
        (
            episode,
            number,
            event.kind,
            None if event.audience is None else to_json(event.audience),
            to_json(event.data),
        )
        for number, event in enumerate(events, after + 1)
    ]
    return Write("INSERT INTO journal VALUES (?, ?, ?, ?, ?)", rows)


async def length(db: Database, episode: str) -> int:
    (row,) = await db.rows("SELECT max(number) FROM journal WHERE episode = ?", (episode,))
    return row[0] or 0


async def entries(db: Database, episode: str, after: int = 0) -> list[Entry]:
    rows = await db.rows(
        "SELECT * FROM journal WHERE episode = ? AND number > ? ORDER BY number", (episode, after)
    )
    return [_entry(row) for row in rows]


async def public_entries(db: Database, episode: str, after: int, up_to: int) -> list[Entry]:
    rows = await db.rows(
        "SELECT * FROM journal WHERE episode = ? AND number > ? AND number <= ? "
        "AND audience IS NULL ORDER BY number",
        (episode, after, up_to),
    )
    return [_entry(row) for row in rows]


async def look_back(db: Database, episode: str, before: int, kind: str, count: int) -> int:
    """Where to read from, so as to meet the last `count` entries of a kind up to `before`."""
    rows = await db.rows(
        "SELECT number FROM journal WHERE episode = ? AND number <= ? AND kind = ? "
        "ORDER BY number DESC LIMIT ?",
        (episode, before, kind, count),
    )
    return int(rows[-1]["number"]) - 1 if rows else before


def _entry(row: sqlite3.Row) -> Entry:
    audience = None if row["audience"] is None else tuple(json.loads(row["audience"]))
    return Entry(row["number"], Event(row["kind"], json.loads(row["data"]), audience))
