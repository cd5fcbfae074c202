"""Whatever the network, the server or the disk does, play goes on from the last move that anyone saw."""

import json
import random
import sys
import threading
import time
from contextlib import suppress
from functools import partial

import httpx
import psutil
import pytest
from sqlalchemy import text
from websockets.exceptions import WebSocketException

from fildefer.record import Record
from fildefer.server.storage.database import Database
from fildefer.server.storage.engines import read_url
from fildefer.tables.keys import hash_token
from support.server import wait_for
from support.server_games import ADA, LEO, OPEN, at_once, bot, record, refusal, serving

KILLS = 50


def test_a_move_sent_many_times_plays_once(either_server):
    table = either_server.create()
    send = partial(table.send, table.tokens[0], 0, ["rivet"], request_id="click")
    assert {answer.status_code for answer in at_once(*[send] * 6)} == {200}
    # Another seat's request of the same name is another request.
    assert table.send(table.tokens[1], 1, ["rivet"], request_id="click").json()["version"] == 2
    assert send().json()["version"] == 2
    assert table.record()["moves"].count("rivet") == 2
    assert table.send(None, 0, ["rivet"], request_id="click").status_code == 403


def test_a_refused_request_may_be_sent_again(server):
    table = server.create()
    assert table.send(table.tokens[0], 0, ["dance"], request_id=1).status_code == 422
    assert table.send(table.tokens[0], 0, ["rivet"], request_id=1).json()["version"] == 1


def test_a_seats_new_holder_may_use_the_old_holders_request_ids(server):
    table = server.create("pin")
    table.send(table.tokens[0], 0, ["place 1 c4"], request_id=1).raise_for_status()
    table.play("place 1 c5")
    token = table.post("seats/0/reissue", table.owner_token).json()["token"]
    assert table.send(token, 2, ["place 1 c6"], request_id=1).json()["version"] == 3


def test_of_racing_moves_one_wins_and_the_others_are_answered(either_server):
    table, moves = either_server.create("pin"), [f"place 5 {column}4" for column in "abcdefg"]
    answers = at_once(*(partial(table.send, table.tokens[0], 0, [move]) for move in moves))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 6
    assert table.record()["moves"] == [move for move, a in zip(moves, answers, strict=True) if a.is_success]


def test_a_restart_keeps_the_view_the_seats_and_what_was_asked(tmp_path, db):
    with serving(tmp_path, db=db) as server:
        table = server.create("tour", [ADA, LEO, OPEN], hints=True)
        table.send(table.tokens[0], 0, ["rivet"], request_id="once").raise_for_status()
        before = table.post("takeback", table.tokens[0], version=1).json()
        server.kill()
        server.start()
        assert table.send(table.tokens[0], 0, ["rivet"], request_id="once").json() == before
        assert table.post("takeback/answer", table.tokens[1], accept=True).json()["ply"] == 1


class Witness:
    """Plays at one table and watches it, and remembers every move that was acknowledged or shown."""

    def __init__(self, server, seats):
        self.server, self.seats = server, seats
        self.table = server.create("tour", seats)
        self.tables = {self.table.id: self.table}
        self.seen = set()

    def note(self, view):
        self.seen |= {(view["id"], step["ply"], step["move"]) for step in view["latest"]}

    def play_until_killed(self):
        with suppress(httpx.TransportError, WebSocketException, OSError):
            while True:
                with self.table.watch() as socket:
                    while not (view := socket.view())["is_over"]:
                        self.note(view)
                        if token := self.table.tokens[view["to_move"]]:
                            self.note(
                                self.table.send(token, view["version"], ["rivet"]).raise_for_status().json()
                            )
                self.table = self.server.create("tour", self.seats)
                self.tables[self.table.id] = self.table

    def stored(self):
        records = {table_id: Record.from_data(table.record()) for table_id, table in self.tables.items()}
        return {(key, ply, move) for key, kept in records.items() for ply, move in enumerate(kept.moves, 1)}


def test_kills_at_random_moments_lose_no_move_and_roll_nothing_again(tmp_path, db):
    rng = random.Random(1889)
    with serving(tmp_path, db=db) as server:
        witnesses = [Witness(server, seats) for seats in ([ADA, LEO], [ADA, LEO], [ADA, {"bot": "easy"}])]
        for kill in range(KILLS):
            # Every tenth run lasts until the bot, whose worker must start first, is playing again.
            awaited = witnesses[2] if kill % 10 == 9 else witnesses[0]
            enough = len(awaited.seen) + 6
            players = [threading.Thread(target=witness.play_until_killed) for witness in witnesses]
            for player in players:
                player.start()
            wait_for(lambda awaited=awaited, enough=enough: len(awaited.seen) >= enough)
            time.sleep(rng.uniform(0, 0.04))  # The random moment, not a wait for anything.
            server.kill()
            for player in players:
                player.join()
            server.start()
        for witness in witnesses:
            assert witness.seen <= witness.stored()
        assert len(witnesses[0].seen) > KILLS
        witnesses[2].table.wait_until(lambda view: view["is_over"] or view["to_move"] == 0)
    assert "Traceback" not in server.log


