"""Episodes, and who sits at them."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import groupby
from typing import Literal

from bot.store.database import Database, Write, insert_row, to_json
from bot.version import VERSION
from engine import Variant
from engine.variants import GAMES
from souls.soul_file import Soul, read_soul


class Status(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    PAUSED = "paused"
    FINISHED = "finished"
    ABORTED = "aborted"

    @property
    def is_over(self) -> bool:
        return self in (Status.FINISHED, Status.ABORTED)


Home = Literal["discord", "web", "try"]
"""Where an episode is shown. A try is its owner's alone, and nobody watches it run."""
DEFAULT_HOME: Home = "discord"
GUIDED_VARIANT = "practice lake"
"""No variant that is typed or read from a file has a space in its name."""
OPEN_STATUSES = "('lobby', 'running', 'paused')"


@dataclass(frozen=True, slots=True)
class EpisodeSetup:
    """What is settled when a lobby opens."""

    id: str
    guild: str
    variant: Variant
    pace: str
    seats: int
    opener: str | None
    invited: tuple[str, ...]
    opened_at: float
    home: Home = DEFAULT_HOME
    practice_seed: int | None = None
    """A seed that the opener chose."""
    round: int | None = None
    """The league round that seated it."""
    rematch_of: str | None = None

    @property
    def is_posted(self) -> bool:
        """Whether its steps are posted to a channel, as opposed to being fetched by its players."""
        return self.home == "discord"

    @property
    def is_try(self) -> bool:
        return self.home == "try"

    @property
    def is_practice(self) -> bool:
        return self.practice_seed is not None or self.is_try

    @property
    def is_guided(self) -> bool:
        """Whether it is a newcomer's lesson, against the gentle house."""
        return self.variant.name == GUIDED_VARIANT

    @property
    def has_lasting_names(self) -> bool:
        return self.variant.dials.identity == "persistent"


@dataclass(frozen=True, slots=True)
class Occupant:
    """A person or their agent (`user`), a house soul (`soul`), or a member's soul (both).

    With neither, it was somebody who has since been forgotten.
    """

    user: str | None = None
    soul: Soul | None = None
    tag: str = ""
    agent: bool = False
    claim: int | None = None
    """In a lobby, the seat that it asked for."""
    villager: int | None = None
    """Whose record the seat's score goes on. A substitute has none."""
    playbook: int | None = None
    """The version of the playbook that it began with."""

    @property
    def is_player(self) -> bool:
        """Whether it answers from outside, and so has a deadline."""
        return self.soul is None

    @property
    def is_person(self) -> bool:
        return self.is_player and not self.agent

    @property
    def uses_model(self) -> bool:
        return self.soul is not None and not self.soul.is_scripted


@dataclass(frozen=True, slots=True)
class StoredEpisode:
    setup: EpisodeSetup
    status: Status
    occupants: tuple[Occupant, ...]
    """The occupants by seat, or in a lobby in order of arrival."""
    seed: int
    names: tuple[str, ...]
    scores: tuple[float, ...]
    rated: bool
    ended_at: float | None
    friendly: bool = False
    """Whether its size or its seating kept it from being rated."""
    version: str | None = None
    """The version of the program that started it, unless that was 0.1.0."""


def insert(setup: EpisodeSetup) -> Write:
    variant = setup.variant
    row = {
        "id": setup.id,
        "guild": setup.guild,
        "game": variant.game_type.name,
        "variant": variant.name,
        "dials": variant.dials.model_dump_json(),
        "pace": setup.pace,
        "seats": setup.seats,
        "opener": setup.opener,
        "invited": to_json(setup.invited),
        "opened_at": setup.opened_at,
        "status": Status.LOBBY,
        "home": setup.home,
        "practice_seed": None if setup.practice_seed is None else str(setup.practice_seed),
        "round": setup.round,
        "rematch_of": setup.rematch_of,
    }
    return insert_row("episodes", row)


def replace_occupants(
    episode: str, occupants: Sequence[Occupant], now: float, *, seated: bool
) -> list[Write]:
    return [
        Write("DELETE FROM sittings WHERE episode = ?", [(episode,)]),
        *(
            add_sitting(episode, seat if seated else None, occupant, now)
            for seat, occupant in enumerate(occupants)
        ),
    ]


def add_sitting(episode: str, seat: int | None, occupant: Occupant, now: float) -> Write:
    row = {
        "episode": episode,
        "seat": seat,
        "user": occupant.user,
        "soul_name": occupant.soul and occupant.soul.name,
        "soul_text": occupant.soul and occupant.soul.text,
        "tag": occupant.tag,
        "agent": occupant.agent,
        "claim": occupant.claim,
        "villager": occupant.villager,
        "playbook": occupant.playbook,
        "seated_at": now,
    }
    return insert_row("sittings", row)


def is_friendly(setup: EpisodeSetup, occupants: Sequence[Occupant]) -> bool:
    """Say whether a table could be farmed: it is not of the usual size, or an owner has two seats.

    This is settled at the start, so that no substitution can shed a result.
    """
    owners = [each.user for each in occupants if each.user]
    return setup.seats != setup.variant.dials.seats or len(set(owners)) < len(owners)


def mark_started(
    episode: str, seed: int, names: Sequence[str], now: float, *, friendly: bool = False
) -> Write:
    return Write(
        "UPDATE episodes SET status = ?, seed = ?, names = ?, started_at = ?, friendly = ?, "
        "version = ? WHERE id = ?",
        [(Status.RUNNING, str(seed), to_json(names), now, friendly, VERSION, episode)],
    )


def set_status(episode: str, status: Status) -> Write:
    return Write("UPDATE episodes SET status = ? WHERE id = ?", [(status, episode)])


