"""The guess at who was human: whether it is open, each guesser's marks, and the final guesses."""

import json
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from bot.store.database import Database, Write

PlayerKind = Literal["person", "agent", "script", "model"]
BEING_GUESSED = "(SELECT episode FROM guessings WHERE is_open)"

_IF_OPEN = "WHERE EXISTS (SELECT 1 FROM guessings WHERE episode = :episode AND is_open)"


class OpenGuess(NamedTuple):
    episode: str
    ended_at: float
    due_at: float | None
    awaited: int
    """How many players it closes early for, once they have all answered."""
    answered: int
    home: str


class Guesser(NamedTuple):
    user: str
    seat: int | None
    awaited: bool
    marks: frozenset[int]
    done: bool


class Guess(NamedTuple):
    """What one guesser took one seat for, and what it was."""

    user: str
    seat: int
    kind: PlayerKind
    taken_for_person: bool

    @property
    def is_right(self) -> bool:
        return self.taken_for_person == (self.kind == "person")


class Truth(NamedTuple):
    seat: int
    villager: int | None
    kind: PlayerKind
    model: str | None


def begin(episode: str, awaited: Mapping[int, str]) -> list[Write]:
    """Open the guess, if it can be asked: in a channel, or of players in the browser."""
    players = [{"episode": episode, "seat": seat, "user": user} for seat, user in awaited.items()]
    return [
        Write(
            "INSERT INTO guessings (episode) SELECT id FROM episodes WHERE id = ? "
            "AND (id IN (SELECT episode FROM lake_channels) OR (home = 'web' AND ?))",
            [(episode, bool(awaited))],
        ),
        Write(
            "INSERT INTO guessers (episode, user, seat, awaited) "
            f"SELECT :episode, :user, :seat, 1 {_IF_OPEN}",
            players,
        ),
    ]


def set_due(episode: str, due_at: float) -> Write:
    return Write("UPDATE guessings SET due_at = ? WHERE episode = ?", [(due_at, episode)])


def answer(
    episode: str, user: str, seat: int | None, marks: Mapping[int, bool], *, done: bool
) -> Write:
    """Set or clear some marks, unless the guesser is done or the guess has closed."""
    change = {
        "episode": episode,
        "user": user,
        "seat": seat,
        "set": sum(1 << each for each, marked in marks.items() if marked),
        "cleared": sum(1 << each for each, marked in marks.items() if not marked),
        "done": done,
    }
    return Write(
        "INSERT INTO guessers (episode, user, seat, marks, done) "
        f"SELECT :episode, :user, :seat, :set, :done {_IF_OPEN} "
        "ON CONFLICT DO UPDATE SET marks = (marks & ~:cleared) | :set, done = :done WHERE NOT done",
        [change],
    )


def close(episode: str, truths: Iterable[Truth]) -> list[Write]:
    """Turn marks into guesses. A seat of one's own, or of one's soul or agent, is not judged."""
    return [
        Write("DELETE FROM guessers WHERE episode = ? AND NOT (done OR marks)", [(episode,)]),
        Write(
            f"""
            INSERT INTO guesses
            SELECT :episode, user, :seat, (SELECT id FROM villagers WHERE id = :villager),
                :kind, :model, (marks >> :seat) & 1
            FROM guessers {_IF_OPEN} AND episode = :episode AND NOT EXISTS (
                SELECT 1 FROM sittings
                WHERE episode = :episode AND seat = :seat AND user = guessers.user
            )
            """,
            [{"episode": episode, **truth._asdict()} for truth in truths],
        ),
        Write("UPDATE guessings SET is_open = 0 WHERE episode = ?", [(episode,)]),
    ]


async def is_open(db: Database, episode: str) -> bool:
    return bool(await db.look_up(f"SELECT 1 {_IF_OPEN}", {"episode": episode}))


async def open_episodes(db: Database) -> set[str]:
    """They come as one row, since a busy bot's reader queues for the interpreter at every row."""
    ((listed,),) = await db.rows(f"SELECT json_group_array(episode) FROM {BEING_GUESSED}")
    return set(json.loads(listed))


async def open_rounds(db: Database) -> set[int | None]:
    rows = await db.rows(f"SELECT DISTINCT round FROM episodes WHERE id IN {BEING_GUESSED}")
    return {row[0] for row in rows}


async def find_open(db: Database, episode: str) -> OpenGuess | None:
    rows = await db.look_up(
        """
        SELECT episode, ended_at, due_at,
            (SELECT count(*) FROM guessers WHERE episode = episodes.id AND awaited),
            (SELECT count(*) FROM guessers WHERE episode = episodes.id AND awaited AND done),
            home
        FROM guessings JOIN episodes ON id = episode WHERE is_open AND episode = ?
        """,
        (episode,),
    )
    return OpenGuess(*rows[0]) if rows else None


async def guessers(db: Database, episode: str) -> dict[str, Guesser]:
    rows = await db.look_up(
        "SELECT user, seat, awaited, marks, done FROM guessers WHERE episode = ? ORDER BY user",
        (episode,),
    )
    return {
        user: Guesser(user, seat, bool(awaited), _seats_in(marks), bool(done))
        for user, seat, awaited, marks, done in rows
    }


async def made(db: Database, episode: str) -> list[Guess]:
    rows = await db.look_up(
        "SELECT user, seat, kind, taken_for_person FROM guesses WHERE episode = ? "
        "ORDER BY user, seat",
        (episode,),
    )
    return [Guess(user, seat, kind, bool(taken)) for user, seat, kind, taken in rows]


def _seats_in(marks: int) -> frozenset[int]:
    return frozenset(seat for seat in range(marks.bit_length()) if marks >> seat & 1)
