"""A position in text and as a picture, and what a PIN bot can read of the string."""

import random
import re
from xml.etree import ElementTree

import pytest

import fildefer
from fildefer.analysis.matches import play_on

SVG = "{http://www.w3.org/2000/svg}"
NAME = "</text><b>&\uffff"
TINY_PIN = """
width_mm = 90
holes_per_side = 3
pitch_mm = 30
peg_diameter_mm = 10
string_mm = 200
pegs = [{ colour = '"><b>', value = 1, count = 1 }, { colour = "red", value = 5, count = 1 }]
"""


def own_board(folder, game, body):
    path = folder / "board.toml"
    path.write_text(f'format = 1\ngame = "{game}"\nname = "{NAME}"\n{body}', "utf-8")
    return fildefer.new_game(game, board=path)


def texts(state):
    picture = state._repr_svg_()
    root = ElementTree.fromstring(picture)
    assert root.tag == f"{SVG}svg"
    assert not re.search(r"\b(nan|inf)\b", picture)
    assert root.find(f".//{SVG}b") is None
    return [node.text for node in root.iter(f"{SVG}text")]


@pytest.mark.parametrize(
    ("game", "players", "options", "board"),
    [
        ("tour", 6, {"strike_limit": 2}, "petite"),
        ("pin", 2, {"challenge": True, "placing": "dealt"}, "junior"),
    ],
)
def test_every_position_of_a_game_shows_itself(game, players, options, board):
    bots = [fildefer.new_bot(game, "easy", seat) for seat in range(players)]
    for _, state in play_on(fildefer.new_game(game, players, options, board), bots, random.Random(0)):
        assert re.fullmatch(r"<\w+State '\w+': .{10,65}>", repr(state))
        assert "scores:" in str(state) or "seat 5: score" in str(state)
        assert any(board in text for text in texts(state))


def test_a_tower_is_drawn_with_its_numbers_and_its_builders():
    state = fildefer.new_game("tour", options={"start_rivets": [2, 0]}, board="petite")
    state = state.play("roll 1 3 2 2 4 4 4 5 5 6 6 6").play("build 2 11")
    assert str(state).splitlines()[6:10] == [
        "               12  13",
        "               /     \\",
        "              +#11:0##+",
        "             /         \\",
    ]
    assert {*map(str, range(1, 15)), "seat 0: score 2.5, rivets 1"} <= set(texts(state))
    assert repr(state) == "<TourState 'petite': seat 1 to move, scores 2.5 0.5>"


@pytest.mark.parametrize(
    "ends",
    [
        [([0, 0], [0, 1e-320])],
        [([-10000, 0], [10000, 0])],
        [([0, 0], [0.001, 0]), ([0, 1], [0.001, 1]), ([9000, 0], [9000, 9000])],
        [([n, 0], [99 - n, 50]) for n in range(100)],
    ],
)
def test_any_sheet_fits_and_its_name_stays_text(ends, tmp_path):
    bars = ", ".join(f"{{ from = {start}, to = {end}, size = 20 }}" for start, end in ends)
    state = own_board(tmp_path, "tour", f"bars = [{bars}]")
    sheet = str(state).partition("\n\nround")[0].splitlines()
    assert len(sheet) <= 34
    assert max(map(len, sheet)) <= 80
    assert {NAME[:-1] + " ", str(len(ends))} <= set(texts(state))
    assert float(ElementTree.fromstring(state._repr_svg_()).get("width")) < 1000


def test_a_bot_sees_the_string_only_while_it_is_threaded(tmp_path):
    state = own_board(tmp_path, "pin", TINY_PIN)
    assert "× 1" in texts(state)
    seen = []
    for move in ("place 5 b2", "place 1 c2", "anchor a1", "wind b2R", "wind c2L", "plant c3"):
        state = state.play(move)
        seen.append((state.string, state.string_left_mm, state.linked))
        if move == "wind c2L":
            assert str(state).splitlines()[-2] == "linked: b2"
            assert "a1 b2R c2L" in texts(state)
    assert seen[0] == seen[1] == seen[5] == (None, None, ())
    assert seen[2:5] == [
        ("a1", 200, ()),
        ("a1 b2R", pytest.approx(200 - (2 * 30**2 - 5**2) ** 0.5), ()),
        ("a1 b2R c2L", pytest.approx(123.4, abs=0.1), ("b2",)),
    ]
