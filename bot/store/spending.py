"""What model calls have cost, and what is set aside for the seats that are playing."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import NamedTuple

from bot.store.database import Database, Write, insert_row
from bot.store.episodes import OPEN_STATUSES
from souls.budget import Call


@dataclass(frozen=True, slots=True)
class Account:
    """Whom one seat's calls are charged to. A house seat has no owner."""

    episode: str
    seat: int
    guild: str
    owner: str | None


class Commitment(NamedTuple):
    """Money spent today or set aside, for one owner in one guild."""

    guild: str
    owner: str | None
    dollars: float


def reserve(amounts: Mapping[Account, float]) -> Write:
    """Set aside these amounts beyond what each seat has spent."""
    return Write(
        "INSERT INTO allowances (episode, seat, guild, owner, reserved) "
        "VALUES (:episode, :seat, :guild, :owner, :amount) "
        "ON CONFLICT DO UPDATE SET reserved = spent + :amount",
        [asdict(account) | {"amount": amount} for account, amount in amounts.items()],
    )


def release(episode: str) -> Write:
    return Write("DELETE FROM allowances WHERE episode = ?", [(episode,)])


def charge(account: Account, call: Call, now: float) -> list[Write]:
    row = asdict(account) | asdict(call) | {"called_at": now}
    return [
        insert_row("model_calls", row),
        Write(
            "UPDATE allowances SET spent = spent + :cost WHERE episode = :episode AND seat = :seat",
            [row],
        ),
    ]


async def unspent(db: Database, account: Account) -> float:
    rows = await db.rows(
        "SELECT reserved - spent FROM allowances WHERE episode = ? AND seat = ?",
        (account.episode, account.seat),
    )
    return float(rows[0][0]) if rows else 0.0


async def commitments(db: Database, since: float) -> list[Commitment]:
    rows = await db.rows(
        f"""
        SELECT guild, owner, sum(dollars) FROM (
            SELECT guild, owner, cost AS dollars FROM model_calls WHERE called_at >= ?
            UNION ALL
            SELECT guild, owner, max(reserved - spent, 0) FROM allowances
            WHERE episode IN (SELECT id FROM episodes WHERE status IN {OPEN_STATUSES})
        ) GROUP BY guild, owner
        """,
        (since,),
    )
    return [Commitment(*row) for row in rows]
