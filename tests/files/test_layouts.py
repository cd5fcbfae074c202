import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fildefer import BadInput
from fildefer.pin import Layout
from fildefer.pin.game import PIN
from support.refusals import refused

CLEAN = """\
. . . 5 . . .
. 2 . . . 4 .
. . . . . . .
3 . . . . . 5
. . 4 . . . .
. . . . 3 . .
S . . . . . ."""
GRID = [row.split() for row in CLEAN.splitlines()]
ONE_PEG = [["5" if (row, column) == (3, 3) else "." for column in range(7)] for row in range(7)]


def picture(separator, empty=".", grid=GRID, margins="", quote=""):
    rows = [[empty if cell == "." else cell for cell in row] for row in grid]
    letters = list("abcdefg")
    if "l" in margins:
        rows, letters = [[str(7 - at), *row] for at, row in enumerate(rows)], ["", *letters]
    if "r" in margins:
        rows, letters = [[*row, str(7 - at)] for at, row in enumerate(rows)], [*letters, ""]
    rows = [letters] * ("t" in margins) + rows + [letters] * ("b" in margins)
    return "\n".join(separator.join(quote + cell + quote for cell in row) for row in rows) + "\n"


def rows_of(grid):
    return [" ".join(row) for row in grid]


FORMS = [
    (separator, empty)
    for separator, empty in itertools.product([" ", "  ", "\t", ",", ", ", ";", ""], [".", "0", "-", "_", ""])
    if empty or separator.strip(" ")
]


@pytest.mark.parametrize("grid", [GRID, ONE_PEG], ids=["full", "one peg"])
@pytest.mark.parametrize(("separator", "empty"), FORMS)
def test_every_way_to_write_the_cells_reads_the_same(separator, empty, grid):
    for margins, title in itertools.product(
        ["", "t", "b", "l", "lt", "lb", "rt", "lrtb"], ["", "Défi n° 3\n\n"]
    ):
        for quote in ["", '"'] if separator else [""]:
            text = title + picture(separator, empty, grid, margins, quote)
            assert Layout.parse(text).rows() == rows_of(grid), text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_encoding_and_line_end_reads_the_same(encoding, line_end):
    text = f"Plateau de Zoé – lundi\n# copié à la main\n\n{CLEAN}\n\n".replace("\n", line_end)
    assert str(Layout.parse(text.encode(encoding))) == CLEAN


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.lower(),
        CLEAN.replace("\n", "  # a note\n\n"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace(" ", "").replace("...", "…"),
        "\t" + CLEAN.replace("\n", "\t\n\t"),
        "PIN\n" + CLEAN,
        "N° 3\n" + CLEAN,
        "12\n" + CLEAN,
        "2026-12-25\n" + CLEAN,
        "25/12/2026\n" + CLEAN,
        "25.12.26\n" + CLEAN,
        "25/12\n" + CLEAN,
        "4B,,,,,,\n" + picture(",", ""),
        CLEAN.replace("\n", "\v"),
        picture(",", "").replace("\n", " # a note\n"),
        "".join(f"{7 - at}. {''.join(row)}\n" for at, row in enumerate(GRID)),
        picture(",", "").replace("5", "5.0"),
        "sep=;\n" + picture(";", ""),
        '"Mardi, 4e B",,,,,,\n,,,,,,\n' + picture(",", "") + ",,,,,,\n,,,,,,\n",
        "Mardi;;;;;;\n;;;;;;\n" + picture(";") + ";;;;;;\n",
        '"# a note, quoted",,,,,,\n' + picture(",", ""),
        picture(",", "").replace("\n", ",\n"),
        picture(",").replace("\n", ",,\n"),
        "".join(f";{row}\n" for row in picture(";", "").splitlines()),
        "".join(f"{7 - at} {''.join(row)}\n" for at, row in enumerate(GRID)) + "  abcdefg",
        "".join(f"{7 - at}: {' '.join(row)}\n" for at, row in enumerate(GRID)),
        "".join(f"{7 - at} | {' '.join(row)} |\n" for at, row in enumerate(GRID))
        + "  +--------+\nA B C D E F G",
        picture(",", "").replace(",,,,,,\n", ".,,,,,,\n", 1),
    ],
)
def test_what_people_add_around_a_layout_changes_nothing(text):
    assert str(Layout.parse(text)) == CLEAN


def test_the_letters_tell_a_blank_column_beside_the_numbers_from_column_a():
    rows = [f"{7 - at},,{row}" for at, row in enumerate(picture(",", "", ONE_PEG).splitlines())]
    assert Layout.parse("\n".join([",,a,b,c,d,e,f,g", *rows])).rows() == rows_of(ONE_PEG)


