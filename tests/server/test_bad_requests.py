"""A bad request gets a 4xx that names the cause, and changes nothing."""

import json
from pathlib import Path

import pytest

import fildefer
from fildefer import text
from support.server import bearer
from support.server_games import ADA, LEO, record, refusal

GOOD = {"game": "tour", "seats": [ADA, LEO]}


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"game": "chess"}, "unknown_game"),
        ({"game": 3}, "request_field_not_text"),
        ({"seats": ["Ada", "Léo"]}, "request_field_not_object"),
        ({"hints": "yes"}, "request_field_not_boolean"),
        ({"seats": [ADA]}, "player_count"),
        ({"seats": [ADA] * 101}, "request_field_too_long"),
        ({"seats": [ADA, {}]}, "seat_unclear"),
        ({"seats": [ADA, {"name": "Léo", "open": True}]}, "seat_unclear"),
        ({"seats": [ADA, {"bot": "genius"}]}, "unknown_level"),
        ({"seats": [ADA, {"bot": "os:abort"}]}, "unknown_level"),
        ({"seats": [ADA, {"name": "x" * 41}]}, "seat_name_too_long"),
        ({"seats": [ADA, {"name": "a\0b"}]}, "seat_name_unprintable"),
        ({"seats": [ADA, {"name": "\ud800"}]}, None),
        ({"option": {}}, "request_field_unknown"),
        ({"options": {"turbo": True}}, None),
        ({"options": {"sabotage": "\ud800"}}, None),
        ({"board": "eiffel.toml"}, "unknown_board"),
        ({"board": {"game": "tour", "bars": 7}}, None),
    ],
)
def test_a_bad_table_is_refused(server, change, code):
    answer = server.http.post("/api/tables", content=json.dumps(GOOD | change))
    assert answer.status_code == 422
    assert code in (None, answer.json()["code"])
    assert f"error.{answer.json()['code']}" in text.catalogue("en")
    assert "{" not in answer.json()["message"]


def test_a_board_is_never_a_path(server):
    path = Path(fildefer.__file__).parent / "tour" / "boards" / "eiffel.toml"
    assert refusal(server.http.post("/api/tables", json=GOOD | {"board": str(path)})) == (
        422,
        "unknown_board",
    )


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (b"", (422, "request_not_json")),
        (b"[]", (422, "request_not_json")),
        (b'{"game": "tour", "se', (422, "request_not_json")),
        (b'{"game": "tour"}', (422, "request_field_missing")),
        (b'{"game": NaN}', (422, "request_field_not_text")),
        (b'{"game": ' + b"9" * 5000 + b"}", (422, "request_not_json")),
        (b"[" * 100_000, (422, "request_not_json")),
        (b'{"options": ' + b"[" * 40 + b"]" * 40 + b"}", (422, "too_deep")),
        (b" " * 1_000_001, (413, "request_too_large")),
    ],
    ids=lambda value: value[1] if isinstance(value, tuple) else "",
)
def test_a_bad_body_is_refused(server, body, expected):
    assert refusal(server.http.post("/api/tables", content=body)) == expected


def test_a_body_with_no_stated_length_is_limited_too(server):
    chunks = (b" " * 100_000 for _ in range(11))
    assert refusal(server.http.post("/ui/records/check", content=chunks)) == (413, "request_too_large")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"moves": []}, "“moves” must not be empty"),
        ({"moves": "rivet"}, "“moves” must be a list"),
        ({"moves": [None]}, "“moves.0” must be text"),
        ({"moves": ["rivet"] * 501}, "“moves” is too long"),
        ({"version": "0"}, "“version” must be a whole number"),
        ({"version": False}, "“version” must be a whole number"),
        ({"request_id": "x" * 201}, "“request_id” is too long"),
        ({"request_id": 1.5}, "“request_id” has the wrong type"),
    ],
)
def test_malformed_moves_are_refused_by_field(server, change, message):
    body = {"version": 0, "moves": ["rivet"]} | change
    table = server.create_from(record())
    headers = {"Authorization": f"Bearer {table.tokens[0]}"}
    answer = server.http.post(f"/api/tables/{table.id}/moves", json=body, headers=headers)
    assert answer.status_code == 422
    assert message in answer.json()["message"]
    assert table.view()["version"] == 0


@pytest.mark.parametrize("table_id", ["x" * 22, "%00", "é" * 22, "x" * 5000])
def test_an_odd_id_is_no_table(either_server, table_id):
    assert refusal(either_server.http.get(f"/api/tables/{table_id}")) == (404, "no_such_table")
    listed = either_server.http.post("/ui/tables/summaries", json={"ids": [table_id[:30], "\0"]})
    assert listed.json() == {"tables": []}


def test_unknown_routes_and_methods_answer_in_the_same_shape(server):
    assert refusal(server.http.get("/api/nothing")) == (404, "no_such_route")
    assert refusal(server.http.put("/api/tables")) == (405, "wrong_method")


@pytest.mark.parametrize("number", [-(10**30), 2**63, 10**400, 10**4000], ids=lambda number: len(str(number)))
def test_a_number_of_any_size_is_a_4xx_at_worst(server, number):
    table, position = server.create(hints=True), record()
    here, token = f"/ui/tables/{table.id}", table.tokens[0]
    seats = {"seats": [ADA, LEO]}
    notes = [{"type": "takeback", "ply": 1, "seat": 0, "moves": number}, {"type": "hint", "ply": number}]
    requests = [
        (f"/api/tables/{table.id}/moves", {"version": number, "moves": ["rivet"], "request_id": number}),
        (f"/api/tables/{table.id}/moves", {"version": 0, "moves": [f"strike {number}"[:200]]}),
        (f"{here}/takeback", {"version": number}),
        (f"{here}/hint", {"version": number}),
        (f"{here}/join", {"seat": number}),
        *((f"{here}/seats/{number}/{action}", None) for action in ("open", "reissue")),
        ("/api/tables", GOOD | {"options": {"start_rivets": [number, 0]}}),
        ("/ui/tables", seats | {"record": position, "ply": number}),
        ("/ui/scenes", {"record": position, "since": number, "until": number}),
        ("/ui/replay", {"record": position | {"notes": notes, "holders": [{"id": number}]}}),
        ("/ui/replay", {"record": position | {"format": number}}),
        ("/ui/replay", {"record": position | {"resigned": [number]}}),
    ]
    for path, body in requests:
        for each in (token, table.owner_token):
            assert server.http.post(path, json=body, headers=bearer(each)).status_code < 500, path
    assert table.get("scenes", since=number, until=number).status_code < 500
    board = (Path(fildefer.__file__).parent / "tour" / "boards" / "petite.toml").read_bytes()
    assert server.http.post(f"/ui/games/tour/board?players={number}", content=board).status_code == 422
