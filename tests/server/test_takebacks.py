"""Takebacks, resigning and the rematch."""

from functools import partial

from fildefer.record import Record
from support.server import Table, bearer
from support.server_games import (
    ADA,
    LEO,
    OPEN,
    ROLL,
    at_once,
    bot,
    random_moves,
    record,
    refusal,
)


def ask(table, seat):
    return table.post("takeback", table.tokens[seat], version=table.view()["version"])


def answer(table, seat, accept=True):
    return table.post("takeback/answer", table.tokens[seat], accept=accept)


def test_a_takeback_waits_for_everyone_and_raises_the_version(either_server):
    table = either_server.create_from(record(players=3))
    table.play("pool")
    table.play("rivet")
    asked = ask(table, 0).json()["takeback"]
    assert asked == {"seat": 0, "ply": 1, "waiting": [1, 2], "is_roll": False, "also_undoes": [1]}
    assert refusal(ask(table, 1)) == (409, "takeback_pending")
    assert answer(table, 0).json()["takeback"]["waiting"] == [1, 2]
    assert answer(table, 2).json()["ply"] == 3
    view = answer(table, 1).json()
    assert (view["version"], view["ply"], view["to_move"], view["takeback"]) == (3, 1, 0, None)
    assert table.record()["moves"] == [ROLL]
    assert table.record()["notes"] == [{"type": "takeback", "ply": 1, "seat": 0, "moves": 2}]


def test_the_leader_who_resigns_loses(either_server):
    table = either_server.create_from(record(moves=[ROLL, "pool"]))
    view = table.post("resign", table.tokens[0]).json()
    assert (view["is_over"], view["winners"], view["version"], view["legal_moves"]) == (True, [1], 1, [])
    kept = table.record()
    assert (kept["ended"], kept["resigned"], Record.from_data(kept).winners) == ("cut_short", [0], (1,))
    assert refusal(table.post("resign", table.tokens[1])) == (422, "game_over")


def test_with_three_players_the_other_two_go_on(server):
    table = server.create_from(record(players=3))
    assert not table.post("resign", table.tokens[0]).json()["is_over"]
    assert table.wait_until(lambda view: view["to_move"] == 1)["holders"][-1]["moves"] == 1
    table.play("rivet")
    assert refusal(ask(table, 0)) == (409, "no_takeback")
    assert ask(table, 1).json()["takeback"]["waiting"] == [2]
    assert table.post("resign", table.tokens[2]).json()["winners"] == [1]


def test_a_rematch_is_laid_once_with_the_start_rotated(either_server):
    table = either_server.create("tour", [ADA, LEO, OPEN], options={"spare_dice": True})
    assert refusal(table.post("rematch", table.tokens[0])) == (409, "table_not_over")
    for token in table.tokens[:2]:
        table.post("resign", token).raise_for_status()
    answers = at_once(*(partial(table.post, "rematch", token) for token in table.tokens[:2] * 2))
    (rematch_id,) = {answer.json()["id"] for answer in answers}
    assert table.view()["rematch"] == rematch_id
    rematch = Table(either_server, rematch_id, [table.tokens[1], None, table.tokens[0]], table.owner_token)
    view = rematch.play("rivet")
    assert [(seat["name"], seat["has_resigned"]) for seat in view["seats"]] == [
        ("Léo", False),
        (None, False),
        ("Ada", False),
    ]
    assert view["options"]["spare_dice"] and view["code"]


def test_a_deleted_rematch_is_laid_again(server):
    table = server.create_from(record(moves=random_moves("tour")))
    first = table.post("rematch", table.owner_token).json()["id"]
    server.http.delete(f"/ui/tables/{first}", headers=bearer(table.owner_token)).raise_for_status()
    assert table.view()["rematch"] is None
    second = table.post("rematch", table.tokens[1]).json()["id"]
    assert Table(server, second, [], "").view()["id"] == table.view()["rematch"] != first


def test_a_bot_opens_the_rematch(server):
    table = server.create_from(record(moves=random_moves("tour")), [ADA, bot("first")])
    rematch = Table(server, table.post("rematch", table.owner_token).json()["id"], [], "")
    assert rematch.wait_until(lambda view: view["to_move"] == 1)["latest"][0]["seat"] == 0
