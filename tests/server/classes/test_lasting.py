"""A class across crashes, processes and releases, and its end."""

import json
import sqlite3
import time
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
from sqlalchemy import create_engine, text

from fildefer.classrooms.life import CHECKS_TO_BE_CERTAIN, DAY_SECONDS, GRACE_DAYS, Life, Overdue
from fildefer.server.classes import rows
from fildefer.server.storage import engines
from support.classes import LISTED, Class, new_device, play_out, view_heard
from support.server import bearer, wait_for
from support.server_games import at_once, refusal, serving

FROZEN = Path(__file__).with_name("frozen")


@contextmanager
def connected(db):
    engine = create_engine(engines.read_url(db))
    with engine.begin() as connection:
        yield connection
    engine.dispose()


def rewrite(db, class_id, **changes):
    """Store a change as a process would, and tell nobody."""
    with connected(db) as connection:
        room = rows.find(connection, class_id)
        assert rows.swap(connection, replace(room, revision=room.revision + 1, **changes))


def stored(db):
    with connected(db) as connection:
        tables = ("classes", "class_activities", "class_answers", "class_word_lists", "game_tables", "codes")
        return [tuple(row) for name in tables for row in connection.execute(text(f"SELECT * FROM {name}"))]


@pytest.mark.parametrize(("db", "cause"), [("sqlite", "deleted"), ("postgres", "expired")], indirect=["db"])
def test_a_class_goes_with_all_its_games_and_its_code(tmp_path, db, cause):
    with serving(tmp_path, db=db) as server:
        room = Class.open(server, pupils=2, days=1)
        assert room.view()["expires_at"] == pytest.approx(time.time() + 86_400, abs=600)
        room.play()
        (table,) = room.play("pin")
        room.do("settings", practice=LISTED)
        room.answer(table, 0)
        room.assign(game="tour")
        room.homework_table(card := room.redeem(code := room.cards()[0]))
        assert not any(secret in str(stored(db)) for secret in (room.token, *room.devices, card, code))
        with room.watch(room.devices[0]) as pupil, table.watch() as seat:
            view_heard(pupil)
            seat.view()
            if cause == "deleted":
                server.http.delete(f"/ui/classes/{room.id}", headers=bearer(room.token)).raise_for_status()
            else:
                rewrite(
                    db,
                    room.id,
                    life=Life(time.time() - GRACE_DAYS * DAY_SECONDS, Overdue(CHECKS_TO_BE_CERTAIN - 1, 0)),
                )
            pupil.next("deleted")
            seat.next("deleted")
        assert refusal(room.get("", room.token)) == (404, "no_such_class")
    assert stored(db) == []


def delete(room, token):
    return room.server.http.delete(f"/ui/classes/{room.id}", headers=bearer(token))


def test_an_expired_class_is_closed_and_comes_back_whole_with_the_clock(server):
    room = Class.open(server, pupils=2)
    (table,) = room.play()
    before, closing = room.view(), time.time() - 8 * DAY_SECONDS
    with room.watch(room.devices[0]) as pupil:
        view_heard(pupil)
        rewrite(server.db, room.id, life=Life(closing))
        shown = view_heard(pupil, lambda view: view["role"] == "closed")
        assert shown["erases_at"] == closing + GRACE_DAYS * DAY_SECONDS
        assert refusal(room.post("pause", room.token, on=False)) == (409, "class_closed")
        table.wait_until(lambda view: view["is_paused"])

        rewrite(server.db, room.id, life=Life(before["expires_at"]))
        view_heard(pupil, lambda view: view["role"] == "pupil")
    assert room.view() == before
    assert table.play("rivet")["to_move"] == 1

    rewrite(server.db, room.id, life=Life(closing))
    assert delete(room, room.token).status_code == 204


def test_a_closed_class_is_read_exported_and_prolonged_and_its_homework_is_then_taken_late(server):
    room = Class.open(server, pupils=1)
    room.assign(game="tour", board="petite", practice=LISTED)
    table = room.homework_table(room.devices[0])
    room.answer(table, 0)
    with connected(server.db) as connection:
        (task,) = rows.find(connection, room.id).homework
    closing = time.time() - 0.4 * DAY_SECONDS
    rewrite(server.db, room.id, life=Life(closing), homework=(replace(task, due_at=closing - 60),))
    assert (room.view()["is_closed"], room.view(0)["role"]) == (True, "closed")
    (line,) = room.results()[0]["lines"]
    assert (line["status"], line["practice"]["sentences"]) == ("unfinished", 1)
    assert {room.get(f"results.{kind}", room.token).status_code for kind in ("csv", "xlsx")} == {200}

    view = room.do("lifetime", days=7)
    assert view["homework"][0]["closes_at"] == view["expires_at"]
    play_out(room.homework_table(room.devices[0]))
    assert room.results()[0]["lines"][0]["status"] == "late"


