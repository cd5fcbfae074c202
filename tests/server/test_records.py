"""History, and the records and boards that a page brings."""

import json
from pathlib import Path

import pytest

import fildefer
from fildefer.record import Record
from support.server_games import ADA, LEO, ROLL, ZOE, random_moves, record, refusal

GAME = record(moves=random_moves("tour"))


def test_history_has_a_frame_a_move_and_scenes_on_request(server):
    table, kept = server.create_from(GAME), Record.from_data(GAME)
    steps = table.get("history").json()["steps"]
    assert [step["move"] for step in steps] == [None, *kept.moves]
    assert [step["scores"] for step in steps] == [list(state.scores) for state in kept.states]
    assert "scene" not in steps[1]
    some = table.get("scenes", since=4, until=5).json()["steps"]
    assert [(step["ply"], step["to_move"]) for step in some] == [
        (ply, kept.states[ply].to_move) for ply in (4, 5)
    ]
    last = table.get("scenes", since=len(kept.moves)).json()["steps"][0]["scene"]
    assert last == table.view()["scene"] | {"choices": None}
    assert table.get("scenes", since=10**6).json()["steps"] == []
    assert table.get("scenes", since=-1).status_code == 422


def test_a_replay_has_the_shape_of_a_table(server):
    position = record(moves=[ROLL, "pool"])
    replayed = server.http.post("/ui/replay", json={"record": position}).json()
    live = server.create_from(position).view()
    assert set(replayed["view"]) == set(live)
    for field in ("scene", "legal_moves", "to_move", "scores", "board", "options", "ply"):
        assert replayed["view"][field] == live[field]
    assert [step["ply"] for step in replayed["steps"]] == [0, 1, 2]


def test_a_replay_never_rolls_and_knows_a_game_cut_short(server):
    def view(position):
        return server.http.post("/ui/replay", json={"record": position}).json()["view"]

    assert (view(record(moves=[]))["to_move"], view(record(moves=[]))["ply"]) == (None, 0)
    assert view(record(moves=[ROLL, "pool"], ended="cut_short", resigned=[0]))["winners"] == [1]


def test_a_game_cut_short_is_played_on_with_a_fresh_roll(server):
    table = server.create_from(record(moves=[ROLL, "pool", "rivet"], ended="cut_short"))
    assert (table.view()["to_move"], table.view()["ply"], "ended" in table.record()) == (1, 4, False)
    answer = server.http.post("/ui/tables", json={"record": record(), "seats": [ADA, LEO, ZOE]})
    assert refusal(answer) == (422, "wrong_seat_count")


@pytest.mark.parametrize("route", ["/ui/replay", "/ui/review"])
def test_a_broken_record_is_refused_with_its_place(server, route):
    answer = server.http.post(route, json={"record": record(moves=[ROLL, "pool", "pool"])})
    assert (*refusal(answer), answer.json()["move"]) == (422, "pool_taken", 3)
    assert server.http.post(route, json={"record": record(format=2)}).status_code == 422


@pytest.mark.parametrize("content_type", ["application/json", "application/octet-stream"])
def test_a_record_saved_by_a_windows_editor_reads_like_a_clean_one(server, content_type):
    saved = json.dumps(record(), indent=1, ensure_ascii=False).replace("\n", "\r\n").encode("utf-16")
    answer = server.http.post("/ui/records/check", content=saved, headers={"Content-Type": content_type})
    assert answer.json()["record"] == Record.from_data(record()).to_data()


def test_an_uploaded_board_is_previewed_and_played_on(server):
    toml = (Path(fildefer.__file__).parent / "tour" / "boards" / "eiffel.toml").read_text(encoding="utf-8")
    upload = toml.replace('"eiffel"', '"Ma tour à moi"').encode("cp1252", errors="replace")
    preview = server.http.post("/ui/games/tour/board?players=3", content=upload).json()
    assert (preview["name"], len(preview["scene"]["players"])) == ("Ma tour à moi", 3)
    assert server.create(board=preview["data"]).view()["board"] == preview["data"]
    broken = server.http.post("/ui/games/tour/board", content=toml.replace("size = 6", "size = 0"))
    assert (broken.status_code, broken.json()["field"]) == (422, "bars[3].size")
    assert refusal(server.http.post("/ui/games/pin/board", content=upload)) == (422, "other_game")
