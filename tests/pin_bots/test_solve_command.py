from xml.etree import ElementTree

import pytest

from fildefer import pin
from support import cli
from support.pin_layouts import known_layout

LAYOUT, BEST = known_layout()
SVG = "{http://www.w3.org/2000/svg}"


def solve(*flags, layout=LAYOUT):
    return cli.run("pin", "solve", "-", "--seconds", 200, *flags, stdin=str(layout).encode())


def test_json_gives_the_score_the_string_and_the_proof():
    answer = solve("--json").json()
    assert answer == {"score": BEST, "string": answer["string"], "proven": True}
    assert pin.judge(LAYOUT, answer["string"]).score == BEST


def test_the_plant_rule_is_obeyed():
    assert solve("--json", "--plant", "corner").json()["string"].split()[-1] in ("a1", "a7", "g7")


def test_with_no_anchor_each_corner_is_solved():
    corners = solve("--json", layout=LAYOUT.with_anchor(None)).json()["corners"]
    assert {name: corners[name]["score"] for name in corners} == {"a1": 47, "g1": 46, "a7": 45, "g7": 46}
    assert solve(layout=LAYOUT.with_anchor(None)).out.endswith("The setter’s best corner is a7.\n")


def test_it_speaks_french():
    assert solve("--lang", "fr").out.startswith("Depuis g1\u00a0: 46 points, le maximum possible\n  g1 ")


def test_out_of_time_it_says_that_a_better_string_may_exist():
    outcome = solve("--seconds", 0)
    assert outcome.status == 0
    assert "the best found in time" in outcome.out
    assert "raise --seconds" in outcome.out


def test_a_board_on_which_no_string_reaches_a_corner(tmp_path):
    board = tmp_path / "short.toml"
    board.write_text(
        'format = 1\ngame = "pin"\nname = "short"\nwidth_mm = 90\nholes_per_side = 3\npitch_mm = 30\n'
        'peg_diameter_mm = 2\nstring_mm = 50\npegs = [{ colour = "<red>", value = 1, count = 1 }]\n'
    )
    picture = tmp_path / "none.svg"
    outcome = solve("--board", board, "--plant", "corner", "--svg", picture, layout=". . .\n. 1 .\nS . .")
    assert outcome == (0, "From a1: no string can be planted\n", "")
    assert "no string can be planted" in ElementTree.parse(picture).find(f"{SVG}desc").text


@pytest.mark.parametrize(("layout", "boards"), [(LAYOUT, 1), (LAYOUT.with_anchor(None), 4)])
def test_the_picture_has_a_cord_that_bends_at_each_linked_peg(layout, boards):
    outcome = solve("--svg", "-", layout=layout)
    root = ElementTree.fromstring(outcome.out)
    strings = root.find(f"{SVG}desc").text.split("\n")[1::2]
    cords = [path.get("d") for path in root.iter(f"{SVG}path") if path.get("stroke-dasharray")]
    assert len(cords) == boards
    assert [cord.count("A") for cord in cords] == [len(pin.judge(LAYOUT, each).linked) for each in strings]
    assert "href" not in outcome.out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--seconds", "-1"], "--seconds"),
        (["--svg", "-", "--json"], "standard output"),
        (["--svg", "no/such/folder/best.svg"], "best.svg"),
    ],
)
def test_bad_flags_get_one_sentence(flags, cause):
    status, out, err = solve(*flags)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
