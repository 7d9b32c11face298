import asyncio
import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from bot.store import migrate
from bot.store.database import FILE_NAME, Database, Write, to_json
from engine import Refusal


def remember(key):
    return Write("INSERT INTO installation VALUES (?, '')", [(key,)])


def on_disk(path, sql="SELECT key FROM installation ORDER BY key"):
    with closing(sqlite3.connect(path)) as connection:
        return [row[0] for row in connection.execute(sql)]


@pytest.fixture
async def db(tmp_path):
    db = await Database.open(tmp_path)
    yield db
    await db.close()


async def test_writers_that_wait_together_share_a_commit(db):
    statements = []
    await db._writer.set_trace_callback(statements.append)
    await asyncio.gather(*(db.commit(remember(str(key))) for key in range(50)))

    assert len(await db.rows("SELECT * FROM installation")) == 50
    assert statements.count("COMMIT") == 1


async def test_a_failed_transaction_leaves_nothing_and_harms_no_other(db, tmp_path):
    outcomes = await asyncio.gather(
        db.commit(remember("a")),
        db.commit(remember("half"), remember("a")),
        db.commit(remember("b")),
        return_exceptions=True,
    )

    assert [type(each) for each in outcomes] == [type(None), sqlite3.IntegrityError, type(None)]
    assert on_disk(tmp_path / FILE_NAME) == ["a", "b"]


async def test_a_cancelled_caller_leaves_no_transaction_open(db, tmp_path):
    caller = asyncio.create_task(db.commit(remember("a"), remember("b")))
    await asyncio.sleep(0)
    caller.cancel()
    await db.commit(remember("c"))

    assert on_disk(tmp_path / FILE_NAME) == ["a", "b", "c"]


async def test_a_commit_waits_for_another_process_without_holding_up_the_loop(db, tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        committing = asyncio.create_task(db.commit(remember("a")))
        await asyncio.sleep(0.05)
        assert not committing.done()
        other.execute("COMMIT")
    await committing

    assert on_disk(tmp_path / FILE_NAME) == ["a"]


@pytest.mark.parametrize("value", [{"seed": 2**100}, {"text": "é\ud83d"}, [0.1 + 0.2, "\n"]])
def test_what_is_stored_as_json_reads_back(value):
    assert json.loads(to_json(value)) == value


async def test_foreign_keys_hold(db):
    with pytest.raises(sqlite3.IntegrityError):
        await db.commit(Write("INSERT INTO snapshots VALUES ('nowhere', '{}')", [()]))


def test_a_second_process_is_refused(db, tmp_path):
    code = (
        "import asyncio, pathlib, sys; from bot.store.database import Database; "
        "asyncio.run(Database.open(pathlib.Path(sys.argv[1])))"
    )
    second = subprocess.run([sys.executable, "-c", code, tmp_path], capture_output=True, text=True)

    assert "Another overfished is already using" in second.stderr


async def test_a_newer_database_is_refused_and_left_alone(tmp_path):
    on_disk(tmp_path / FILE_NAME, "PRAGMA user_version = 999")
    with pytest.raises(Refusal, match="newer overfished"):
        await Database.open(tmp_path)

    assert on_disk(tmp_path / FILE_NAME, "SELECT name FROM sqlite_master") == []


async def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / FILE_NAME).write_text("These are my notes on fishing. " * 20)
    with pytest.raises(Refusal, match=f"{FILE_NAME} cannot be opened"):
        await Database.open(tmp_path)


async def test_a_migration_follows_a_backup_and_is_undone_if_it_fails(tmp_path, monkeypatch):
    db = await Database.open(tmp_path)
    await db.commit(remember("kept"))
    await db.close()
    released = migrate.bundled_migrations()

    monkeypatch.setattr(
        migrate, "bundled_migrations", lambda: [*released, "DELETE FROM installation; x;"]
    )
    with pytest.raises(Refusal):
        await Database.open(tmp_path)
    assert on_disk(tmp_path / FILE_NAME) == ["kept"]

    monkeypatch.setattr(
        migrate, "bundled_migrations", lambda: [*released, "DELETE FROM installation;"]
    )
    await (await Database.open(tmp_path)).close()
    assert on_disk(tmp_path / FILE_NAME) == []
    assert on_disk(tmp_path / "backups" / f"before-migration-{len(released) + 1}.db") == ["kept"]
