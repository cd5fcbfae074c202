"""Only the teacher's secret controls a class, whichever route is tried."""

import re

import pytest

from fildefer.operations import list_operations
from fildefer.server.http import teacher_routes as routes
from fildefer.tables.keys import hash_token
from support.classes import Class, new_device
from support.server import bearer
from support.server_games import refusal, serving

OWN_ROUTES = [each.route for each in routes.teacher] + ["DELETE ui/classes/{class_id}"]
TEACHERS_ROUTES = OWN_ROUTES + [each.route for each in routes.presenter]


@pytest.fixture(scope="module")
def room(server):
    playing = Class.open(server, pupils=2)
    playing.play()
    return playing


@pytest.mark.parametrize("route", TEACHERS_ROUTES)
def test_a_teachers_route_refuses_everyone_else(room, route):
    method, path = route.split()
    url = re.sub(r"\{\w+\}", "0", path.replace("{class_id}", room.id))
    projector = [f"{room.token}.projector"] if route in OWN_ROUTES else []
    for token in (
        None,
        room.devices[0],
        f"{room.devices[0]}.projector",
        Class.open(room.server).token,
        hash_token(room.token),
        *projector,
    ):
        answer = room.server.http.request(method, url, json={}, headers=bearer(token))
        assert refusal(answer) == (403, "not_the_teacher")


@pytest.mark.parametrize(
    ("path", "body", "expected"),
    [
        ("rematch", {}, (403, "wrong_token")),
        ("resign", {}, (403, "class_forbids")),
        ("hint", {"version": 0}, (403, "no_hints")),
        ("join", {"name": "Rude"}, (409, "table_full")),
        ("seats/0/name", {"name": "Rude"}, (403, "wrong_token")),
        ("seats/0/bot", {"level": "master"}, (403, "wrong_token")),
        ("seats/0/open", {}, (403, "wrong_token")),
        ("seats/0/reissue", {}, (403, "wrong_token")),
    ],
)
def test_a_pupil_cannot_get_round_the_teacher_at_the_table(room, path, body, expected):
    (table,) = room.tables()
    before = table.view()
    assert refusal(table.post(path, table.tokens[0], **body)) == expected
    assert table.view() == before


@pytest.mark.parametrize("route", [each.route for each in list_operations() if "{table_id}" in each.route])
def test_no_route_of_a_classs_table_answers_a_stranger(room, route):
    method, path = route.split()
    url = re.sub(r"\{\w+\}", "0", path.replace("{table_id}", room.tables()[0].id))
    body = {"version": 0, "moves": ["rivet"]}
    assert (
        room.server.http.request(method, f"/{url}", json=body, headers=bearer(new_device())).status_code
        == 403
    )


def test_a_classs_game_cannot_be_copied_to_an_open_table(room):
    (table,) = room.tables()
    copy = room.server.http.post("/ui/tables", json={"table_id": table.id, "seats": [{"name": "A"}] * 2})
    carried = table.post("carry", table.tokens[0], seat=0, owner_token=new_device())
    assert [refusal(copy), refusal(carried)] == [(403, "class_forbids")] * 2


def test_a_pupil_cannot_delete_the_table_nor_review_it_during_play(room):
    (table,) = room.tables()
    deleting = room.server.http.delete(f"/ui/tables/{table.id}", headers=bearer(table.tokens[0]))
    assert refusal(deleting) == (403, "wrong_token")
    assert refusal(table.get("review", table.tokens[0])) == (403, "class_forbids")
    assert table.view()["code"] is None


def test_a_finished_game_can_be_reviewed_but_not_replayed(server):
    room = Class.open(server, pupils=2)
    (table,) = room.play()
    room.do("stop", at_once=True)
    assert table.get("review").status_code == 200
    assert refusal(table.post("rematch", table.tokens[0])) == (403, "wrong_token")


def test_the_teachers_token_cannot_become_a_pupils(room):
    for path in ("join", "claim"):
        assert refusal(room.post(path, room.token)) == (409, "already_in_class")


