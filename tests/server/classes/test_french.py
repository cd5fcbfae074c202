"""A class's French is asked and marked by the server."""

import io
import time

import openpyxl

from fildefer.server.classes.answer_rows import MAX_LISTS
from support.classes import LISTED, WORDS, Class, new_device, view_heard
from support.server_games import refusal


def count(room):
    return [(each["sentences"], each["marked"], each["right"]) for each in room.evidence()["pupils"]]


def open_book(room):
    return openpyxl.load_workbook(io.BytesIO(room.get("results.xlsx", room.token).content))


def test_only_a_first_try_at_a_question_that_was_asked_counts_even_after_a_rename(server):
    room, other = Class.open(server, pupils=1, practice={"step": "type"}), Class.open(server, pupils=1)
    (table,), (foreign,) = room.play(), other.play()
    prompt = room.ask(table, 0, ["rivet"])
    forged = {"key": prompt["key"] | {"step": "read"}}
    assert refusal(room.give(table, 0, forged, None))[1] == "prompt_outdated"
    assert refusal(room.give(foreign, 0, prompt, "Oui")) == (403, "not_in_class")
    assert refusal(room.post("french/prompt", new_device(), table_id=table.id, turn=[]))[1] == "not_in_class"
    assert refusal(room.post("french/prompt", table.tokens[0], table_id=foreign.id, turn=[]))[0] == 403
    with room.watch(room.token) as teacher:
        view_heard(teacher)
        assert room.give(table, 0, prompt, "Je prends une rivet.").json()["verdict"] == "wrong"
        assert teacher.next("answers") == {"type": "answers"}
    assert room.give(table, 0, prompt, "Je prends un rivet.").json()["verdict"] == "right"
    room.do("pupils/0/name", name="Agnès")
    room.give(table, 0, room.ask(table, 0, ["rivet"]), "Je prends un rivet.").raise_for_status()
    claim = {"id": f"{table.id}.1.0", "step": "type", "is_right": True}
    room.post("french/unsent", table.tokens[0], answers=[claim]).raise_for_status()

    tally = {"sentences": 1, "marked": 1, "right": 0, "missed": [["glossary.tour.m.rivet", 1]]}
    assert room.evidence()["pupils"] == [tally | {"pupil": 0}]
    assert room.results()[0]["lines"][0]["practice"] == tally
    assert room.evidence(since=time.time() + 60)["words"] == other.evidence()["words"] == []


def test_the_teacher_reads_and_erases_what_we_could_not_mark(server):
    room = Class.open(server, pupils=1, practice={"step": "type"})
    (table,) = room.play()
    typed = "Je subtilise prestement un rivet."
    assert room.give(table, 0, room.ask(table, 0, ["rivet"]), typed).json()["verdict"] == "unsure"
    assert [each["typed"] for each in room.evidence()["unsure"]] == [typed]
    assert open_book(room)["Not marked"]["B2"].value == typed
    assert refusal(room.post("french/typed/erase", table.tokens[0]))[0] == 403
    room.post("french/typed/erase", room.token).raise_for_status()
    assert (room.evidence()["unsure"], count(room)) == ([], [(1, 0, 0)])


def test_a_struck_name_goes_from_what_was_typed(server):
    room = Class.open(server, pupils=1, practice={"step": "type"})
    (table,) = room.play()
    room.do("pupils/0/name", name="Agnès Roux")
    room.give(table, 0, room.ask(table, 0, ["rivet"]), "Agnès subtilise prestement un rivet.")
    assert len(room.evidence()["unsure"]) == 1
    room.do("pupils/0/name", name="Zoé")
    assert (room.evidence()["unsure"], count(room)) == ([], [(1, 0, 0)])


def test_a_missed_item_comes_first_in_the_homework_and_outlives_its_list(server):
    room = Class.open(server, pupils=1, practice=LISTED)
    (table,) = room.play()
    room.answer(table, 0)
    missed = room.answer(table, 0, is_right=False)
    room.assign(game="tour", practice=room.view()["settings"]["practice"])
    assert room.get("lists", room.token).json() == {"lists": [WORDS | {"changed_at": 0}]}
    assert refusal(room.get("lists", room.devices[0]))[0] == 403
    room.post("lists/delete", room.token, list_id="a").raise_for_status()
    room.do("settings", practice={})
    assert (room.ask(table, 0), room.get("lists", room.token).json()) == (None, {"lists": []})

    assert room.answer(room.homework_table(room.devices[0]), 0) == missed
    assert (count(room), room.evidence()["words"][0]["word"]) == ([(3, 3, 2)], missed.key)
    assert list(open_book(room)["Hardest words"].values)[1:] == [(missed.french, missed.meaning, 1, 1)]
    assert missed.french in room.get("results.csv", room.token).content.decode()


def test_a_class_full_of_lists_refuses_one_more_and_still_takes_an_edit(server):
    room = Class.open(server, pupils=1)
    assert refusal(room.post("lists", room.devices[0], words=WORDS))[0] == 403
    for number in range(MAX_LISTS):
        room.post("lists", room.token, words=WORDS | {"id": f"a{number}"}).raise_for_status()
    assert refusal(room.post("lists", room.token, words=WORDS))[1] == "too_many_lists"
    room.post("lists", room.token, words=WORDS | {"id": "a0", "name": "Semaine 2"}).raise_for_status()
    assert room.post("lists", room.token, words={"id": "a1"}).is_client_error

    names = {each["id"]: each["name"] for each in room.get("lists", room.token).json()["lists"]}
    assert (len(names), names["a0"], names["a1"]) == (MAX_LISTS, "Semaine 2", WORDS["name"])
