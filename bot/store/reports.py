"""Members' reports. One refers to the reported words, and holds no copy of them."""

import json
import sqlite3
from dataclasses import dataclass

from bot.store.database import Database, Write, insert_row

_WITH_LAKE = (
    "SELECT reports.*, lake_channels.channel AS lake FROM reports "
    "LEFT JOIN lake_channels USING (episode)"
)
_BEING_POSTED = 2


@dataclass(frozen=True, slots=True)
class Subject:
    """What is reported: a fisher, or with `entry` some words of theirs."""

    episode: str
    seat: int
    entry: int | None = None


@dataclass(frozen=True, slots=True)
class Report:
    id: int
    guild: str
    at: float
    reporter: str | None
    subject: Subject | None
    note: str
    outcome: tuple[str, ...]
    """What moderators have done from its card. It is open until they have done something."""
    lake: int | None
    """The channel of its lake, while there is one."""
    card: tuple[int, int] | None
    """The channel and the message of its card."""


def add(
    guild: str,
    at: float,
    reporter: str,
    subject: Subject | None,
    note: str,
    lake: str | None = None,
) -> Write:
    """A report with no subject keeps the episode of the `lake` where it was made."""
    row = {"guild": guild, "at": at, "reporter": reporter, "note": note, "episode": lake}
    if subject:
        row |= {"episode": subject.episode, "seat": subject.seat, "entry": subject.entry}
    return insert_row("reports", row)


def add_outcome(report: int, deed: str) -> Write:
    return Write(
        "UPDATE reports SET outcome = json_insert(outcome, '$[#]', ?), is_stale = 1 WHERE id = ?",
        [(deed, report)],
    )


def begin_posting(report: int) -> Write:
    """A change from here on makes the card stale again, so `posted` cannot hide it."""
    return Write(f"UPDATE reports SET is_stale = {_BEING_POSTED} WHERE id = ?", [(report,)])


def posted(report: int, channel: int, message: int) -> Write:
    return Write(
        f"UPDATE reports SET channel = ?, message = ?, is_stale = is_stale != {_BEING_POSTED} "
        "WHERE id = ?",
        [(str(channel), str(message), report)],
    )


async def find(db: Database, guild: str, report: int) -> Report | None:
    found = await _select(db, "reports.guild = ? AND id = ?", guild, report)
    return found[0] if found else None


async def still_open(db: Database, guild: str) -> list[Report]:
    return await _select(db, "reports.guild = ? AND outcome = '[]'", guild)


async def stale(db: Database) -> list[Report]:
    return await _select(db, "is_stale")


async def _select(db: Database, condition: str, *given: object) -> list[Report]:
    return list(map(_report, await db.rows(f"{_WITH_LAKE} WHERE {condition} ORDER BY id", given)))


def _report(row: sqlite3.Row) -> Report:
    has_subject = row["episode"] and row["seat"] is not None
    return Report(
        id=row["id"],
        guild=row["guild"],
        at=row["at"],
        reporter=row["reporter"],
        subject=Subject(row["episode"], row["seat"], row["entry"]) if has_subject else None,
        note=row["note"],
        outcome=tuple(json.loads(row["outcome"])),
        lake=int(row["lake"]) if row["lake"] else None,
        card=(int(row["channel"]), int(row["message"])) if row["message"] else None,
    )
