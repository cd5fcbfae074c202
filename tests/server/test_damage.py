"""Rows that cannot be read, tables left idle, and clocks that were wrong."""

import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from functools import partial

import pytest
from sqlalchemy import text

from fildefer.core.errors import Refusal
from fildefer.server.live.store import CLOCK_READINGS
from fildefer.server.storage import codes, rows
from fildefer.tables.table import Seat
from fildefer.tables.views import compact_json
from support.server_games import ROLL, record, refusal
from support.server_store import laid, with_services

DAMAGES = [
    "progress = substr(progress, 1, 50)",
    "progress = 'null'",
    "progress = replace(progress, '\"rivet\"', '\"build 9 99\"')",
    "progress = replace(progress, '\"version\":0', '\"version\":null')",
    "setup = ''",
    "setup = replace(setup, '\"tour\"', '\"chess\"')",
]


async def spoil(services, table, change):
    query = f"UPDATE game_tables SET {change} WHERE id = '{table.id}'"
    await services.database.write(lambda connection: connection.exec_driver_sql(query))
    services.tables.forget(table.id)


def test_a_damaged_table_is_logged_once_skipped_and_deleted_by_its_owner_alone(db, caplog):
    async def scenario(services):
        tables = services.tables
        (sound,) = await tables.add(laid())
        for damage in DAMAGES:
            (table,) = await tables.add(laid(moves=[ROLL, "rivet"]))
            await spoil(services, table, f"{damage}, summary = '{{'")
            for _ in range(2):
                with pytest.raises(Refusal, match="table_damaged"):
                    await tables.get(table.id)
            assert [line["id"] for line in await tables.summaries([table.id, sound.id])] == [sound.id]
            listed = await tables.summaries([table.id], with_damaged=True)
            assert listed == [{"id": table.id, "is_damaged": True}]
            assert caplog.text.count(table.id) == 1
            with pytest.raises(Refusal, match="wrong_token"):
                await tables.delete_as(table.id, "a")
            assert await tables.delete_as(table.id, "owner") is None
            assert await tables.revisions([table.id]) == {}

    with_services(db, scenario)


def test_a_damaged_summary_or_review_is_made_again(db, caplog):
    async def scenario(services):
        (table,) = await services.tables.add(laid())
        expected = await services.tables.summaries([table.id])
        not_utf8 = ["CAST(x'ff00fe' AS TEXT)", "x'ff'"] if services.database.is_sqlite else []
        slips = [('"updated_at"', '"updated_ax"'), ('"tour"', '"tout"'), ('"to_move":0', '"to_move":8')]
        slipped = [f"replace('{compact_json(expected[0])}', '{was}', '{now}')" for was, now in slips]
        for damaged in ("substr(summary, 1, 20)", "'[]'", "'{}'", *not_utf8, *slipped):
            await spoil(services, table, f"summary = {damaged}")
            assert await services.tables.summaries([table.id]) == expected
        assert caplog.text.count(table.id) == 1

        def reviews(connection):
            rows.save_review(connection, table.id, "digest", {"luck": [1]})
            rows.save_review(connection, "deleted meanwhile", "digest", {})
            assert rows.find_review(connection, table.id, "other moves") is None
            assert rows.find_review(connection, table.id, "digest") == {"luck": [1]}
            connection.execute(text("UPDATE reviews SET review = replace(review, '1', '7')"))
            assert rows.find_review(connection, table.id, "digest") is None
            rows.remove(connection, [table.id])
            return connection.scalar(text("SELECT count(*) FROM reviews"))

        assert await services.database.write(reviews) == 0

    with_services(db, scenario)


def test_a_damaged_number_costs_that_table_at_most(tmp_path):
    async def scenario(services):
        tables = services.tables
        for damaged in ("'abc'", "x'ff'", "9e999"):
            dated, revised = await tables.add(laid(), laid())
            await spoil(services, dated, f"updated_at = {damaged}")
            assert abs((await tables.get(dated.id)).updated_at - time.time()) < 3600

            async with services.broadcaster.subscribe(revised.id):
                await spoil(services, revised, f"revision = {damaged}")
                await services.broadcaster.catch_up()
            with pytest.raises(Refusal, match="table_damaged"):
                await tables.get(revised.id)

    with_services(f"sqlite:///{tmp_path / 'games.db'}", scenario)


def test_a_row_restored_from_a_backup_under_a_running_server_is_played_on(db):
    async def scenario(services):
        (table,) = await services.tables.add(laid())
        await services.tables.change(table.id, lambda now: replace(now, hints=True))
        await services.database.write(lambda connection: rows.remove(connection, [table.id]))
        await services.database.write(partial(rows.add, table=table))
        paused = await services.tables.change(table.id, lambda now: replace(now, is_paused=True))
        assert (paused.revision, paused.hints, paused.is_paused) == (1, False, True)

    with_services(db, scenario)


def test_over_http_a_damaged_table_is_gone_and_can_be_deleted(server):
    table = server.create_from(record())
    with closing(sqlite3.connect(server.folder / "games.db")) as connection, connection:
        damage = "UPDATE game_tables SET progress = '', summary = '', revision = 5 WHERE id = ?"
        connection.execute(damage, [table.id])
    assert refusal(server.http.get(f"/api/tables/{table.id}")) == (410, "table_damaged")
    listed = server.http.post("/ui/tables/summaries", json={"ids": [table.id]}).json()
    assert listed["tables"] == [{"id": table.id, "is_damaged": True}]
    with table.watch() as socket:
        assert socket.next("error")["code"] == "table_damaged"
    owner = {"Authorization": f"Bearer {table.owner_token}"}
    assert server.http.delete(f"/ui/tables/{table.id}", headers=owner).status_code == 204
    assert server.log.count(table.id) == 1


def test_only_ordinary_tables_that_have_been_idle_are_pruned(db):
    async def scenario(services):
        tables = await services.tables.add(laid(), laid(), laid(class_id="c"))
        for table, days in zip(tables, (31, 29, 31), strict=True):
            await spoil(services, table, f"updated_at = updated_at - {days * 86_400}")
        await services.tables.get(tables[0].id)
        for _ in range(CLOCK_READINGS):
            assert await services.tables.get(tables[0].id)
            await services.tables.delete_idle(30)
        await services.database.check_health()
        with pytest.raises(Refusal, match="no_such_table"):
            await services.tables.get_cached(tables[0].id)
        kept = await services.database.read(
            lambda connection: set(connection.scalars(text("SELECT id FROM game_tables")))
        )
        assert kept == {table.id for table in tables[1:]}

    with_services(db, scenario)


def test_a_clock_that_ran_ahead_for_a_while_costs_no_code_and_no_bot(db, monkeypatch):
    async def scenario(services):
        (inviting,) = await services.tables.add(laid(seats=[Seat(), Seat()]))
        services.tables.on_work.clear()
        ahead = time.time() + 8 * 86_400
        with monkeypatch.context() as patch:
            patch.setattr(time, "time", lambda: ahead)
            (waiting,) = await services.tables.add(laid(seats=[Seat(bot="easy"), Seat()]))
        assert (await services.database.read(partial(codes.look_up, code=inviting.code)))["id"] == inviting.id
        assert await services.database.read(partial(rows.list_lapsed, by=time.time())) == [waiting.id]

    with_services(db, scenario)