@pytest.mark.parametrize("text", [",1,\n,2,\n,3,", "3,,1,\n2,,2,\n1,,3,", ",1,,3\n,2,,2\n,3,,1"])
def test_a_column_of_pegs_is_not_taken_for_row_numbers(text):
    pegs = [{"colour": "red", "value": value, "count": 1} for value in (1, 2, 3)]
    board = PIN.board(PIN.board().to_data() | {"holes_per_side": 3, "pegs": pegs})
    assert Layout.parse(text, board).rows() == [". 1 .", ". 2 .", ". 3 ."]


def test_a_large_board_has_row_numbers_of_two_digits():
    board = PIN.board(PIN.board().to_data() | {"holes_per_side": 12, "width_mm": 400})
    for separator in (" ", ""):
        text = "\n".join(
            f"{row} " + separator.join(".5" + "." * 10 if row == 11 else "." * 12) for row in range(12, 0, -1)
        )
        assert Layout.parse(text, board).pegs == ((board.hole("b11"), 5),)


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("", "empty_file", None),
        ("# nothing", "layout_rows", None),
        (CLEAN.replace(". 2 . . . 4 .\n", ""), "layout_rows", 6),
        (CLEAN + "\n. . . . . . .", "layout_rows", 8),
        (". . 1 . . . .\n" + CLEAN, "layout_rows", 8),
        (CLEAN.replace(". 2 . . . 4 .", ". 2 . . 4 ."), "layout_cells", 2),
        (CLEAN.replace(". . . 5 . . .", ". . 5"), "layout_cells", 1),
        (CLEAN.replace("3 . . . . . 5", "4 3 . . . . . 5"), "layout_cells", 4),
        (CLEAN.replace(". 2 . . . 4 .", ". 21 . . 4 ."), "layout_cells", 2),
        (picture(",", "").replace(",2,", ",,2,"), "layout_cells", 2),
        (picture("\t", "").replace("\t2\t", "2\t"), "layout_cells", 2),
        (CLEAN.replace("5", "x", 1), "layout_cell", 1),
        (CLEAN.replace("5", "five", 1), "layout_cell", 1),
        (picture(",", "", margins="lt").replace("7,", ","), "layout_row_number", 2),
        (CLEAN.replace("2", "7"), "layout_cell", 2),
        (CLEAN.replace("2", "12"), "layout_cell", 2),
        (CLEAN.replace("2", "red"), "layout_cell", 2),
        (CLEAN.replace("2", "S"), "anchor_not_corner", 2),
        (CLEAN.replace("S", "1"), "peg_in_corner", 7),
        ("S" + CLEAN[1:], "layout_two_anchors", 7),
        (CLEAN.replace("3", "5").replace("2", "5"), "layout_extra_peg", 6),
        ("g f e d c b a\n" + CLEAN, "layout_letters", 1),
        (picture(" ", margins="l").replace("5 . . . . . . .", "4 . . . . . . ."), "layout_row_number", 3),
        (picture(" ", margins="l").replace("6 . 2", "6 2"), "layout_cells", 2),
        ("".join(f"{at + 1} {' '.join(row)}\n" for at, row in enumerate(GRID)), "layout_upside_down", 1),
        (",,,,,,\n" + picture(",", "", ONE_PEG), "layout_ambiguous", 5),
        (picture(",", "", ONE_PEG).replace("\n", ",\n"), "layout_ambiguous", 4),
        (b"PK\x03\x04\x14\0\0\0\x08\0" + bytes(range(256)), "file_is_archive", None),
        pytest.param(". " * 600_000, "too_large", None, id="huge"),
        pytest.param("1\n" * 400_000, "layout_too_large", 2002, id="many rows"),
    ],
)
def test_a_faulty_layout_is_refused_with_its_line_and_cause(text, code, line):
    with refused(code, line=line):
        Layout.parse(text)


@given(
    st.sampled_from(FORMS), st.lists(st.tuples(st.integers(0, 120), st.text(' .,;\t\n17Sa#"|', max_size=2)))
)
def test_a_damaged_layout_reads_or_is_refused_but_never_crashes(form, edits):
    text = picture(*form, margins="lt" * (len(edits) % 2))
    for at, inserted in edits:
        text = text[:at] + inserted + text[at + 1 :]
    try:
        layout = Layout.parse(text)
    except BadInput as refusal:
        assert refusal.code
    else:
        assert Layout.parse(str(layout)) == layout
