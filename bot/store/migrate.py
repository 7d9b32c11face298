"""Bringing a database up to date. SQLite's `user_version` is the number of the last migration."""

from importlib import resources
from pathlib import Path

import aiosqlite

from engine import Refusal


def bundled_migrations() -> list[str]:
    files = sorted(resources.files("migrations").iterdir(), key=lambda file: file.name)
    return [file.read_text(encoding="utf-8") for file in files if file.name.endswith(".sql")]


async def migrate(connection: aiosqlite.Connection, backups: Path, *, alone: bool) -> None:
    scripts = bundled_migrations()
    ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
    if version > len(scripts):
        raise Refusal(
            f"The database in {backups.parent} was written by a newer overfished (format "
            f"{version}; this one knows {len(scripts)}). Upgrade, or restore a copy from {backups}."
        )
    if version < len(scripts) and not alone:
        raise Refusal("An older overfished is running on this database. Restart it first.")
    if 0 < version < len(scripts):
        await _copy(connection, backups / f"before-migration-{version + 1}.db")
    for number, script in enumerate(scripts[version:], version + 1):
        try:
            await connection.executescript(
                f"BEGIN IMMEDIATE;\n{script}\nPRAGMA user_version = {number};\nCOMMIT;"
            )
        except BaseException:
            await connection.rollback()
            raise


async def _copy(connection: aiosqlite.Connection, path: Path) -> None:
    path.parent.mkdir(exist_ok=True)
    async with aiosqlite.connect(path) as copy:
        await connection.backup(copy)
