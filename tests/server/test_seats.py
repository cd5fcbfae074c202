"""Joining by link or code, and seats changing hands."""

import base64
from functools import partial

import pytest

from fildefer.core import qr
from support.server import Table, bearer
from support.server_games import ADA, LEO, OPEN, at_once, bot, refusal


def test_a_guest_finds_the_table_by_its_code_and_plays(either_server):
    table = either_server.create("tour", [OPEN, ADA])
    code = table.view()["code"]
    found = either_server.http.get(f"/ui/codes/{code[:3]} {code[3:]}").json()
    assert found == {"kind": "table", "id": table.id}
    guest = table.post("join", name="  <b>Zoé</b>\n").json()
    assert guest["view"]["notes"] == [{"type": "joined", "ply": 1, "seat": 0, "number": 1, "holder": 2}]
    assert guest["view"]["holders"][2]["name"] == "<b>Zoé</b>"
    assert table.send(guest["token"], 0, ["rivet"]).status_code == 200
    assert refusal(table.post("join", name="Late")) == (409, "table_full")


def test_a_table_has_no_code_until_it_has_an_open_seat(server):
    table = server.create()
    assert table.view()["code"] is None
    view = table.post("seats/1/open", table.owner_token).json()
    assert server.http.get(f"/ui/codes/{view['code']}").json()["id"] == table.id
    assert table.send(table.tokens[1], 0, ["rivet"]).status_code == 403


@pytest.mark.parametrize("name", ["Zoé", ""])
def test_guests_who_race_for_a_seat_never_share_it(either_server, name):
    table = either_server.create("tour", [ADA, OPEN, OPEN])
    answers = at_once(*[partial(table.post, "join", name=name)] * 8)
    seated = [answer.json() for answer in answers if answer.status_code == 200]
    assert sorted(guest["seat"] for guest in seated) == [1, 2]
    assert [refusal(answer) for answer in answers if answer.is_error] == [(409, "table_full")] * 6
    assert all(table.get("me", guest["token"]).json()["seat"] == guest["seat"] for guest in seated)


def test_a_request_whose_answer_was_lost_is_repeated_safely(either_server):
    asked = {"game": "tour", "seats": [ADA, OPEN, OPEN], "owner_token": "o" * 22}
    made = at_once(*[partial(either_server.http.post, "/api/tables", json=asked)] * 4)
    assert [answer.json() for answer in made] == [made[0].json()] * 4
    table = Table(either_server, made[0].json()["id"], made[0].json()["tokens"], "o" * 22)
    guest = {"name": "Zoé", "token": "z" * 22}
    joined = at_once(*[partial(either_server.http.post, f"/ui/tables/{table.id}/join", json=guest)] * 4)
    assert [answer.json()["seat"] for answer in joined] == [1] * 4
    assert [seat["name"] for seat in table.view()["seats"]] == ["Ada", "Zoé", None]


def test_a_guest_may_choose_a_seat(server):
    table = server.create("tour", [ADA, OPEN, OPEN])
    assert table.post("join", name="Zoé", seat=2).json()["seat"] == 2
    assert refusal(table.post("join", name="Max", seat=2)) == (409, "seat_taken")


def test_the_qr_code_holds_the_link(server):
    url = f"{server.url}/#/secret"
    picture = server.http.post("/ui/links/qr", json={"url": url}).json()
    assert base64.b64decode(picture["source"].partition(",")[2]) == qr.svg(url)


def test_a_reissued_seat_has_a_new_token_and_all_see_it(either_server):
    table = either_server.create()
    with table.watch(table.tokens[0]) as lost:
        assert lost.next("you")["seats"] == [0]
        issued = table.post("seats/0/reissue", table.owner_token).json()
        assert lost.view(lambda view: view["notes"])["notes"][0]["type"] == "reissued"
        assert lost.next("you")["seats"] == []
    assert table.send(table.tokens[0], 0, ["rivet"]).status_code == 403
    assert table.send(issued["token"], 0, ["rivet"]).status_code == 200


def test_a_seat_is_left_to_a_bot_and_taken_back(either_server):
    table = either_server.create()
    table.post("seats/0/bot", table.tokens[0], level=bot("first")["bot"]).raise_for_status()
    view = table.wait_until(lambda view: view["to_move"] == 1)
    assert (view["seats"][0]["name"], view["notes"][0]["type"]) == ("Ada", "bot")
    assert table.get("me", table.tokens[0]).status_code == 403
    assert table.post("join", table.owner_token, seat=0).json()["view"]["seats"][0]["bot"] is None


def test_a_seat_is_renamed_without_a_new_version(server):
    table = server.create()
    view = table.post("seats/1/name", table.tokens[1], name="Léa").json()
    assert (view["version"], view["revision"], table.record()["players"]) == (0, 1, ["Ada", "Léa"])
    assert refusal(table.post("seats/-1/name", table.owner_token, name="X")) == (404, "no_such_seat")
    assert refusal(table.post("seats/1/bot", table.owner_token, level="os:abort")) == (422, "unknown_level")


def test_neither_a_spectator_nor_another_player_changes_a_seat(server):
    table = server.create("tour", [ADA, LEO], hints=True)
    before = table.view()
    on_a_seat = {"reissue": {}, "open": {}, "name": {"name": "X"}, "bot": {"level": "easy"}}
    for token in (None, table.tokens[1]):
        for action, body in on_a_seat.items():
            assert table.post(f"seats/0/{action}", token, **body).status_code == 403
        assert server.http.delete(f"/ui/tables/{table.id}", headers=bearer(token)).status_code == 403
        assert table.post("hint", token, version=0).status_code == 403
    on_the_game = {
        "resign": {},
        "rematch": {},
        "takeback": {"version": 0},
        "takeback/answer": {"accept": True},
    }
    for action, body in on_the_game.items():
        assert table.post(action, None, **body).status_code == 403
    assert table.view() == before


def test_a_deleted_game_is_gone_with_its_code_and_its_sockets(either_server):
    table, http = either_server.create("tour", [ADA, OPEN]), either_server.http
    with table.watch() as socket:
        code = socket.view()["code"]
        assert http.delete(f"/ui/tables/{table.id}", headers=bearer(table.owner_token)).status_code == 204
        socket.next("deleted")
    assert http.get(f"/api/tables/{table.id}").status_code == 404
    assert table.send(table.tokens[0], 0, ["rivet"]).status_code == 404
    assert refusal(http.get(f"/ui/codes/{code}")) == (404, "no_such_code")


def test_the_home_page_lists_games_newest_first(either_server):
    older, newer = either_server.create(), either_server.create("pin")
    older.play("rivet")
    answer = either_server.http.post("/ui/tables/summaries", json={"ids": [newer.id, "x" * 22, older.id]})
    listed = [
        (line["id"], line["board"], line["to_move"], line["scores"]) for line in answer.json()["tables"]
    ]
    assert listed == [(older.id, "eiffel", 1, [1, 0.5]), (newer.id, "classic", 0, [0, 0])]
