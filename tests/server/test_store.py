"""Storage, and the operations that a class needs of its tables, with no web layer."""

import asyncio
import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from functools import partial

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text
from sqlalchemy.exc import IntegrityError

from fildefer.core.errors import BadInput
from fildefer.server.live import store
from fildefer.server.storage import codes, database, engines
from fildefer.server.storage.database import known_revisions
from fildefer.server.storage.schema import metadata
from fildefer.tables import play, seating, views
from fildefer.tables.table import Seat
from support.server_games import at_once
from support.server_store import laid, with_services


def test_the_migrations_build_the_schema_even_when_servers_start_together(db):
    at_once(*[partial(database.prepare, engines.read_url(db))] * 3)

    async def differences(services):
        def compare(connection):
            context = MigrationContext.configure(connection)
            return compare_metadata(context, metadata)

        return await services.database.read(compare)

    assert with_services(db, differences) == []


@pytest.fixture(params=["delete", "wal"])
def other_server(request, tmp_path):
    """It holds the write lock of games.db: of a new file, or of one that it is migrating."""
    with closing(sqlite3.connect(tmp_path / "games.db", check_same_thread=False)) as connection:
        connection.execute(f"PRAGMA journal_mode={request.param}")
        connection.execute("BEGIN IMMEDIATE")
        yield connection


def test_a_start_waits_for_the_server_that_is_preparing_the_file(other_server, tmp_path, monkeypatch):
    monkeypatch.setattr(engines, "PATIENCE_SECONDS", 0.01)

    def finish():
        time.sleep(0.3)
        other_server.rollback()

    at_once(partial(database.prepare, engines.read_url(f"sqlite:///{tmp_path}/games.db")), finish)
    assert other_server.execute("SELECT * FROM alembic_version").fetchall() == [(known_revisions()[-1],)]


def test_a_file_that_stays_locked_is_refused(other_server, tmp_path, monkeypatch):
    monkeypatch.setattr(engines, "PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr(database, "START_PATIENCE_SECONDS", 0.1)
    with pytest.raises(BadInput, match="database is locked"):
        database.prepare(engines.read_url(f"sqlite:///{tmp_path}/games.db"))


def test_a_commit_is_durable(db):
    async def settings(services):
        names = ["journal_mode", "synchronous", "foreign_keys"]
        queries = (
            [f"PRAGMA {name}" for name in names]
            if services.database.is_sqlite
            else ["SHOW synchronous_commit"]
        )
        return await services.database.write(
            lambda connection: [connection.scalar(text(query)) for query in queries]
        )

    assert with_services(db, settings) in (["wal", 2, 1], ["on"])


def test_a_write_that_fails_is_undone_and_spares_the_others(db):
    async def scenario(services):
        tables = await services.tables.add(*(laid() for _ in range(5)))
        sequels = [None, None, tables[0], None, None]  # That id is taken.
        changes = [
            services.tables.change(t.id, play.stop_now, then) for t, then in zip(tables, sequels, strict=True)
        ]
        outcomes = await asyncio.gather(*changes, return_exceptions=True)
        assert isinstance(outcomes[2], IntegrityError)
        return [(await services.tables.get(table.id)).is_over for table in tables]

    assert with_services(db, scenario) == [True, True, False, True, True]


def test_a_table_dropped_from_memory_comes_back_the_same(db, monkeypatch):
    monkeypatch.setattr(store, "CACHED_TABLES", 1)

    async def scenario(services):
        (table,) = await services.tables.add(laid(seats=[seating.person("Zoé 🗼", "a"), Seat()], hints=True))
        table = await services.tables.change(table.id, lambda now: play.submit(now, "a", 0, ["rivet"], "r"))
        await services.tables.add(laid())
        loaded = await services.tables.get(table.id)
        assert loaded == table and loaded is not table

    with_services(db, scenario)


def test_a_code_lapses_and_is_never_given_twice(db, monkeypatch):
    drawn = iter(["111111", "111111", "222222", "222222", "222222", "333333"])
    monkeypatch.setattr(codes, "new_code", lambda: next(drawn))

    def scenario(connection):
        now = time.time()
        assert codes.reserve(connection, "table", "a", now + 1000) == "111111"
        assert codes.reserve(connection, "table", "b", now - 31 * 86_400) == "222222"
        assert codes.look_up(connection, "222222") is None
        assert codes.reserve(connection, "class", "c", now - 99 * 86_400) == "222222"
        assert codes.reserve(connection, "table", "d", now) == "333333"
        return codes.look_up(connection, "222222")

    assert with_services(db, lambda services: services.database.write(scenario)) == {
        "kind": "class",
        "id": "c",
    }
    assert views.view(replace(laid(), code="111111", code_expires_at=1))["code"] is None
