"""Episodes, and who sits at them."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.store.database import Database, Write, to_json
from engine import Variant
from engine.variants import GAMES
from souls.file import Soul, read_soul


class Status(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    PAUSED = "paused"
    FINISHED = "finished"
    ABORTED = "aborted"

    @property
    def is_over(self) -> bool:
        return self in (Status.FINISHED, Status.ABORTED)


OPEN_STATUSES = "('lobby', 'running', 'paused')"


@dataclass(frozen=True, slots=True)
class Heading:
    """What is settled when a lobby opens."""

    id: str
    guild: str
    variant: Variant
    pace: str
    seats: int
    opener: str | None
    invited: tuple[str, ...]
    opened_at: float


@dataclass(frozen=True, slots=True)
class Sitter:
    """A person (`user`), a house soul (`soul`), or a soul that a member pays for (both)."""

    user: str | None = None
    soul: Soul | None = None
    tag: str = ""

    @property
    def is_person(self) -> bool:
        return self.soul is None

    @property
    def uses_model(self) -> bool:
        return self.soul is not None and not self.soul.is_scripted


@dataclass(frozen=True, slots=True)
class StoredEpisode:
    heading: Heading
    status: Status
    sitters: tuple[Sitter, ...]
    """By seat, or in a lobby by arrival."""
    seed: int
    names: tuple[str, ...]
    scores: tuple[float, ...]
    rated: bool


def insert(heading: Heading) -> Write:
    variant = heading.variant
    row = {
        "id": heading.id,
        "guild": heading.guild,
        "game": variant.game_type.name,
        "variant": variant.name,
        "dials": variant.dials.model_dump_json(),
        "pace": heading.pace,
        "seats": heading.seats,
        "opener": heading.opener,
        "invited": to_json(heading.invited),
        "opened_at": heading.opened_at,
        "status": Status.LOBBY,
    }
    return Write(f"INSERT INTO episodes ({', '.join(row)}) VALUES (:{', :'.join(row)})", [row])


def replace_sitters(
    episode: str, sitters: Sequence[Sitter], now: float, *, seated: bool
) -> list[Write]:
    rows = [
        (
            episode,
            seat if seated else None,
            sitter.user,
            sitter.soul and sitter.soul.name,
            sitter.soul and sitter.soul.text,
            sitter.tag,
            now,
        )
        for seat, sitter in enumerate(sitters)
    ]
    return [
        Write("DELETE FROM sittings WHERE episode = ?", [(episode,)]),
        Write(
            "INSERT INTO sittings (episode, seat, user, soul_name, soul_text, tag, seated_at) "
            "VALUES (?, ?, ?, ?, ?, ?, ?)",
            rows,
        ),
    ]


def mark_started(episode: str, seed: int, names: Sequence[str], now: float) -> Write:
    return Write(
        "UPDATE episodes SET status = ?, seed = ?, names = ?, started_at = ? WHERE id = ?",
        [(Status.RUNNING, str(seed), to_json(names), now, episode)],
    )


def set_status(episode: str, status: Status) -> Write:
    return Write("UPDATE episodes SET status = ? WHERE id = ?", [(status, episode)])


def mark_finished(episode: str, scores: Sequence[float], now: float, *, rated: bool) -> Write:
    return Write(
        "UPDATE episodes SET status = ?, scores = ?, rated = ?, ended_at = ? WHERE id = ?",
        [(Status.FINISHED, to_json(scores), rated, now, episode)],
    )


def mark_aborted(episode: str, now: float) -> Write:
    return Write(
        "UPDATE episodes SET status = ?, ended_at = ? WHERE id = ?",
        [(Status.ABORTED, now, episode)],
    )


async def open_ids(db: Database) -> list[str]:
    rows = await db.rows(f"SELECT id FROM episodes WHERE status IN {OPEN_STATUSES} ORDER BY rowid")
    return [row["id"] for row in rows]


async def load(db: Database, episode: str) -> StoredEpisode:
    (row,) = await db.rows("SELECT * FROM episodes WHERE id = ?", (episode,))
    sittings = await db.rows(
        "SELECT * FROM sittings WHERE episode = ? ORDER BY seat, id", (episode,)
    )
    return StoredEpisode(
        heading=_heading(row),
        status=Status(row["status"]),
        sitters=tuple(map(_sitter, sittings)),
        seed=int(row["seed"] or 0),
        names=tuple(json.loads(row["names"] or "[]")),
        scores=tuple(json.loads(row["scores"] or "[]")),
        rated=bool(row["rated"]),
    )


def _heading(row: sqlite3.Row) -> Heading:
    game_type = GAMES[row["game"]]
    dials = game_type.dials_type.model_validate_json(row["dials"])
    return Heading(
        id=row["id"],
        guild=row["guild"],
        variant=Variant(row["variant"], "", game_type, dials),
        pace=row["pace"],
        seats=row["seats"],
        opener=row["opener"],
        invited=tuple(json.loads(row["invited"])),
        opened_at=row["opened_at"],
    )


def _sitter(row: sqlite3.Row) -> Sitter:
    soul = read_soul(row["soul_text"], row["soul_name"]) if row["soul_text"] else None
    return Sitter(row["user"], soul, row["tag"])
