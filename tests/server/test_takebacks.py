"""Takebacks, resigning and the rematch."""

from functools import partial

from fildefer.record import Record
from support.server import Table, bearer
from support.server_games import (
    ADA,
    LEO,
    OPEN,
    ROLL,
    about_to_thread,
    at_once,
    bot,
    random_moves,
    record,
    refusal,
    short_string,
)


def ask(table, seat):
    return table.post("takeback", table.tokens[seat], version=table.view()["version"])


def answer(table, seat, accept=True):
    return table.post("takeback/answer", table.tokens[seat], accept=accept)


def test_a_takeback_waits_for_everyone_and_raises_the_version(either_server):
    table = either_server.create_from(record(players=3))
    table.play("pool")
    table.play("rivet")
    assert ask(table, 0).json()["takeback"] == {"seat": 0, "ply": 1, "waiting": [1, 2]}
    assert refusal(ask(table, 1)) == (409, "takeback_pending")
    assert answer(table, 0).json()["takeback"]["waiting"] == [1, 2]
    assert answer(table, 2).json()["ply"] == 3
    view = answer(table, 1).json()
    assert (view["version"], view["ply"], view["to_move"], view["takeback"]) == (3, 1, 0, None)
    assert table.record()["moves"] == [ROLL]
    assert table.record()["notes"] == [{"type": "takeback", "ply": 1, "seat": 0, "moves": 2}]


def test_a_refusal_or_a_move_ends_the_request(server):
    table = server.create_from(record(moves=[ROLL, "pool"], players=3))
    for seat in (2, 0):
        ask(table, 0).raise_for_status()
        assert answer(table, seat, accept=False).json()["takeback"] is None
    ask(table, 0).raise_for_status()
    assert table.play("rivet")["takeback"] is None
    assert refusal(answer(table, 1)) == (409, "no_takeback_asked")


def test_a_strike_and_its_move_go_back_together(server):
    moves = [ROLL, "strike 2", "rivet"]
    table = server.create_from(record(moves=moves, players=3, options={"start_rivets": [9, 0, 0]}))
    assert ask(table, 0).json()["takeback"]["ply"] == 1


def test_a_bot_agrees(server):
    table = server.create("pin", [ADA, bot("first")])
    table.play("place 5 c4")
    table.wait_until(lambda view: view["ply"] == 2)
    assert ask(table, 0).json()["ply"] == 0


def test_the_last_to_agree_may_leave_to_a_bot_instead(server):
    table = server.create_from(record(moves=[ROLL, "pool"]))
    ask(table, 0).raise_for_status()
    assert table.post("seats/1/bot", table.tokens[1], level=bot("first")["bot"]).json()["ply"] == 1


def test_nothing_goes_back_past_a_roll(server):
    table = server.create()
    table.play("rivet")
    assert [seat["can_take_back"] for seat in table.view()["seats"]] == [True, False]
    assert [seat["can_take_back"] for seat in table.play("rivet")["seats"]] == [False, False]
    assert refusal(ask(table, 1)) == (409, "no_takeback")


def test_a_string_goes_back_only_until_the_best_one_is_due(server):
    position = about_to_thread(challenge=True)
    table, string = server.create_from(position), short_string(position)
    table.play(*string)
    assert ask(table, 1).json()["takeback"]["ply"] == len(position["moves"])
    table.play(*string)
    assert refusal(ask(table, 0)) == refusal(ask(table, 1)) == (409, "no_takeback")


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
    table.wait_until(lambda view: view["to_move"] == 1)
    table.play("rivet")
    assert refusal(ask(table, 0)) == (409, "no_takeback")
    assert ask(table, 1).json()["takeback"]["waiting"] == [2]
    assert table.post("resign", table.tokens[2]).json()["winners"] == [1]


def test_a_game_ends_when_its_last_person_resigns(server):
    table = server.create("tour", [ADA, bot("first"), bot("first")])
    assert table.post("resign", table.tokens[0]).json()["winners"] == [1, 2]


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
    second = table.post("rematch", table.tokens[1]).json()["id"]
    assert Table(server, second, [], "").view()["id"] == table.view()["rematch"] != first


def test_a_bot_opens_the_rematch(server):
    table = server.create_from(record(moves=random_moves("tour")), [ADA, bot("first")])
    rematch = Table(server, table.post("rematch", table.owner_token).json()["id"], [], "")
    assert rematch.wait_until(lambda view: view["to_move"] == 1)["latest"][0]["seat"] == 0
