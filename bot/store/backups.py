"""Copying the database while it is in use, and putting a copy back."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from bot.store.database import FILE_NAME, lock_folder
from bot.store.inspection import Unsound, reading, verify
from bot.store.migrate import bundled_migrations
from engine import Refusal

_SIDE_FILES = ("-wal", "-shm", "-journal")
_FAULTS_OF_THE_DISK = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_FSYNC)


def back_up(folder: Path, target: Path | None, *, overwrite: bool = False) -> Path:
    """Write a checked copy, whole or not at all. In a folder, it is named by the time."""
    live = folder / FILE_NAME
    if not live.is_file():
        raise Refusal(f"There is no database in {folder}. Check OVERFISHED_DATA_DIR.")
    if target is None or target.is_dir():
        target = _unused_name(target or _backups_in(folder), "overfished")
    if not target.parent.is_dir():
        raise Refusal(f"There is no folder {target.parent}. Make it, or choose another.")
    _require_apart(target, folder)
    if os.path.lexists(target) and not (overwrite and target.is_file()):
        raise Refusal(f"{target} is already there. Choose another name, or replace it by --force.")
    try:
        with _checked_copy(live, target.parent) as (copy, _):
            _put(copy, target, overwrite=overwrite)
    except Unsound as fault:
        raise Refusal(f"{fault} No backup was made. Run overfished doctor.") from None
    return target


def restore(folder: Path, source: Path) -> Path | None:
    """Put a copy in the database's place, and say where the one that it replaces is kept."""
    if not source.is_file():
        raise Refusal(f"There is no file {source}. Backups are in {folder / 'backups'} by default.")
    _require_apart(source, folder)
    if (lock := lock_folder(folder)) is None:
        raise Refusal(f"A bot is running on {folder}. Stop it, and then restore.")
    live, known = folder / FILE_NAME, len(bundled_migrations())
    try:
        with _checked_copy(source, folder, at_rest=True) as (copy, version):
            if version > known:
                raise Refusal(
                    f"{source} was written by a newer overfished (format {version}; this one knows "
                    f"{known}). Upgrade, or choose an older backup. Nothing was changed."
                )
            kept = _keep(live) if live.exists() else None
            _put(copy, live, overwrite=True)
    except Unsound as fault:
        raise Refusal(f"{fault} Choose another backup. Nothing was changed.") from None
    finally:
        lock.release()
    return kept


@contextmanager
def _checked_copy(
    source: Path, folder: Path, *, at_rest: bool = False
) -> Iterator[tuple[Path, int]]:
    """A passing file that only its owner can read, and its format."""
    try:
        handle, name = tempfile.mkstemp(prefix=".overfished-", suffix=".part", dir=folder)
    except OSError as error:
        raise Refusal(f"{folder} cannot be written to: {error.strerror}.") from None
    os.close(handle)
    try:
        with reading(source, at_rest=at_rest) as original, closing(sqlite3.connect(name)) as copy:
            try:
                # In one step, or each of the bot's commits would make it start again.
                original.backup(copy)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode in _FAULTS_OF_THE_DISK:
                    raise Refusal(f"{folder} cannot take the copy: {error}. Make room.") from None
                raise
            copy.execute("PRAGMA journal_mode = DELETE").fetchall()
            version = verify(copy, source)
        yield Path(name), version
    finally:
        for ending in ("", *_SIDE_FILES):
            Path(name + ending).unlink(missing_ok=True)


def _keep(live: Path) -> Path:
    kept = _unused_name(_backups_in(live.parent), "before-restore")
    try:
        with _checked_copy(live, kept.parent) as (copy, _):
            _put(copy, kept, overwrite=False)
    except Unsound:
        # SQLite cannot copy it, but some of it may yet be recovered.
        for ending in ("", "-wal"):
            if Path(f"{live}{ending}").exists():
                Path(f"{kept}{ending}").touch(mode=0o600)
                shutil.copyfile(f"{live}{ending}", f"{kept}{ending}")
    return kept


def _put(copy: Path, target: Path, *, overwrite: bool) -> None:
    if overwrite:
        # SQLite would play an old file's log into the new one.
        for ending in _SIDE_FILES:
            Path(f"{target}{ending}").unlink(missing_ok=True)
        copy.replace(target)
    else:
        try:
            # Unlike a rename, this fails if the name was taken while the copy was being made.
            target.hardlink_to(copy)
        except OSError:
            if target.exists():
                raise
            copy.rename(target)
    # So that the name outlives a power cut. Windows cannot do this.
    with suppress(OSError):
        handle = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _require_apart(path: Path, folder: Path) -> None:
    in_use = ["overfished.lock", *(FILE_NAME + ending for ending in ("", *_SIDE_FILES))]
    if path.resolve() in [(folder / name).resolve() for name in in_use]:
        raise Refusal(f"{path} belongs to the bot's own database. Name another file.")


def _backups_in(folder: Path) -> Path:
    (folder / "backups").mkdir(mode=0o700, exist_ok=True)
    return folder / "backups"


def _unused_name(folder: Path, word: str) -> Path:
    stem = f"{word}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    names = (folder / (f"{stem}-{n}.db" if n > 1 else f"{stem}.db") for n in count(1))
    return next(name for name in names if not name.exists())
