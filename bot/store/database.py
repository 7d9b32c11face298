"""The database: one process, one writer, whole transactions."""

import asyncio
import json
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import orjson
from filelock import FileLock, Timeout

from bot import metrics
from bot.store.connection import Connection, Parameters, Write, connect
from bot.store.faults import Damaged, Locked, Unwritable, fault_in, naming_faults
from bot.store.migrate import migrate
from engine import Refusal

__all__ = ["Database", "Parameters", "Unwritable", "Write"]

FILE_NAME = "overfished.db"


@dataclass(frozen=True, slots=True)
class _Transaction:
    writes: Sequence[Write]
    committed: asyncio.Future[None]


def insert_row(table: str, row: Mapping[str, object]) -> Write:
    return Write(f"INSERT INTO {table} ({', '.join(row)}) VALUES (:{', :'.join(row)})", [row])


def to_json(value: object) -> str:
    try:
        return orjson.dumps(value).decode()
    except TypeError:
        # Such as a number of over 64 bits, or a key that is not text.
        return json.dumps(value, separators=(",", ":"), allow_nan=False)


class Database:
    def __init__(
        self, writer: Connection, reader: Connection, quick_reader: Connection, held: AsyncExitStack
    ) -> None:
        self._writer = writer
        # A connection of its own, or a reader would see a transaction that may yet roll back.
        self._reader = reader
        self._quick_reader = quick_reader
        self._held = held
        self._waiting: list[_Transaction] = []
        self._flush: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, folder: Path, *, beside_bot: bool = False) -> Self:
        """Lock the folder, bring its database up to date, and open it.

        With `beside_bot`, a command may make a small write beside a running bot of its version.
        """
        path = folder / FILE_NAME
        async with AsyncExitStack() as held:
            if lock := lock_folder(folder):
                held.callback(lock.release)
            elif not beside_bot:
                raise Refusal(
                    f"Another overfished is already using {folder}. Stop it, or give this one its "
                    "own OVERFISHED_DATA_DIR."
                )
            try:
                writer = await held.enter_async_context(connect(path))
                await migrate(writer, folder / "backups", alone=lock is not None)
                reader = await held.enter_async_context(connect(path))
                quick_reader = await held.enter_async_context(connect(path))
            except sqlite3.DatabaseError as error:
                raise Refusal(_why_not_opened(error, path)) from None
            return cls(writer, reader, quick_reader, held.pop_all())

    async def close(self) -> None:
        if self._flush is not None:
            await asyncio.wait([self._flush])
        await self._held.aclose()

    async def rows(self, sql: str, parameters: Parameters = ()) -> list[sqlite3.Row]:
        with naming_faults(self._reader.path):
            return list(await self._reader.execute_fetchall(sql, parameters))

    async def look_up(self, sql: str, parameters: Parameters) -> list[sqlite3.Row]:
        """As `rows`, for a few that an index finds. They are read in the event loop's own thread.

        On a busy bot a trip to another thread takes tens of milliseconds, and a tap needs several.
        """
        with naming_faults(self._quick_reader.path):
            return self._quick_reader.rows_at_once(sql, parameters)

    async def empty_log(self) -> None:
        """Drop the write-ahead log, in which deleted rows linger."""
        await self._writer.empty_log()

    async def commit(self, *writes: Write) -> None:
        """Make all of the writes or none, and return once they are on disk."""
        transaction = _Transaction(writes, asyncio.get_running_loop().create_future())
        self._waiting.append(transaction)
        if self._flush is None or self._flush.done():
            self._flush = asyncio.create_task(self._commit_waiting(), name="database writer")
        await transaction.committed

    async def _commit_waiting(self) -> None:
        while self._waiting:
            group, self._waiting = self._waiting, []
            await self._commit_group(group)

    async def _commit_group(self, group: list[_Transaction]) -> None:
        """Commit waiting transactions together. If that fails, each is tried by itself."""
        failure = None
        try:
            with metrics.COMMITS.time():
                await self._writer.transact([write for each in group for write in each.writes])
        except Exception as error:
            failure = error
        for transaction in group:
            if failure and len(group) > 1 and not isinstance(failure, Locked):
                await self._commit_group([transaction])
            elif transaction.committed.cancelled():
                continue
            elif failure:
                transaction.committed.set_exception(failure)
            else:
                transaction.committed.set_result(None)


def _why_not_opened(error: sqlite3.Error, path: Path) -> str:
    """Only a damaged file is cured by a backup, which loses whatever came after it."""
    fault = fault_in(error, path)
    if fault and not isinstance(fault, Damaged):
        return str(fault)
    cure = (
        "Put a backup in its place with overfished restore"
        if fault
        else "Check that it is a file which this user can write to"
    )
    return (
        f"The database {path} cannot be opened: {error}. {cure}, or set OVERFISHED_DATA_DIR to "
        "another folder."
    )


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
