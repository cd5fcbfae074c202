"""The routes behind the puzzles and the editor."""

import pytest

from support.pin_board import FULL_LAYOUT, board_of


def test_a_layout_is_solved_under_either_rule(site):
    def ends(plant):
        answer = site.http.post("/ui/pin/solve", json={"layout": FULL_LAYOUT, "plant": plant}).json()
        return [(each["anchor"], each["best"], each["proven"]) for each in answer["solutions"]]

    assert ends("anywhere") == ends("corner") == [("g1", 46, True)]


def test_a_string_too_short_to_plant_has_no_solution(site):
    asked = {"board": board_of(3, [5], string_mm=40), "layout": "...\n.5.\nS..", "plant": "corner"}
    assert site.http.post("/ui/pin/solve", json=asked).json()["solutions"][0]["string"] is None


@pytest.mark.parametrize(
    ("route", "body", "code"),
    [
        ("layout", {"layout": ". . .\n. . ."}, "layout_rows"),
        ("solve", {"layout": FULL_LAYOUT.replace("S", "5")}, "peg_in_corner"),
        ("layout", {"board": "classic.toml"}, "unknown_board"),
    ],
)
def test_bad_input_is_refused_by_name(site, route, body, code):
    answer = site.http.post(f"/ui/pin/{route}", json=body)
    assert (answer.status_code, answer.json()["code"]) == (422, code)


@pytest.mark.parametrize("name", ["0", "2027-02-30", "tomorrow"])
def test_an_unknown_puzzle_is_refused(site, name):
    assert site.http.get(f"/ui/pin/puzzles/{name}").json()["code"] == "no_such_puzzle"
