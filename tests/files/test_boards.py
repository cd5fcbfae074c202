from pathlib import Path

import pytest

import fildefer
from fildefer.pin.board import fills
from fildefer.pin.game import PIN
from fildefer.registry import GAMES
from support.refusals import refused

FORMATS = Path(__file__).parent.parent / "data" / "formats"
TEXT = {name: (FORMATS / f"board-1-{name}.toml").read_text("utf-8") for name in ("tour", "pin")}


@pytest.mark.parametrize("name", TEXT)
def test_a_board_of_format_1_opens_by_its_path(name):
    assert fildefer.new_game(name, board=FORMATS / f"board-1-{name}.toml") == fildefer.new_game(name)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_standard_board_bears_its_name_and_survives_a_record(game):
    for name in game.standard_boards:
        board = game.board(name)
        assert board.name == name
        assert game.board(board.to_data()) == board


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_board_saved_on_windows_reads_like_a_clean_one(encoding):
    text = (
        TEXT["pin"]
        .replace('"classic"', '"L’été\u00a0<b>"')
        .replace(" = ", "\u00a0= ")
        .replace('"pin"', '"PIN"')
    )
    board = PIN.parse_board(text.replace("\n", "\r\n").encode(encoding))
    assert board.to_data() == PIN.board().to_data() | {"name": "L’été\u00a0<b>"}


def test_bars_may_be_written_as_toml_tables():
    bar = "[[bars]]\nfrom = [0, 0]\nto = [{}, 0]\nsize = {}\n"
    head = 'format = 1\ngame = "tour"\nname = "x"\n'
    assert GAMES["tour"].parse_board(head + bar.format(1, 2) + bar.format(2, 3)).sizes == (2, 3)
    with refused("expected_integer", field="bars[2].size", line=8):
        GAMES["tour"].parse_board(head + bar.format(1, 2) + bar.format(2, 0))


def test_an_unknown_colour_gets_a_paint_of_its_own():
    board = PIN.parse_board(TEXT["pin"].replace("white", "émeraude").replace("green", "#00AA77"))
    assert fills(board)[2] == "#00aa77"
    assert len(set(fills(board).values())) == 5


@pytest.mark.parametrize(
    ("name", "old", "new", "code", "field", "line"),
    [
        ("tour", "size = 6", "size = 0", "expected_integer", "bars[3].size", 9),
        ("tour", "size = 6", "size = 21", "expected_integer", "bars[3].size", 9),
        ("tour", "size = 6", "size = true", "expected_integer", "bars[3].size", 9),
        ("tour", "size = 6", "sise = 6", "unknown_field", "bars[3].sise", 9),
        ("tour", ", size = 6", "", "missing_field", "bars[3].size", 9),
        ("tour", "[-7.6, 0.0]", "[nan, 0.0]", "expected_number", "bars[1].from[1]", 7),
        ("tour", "[-7.6, 0.0]", "[-7,6, 0.0]", "wrong_length", "bars[1].from", 7),
        ("tour", "[-7.6, 0.0]", "[-4.6, 0.0]", "bar_without_length", "bars[1]", 7),
        ("tour", "[7.6, 0.0], to = [4.6", "[-4.6, 0.0], to = [-7.6", "bar_repeated", "bars[2]", 8),
        ("tour", "bars = [", "bars = [" + "{}," * 100, "length_out_of_range", "bars", 6),
        ("tour", "format = 1", "format = 2", "newer_format", "format", 3),
        ("tour", '"tour"', '"pin"', "other_game", "game", 4),
        ("tour", '"eiffel"', "eiffel", "bad_toml", None, 5),
        ("tour", '"eiffel"', "[" * 5000, "too_deep", None, 5),
        ("tour", "name", "a." * 5000 + "b", "too_deep", None, None),
        ("tour", "format = 1", "format = " + "9" * 5000, "huge_number", None, None),
        ("pin", "holes_per_side = 7", "holes_per_side = 4", "more_pegs_than_holes", "pegs", 10),
        ("pin", "holes_per_side = 7", "holes_per_side = 27", "expected_integer", "holes_per_side", 6),
        ("pin", "peg_diameter_mm = 8", "peg_diameter_mm = 30", "pegs_touch", "peg_diameter_mm", 8),
        ("pin", "width_mm = 200", "width_mm = 20", "grid_too_wide", "width_mm", 5),
        ("pin", "string_mm = 600", "string_mm = 60000", "expected_number", "string_mm", 9),
        ("pin", "value = 2", "value = 1", "value_repeated", "pegs[2].value", 12),
        ("pin", "value = 2", "value = 10", "expected_integer", "pegs[2].value", 12),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_board_is_refused_with_its_field_and_line(name, old, new, code, field, line):
    with refused(code, field=field, line=line):
        GAMES[name].parse_board(TEXT[name].replace(old, new, 1))


def test_pegs_are_limited_even_where_the_holes_would_take_them():
    many = [{"colour": "red", "value": 1, "count": 61}]
    with refused("too_many_pegs", field="board.pegs"):
        PIN.board(PIN.board().to_data() | {"holes_per_side": 10, "width_mm": 300, "pegs": many})


def test_a_missing_file_and_an_unknown_name_are_told_apart(tmp_path):
    with refused("no_such_file", file=str(tmp_path / "mine.toml")):
        fildefer.new_game("pin", board=tmp_path / "mine.toml")
    with refused("unreadable_file"):
        fildefer.new_game("pin", board=tmp_path)
    with refused("unknown_board"):
        fildefer.new_game("pin", board="eiffel")
