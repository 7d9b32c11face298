"""The database: one process, one writer, whole transactions."""

import asyncio
import json
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import aiosqlite
from filelock import FileLock, Timeout

from bot import metrics
from bot.store.migrate import migrate
from engine import Refusal

FILE_NAME = "overfished.db"
_DISK_FAULTS = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_BUSY,
)

Parameters = Sequence[object] | Mapping[str, object]


UNWRITABLE = (
    "The bot cannot write to its disk, so that was not taken. Nobody's time runs until it can. "
    "Tell its operator, and try again later."
)


class Unwritable(Exception):
    """The disk is full, or failing. Nothing of the transaction was stored."""


@dataclass(frozen=True, slots=True)
class Write:
    """One statement, run once for each row of parameters."""

    sql: str
    rows: Sequence[Parameters]


@dataclass(frozen=True, slots=True)
class _Transaction:
    writes: Sequence[Write]
    committed: asyncio.Future[None]


def insert_row(table: str, row: Mapping[str, object]) -> Write:
    return Write(f"INSERT INTO {table} ({', '.join(row)}) VALUES (:{', :'.join(row)})", [row])


def to_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False)


class _Connection(aiosqlite.Connection):
    async def transact(self, writes: Sequence[Write]) -> None:
        """In one trip to the connection's thread, where a cancelled caller cannot leave it open."""

        def run(connection: sqlite3.Connection) -> None:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                for write in writes:
                    connection.executemany(write.sql, write.rows)

        try:
            await self._execute(run, self._conn)  # type: ignore[no-untyped-call]
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF in _DISK_FAULTS:
                raise Unwritable(f"The database cannot be written: {error}") from None
            raise


class Database:
    def __init__(self, writer: _Connection, reader: _Connection, held: AsyncExitStack) -> None:
        self._writer = writer
        # A connection of its own, or a reader would see a transaction that may yet roll back.
        self._reader = reader
        self._held = held
        self._waiting: list[_Transaction] = []
        self._flush: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, folder: Path, *, visiting: bool = False) -> Self:
        """Lock the folder, bring its database up to date, and open it.

        A visitor has one small thing to write, and may do so beside a running bot of its version.
        """
        path = folder / FILE_NAME
        async with AsyncExitStack() as held:
            if lock := lock_folder(folder):
                held.callback(lock.release)
            elif not visiting:
                raise Refusal(
                    f"Another overfished is already using {folder}. Stop it, or give this one its "
                    "own OVERFISHED_DATA_DIR."
                )
            try:
                writer = await _connect(path, held)
                await migrate(writer, folder / "backups", alone=lock is not None)
                reader = await _connect(path, held)
            except sqlite3.DatabaseError as error:
                raise Refusal(
                    f"The database {path} cannot be opened: {error}. Restore it from a backup, "
                    "or set OVERFISHED_DATA_DIR to another folder."
                ) from None
            return cls(writer, reader, held.pop_all())

    async def close(self) -> None:
        if self._flush is not None:
            await asyncio.wait([self._flush])
        await self._held.aclose()

    async def rows(self, sql: str, parameters: Parameters = ()) -> list[sqlite3.Row]:
        return list(await self._reader.execute_fetchall(sql, parameters))

    async def empty_log(self) -> None:
        """Drop the write-ahead log, in which deleted rows linger."""
        await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    async def commit(self, *writes: Write) -> None:
        """Make all of the writes or none, and return once they are on disk."""
        transaction = _Transaction(writes, asyncio.get_running_loop().create_future())
        self._waiting.append(transaction)
        if self._flush is None or self._flush.done():
            self._flush = asyncio.create_task(self._commit_waiting(), name="database writer")
        await asyncio.shield(transaction.committed)

    async def _commit_waiting(self) -> None:
        while self._waiting:
            group, self._waiting = self._waiting, []
            await self._commit_group(group)

    async def _commit_group(self, group: list[_Transaction]) -> None:
        """One commit for all who waited together. If it fails, only the culprit hears of it."""
        try:
            with metrics.COMMITS.time():
                await self._writer.transact([write for each in group for write in each.writes])
        except Exception as error:
            if len(group) == 1:
                group[0].committed.set_exception(error)
            else:
                for transaction in group:
                    await self._commit_group([transaction])
        else:
            for transaction in group:
                transaction.committed.set_result(None)


def lock_folder(folder: Path) -> FileLock | None:
    lock = FileLock(folder / "overfished.lock", thread_local=False)
    try:
        # Seeds of running lakes and souls' thoughts are in here.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        return None
    except OSError as error:
        raise Refusal(
            f"OVERFISHED_DATA_DIR ({folder}) cannot be used: {error.strerror}. "
            "Choose a folder that you can write to."
        ) from None
    return lock


async def _connect(path: Path, held: AsyncExitStack) -> _Connection:
    connection = _Connection(
        lambda: sqlite3.connect(path, isolation_level=None), iter_chunk_size=64
    )
    await held.enter_async_context(connection)
    connection.row_factory = sqlite3.Row
    await connection.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
        "PRAGMA secure_delete = ON;"
    )
    return connection