def test_no_view_holds_a_secret_and_a_strangers_holds_no_name(room):
    secrets = [form for token in (room.token, *room.devices) for form in (token, hash_token(token))]
    shown = str([room.view(), room.view(0), room.results()])
    assert [secret for secret in secrets if secret in shown] == []
    assert set(room.get("", new_device()).json()["view"]) == {
        "id",
        "code",
        "expires_at",
        "erases_at",
        "settings",
        "role",
        "claim",
        "has_cards",
        "is_closed",
        "is_by_card",
        "loss",
    }


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("pupils/2/name", {"name": "Ada"}, 404),
        ("pupils/-1/removed", {"on": True}, 404),
        ("pupils/0/name", {"name": "x" * 41}, 422),
        ("pupils/0/place", {"table": 9}, 404),
        ("pupils/0/place", {"table": 1, "seat": -1}, 404),
        ("limit", {"seconds": 0}, 422),
        ("limit", {"seconds": 10**30}, 422),
        ("race", {"pegs": 21}, 422),
        ("settings", {"is_locked": "yes"}, 422),
        ("settings", {"practice": {"step": "sing"}}, 422),
        ("lifetime", {"days": 366}, 422),
        ("homework/game", {"request_id": "a", "due_at": 5, "game": "tour"}, 422),
        ("homework/game", {"request_id": "a", "due_at": 10**400, "game": "tour"}, 422),
        ("homework/puzzles", {"request_id": "a", "due_at": 1e300, "count": 1, "pegs": 8}, 422),
        ("homework/9/due", {"due_at": 5}, 422),
        ("pupils/9/card", {}, 404),
        ("names", {"names": ["Ada", "x" * 41]}, 422),
        ("names", {"names": [f"Ada {number}" for number in range(99)]}, 409),
        ("names/read", {"text": "Ada\n" * 1001}, 422),
    ],
)
def test_a_bad_request_is_refused_in_words_and_changes_nothing(room, path, body, status):
    before = room.view()
    answer = room.post(path, room.token, **body)
    assert (answer.status_code, answer.json()["message"].endswith(".")) == (status, True)
    assert room.view() == before


@pytest.mark.parametrize("digits", [10, 20, 400, 5000])
def test_a_number_of_any_size_is_refused(room, digits):
    plan = '"game": "tour", "size": 2'
    requests = [
        ("claims/N", '"pupil": 0'),
        ("pupils/N/removed", '"on": true'),
        ("pupils/-N/bot", '"on": true'),
        ("pupils/0/place", '"table": N'),
        ("pupils/0/place", '"table": 1, "seat": N'),
        ("seating", '"game": "tour", "size": N'),
        ("seating", '"game": "pin", "size": -N'),
        ("seating", plan + ', "options": {"start_rivets": [N, 1e999]}'),
        ("seating", plan + ', "board": {"format": N, "game": "tour"}'),
        ("race", '"pegs": N'),
        ("race", '"pegs": 8, "seconds": N'),
        ("limit", '"seconds": N.5'),
        ("string", '"number": N, "string": "a1 bN"'),
    ]
    before = room.view()
    for path, fields in requests:
        headers = bearer(room.devices[0] if path == "string" else room.token) | {
            "content-type": "application/json"
        }
        url, body = (
            f"/ui/classes/{room.id}/" + path.replace("N", "9" * digits),
            fields.replace("N", "9" * digits),
        )
        answer = room.server.http.post(url, content=f"{{{body}}}", headers=headers)
        assert answer.is_client_error, (path, fields)
    assert room.view() == before


@pytest.mark.parametrize("class_id", ["A" * 22, "%00", "é"])
def test_an_unknown_class_is_not_found(server, class_id):
    assert refusal(server.http.get(f"/ui/classes/{class_id}")) == (404, "no_such_class")


def test_a_pupil_who_floods_the_server_does_not_lock_the_teacher_out(tmp_path):
    with serving(tmp_path, "--raise-limits", "1") as server:
        room = Class.open(server, pupils=1)
        statuses = (room.post("join", room.devices[0]).status_code for _ in range(10_000))
        assert 429 in statuses
        assert [room.do("pupils/0/removed", on=True)["pupils"][0]["is_removed"] for _ in range(50)] == [
            True
        ] * 50
