"""One connection to SQLite, and which part of a transaction runs in which thread."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import aiosqlite

from bot.store.faults import Locked, naming_faults

BUSY_SECONDS = 2
"""How long another process is waited for. Discord allows three seconds for the refusal."""
_STILL_BUSY_SECONDS = 0.02
"""Once that wait has run out, later ones are this short, or each writer would sit through it."""
_MOST_ROWS_INLINE = 1000

Parameters = Sequence[object] | Mapping[str, object]


@dataclass(frozen=True, slots=True)
class Write:
    """One statement, run once for each row of parameters."""

    sql: str
    rows: Sequence[Parameters]


class Connection(aiosqlite.Connection):
    def __init__(self, path: Path) -> None:
        opener = partial(
            sqlite3.connect,
            path,
            timeout=BUSY_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )
        super().__init__(opener, iter_chunk_size=64)
        self.path = path
        self._lock = asyncio.Lock()
        self._busy_timeout: float = BUSY_SECONDS

    async def transact(self, writes: Sequence[Write]) -> None:
        """Whatever can wait on the disk or on another process runs in the connection's thread.

        A few inserts do not. That thread would queue for the interpreter's lock at every row,
        which on a busy bot takes fifty times as long as the row.
        """
        # An update or a delete may touch any number of rows.
        only_inserts = all(write.sql.startswith("INSERT") for write in writes)
        is_light = only_inserts and sum(len(write.rows) for write in writes) <= _MOST_ROWS_INLINE
        async with self._lock:
            try:
                with naming_faults(self.path):
                    if is_light and self._begin_at_once():
                        self._run(writes)
                        await self._in_thread(self._commit)
                    else:
                        await self._in_thread(lambda: self._transact_patiently(writes))
            except Locked:
                self._set_busy_timeout(_STILL_BUSY_SECONDS)
                raise
            if self._busy_timeout != BUSY_SECONDS:
                self._set_busy_timeout(BUSY_SECONDS)

    def rows_at_once(self, sql: str, parameters: Parameters) -> list[sqlite3.Row]:
        return self._conn.execute(sql, parameters).fetchall()

    async def empty_log(self) -> None:
        async with self._lock:
            with naming_faults(self.path):
                await self.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    def _set_busy_timeout(self, seconds: float) -> None:
        self._busy_timeout = seconds
        self._conn.execute(f"PRAGMA busy_timeout = {round(seconds * 1000)}")

    async def _in_thread(self, work: Callable[[], None]) -> None:
        await self._execute(work)  # type: ignore[no-untyped-call]

    def _begin_at_once(self) -> bool:
        self._conn.execute("PRAGMA busy_timeout = 0")
        try:
            self._conn.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return False
        finally:
            self._set_busy_timeout(self._busy_timeout)
        return True

    def _transact_patiently(self, writes: Sequence[Write]) -> None:
        self._conn.execute("BEGIN IMMEDIATE")
        self._run(writes)
        self._commit()

    def _run(self, writes: Sequence[Write]) -> None:
        try:
            for write in writes:
                self._conn.executemany(write.sql, write.rows)
        except BaseException:
            self._conn.rollback()
            raise

    def _commit(self) -> None:
        """Commit, or roll back if that fails."""
        with self._conn:
            pass


@asynccontextmanager
async def connect(path: Path) -> AsyncIterator[Connection]:
    async with (connection := Connection(path)):
        connection.row_factory = sqlite3.Row
        await connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            "PRAGMA secure_delete = ON;"
        )
        yield connection
