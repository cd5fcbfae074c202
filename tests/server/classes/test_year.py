"""A year's class: answers, cards, homework and the activities that have ended."""

import sqlite3
from contextlib import closing

import pytest

from fildefer import pin
from fildefer.pin.puzzles.obvious import obvious_string
from support.classes import LISTED, Class, layout_of, new_device, play_out, view_heard
from support.server_games import refusal, serving


def test_a_new_class_is_in_french_with_practice_on_and_can_be_kept_for_a_year(server):
    opened = server.http.post("/ui/classes", json={}).json()
    room = Class(server, opened["id"], opened["token"], [])
    view = room.join()
    assert (view["settings"]["is_french"], view["practice"]["step"]) == (True, "choose")
    for days in (365, 30):
        assert room.do("lifetime", days=days)["expires_at"] == pytest.approx(
            opened["expires_at"] + 358 * 86_400, abs=600
        )


def test_a_card_works_beside_the_pupils_device_until_it_is_replaced(server):
    room = Class.open(server, pupils=1)
    for _ in range(2):
        room.do("names", names=["Zoé Roux", " ", "zoé  roux"])
    codes = room.cards()
    assert (len(set(codes.values())), room.cards()) == (2, codes)
    assert refusal(room.post("join", new_device())) == (403, "class_locked")
    typed = f" {codes[1][:4]}–{codes[1][4:]}".lower().replace("0", "o").replace("1", "l")
    assert room.do("join", room.redeem(typed))["you"]["name"] == "Zoé Roux"
    assert refusal(Class.open(server).post("card", None, code=codes[0])) == (403, "wrong_card")

    card = room.redeem(codes[0])
    assert refusal(room.post("claim", card)) == (409, "already_in_class")
    room.assign(game="tour")
    table = room.homework_table(card)
    assert room.homework_table(room.devices[0]).id == table.id
    with table.watch(card) as home:
        assert home.next("you")["seats"] == [0]
        room.do("pupils/0/card")
        home.next("deleted")
    assert refusal(room.post("card", None, code=codes[0])) == (403, "card_replaced")
    assert room.get("", card).json()["view"]["loss"] == "card_replaced"
    assert refusal(room.post("claim", card)) == (403, "card_replaced")
    assert refusal(table.send(card, 0, ["rivet"])) == (403, "wrong_token")
    for token in (room.redeem(room.cards()[0]), room.devices[0]):
        view = table.wait_until(lambda view: view["to_move"] == 0)
        table.send(token, view["version"], ["rivet"]).raise_for_status()


def test_guessing_at_cards_is_limited_and_no_code_is_logged(tmp_path):
    with serving(tmp_path, "--raise-limits", "0.1") as server:
        room = Class.open(server, pupils=1)
        code = room.cards()[0]
        assert len({room.redeem(code) for _ in range(30)}) == 1
        assert 429 in (room.post("card", None, code=f"{guess:012}").status_code for guess in range(30))
        assert room.post("card", None, code=code).status_code == 200
    assert code not in server.log


def test_the_teacher_hears_who_has_done_each_kind_of_homework(server):
    room = Class.open(server, pupils=2)
    number = room.assign("puzzles", count=1, pegs=6)
    (puzzle,) = room.get(f"homework/{number}/puzzles", room.devices[0]).json()["puzzles"]
    string = obvious_string(layout_of(puzzle)).string
    assert "string" not in puzzle
    assert pin.judge(layout_of(puzzle), string).score == room.view(0)["homework"][0]["goals"][0]
    assert (
        room.post(f"homework/{number}/string", room.devices[0], puzzle=0, string="a1 z9").status_code == 422
    )
    room.assign(game="tour", board="petite")
    with room.watch(room.token) as teacher:
        room.do(f"homework/{number}/string", room.devices[0], puzzle=0, string=string)
        play_out(room.homework_table(room.devices[1]))
        view_heard(teacher, lambda view: [task["done"] for task in view["homework"]] == [[0], [1]])
    before = room.results()
    assert [sorted(line["status"] for line in each["lines"]) for each in before] == [
        ["not_begun", "on_time"]
    ] * 2
    for closed in (1, 2):
        room.do(f"homework/{closed}/close")
    assert (room.results(), room.view(0)["homework"]) == (before, [])


def test_a_new_name_reaches_every_past_game_of_a_long_class_even_one_that_the_pupil_left(server):
    room = Class.open(server, pupils=3, allows_names=True)
    room.do("join", room.devices[0], name="Rude")
    room.play(absent=[1, 2])
    (left,) = room.tables()
    left.play("rivet")
    room.do("pupils/0/place", table=None)
    tables = [left, *(table for _ in range(22) for table in room.play(size=3))]
    room.do("settings", allows_names=False)
    for table in tables:
        table.wait_until(lambda view: "Rude" not in str(view))
    some = room.get("results?first=22&last=30", room.token).json()["results"]
    assert ([each["number"] for each in some], len(room.results())) == ([22, 23], 23)
    with closing(sqlite3.connect(server.db.removeprefix("sqlite:///"))) as connection, connection:
        assert (
            connection.execute("SELECT length(state) FROM classes WHERE id = ?", [room.id]).fetchone()[0]
            < 2500
        )
        connection.execute(
            "UPDATE class_activities SET state = '{' WHERE class_id = ? AND number = 7", [room.id]
        )
    assert len(room.results()) == 22


@pytest.mark.parametrize(("duplicate", "kept"), [(0, 1), (1, 0)])
def test_a_merged_pupil_goes_on_with_the_games_in_which_they_had_played(server, duplicate, kept):
    room = Class.open(server, pupils=2)
    room.do("seating", game="tour", size=2)
    room.do("pupils/1/place", table=None)
    room.do("pupils/0/place", table=1, seat=0)
    room.do("start")
    room.assign(game="tour")
    lesson = room.tables()[0]
    homework, _ = (room.homework_table(device) for device in room.devices)
    for table in (lesson, homework):
        view = table.wait_until(lambda view: view["to_move"] == 0)
        table.send(table.tokens[0], view["version"], ["rivet"]).raise_for_status()
    room.do(f"pupils/{duplicate}/merge", into=kept)
    for device in (0, 1):
        assert room.view(device)["homework"][0]["table_id"] == homework.id
        assert room.view(device)["activity"]["place"]["table_id"] == lesson.id
    room.do(f"pupils/{duplicate}/split")
    assert room.view(1)["activity"]["place"]["table_id"] == room.tables()[1].id


def test_a_duplicates_homework_and_sentences_follow_a_merge_and_its_undoing(server):
    def describe():
        lines = room.results()[0]["lines"]
        return {line["name"]: (line["status"], line["practice"]["sentences"]) for line in lines}

    room = Class.open(server, allows_names=True)
    for name in ("Léo", "Leo B"):
        room.join(name)
    room.assign(game="tour", board="petite", practice=LISTED)
    table = room.homework_table(room.devices[1])
    room.answer(table, 0)
    play_out(table)
    room.do("pupils/1/merge", into=0)
    assert describe() == {"Léo": ("on_time", 1)}
    assert [(each["pupil"], each["sentences"]) for each in room.evidence()["pupils"]] == [(0, 1)]
    assert [room.view(device)["homework"][0]["table_id"] for device in (0, 1)] == [table.id] * 2
    room.do("pupils/1/split")
    assert describe() == {"Léo": ("not_begun", 0), "Leo B": ("on_time", 1)}
