"""Databases of earlier revisions, frozen as SQL. Every release must play on from them: never edit them."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import text

from fildefer.core.errors import Refusal
from fildefer.server.storage import rows
from support.server import Table
from support.server_games import serving
from support.server_store import with_services

FROZEN = Path(__file__).with_name("frozen")


def restore(revision, db, request):
    """Fill an empty database, and give what its tables should show."""

    def frozen(name):
        return (FROZEN / f"{revision}-{name}").read_text(encoding="utf-8")

    if db.startswith("sqlite"):
        with closing(sqlite3.connect(db.removeprefix("sqlite:///"))) as connection:
            connection.executescript(frozen("sqlite.sql") + frozen("rows.sql"))
    else:
        request.getfixturevalue("postgres").execute(frozen("postgres.sql") + frozen("rows.sql"), db)
    return json.loads(frozen("expected.json"))


def test_games_and_reviews_of_revision_0003_go_on(tmp_path, db, request):
    expected = restore("0003", db, request)

    def stored_review(connection):
        digest = connection.scalar(text("SELECT digest FROM reviews"))
        return rows.find_review(connection, expected["reviewed"]["id"], digest)

    review = with_services(db, lambda services: services.database.read(stored_review))
    assert review["luck"] == expected["reviewed"]["review"]["luck"]
    with serving(tmp_path, db=db) as server:
        tables = {
            name: Table(server, was["id"], was["tokens"], was["owner_token"])
            for name, was in expected.items()
        }
        for name, table in tables.items():
            assert holds(table.view(), expected[name]["view"])
            assert table.record()["moves"] == expected[name]["moves"]
        reviewed = tables["reviewed"]
        assert reviewed.play("rivet")["ply"] > len(expected["reviewed"]["moves"])


def holds(found, expected):
    """Whether they are equal, but for fields that objects have gained."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


def test_the_upgrade_copies_the_owner_even_of_a_row_that_is_cut_short(tmp_path, request):
    db = f"sqlite:///{tmp_path / 'games.db'}"
    was = restore("0001", db, request)["resigned"]
    with closing(sqlite3.connect(tmp_path / "games.db")) as connection, connection:
        connection.execute("UPDATE game_tables SET progress = substr(progress, 1, 100)")

    async def scenario(services):
        with pytest.raises(Refusal, match="wrong_token"):
            await services.tables.delete_as(was["id"], was["tokens"][0])
        await services.tables.delete_as(was["id"], was["owner_token"])
        return await services.tables.revisions([was["id"]])

    assert with_services(db, scenario) == {}


def test_games_of_the_first_schema_go_on(tmp_path, db, request):
    expected = restore("0001", db, request)
    with serving(tmp_path, db=db) as server:
        tables = {
            name: Table(server, was["id"], was["tokens"], was["owner_token"])
            for name, was in expected.items()
        }
        for name in ("takeback_asked", "verdict_given", "resigned"):
            assert tables[name].view().items() >= expected[name]["view"].items()
            assert tables[name].record()["moves"] == expected[name]["moves"]
        listed = server.http.post("/ui/tables/summaries", json={"ids": [tables["resigned"].id]}).json()
        assert listed["tables"][0]["winners"] == [1]

        asked = tables["takeback_asked"]
        assert asked.send(asked.tokens[0], 0, ["build 6 1"], request_id="first").status_code == 200
        assert asked.post("takeback/answer", asked.tokens[1], accept=True).json()["ply"] == 1
        assert asked.post("join", name="Max").json()["view"]["seats"][1]["name"] == "<b>Zoé</b>"
        assert tables["verdict_given"].play("place 5 c4")["verdicts"][0]["proven"]
        assert tables["resigned"].post("rematch", tables["resigned"].owner_token).status_code == 200
        assert tables["bot_to_move"].wait_until(lambda view: view["to_move"] == 1)["notes"] == []
