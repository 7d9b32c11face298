"""What model calls have cost, and what is set aside for the seats that are playing."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Literal, NamedTuple

from bot.store.database import Database, Write, to_json
from bot.store.episodes import OPEN_STATUSES
from souls.llm.budget import Call

# Read in one statement with the booked ones, so that a bill in mid-commit counts exactly once.
_UNBOOKED = """unbooked AS (
    SELECT json_extract(value, '$.called_at') AS called_at, json_extract(value, '$.guild') AS guild,
        json_extract(value, '$.episode') AS episode, json_extract(value, '$.seat') AS seat,
        json_extract(value, '$.call.cost') AS cost
    FROM json_each(:bills) AS bill
    WHERE NOT EXISTS (SELECT 1 FROM model_calls WHERE id = json_extract(bill.value, '$.id'))
)"""


@dataclass(frozen=True, slots=True)
class SeatAccount:
    """Whom one seat's calls are charged to. A house seat has no owner."""

    episode: str
    seat: int
    guild: str
    owner: str | None


@dataclass(frozen=True, slots=True)
class Bill:
    """One call, with an id of its own so that booking it twice charges it once."""

    id: int
    called_at: float
    guild: str
    episode: str
    seat: int
    call: Call

    def is_for(self, account: SeatAccount) -> bool:
        return (self.episode, self.seat) == (account.episode, account.seat)


class OwnerTotal(NamedTuple):
    """Money spent today or set aside, for one owner in one guild."""

    guild: str
    owner: str | None
    dollars: float


def reserve(amounts: Mapping[SeatAccount, float]) -> Write:
    """Set aside these amounts beyond what each seat has spent."""
    return Write(
        "INSERT INTO allowances (episode, seat, guild, owner, reserved) "
        "VALUES (:episode, :seat, :guild, :owner, :amount) "
        "ON CONFLICT DO UPDATE SET reserved = spent + :amount",
        [asdict(account) | {"amount": amount} for account, amount in amounts.items()],
    )


def release(episode: str, seat: int | None) -> Write:
    return Write(
        "DELETE FROM allowances WHERE episode = ? AND seat = coalesce(?, seat)", [(episode, seat)]
    )


def charge(bills: Sequence[Bill]) -> list[Write]:
    """The owner is read from the allowance, for they may have been forgotten during the call."""
    rows = [asdict(bill) | asdict(bill.call) for bill in bills]
    return [
        Write(
            "UPDATE allowances SET spent = spent + :cost WHERE episode = :episode AND seat = :seat "
            "AND NOT EXISTS (SELECT 1 FROM model_calls WHERE id = :id)",
            rows,
        ),
        Write(
            """
            INSERT INTO model_calls VALUES (
                :id, :called_at, :guild,
                (SELECT owner FROM allowances WHERE episode = :episode AND seat = :seat),
                :episode, :seat, :model, :prompt_tokens, :completion_tokens, :cached_tokens, :cost,
                :answered_by, :provider, :response_id
            ) ON CONFLICT DO NOTHING
            """,
            rows,
        ),
    ]


async def unspent(db: Database, account: SeatAccount, unbooked: Sequence[Bill]) -> float:
    rows = await db.rows(
        f"WITH {_UNBOOKED} SELECT reserved - spent - (SELECT total(cost) FROM unbooked) "
        "FROM allowances WHERE episode = :episode AND seat = :seat",
        asdict(account) | _listed([bill for bill in unbooked if bill.is_for(account)]),
    )
    return float(rows[0][0]) if rows else 0.0


async def as_reserved(db: Database, account: SeatAccount) -> SeatAccount:
    """Give the account with the owner whom its calls are charged to."""
    sql = "SELECT owner FROM allowances WHERE episode = ? AND seat = ?"
    rows = await db.rows(sql, (account.episode, account.seat))
    return replace(account, owner=rows[0][0]) if rows else account


async def commitments(db: Database, since: float, unbooked: Sequence[Bill]) -> list[OwnerTotal]:
    rows = await db.rows(
        f"""
        WITH {_UNBOOKED}
        SELECT guild, owner, sum(dollars) FROM (
            SELECT guild, owner, cost AS dollars FROM model_calls WHERE called_at >= :since
            UNION ALL
            SELECT unbooked.guild, owner, cost
            FROM unbooked LEFT JOIN allowances USING (episode, seat) WHERE called_at >= :since
            UNION ALL
            SELECT guild, owner, max(reserved - spent - coalesce(owed, 0), 0) FROM allowances
            LEFT JOIN (
                SELECT episode, seat, sum(cost) AS owed FROM unbooked GROUP BY episode, seat
            ) USING (episode, seat)
            WHERE episode IN (
                SELECT id FROM episodes WHERE status IN {OPEN_STATUSES}
                UNION SELECT episode FROM debriefs
            )
        ) GROUP BY guild, owner
        """,
        {"since": since} | _listed(unbooked),
    )
    return [OwnerTotal(*row) for row in rows]


def _listed(bills: Sequence[Bill]) -> dict[str, object]:
    return {"bills": to_json([asdict(bill) for bill in bills])}


async def round_budgets(db: Database, day: tuple[float, float], casting: str) -> list[OwnerTotal]:
    """List what leagues need that day, members' souls first, without the lobby being cast."""
    rows = await db.rows(
        """
        SELECT guild, owner, sum(dollars) FROM earmarks LEFT JOIN villagers ON id = villager
        WHERE due_at >= ? AND due_at < ? AND (episode IS NULL OR episode IN (
            SELECT id FROM episodes WHERE status = 'lobby' AND id != ?
        )) GROUP BY guild, owner ORDER BY owner IS NULL
        """,
        (*day, casting),
    )
    return [OwnerTotal(*row) for row in rows]


async def cost_of(db: Database, episode: str, seat: int) -> tuple[int, float]:
    """Give the number of a seat's calls, and their cost in dollars."""
    (row,) = await db.rows(
        "SELECT count(*), total(cost) FROM model_calls WHERE episode = ? AND seat = ?",
        (episode, seat),
    )
    return row[0], row[1]


async def totals(
    db: Database, guild: str, since: float, by: Literal["day", "owner", "model"]
) -> list[tuple[str | None, float]]:
    """Sum a guild's costs by day (newest first), or by owner or model (dearest first)."""
    key, order = ("date(called_at, 'unixepoch')", 1) if by == "day" else (by, 2)
    rows = await db.rows(
        f"SELECT {key}, total(cost) FROM model_calls WHERE called_at >= ? AND guild = ? "
        f"GROUP BY 1 ORDER BY {order} DESC",
        (since, guild),
    )
    return [(row[0], row[1]) for row in rows]


async def models_called(db: Database, episode: str) -> dict[int, str]:
    """Give each seat's model, which the operator may have put in place of its soul's."""
    sql = "SELECT seat, model FROM model_calls WHERE episode = ? ORDER BY id"
    return {row["seat"]: row["model"] for row in await db.rows(sql, (episode,))}
