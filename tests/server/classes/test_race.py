"""The PIN race."""

import pytest

from fildefer import pin
from fildefer.pin.puzzles.obvious import obvious_string
from fildefer.pin.thread import Thread
from support.classes import Class, layout_of, new_device, view_heard
from support.server_games import refusal


@pytest.fixture
def room(server):
    racing = Class.open(server, pupils=4)
    racing.do("race", pegs=6)
    return racing


def strings(room):
    """A string that links nothing, the obvious one and the best, each with its score."""
    layout = layout_of(room.view()["activity"]["puzzle"])
    state = Thread(layout, layout.anchor)
    bare = state.plant(next(state.legal_plants("anywhere")), "anywhere")
    return bare, obvious_string(layout), pin.solve(layout)


def hand_in(room, pupil, judged):
    return room.do("string", room.devices[pupil], number=1, string=judged.string)["activity"]["own"]


def test_until_the_end_nobody_sees_the_solution_or_anothers_string(room):
    _, obvious, _ = strings(room)
    with room.watch(room.token) as teacher, room.watch(room.devices[1]) as rival:
        assert hand_in(room, 0, obvious) == {"string": obvious.string, "score": obvious.score}
        room.do("pause", on=True)
        shown = [
            view_heard(socket, lambda view: view["paused_at"])["activity"] for socket in (teacher, rival)
        ]
    common = {"kind": "race", "number": 1, "puzzle": shown[0]["puzzle"], "outcome": None}
    assert shown == [common | {"handed_in": [0]}, common | {"own": None}]
    assert set(common["puzzle"]) == {"board", "fills", "pegs", "anchor"}
    assert obvious.string not in str(teacher.heard + rival.heard)
    assert room.results() == []
    assert len(room.get("results.csv", room.token).text.splitlines()) == 1


def test_the_ranking_is_by_best_score_and_then_by_who_was_first(room):
    bare, obvious, best = strings(room)
    for pupil, string in [(0, bare), (1, obvious), (2, best), (0, obvious), (1, obvious), (2, bare)]:
        hand_in(room, pupil, string)
    room.do("stop")
    race = room.view(3)["activity"]
    race |= race["outcome"]
    ranked = [(entry["pupil"], entry["score"]) for entry in race["ranking"]]
    assert ranked == [(2, best.score), (1, obvious.score), (0, obvious.score)]
    assert pin.judge(layout_of(race["puzzle"]), race["string"]).score == race["best"] == best.score
    assert race["winning_string"] == best.string
    assert [line["status"] for line in room.results()[0]["lines"]] == ["finished"] * 3 + ["no_string"]


def test_the_server_judges_each_string(room):
    puzzle = room.view()["activity"]["puzzle"]
    layout = layout_of(puzzle)
    thread = Thread(layout, next(corner for corner in layout.board.corners if corner != layout.anchor))
    elsewhere = thread.plant(next(thread.legal_plants("anywhere")), "anywhere").string
    for string, code in [(elsewhere, "race_wrong_anchor"), (puzzle["anchor"], "string_incomplete")]:
        assert refusal(room.post("string", room.devices[0], number=1, string=string)) == (422, code)
    assert room.view(0)["activity"]["own"] is None


def test_a_string_is_taken_only_from_a_pupil_while_the_race_runs(room):
    body = {"number": 1, "string": strings(room)[0].string}
    assert refusal(room.post("string", new_device(), **body)) == (403, "not_in_class")
    assert refusal(room.post("string", room.devices[0], **body | {"number": 2})) == (409, "race_over")
    room.do("pause", on=True)
    assert refusal(room.post("string", room.devices[0], **body)) == (409, "paused")
    room.do("pause", on=False)
    room.do("limit", seconds=1)
    room.wait_until(lambda view: view["activity"]["outcome"])
    assert refusal(room.post("string", room.devices[0], **body)) == (409, "race_over")
