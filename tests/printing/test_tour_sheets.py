import itertools
import math
import re

import pytest
from PIL import Image, ImageChops, ImageDraw

from fildefer.printing.pen import COLOUR
from fildefer.registry import GAMES
from support.kits import sheets, tour_board
from support.pdf import assert_text_is_clear

TOUR = GAMES["tour"]
DOTS_PER_MM = 3


def squares_on(page):
    """A square is the only straight-sided shape that is filled and has a 0.3 mm outline."""
    outlined = [shape for shape in page.shapes if shape.stroke_width == pytest.approx(0.3)]
    return [shape for shape in outlined if shape.fill and not shape.is_curved]


def assert_none_overlap(page, squares):
    size = (round(page.width * DOTS_PER_MM), round(page.height * DOTS_PER_MM))
    covered = Image.new("1", size)
    for square in squares:
        ImageDraw.Draw(covered).polygon([(x * DOTS_PER_MM, y * DOTS_PER_MM) for x, y in square.points], 1)
    assert sum(covered.histogram()[1:]) >= sum(s.area for s in squares) * DOTS_PER_MM**2


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("name", TOUR.standard_boards)
def test_the_tower_has_the_boards_squares_large_enough_to_mark(name, paper):
    board = TOUR.board(name)
    (page,) = sheets("tour", "print.tour.tower", board, paper=paper)
    squares = squares_on(page)
    assert len(squares) == sum(board.sizes)
    level = sum(bar.size for bar in board.bars if bar.is_horizontal)
    assert sum(square.fill == COLOUR.brass_light for square in squares) == level
    assert min(math.sqrt(square.area) for square in squares) > 6.8
    assert_none_overlap(page, squares)
    picture = page.render(DOTS_PER_MM)
    for square in squares:
        x, y = square.centre
        red, green, _ = picture.getpixel((x * DOTS_PER_MM, (y - 1.8) * DOTS_PER_MM))
        assert min(red, green) > 200, "something is drawn over a square"


def test_the_standard_tower_has_92_squares_in_grey_too_and_arrows_mark_the_horizontal_ones():
    (page,) = sheets("tour", "print.tour.tower", ink_saving=True)
    squares, picture = squares_on(page), page.render(DOTS_PER_MM * 2)
    assert len(squares) == 92
    middles = [picture.crop([(at + way) * 6 for way in (-1, 1) for at in s.centre]) for s in squares]
    assert sum(bool(ImageChops.invert(middle).getbbox()) for middle in middles) == 26


@pytest.mark.parametrize(
    "bars",
    [
        [(0, 0, 1, 0, 1)],
        [(0, 0, 0, 500, 20)],
        [(0, 0, 5, 5, 5), (5, 0, 0, 5, 4), (0, 0, 5, 0, 4)],
        [(0, 0, 6, 0, 5), (3, 0.3, 3, 4, 3), (3, 0, 6, -3, 3)],
        [(0, 0, 4, 0, 4), (0, 0.6, 4, 0.6, 4)],
    ],
    ids=["one square", "one long bar", "a cross", "bars ending on another", "close parallels"],
)
def test_any_shape_of_tower_keeps_its_squares_apart(bars):
    board = tour_board(*bars)
    (page,) = sheets("tour", "print.tour.tower", board)
    assert len(squares_on(page)) == sum(board.sizes)
    assert_none_overlap(page, squares_on(page))
    assert_text_is_clear(page)


def test_a_bar_too_short_to_see_still_prints():
    assert len(sheets("tour", "print.cover print.tour.tower", tour_board((0, 0, 5e-324, 0, 20)))) >= 2


def test_a_wide_tower_is_tiled_rather_than_shrunk():
    board = tour_board(*((x, y, x + 20, y, 20) for x, y in itertools.product((0, 20), (0, 3))))
    pages = sheets("tour", "print.tour.tower", board)
    assert len(pages) == 2
    for page in pages:
        seen = [square for square in squares_on(page) if 10 < square.centre[0] < page.width - 10]
        assert len(seen) >= 40
        assert min(min(square.size) for square in seen) > 6.5


@pytest.mark.parametrize(("cards", "count"), [(1, 1), (4, 1), (6, 2)])
def test_each_player_card_has_a_track_from_0_to_100(cards, count):
    pages = sheets("tour", "print.tour.cards", cards=cards)
    assert len(pages) == count
    words = " ".join(page.text for page in pages)
    assert words.count("Architect") == cards
    assert words.count("0 My rivets") == words.count(" ".join(map(str, range(1, 101)))) == cards


def test_the_tokens_show_their_minimum_and_worth():
    (page,) = sheets("tour", "print.tour.pieces")
    shown = re.findall(r"at least (\d+) [a-z ]+ \+(\d)", page.text)
    assert shown == [("5", "4"), ("3", "3"), ("10", "2")]


def test_the_rules_mark_their_rulings_and_give_credit():
    (page,) = sheets("tour", "print.rules")
    assert "◆ Up to six may play" in page.text
    assert "Games 4 French" in page.text
    assert "Sébastien Dubreil" in page.text
    assert "Twelve six-sided dice" in sheets("tour", "print.cover")[0].text
