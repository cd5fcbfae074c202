import dataclasses
from types import SimpleNamespace

import pytest

from fildefer import pin
from fildefer.core.slices import finish
from fildefer.pin import puzzles
from fildefer.pin.game import PIN
from fildefer.pin.puzzles.obvious import obvious_string
from support.kits import pin_board
from support.refusals import refused

# People have shared these. If one changes, mend the code and not this list.
PUBLISHED = [
    ("1", "S5...4./......./......./...3.../......./......./.2...1.", 13, 15, 1),
    ("17", "..52.../......./...315./......4/....1../..2.4.3/S......", 23, 30, 3),
    ("46", "....41./.33.52./..52..1/.4.4.../3...541/2..32../.5...1S", 36, 47, 3),
    ("1000000", "S3..4../...25.5/14...../.....35/14.42.1/..253../..321..", 35, 46, 3),
    ("2026-12-25", "..1...S/......./.3...24/..4.4../..53..2/51..5../.......", 27, 37, 4),
    ("2027-03-31", "......./..2..../......3/41.5.5./..3.1../2...4../......S", 22, 29, 3),
    ("1889-03-31", ".54...S/..3..../..5...3/42...../2....3./..42.../.511...", 27, 42, 5),
]


def picture(puzzle):
    return "/".join(row.replace(" ", "") for row in puzzle.layout.rows())


def assert_worth_solving(puzzle):
    assert puzzle.is_proven
    assert pin.judge(puzzle.layout, puzzle.best_string).score == pin.solve(puzzle.layout).score == puzzle.best
    assert puzzle.layout.board.hole(puzzle.best_string.split()[0]) == puzzle.layout.anchor
    assert 0 < obvious_string(puzzle.layout).score == puzzle.obvious <= puzzle.best - 2


@pytest.mark.parametrize(("name", "rows", "obvious", "best", "grade"), PUBLISHED)
def test_a_published_puzzle_never_changes(name, rows, obvious, best, grade):
    puzzle = finish(puzzles.by_id_in_slices(name))
    assert (puzzle.id, picture(puzzle)) == (name, rows)
    assert (puzzle.obvious, puzzle.best, puzzle.grade) == (obvious, best, grade)


def test_a_puzzle_does_not_depend_on_which_best_string_the_solver_returns(monkeypatch):
    def solve_with_another_string(layout, seconds):
        yield None
        return SimpleNamespace(
            score=pin.solve(layout).score, string=obvious_string(layout).string, proven=True
        )

    monkeypatch.setattr(puzzles, "_solve", solve_with_another_string)
    monkeypatch.setattr(puzzles, "_found", {})
    assert picture(finish(puzzles.by_id_in_slices("17"))) == PUBLISHED[1][1]


def test_the_series_rises_from_five_pegs_to_twenty():
    made = [finish(puzzles.by_id_in_slices(str(number))) for number in (1, 2, 3, 4, 14, 25, 39, 46, 47)]
    assert [len(puzzle.layout.pegs) for puzzle in made] == [5, 5, 5, 6, 9, 13, 17, 20, 20]
    assert [puzzle.grade for puzzle in made] == [1, 2, 3, 1, 3, 3, 5, 3, 4]
    for puzzle in made:
        assert_worth_solving(puzzle)


def test_the_week_grows_harder_from_monday_to_sunday():
    week = [finish(puzzles.by_id_in_slices(f"2026-12-{21 + day}")) for day in (0, 4, 6)]
    assert [puzzle.grade for puzzle in week] == [2, 4, 5]
    for puzzle in week:
        assert_worth_solving(puzzle)


def test_a_race_depends_on_its_seed_and_its_pegs():
    puzzle = finish(puzzles.from_seed_in_slices(7, 12))
    assert picture(puzzle) == ".1...5./......./..4.5.4/3...34./...2.5./12...../S......"
    assert_worth_solving(puzzle)
    assert finish(puzzles.from_seed_in_slices(8, 12)).layout != puzzle.layout
    with refused("puzzle_pegs"):
        finish(puzzles.from_seed_in_slices(7, 21))


@pytest.mark.parametrize("name", ["", "0", "-1", "1.5", "٣", "9" * 5000, "2026-02-30", "2026-W01-1", "today"])
def test_a_name_that_is_no_puzzles_is_refused(name):
    with refused("no_such_puzzle"):
        finish(puzzles.by_id_in_slices(name))


def test_stars_are_for_the_obvious_score_half_way_and_the_best():
    puzzle = dataclasses.replace(finish(puzzles.by_id_in_slices("17")), obvious=23, best=30)
    assert puzzle.star_scores == (23, 27, 30)


@pytest.mark.parametrize(
    ("obvious", "grade"), [(100, 1), (86, 1), (85, 2), (79, 3), (73, 4), (67, 5), (0, 5)]
)
def test_the_grade_follows_the_obvious_strings_shortfall(obvious, grade):
    assert puzzles.find_grade(obvious, 100) == grade


@pytest.mark.parametrize("name", PIN.standard_boards)
def test_each_standard_board_has_puzzles_for_its_sheets(name):
    board = PIN.board(name)
    made = finish(puzzles.for_sheets_in_slices(board, 2))
    assert len(made[0].layout.pegs) < len(made[1].layout.pegs)
    for puzzle in made:
        assert puzzle.layout.board == board
        assert_worth_solving(puzzle)


def test_a_board_whose_string_takes_every_peg_still_gets_its_sheets():
    (puzzle,) = finish(puzzles.for_sheets_in_slices(pin_board(string_mm=6000), 1))
    assert puzzle.obvious == puzzle.best == pin.judge(puzzle.layout, puzzle.best_string).score == 15


def test_the_obvious_string_goes_to_the_nearest_peg_and_slaloms_along_a_line():
    layout = pin.Layout.parse("...5...\n" + ".......\n" * 4 + ".123...\nS......")
    string = obvious_string(layout)
    assert [word[:2] for word in string.string.split()[1:-1]] == ["b2", "c2", "d2", "d7"]
    assert string.score == 11


def test_the_obvious_string_gives_up_its_last_peg_if_it_could_not_be_planted_after_it():
    layout = pin.Layout.parse(".......\n" * 5 + ".1..5..\nS......", pin_board(string_mm=140))
    assert obvious_string(layout).linked == ("b2",)
