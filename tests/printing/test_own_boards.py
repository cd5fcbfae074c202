"""Every picture and figure is of the board being printed, or says that it is an example."""

import re

import pytest

from fildefer import pin
from fildefer.pin.board import fills
from fildefer.pin.game import PIN
from fildefer.pin.kit.art import find_example
from fildefer.printing import teaching
from fildefer.tour.game import TOUR
from support.kits import pin_board, printed, sheets, tour_board
from support.pdf import assert_text_is_clear


def pegs(*kinds):
    return [{"colour": colour, "value": value, "count": count} for colour, value, count in kinds]


SMALL = pin_board(
    name="small", holes_per_side=3, string_mm=200, pegs=pegs(("Orange", 7, 2), ("bleu", 6, 1), ("ocre", 9, 1))
)
OTHER_BOARDS = pytest.mark.parametrize("board", [PIN.board("junior"), SMALL], ids=lambda board: board.name)


@OTHER_BOARDS
def test_no_sheet_shows_a_peg_or_names_a_hole_that_the_board_lacks(board):
    document = printed("pin", board, language="en")
    own = set(fills(board).values())
    missing = [kind for kind in PIN.board().pegs if fills(PIN.board())[kind.value] not in own]
    assert missing
    for page in document.pages:
        assert not page.fills & {fills(PIN.board())[kind.value] for kind in missing}
        assert set(re.findall(r"\b[a-z][1-9]\b", page.text)) <= set(map(board.hole_name, board.holes))
    assert own <= document.pages[0].fills
    assert "purple" not in document.text
    assert "blanche" not in document.text


@OTHER_BOARDS
def test_the_sums_of_the_rules_use_the_boards_values_and_add_up(board):
    (page,) = printed("pin", board, language="en").part("The rules")
    sums = re.findall(r"((?:\d \+ )+\d) = (\d+) points", page.text)
    assert len(sums) == 5
    for terms, total in sums:
        values = list(map(int, terms.split(" + ")))
        assert set(values) <= {kind.value for kind in board.pegs}
        assert sum(values) == int(total)
    example = find_example(board)
    assert int(sums[0][1]) == pin.judge(example.layout, example.string).score
    assert page.text.lower().replace(" ", "").count("example") == 5


@pytest.mark.parametrize(
    ("board", "sentences"),
    [
        (
            PIN.board(),
            ["rouge en c4", "verte ? Elle vaut deux points", "dix fiches et je marque trente-trois"],
        ),
        (PIN.board("junior"), ["rouge en b3", "jaune ? Elle vaut deux points", "du fil en e5"]),
        (SMALL, ["une fiche numéro 9 en a2", "bleue ? Elle vaut six points", "an orange peg", "fil en c3"]),
    ],
    ids=["classic", "junior", "small"],
)
def test_the_model_sentences_can_be_said_at_the_board(board, sentences):
    (page,) = printed("pin", board, language="en").part("Vocabulary")
    assert [sentence for sentence in sentences if sentence not in page.text] == []


def test_a_board_on_which_nothing_can_be_linked_says_so():
    board = pin_board(string_mm=30, pegs=pegs(("red", 1, 1)))
    (page,) = sheets("pin", "print.rules", board)
    assert "In this example, the string can link no peg: 0 points" in page.text


def test_a_kit_without_puzzles_never_mentions_them():
    assert "puzzle" not in printed("pin", PIN.board(), language="en").text.lower()


@pytest.mark.parametrize(
    ("board", "caption"),
    [
        (TOUR.board("petite"), "14 bars, 44 squares"),
        (tour_board((0, 0, 7, 0, 7), (0, 0, 3, 4, 9)), "2 bars, 16 squares"),
        (tour_board((0, 0, 1, 0, 1)), "1 bar, 1 square"),
    ],
    ids=["petite", "two bars", "one square"],
)
def test_the_cover_draws_the_boards_own_tower(board, caption):
    cover, lesson = sheets("tour", "print.cover print.lesson", board)
    squares = [
        shape
        for shape in cover.shapes
        if shape.stroke_width == pytest.approx(0.3) and shape.fill and not shape.is_curved
    ]
    assert len(squares) == sum(board.sizes)
    assert caption in cover.text
    assert "300 m" not in cover.text
    assert "Show a photo of the Eiffel Tower" in lesson.text
    assert_text_is_clear(cover)


def test_the_towers_worked_figures_are_called_examples():
    rules, vocabulary = sheets("tour", "print.rules print.vocabulary", TOUR.board("petite"))
    assert rules.text.count("Example:") == 3
    assert "These are examples" in vocabulary.text
    assert "twenty-five and a half points" in vocabulary.text
    assert "Je prends les 1 et les dés seuls" in vocabulary.text


@pytest.mark.parametrize(
    ("number", "french", "english"),
    [(18, "dix-huit", "eighteen"), (21, "vingt et un", "twenty-one"), (59, "cinquante-neuf", "fifty-nine")],
)
def test_numbers_are_spelt_out(number, french, english):
    assert (teaching.spell_number("fr", number), teaching.spell_number("en", number)) == (french, english)
    assert teaching.spell_number("fr", 270) == "270"