def test_a_bot_killed_in_its_pause_moves_after_the_restart(tmp_path, db):
    with serving(tmp_path, "--bot-pace", "60", bots=["first"], db=db) as server:
        table = server.create("pin", [bot("first"), ADA])
        server.kill()
        server.flags += ["--bot-pace", "0"]
        server.start()
        view = table.wait_until(lambda view: view["to_move"] == 1)
    assert (view["ply"], view["notes"]) == (1, [])


def check_outage(server, begin, end):
    table = server.create_from(record(), [ADA, bot("first")])
    with table.watch() as socket:
        socket.view()
        begin()
        try:
            answer = table.send(table.tokens[0], 0, ["pool"], request_id="a")
            assert (*refusal(answer), answer.headers["retry-after"]) == (503, "storage_unavailable", "1")
            assert (
                server.http.post("/api/tables", json={"game": "pin", "seats": [ADA, LEO]}).status_code == 503
            )
            assert server.http.get("/healthz").status_code == 503
        finally:
            end()
        assert server.http.get("/healthz").status_code == 200
        assert table.view()["version"] == 0
        assert table.send(table.tokens[0], 0, ["rivet"], request_id="b").status_code == 200
        assert socket.view()["latest"][0]["move"] == "rivet"
        assert socket.view()["latest"][0]["seat"] == 1
    assert "Traceback" not in server.log


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit the files of a running process")
def test_with_the_disk_full_a_move_is_refused_and_never_shown(tmp_path):
    with serving(tmp_path, bots=["first"]) as server:
        process = psutil.Process(server.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        full = (2048, usual[1])  # Room for the log, and for no page of the database.
        check_outage(
            server,
            partial(process.rlimit, psutil.RLIMIT_FSIZE, full),
            partial(process.rlimit, psutil.RLIMIT_FSIZE, usual),
        )
    assert "The database is unavailable" in server.log


def test_with_the_database_away_a_move_is_refused_and_never_shown(tmp_path, postgres):
    with serving(tmp_path, bots=["first"], db=postgres.new_database()) as server:
        check_outage(server, postgres.crash, postgres.start)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
def test_the_database_is_its_owners_alone_even_if_an_earlier_release_made_it(tmp_path):
    def list_modes():
        return {path.name: path.stat().st_mode & 0o777 for path in tmp_path.glob("games.db*")}

    with serving(tmp_path) as server:
        server.create()
        assert list_modes() == dict.fromkeys(("games.db", "games.db-wal", "games.db-shm"), 0o600)
        server.kill()
        for name in list_modes():
            (tmp_path / name).chmod(0o644)
        server.start()
        assert set(list_modes().values()) == {0o600}


def test_no_token_is_shown_logged_or_stored(either_server):
    table = either_server.create("tour", [ADA, LEO, OPEN])
    with table.watch(*table.tokens[:2], table.owner_token) as socket:
        guest = table.post("join", name="Zoé").json()["token"]
        table.play("rivet")
        socket.view(lambda view: view["version"] == 1)
    shown = [
        table.view(),
        table.record(),
        socket.heard,
        table.get("history").json(),
        table.get("scenes").json(),
    ]
    shown += [table.send(token, 0, ["dance"]).json() for token in (guest, table.owner_token)]
    shown += [either_server.http.post("/ui/tables/summaries", json={"ids": [table.id]}).json()]
    public = json.dumps(shown) + either_server.log
    database = Database(read_url(either_server.db))
    with database.engine.connect() as connection:
        row = connection.execute(text("SELECT * FROM game_tables WHERE id = :id"), {"id": table.id}).one()
    stored = str(tuple(row))
    database.close()
    for token in (*table.tokens[:2], guest, table.owner_token):
        assert token not in public + stored
        assert hash_token(token) in stored and hash_token(token) not in public
    assert "seed" not in public + stored


def test_one_run_of_the_server_does_not_predict_the_dice_of_the_next(tmp_path):
    runs = []
    for folder in ("first", "second"):
        with serving(tmp_path / folder) as server:
            runs.append([server.create().record()["moves"] for _ in range(5)])
    assert runs[0] != runs[1]
