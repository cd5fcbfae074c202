"""A database of schema 0001, frozen as SQL. Every later release must open it and play on: never edit it."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from support.server import Table
from support.server_games import serving

FROZEN = Path(__file__).with_name("frozen")


def frozen(name):
    return (FROZEN / f"0001-{name}").read_text(encoding="utf-8")


def test_games_of_the_first_schema_go_on(tmp_path, db, request):
    if db.startswith("sqlite"):
        with closing(sqlite3.connect(db.removeprefix("sqlite:///"))) as connection:
            connection.executescript(frozen("sqlite.sql") + frozen("rows.sql"))
    else:
        request.getfixturevalue("postgres").execute(frozen("postgres.sql") + frozen("rows.sql"), db)
    expected = json.loads(frozen("expected.json"))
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