def test_a_damaged_class_is_named_once_holds_up_no_other_and_can_be_deleted(tmp_path):
    with serving(tmp_path) as server:
        cut, emptied, forgotten, sound = (Class.open(server, pupils=4) for _ in range(4))
        cut.play()
        lost, kept = sound.play()
        kept.play("rivet")
        damage = text("UPDATE classes SET state = substr(state, 1, :length), due_at = 0 WHERE id = :id")
        with connected(server.db) as connection:
            for room, length in [(cut, 300), (emptied, 0), (forgotten, 9)]:
                connection.execute(damage, {"id": room.id, "length": length})
            expiry = text("UPDATE classes SET expires_at = 0, erasure_checks = 23 WHERE id = :id")
            connection.execute(expiry, {"id": forgotten.id})
            connection.execute(text("DELETE FROM game_tables WHERE id = :id"), {"id": lost.id})
            connection.execute(text("UPDATE classes SET revision = -5 WHERE id = :id"), {"id": sound.id})
        sound.do("limit", seconds=1)
        kept.wait_until(lambda view: view["is_stopping"])
        assert [line["status"] for line in sound.results()[0]["lines"]] == ["damaged"] * 2 + ["playing"] * 2
        assert refusal(forgotten.get("", forgotten.token)) == (404, "no_such_class")
        assert refusal(cut.get("", cut.token)) == (410, "class_damaged")
        assert {refusal(delete(room, room.devices[0])) for room in (cut, emptied)} == {
            (403, "not_the_teacher")
        }
        assert [delete(room, room.token).status_code for room in (cut, emptied, sound)] == [204] * 3
    assert [server.log.count(room.id) for room in (cut, emptied, sound)] == [1, 1, 0]
    assert stored(server.db) == []


def test_after_a_crash_the_tables_are_told_what_the_class_had_stored(tmp_path):
    with serving(tmp_path) as server:
        room = Class.open(server, pupils=4)
        tables = room.play()
        server.kill()
        rewrite(server.db, room.id, paused_at=time.time(), unsynced=tuple(table.id for table in tables))
        server.start()
        wait_for(lambda: room.view(0)["activity"]["place"]["is_ready"])
        assert [table.view()["is_paused"] for table in tables] == [True, True]


def test_a_class_spread_over_two_processes_is_one_class(tmp_path, postgres):
    db = postgres.new_database()
    with serving(tmp_path / "here", db=db) as here, serving(tmp_path / "there", db=db) as there:
        room = Class.open(here, pupils=1)
        far = replace(room, server=there)
        room.play(size=3)
        devices = [new_device() for _ in range(8)]
        at_once(*(partial((room, far)[index % 2].do, "join", device) for index, device in enumerate(devices)))
        assert sorted(place for places in room.places() for place in places) == list(range(9))
        names = {pupil["id"]: pupil["name"] for pupil in room.view()["pupils"]}
        for table, places in zip(far.tables(), room.places(), strict=True):
            assert [seat["name"] for seat in table.view()["seats"]] == [names[place] for place in places]

        with room.watch(room.token) as teacher, far.watch(room.devices[0]) as pupil:
            teacher.next("presence", lambda now: now["pupils"] == [0])
            moved = far.tables()[0].play("rivet")
            teacher.next("table", lambda message: message["view"] == moved)
            at_once(*(partial(side.do, "pause", on=on) for on in (True, False, True) for side in (room, far)))
            is_paused = room.view()["paused_at"] is not None
            assert [table.view()["is_paused"] for table in far.tables()] == [is_paused] * 3
            room.do("stop", at_once=True)
            assert view_heard(pupil, lambda view: view["activity"]["stop"])["activity"]["stop"] == "now"
    assert "Traceback" not in here.log + there.log


