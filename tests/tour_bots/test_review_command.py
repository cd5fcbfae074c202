import json
import re

import pytest

import fildefer
from support.cli import run

TOUR_RECORD = {
    "format": 1,
    "game": "tour",
    "players": ["Ada", "Léo"],
    "options": {"start_rivets": [4, 0]},
    "moves": ["roll 1 1 1 1 2 3 4 5 6 6 6 6", "build 6 10", "pool"],
}


def reviewed(record, *flags):
    return run("review", "-", *flags, stdin=json.dumps(record).encode())


def test_a_tour_review_names_the_move_and_a_better_one():
    outcome = reviewed(TOUR_RECORD)
    ada, leo, notes = outcome.out.split("\n\n")
    assert outcome.status == 0
    assert ada.startswith("Ada: 5.5 points\n  Luck: the dice gave about ")
    assert "Move 2 cost " in ada
    assert "Played: build bar 10 (4 squares) with the 6s, for 2 rivets." in ada
    assert "take the pool, worth 18 rivets." in ada
    assert leo.endswith("Choices: no clear mistake.")
    assert notes.startswith("The game is not over.")


def test_a_review_in_french():
    out = reviewed(TOUR_RECORD, "--lang", "fr").out
    assert "Ada\u00a0: 5,5 points" in out
    assert "Joué\u00a0: construire la barre 10 (4 cases) avec les 6, pour 2 rivets." in out


def test_a_review_as_json():
    data = reviewed(TOUR_RECORD, "--json").json()
    (finding,) = data["findings"]
    assert (data["game"], data["players"]) == ("tour", ["Ada", "Léo"])
    assert (finding["ply"], finding["played"], finding["better"][-1]) == (1, ["build 6 10"], "pool")
    assert data["choices"] == [-finding["loss"], 0]


def test_top_limits_the_decisions_explained_and_nameless_players_get_a_number():
    record = TOUR_RECORD | {"players": ["", ""], "moves": [TOUR_RECORD["moves"][0], "rivet", "rivet"] * 2}
    out = reviewed(record, "--top", "1").out
    assert out.startswith("Player 1: ")
    assert (out.count("2 decisions cost"), out.count("Played:")) == (2, 2)


@pytest.mark.parametrize(
    ("record", "flags", "cause"),
    [(TOUR_RECORD | {"moves": ["pool"]}, [], "rolled first"), (TOUR_RECORD, ["--top", "0"], "--top")],
)
def test_bad_input_gets_one_sentence(record, flags, cause):
    outcome = reviewed(record, *flags)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert cause in outcome.err


def test_a_pin_review_sets_the_string_against_the_best_and_says_what_the_anchor_gave_away():
    board = fildefer.new_game("pin", players=2).board.to_data()
    board |= {"string_mm": 120, "pegs": [{"colour": "red", "value": 5, "count": 1}]}
    moves = ["place 5 b2", "anchor a1", "drop"]
    record = {"format": 1, "game": "pin", "players": ["Ada", "Léo"], "board": board, "moves": moves}
    ada, leo, notes = reviewed(record).out.split("\n\n")
    assert "The anchor chosen at move 2 gave away 5 points.\n    Played: anchor the string at a1." in ada
    assert "The string begun at move 3 fell 5 points short of the best.\n    Played: drop the string." in leo
    assert re.search(r"Better: a1 b2[LR] \w\d, for 5 points\.$", leo)
    assert notes == "The game is not over.\n"
