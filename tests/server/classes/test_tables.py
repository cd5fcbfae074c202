"""Seating a class, and running all of its tables at once."""

import pytest

from fildefer.record import Record
from support.classes import Class
from support.server_games import refusal


def notes(table):
    return [note["type"] for note in table.view()["notes"]]


@pytest.mark.parametrize(
    ("plan", "code"),
    [
        ({"game": "chess"}, "unknown_game"),
        ({"game": "pin", "size": 3}, "player_count_fixed"),
        ({"level": "os:system"}, "unknown_level"),
        ({"board": "../eiffel"}, "unknown_board"),
        ({"absent": [0]}, "class_empty"),
    ],
)
def test_a_bad_plan_changes_nothing(server, plan, code):
    room = Class.open(server, pupils=1)
    assert room.post("seating", room.token, **{"game": "tour", "size": 2} | plan).json()["code"] == code
    assert room.view()["activity"] is None


def test_tables_get_the_board_and_options_chosen(server):
    (table,) = Class.open(server, pupils=2).play(board="petite", options={"start_rivets": [0, 2]})
    view = table.view()
    assert (view["board"]["name"], view["options"]["start_rivets"]) == ("petite", [0, 2])


def test_two_pupils_swap_tables_during_play(either_server):
    room = Class.open(either_server, pupils=4)
    here, there = room.play()
    room.do(f"pupils/{room.places()[0][0]}/place", table=2, seat=1)
    assert there.get("me", here.tokens[0]).json()["seat"] == 1
    assert here.get("me", there.tokens[1]).json()["seat"] == 0
    assert here.get("me", here.tokens[0]).status_code == 403


def test_latecomers_take_a_bots_seat_then_open_a_table_then_share_it(either_server):
    room = Class.open(either_server, pupils=1)
    room.play()
    room.do("pause", on=True)
    places = [room.join()["activity"]["place"] for _ in range(3)]
    assert [(place["number"], place["seat"]) for place in places] == [(1, 1), (2, 0), (2, 1)]
    late = room.tables()[1].view()
    assert late["is_paused"]
    assert [seat["name"] for seat in late["seats"]] == places[2]["names"]


def test_a_pupil_left_out_as_absent_is_seated_on_asking(server):
    room = Class.open(server, pupils=2)
    room.play(absent=[1])
    assert room.view(1)["activity"]["place"] is None
    assert room.do("join", room.devices[1])["activity"]["place"]["seat"] == 1


def test_a_pause_holds_every_table_and_the_clock(either_server):
    room = Class.open(either_server, pupils=4)
    tables = room.play()
    ends_at = room.do("limit", seconds=600)["ends_at"]
    paused_at = room.do("pause", on=True)["paused_at"]
    assert [refusal(table.send(table.tokens[0], 0, ["rivet"])) for table in tables] == [(409, "paused")] * 2
    resumed = room.post("pause", room.token, on=False).json()
    assert 0 < resumed["view"]["ends_at"] - ends_at <= resumed["now"] - paused_at
    assert [table.play("rivet")["to_move"] for table in tables] == [1, 1]


def test_a_bot_plays_for_a_pupil_until_the_seat_is_given_back(server):
    room = Class.open(server, pupils=2)
    (table,) = room.play()
    pupil = room.places()[0][0]
    room.do(f"pupils/{pupil}/bot", on=True)
    table.wait_until(lambda view: view["to_move"] == 1)
    assert [line["by_bot"] for line in room.results()[0]["lines"]].count(True) == 1
    room.do(f"pupils/{pupil}/bot", on=False)
    assert table.get("me", room.devices[pupil]).json()["seat"] == 0


def test_at_the_time_limit_tour_tables_finish_their_round(either_server):
    room = Class.open(either_server, pupils=2)
    (table,) = room.play()
    table.play("rivet")
    room.do("limit", seconds=1)
    assert not table.wait_until(lambda view: view["is_stopping"])["is_over"]
    assert table.play("rivet")["is_over"]
    assert Record.from_data(table.record()).cut_short
    assert {line["status"] for line in room.results()[0]["lines"]} == {"cut_short"}


def test_pin_tables_finish_their_pair_of_rounds(server):
    room = Class.open(server, pupils=2)
    (table,) = room.play("pin", board="junior", options={"rounds": 4})
    view = table.play("place 1 b2")
    room.do("pause", on=True)
    assert room.do("stop")["paused_at"] and table.view()["is_paused"]
    room.do("pause", on=False)
    while not view["is_over"]:
        view = table.play("drop" if "drop" in view["legal_moves"] else view["legal_moves"][0])
    assert (len(view["scene"]["finished"]), view["cut_short"]) == (2, True)


@pytest.mark.parametrize("order", [{"path": "stop", "at_once": True}, {"path": "close"}])
def test_a_teacher_who_insists_stops_the_games_at_once(server, order):
    room = Class.open(server, pupils=2)
    (table,) = room.play()
    table.play("rivet")
    room.do("stop")
    room.do(**order)
    assert Record.from_data(table.record()).cut_short
    assert notes(table) == ["stopping", "cut_short"]


def test_only_the_teacher_is_sent_every_table(server):
    room = Class.open(server, pupils=4)
    tables = room.play()
    with room.watch(room.token) as teacher, room.watch(room.devices[0]) as pupil:
        assert {teacher.next("table")["view"]["id"] for _ in tables} == {table.id for table in tables}
        assert tables[1].play("rivet") == teacher.next("table")["view"]
        room.do("pause", on=True)
        pupil.next("class", lambda message: message["view"]["paused_at"])
    assert {message["type"] for message in pupil.heard} == {"class"}


def test_the_download_is_in_the_teachers_language_and_equal_scores_share_a_rank(server):
    room = Class.open(server, pupils=2, is_french=True)
    (table,) = room.play()
    for _ in range(2):
        table.play("rivet")
    room.do("stop", at_once=True)
    english, french = (
        room.get("results.csv", room.token, **{"Accept-Language": code}) for code in ("en", "fr")
    )
    assert english.content.startswith(b"\xef\xbb\xbfActivity,")
    assert english.text.count(",1.5,1,yes,Cut short,") == french.text.count(";1,5;1;oui;Écourtée;") == 2