def restore(db, request, *dumps):
    """Fill an empty database. A bare name is that of a dump that the tables' tests share."""
    dialect = "sqlite" if db.startswith("sqlite") else "postgres"
    paths = (FROZEN.parents[1] / "frozen" / str(dump).format(dialect=dialect) for dump in dumps)
    script = "".join(path.read_text("utf-8") for path in paths)
    if dialect == "sqlite":
        with closing(sqlite3.connect(db.removeprefix("sqlite:///"))) as connection:
            connection.executescript(script)
    else:
        request.getfixturevalue("postgres").execute(script, db)


def assert_holds(now, was):
    """All that was shown still is. Objects may have gained fields."""
    if isinstance(was, dict):
        for name, value in was.items():
            assert_holds(now[name], value)
    elif isinstance(was, list):
        for item, old in zip(now, was, strict=True):
            assert_holds(item, old)
    else:
        assert now == was


def test_a_class_of_the_first_format_goes_on(tmp_path, db, request):
    """Every later release must open this database: never edit it."""
    restore(db, request, "0001-{dialect}.sql", FROZEN / "0002-class.sql")
    was = json.loads((FROZEN / "0002-expected.json").read_text("utf-8"))
    with serving(tmp_path, db=db) as server:
        room = Class(server, was["id"], was["token"], was["devices"])
        assert_holds(room.view()["pupils"], was["pupils"])
        assert_holds(room.results(), was["results"])
        assert room.view(2)["practice"]["step"] == "none"
        assert room.view()["claims"] == [{"number": 50, "pupil": None}]
        room.do("pause", on=False)
        # That change has moved the race to a row of its own.
        assert_holds(room.results(), was["results"])
        (table,) = room.tables()
        assert table.play("rivet")["to_move"] == 1
        room.do("close")
        room.do("pupils/2/name", name="Agnès")
        assert table.view()["seats"][0]["name"] == "Agnès"
        room.play()
        assert [result["number"] for result in room.results()] == [1, 2, 3]


def test_pupils_swapped_under_the_first_release_keep_their_results_and_their_class_is_prolonged(tmp_path):
    """Every later release must open this database: never edit it."""
    db = f"sqlite:///{tmp_path / 'games.db'}"
    restore(db, None, FROZEN / "0002-swap.sql")
    was = json.loads((FROZEN / "0002-swap.json").read_text("utf-8"))
    with serving(tmp_path, db=db) as server:
        room = Class(server, was["id"], was["token"], [])
        assert_holds(room.results(), was["results"])
        for days in (30, 365):
            wanted = max(room.view()["expires_at"], time.time() + days * DAY_SECONDS)
            assert room.do("lifetime", days=days)["expires_at"] == pytest.approx(wanted, abs=600)


def test_a_class_of_the_second_format_goes_on(tmp_path, db, request):
    """Every later release must open this database: never edit it."""
    restore(db, request, "0003-{dialect}.sql", FROZEN / "0004-{dialect}.sql", FROZEN / "0004-class.sql")
    was = json.loads((FROZEN / "0004-expected.json").read_text("utf-8"))
    with serving(tmp_path, db=db) as server:
        room = Class(server, was["id"], was["token"], was["devices"])
        for holder in (was["view"]["settings"], *was["view"]["homework"]):
            holder["practice"] = {"step": holder["practice"]}
        del was["view"]["opened_at"]  # A class is prolonged from today.
        assert_holds(
            [room.view(), room.results(), room.evidence()], [was["view"], was["results"], was["evidence"]]
        )
        assert {str(pupil): code for pupil, code in room.cards().items()} == was["cards"]
        table = room.homework_table(room.redeem(was["cards"]["1"]))
        assert (table.id, table.view()["to_move"]) == (was["homework_table"], 0)
        table.play("rivet")


def test_a_damaged_homework_table_is_begun_again_and_a_damaged_answer_spoils_no_other(server):
    room = Class.open(server, pupils=1)
    room.assign(game="tour", practice=LISTED)
    lost = room.homework_table(room.devices[0])
    for is_right in (False, True):
        room.answer(lost, 0, is_right)
    with connected(server.db) as connection:
        connection.execute(text("DELETE FROM game_tables WHERE id = :id"), {"id": lost.id})
        connection.execute(text("UPDATE class_answers SET missed = 'glossary.gone' WHERE NOT is_right"))
    again = room.homework_table(room.devices[0])
    assert again.id != lost.id
    assert room.homework_table(room.devices[0]).id == again.id
    again.play("rivet")
    (line,) = room.results()[0]["lines"]
    assert (line["status"], line["practice"]["sentences"], line["practice"]["missed"]) == ("playing", 2, [])
    assert room.get("results.xlsx", room.token).status_code == 200