def mark_finished(episode: str, scores: Sequence[float], now: float, *, rated: bool) -> Write:
    return Write(
        "UPDATE episodes SET status = ?, scores = ?, rated = ? AND NOT friendly, ended_at = ? "
        "WHERE id = ?",
        [(Status.FINISHED, to_json(scores), rated, now, episode)],
    )


def mark_aborted(episode: str, now: float) -> Write:
    return Write(
        "UPDATE episodes SET status = ?, ended_at = ? WHERE id = ?",
        [(Status.ABORTED, now, episode)],
    )


def set_failed_resumes(episode: str, count: int) -> Write:
    return Write("UPDATE episodes SET failed_resumes = ? WHERE id = ?", [(count, episode)])


async def left_open(db: Database) -> dict[str, int]:
    """List each open episode, with how many starts in a row have failed to resume it."""
    rows = await db.rows(
        f"SELECT id, failed_resumes FROM episodes WHERE status IN {OPEN_STATUSES} ORDER BY rowid"
    )
    return {row["id"]: row["failed_resumes"] for row in rows}


async def latest_finished(db: Database, guild: str, count: int) -> list[StoredEpisode]:
    """List the finished episodes that were posted for a guild to see, newest first."""
    rows = await db.rows(
        "SELECT id FROM episodes WHERE guild = ? AND status = ? AND home = 'discord' "
        "AND variant != ? ORDER BY ended_at DESC LIMIT ?",
        (guild, Status.FINISHED, GUIDED_VARIANT, count),
    )
    return [await load(db, row["id"]) for row in rows]


async def finished_ids(db: Database, guild: str) -> list[str]:
    """List a guild's finished episodes, oldest first, without tries, which are private."""
    rows = await db.rows(
        "SELECT id FROM episodes WHERE guild = ? AND status = ? AND home != 'try' "
        "ORDER BY ended_at, rowid",
        (guild, Status.FINISHED),
    )
    return [row["id"] for row in rows]


async def any_opened_since(db: Database, guild: str, moment: float) -> bool:
    sql = "SELECT 1 FROM episodes WHERE guild = ? AND opened_at >= ? LIMIT 1"
    return bool(await db.rows(sql, (guild, moment)))


async def holders(db: Database, episode: str, seat: int) -> list[Occupant]:
    """List everybody who has had a seat, in order."""
    sql = "SELECT * FROM sittings WHERE episode = ? AND seat = ? ORDER BY id"
    return [_occupant(row) for row in await db.look_up(sql, (episode, seat))]


async def holders_by_seat(db: Database, episode: str) -> list[list[Occupant]]:
    """List everybody who has had each seat of an episode that has started."""
    sql = "SELECT * FROM sittings WHERE episode = ? AND seat IS NOT NULL ORDER BY seat, id"
    seats = groupby(await db.look_up(sql, (episode,)), key=lambda row: row["seat"])
    return [list(map(_occupant, rows)) for _, rows in seats]


async def names(db: Database, episode: str) -> tuple[str, ...]:
    """The seats' names. An episode that is unknown, or has not started, has none."""
    rows = await db.look_up(
        "SELECT names FROM episodes WHERE id = ? AND names NOT NULL", (episode,)
    )
    return tuple(json.loads(rows[0][0])) if rows else ()


async def guilds(db: Database) -> list[str]:
    return [row[0] for row in await db.rows("SELECT DISTINCT guild FROM episodes ORDER BY guild")]


async def find(db: Database, episode: str) -> StoredEpisode | None:
    rows = await db.look_up("SELECT * FROM episodes WHERE id = ?", (episode,))
    return await _with_occupants(db, rows[0]) if rows else None


async def load(db: Database, episode: str) -> StoredEpisode:
    (row,) = await db.look_up("SELECT * FROM episodes WHERE id = ?", (episode,))
    return await _with_occupants(db, row)


async def _with_occupants(db: Database, row: sqlite3.Row) -> StoredEpisode:
    sittings = await db.look_up(
        "SELECT * FROM sittings WHERE episode = ? ORDER BY seat, id", (row["id"],)
    )
    latest = {each["id"] if each["seat"] is None else each["seat"]: each for each in sittings}
    return StoredEpisode(
        setup=_setup(row),
        status=Status(row["status"]),
        occupants=tuple(map(_occupant, latest.values())),
        seed=int(row["seed"] or 0),
        names=tuple(json.loads(row["names"] or "[]")),
        scores=tuple(json.loads(row["scores"] or "[]")),
        rated=bool(row["rated"]),
        ended_at=row["ended_at"],
        friendly=bool(row["friendly"]),
        version=row["version"],
    )


def stored_variant(name: str, game: str, dials: str) -> Variant:
    game_type = GAMES[game]
    return Variant(name, "", game_type, game_type.dials_type.model_validate_json(dials))


def _setup(row: sqlite3.Row) -> EpisodeSetup:
    return EpisodeSetup(
        id=row["id"],
        guild=row["guild"],
        variant=stored_variant(row["variant"], row["game"], row["dials"]),
        pace=row["pace"],
        seats=row["seats"],
        opener=row["opener"],
        invited=tuple(json.loads(row["invited"])),
        opened_at=row["opened_at"],
        home=row["home"],
        practice_seed=None if row["practice_seed"] is None else int(row["practice_seed"]),
        round=row["round"],
        rematch_of=row["rematch_of"],
    )


_read_soul = lru_cache(maxsize=64)(read_soul)
"""Most seats hold one of the house's few souls."""


def _occupant(row: sqlite3.Row) -> Occupant:
    soul = _read_soul(row["soul_text"], row["soul_name"]) if row["soul_text"] else None
    agent, villager = bool(row["agent"]), row["villager"]
    return Occupant(row["user"], soul, row["tag"], agent, row["claim"], villager, row["playbook"])
