import itertools
import math
import re

import pytest

from fildefer import pin
from fildefer.core.slices import finish
from fildefer.pin import puzzles
from fildefer.pin.game import PIN
from fildefer.pin.kit import art
from fildefer.pin.kit.art import find_example
from support.kits import pin_board, printed, sheets
from support.pdf import assert_text_is_clear


def holes_on(page, diameter=8):
    marks = [shape for shape in page.shapes if shape.is_curved]
    return [shape for shape in marks if shape.size == pytest.approx((diameter, diameter), abs=0.01)]


def steps_between(places):
    lines = sorted({round(place, 2) for place in places})
    return [round(after - before, 1) for before, after in itertools.pairwise(lines)]


@pytest.mark.parametrize("ink_saving", [False, True])
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_board_is_at_true_scale_with_its_holes_inside_10_mm_margins(paper, ink_saving):
    (page,) = sheets("pin", "print.pin.board", paper=paper, ink_saving=ink_saving)
    holes, picture = holes_on(page), page.render(4)
    assert len(holes) == 49
    for axis in (0, 1):
        assert steps_between(hole.centre[axis] for hole in holes) == [30] * 6
    for hole in holes:
        (left, top, right, bottom), (x, y) = hole.box, hole.centre
        assert min(left, top, page.width - right, page.height - bottom) >= 10
        assert max(picture.getpixel((x * 4, y * 4))) < 80 < min(picture.getpixel((x * 4 + 8, y * 4)))
    assert any(shape.size == pytest.approx((200, 200), abs=0.01) for shape in page.shapes)
    assert any(shape.size == pytest.approx((100, 0), abs=0.01) for shape in page.shapes), "no ruler"


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_larger_board_is_tiled_with_every_hole_whole_and_marks_that_line_up(paper):
    board = pin_board(width_mm=340, holes_per_side=11)
    pages = sheets("pin", "print.pin.board", board, paper=paper)
    assert len(pages) == 4
    found = []
    for index, page in enumerate(pages):
        assert_text_is_clear(page)
        assert f"Row {index // 2 + 1}, column {index % 2 + 1}." in page.text
        marks = [mark.centre for mark in holes_on(page, 4.8)]
        assert len(marks) == 4
        # The mark that all four sheets share.
        x, y = (
            (min if index % 2 else max)(x for x, _ in marks),
            (min if index // 2 else max)(y for _, y in marks),
        )
        for hole in holes_on(page):
            left, top, right, bottom = hole.box
            assert min(left, top, page.width - right, page.height - bottom) >= 10
            found.append((hole.centre[0] - x, hole.centre[1] - y))
    assert len(found) == 121
    for axis in (0, 1):
        assert steps_between(place[axis] for place in found) == [30] * 10


@pytest.mark.parametrize(
    "changes",
    [
        {"holes_per_side": 3, "pitch_mm": 1, "peg_diameter_mm": 0.1, "string_mm": 1, "width_mm": 2},
        {"holes_per_side": 3, "pitch_mm": 250, "peg_diameter_mm": 249, "string_mm": 900, "width_mm": 500},
        {"holes_per_side": 26, "pitch_mm": 7, "peg_diameter_mm": 2, "string_mm": 1400, "width_mm": 2000},
    ],
    ids=["tiny", "huge pegs", "fine grid"],
)
def test_boards_at_the_limits_print(changes):
    board = pin_board(pegs=[{"colour": "赤", "value": 9, "count": 3}], **changes)
    pages = printed("pin", board, puzzles=1).pages
    assert pages[-3].text.startswith("Answers")
    for page in pages:
        assert_text_is_clear(page)


def test_the_contents_of_the_largest_kit_stay_on_the_cover():
    (cover,) = sheets("pin", "print.cover", pin_board(holes_per_side=26, pitch_mm=80, width_mm=2000))
    assert re.search(r"4–1\d\d The board", cover.text)
    assert_text_is_clear(cover)


def test_the_making_page_has_the_boards_own_values_and_string():
    pegs = [{"colour": "red", "value": 7, "count": 3}, {"colour": "ocre", "value": 2, "count": 5}]
    (page,) = sheets("pin", "print.pin.making", pin_board(pegs=pegs, string_mm=455), language="fr")
    for words in ("rouge 7 × 3", "ocre 2 × 5", "45,5 cm"):
        assert words in page.text


def test_answers_are_on_their_own_page_and_score_what_they_claim():
    document = printed("pin", puzzles=2, paper="letter", language="en", ink_saving=False)
    (asked,), (answered,) = document.part("Puzzles"), document.part("Answers")
    assert not re.search(r"[a-g]\d[LR]", asked.text)
    strings = re.findall(r"[ag][17](?: [a-g]\d[LR])+ [a-g]\d", answered.text)
    claims = re.findall(r"(\d+) points", answered.text)
    for puzzle, string, claim in zip(
        finish(puzzles.for_sheets_in_slices(PIN.board(), 2)), strings, claims, strict=True
    ):
        assert pin.judge(puzzle.layout, string).score == int(claim) == puzzle.best


def test_a_kit_without_puzzles_has_no_such_sheets():
    (cover,) = sheets("pin", "print.cover")
    assert "Answers" not in cover.text
    assert "7 Four lessons" in cover.text


def test_the_rules_examples_are_scored_by_the_rules():
    (page,) = sheets("pin", "print.rules")
    for words in (
        "3 + 1 + 5 + 2 + 1 + 4 + 5 + 4 + 3 + 5 = 33 points",
        "1 + 2 = 3 points",
        "1 + 5 + 2 = 8 points",
    ):
        assert words in page.text
    assert "need never do worse" in page.text


def test_the_drawn_string_is_as_long_as_the_judged_one():
    example = find_example(PIN.board())
    path = art.trace_string(PIN.board(), example.string, thickness=0)
    drawn = sum(itertools.starmap(math.dist, itertools.pairwise(path)))
    assert drawn == pytest.approx(example.result.length_mm, abs=0.1)
