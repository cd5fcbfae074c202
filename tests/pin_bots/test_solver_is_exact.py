import math
import random

import pytest

from fildefer import pin
from fildefer.core.slices import finish
from fildefer.pin.budget import Budget
from fildefer.pin.solver import search_ending
from fildefer.pin.thread import PLANT_RULES, Thread
from support import vectors
from support.pin_layouts import odd_board, scattered

# With the last four, some runs touch a third peg exactly, or miss it by less than the rules' tolerance.
DIAMETERS = (0.1, 8, 20, 29.9, 15, 30 / math.sqrt(2), 30 / math.sqrt(2) + 1.2e-6, 30 / math.sqrt(5) + 1.2e-6)


def exhaustive(thread, rule):
    """The best score of every string that the plain rules allow, or -1 if they allow none."""
    planted = [thread.plant(hole, rule).score for hole in thread.legal_plants(rule)]
    wound = [thread.wind(*stop) for stop in thread.legal_winds()]
    return max([-1, *planted, *(exhaustive(longer, rule) for longer in wound)])


def small_layout(rng):
    side = rng.choice((3, 4, 4, 5))
    values = rng.choices((1, 2, 5, 9), k=rng.randint(1, min(side * side - 4, 7)))
    pegs = [(value, values.count(value)) for value in sorted(set(values))]
    return scattered(odd_board(side, rng.uniform(30, 200), rng.choice(DIAMETERS), pegs), rng)


def score_of(solution, layout, rule):
    assert solution.proven
    if solution.string is None:
        assert solution.score == 0
        return -1
    assert pin.judge(layout, solution.string, rule).score == solution.score
    return solution.score


def test_every_known_best_score_is_found_and_proven():
    for vector in vectors.load("pin_best"):
        layout, rule = pin.Layout.parse("\n".join(vector["layout"])), vector["plant"]
        solution = pin.solve(layout, plant=rule, seconds=200)
        assert score_of(solution, layout, rule) == vector["best"], vector
        assert solution.string.split()[0] == vector["one_best_string"].split()[0]


@pytest.mark.parametrize("rule", PLANT_RULES)
def test_small_layouts_on_odd_boards_match_an_exhaustive_search(rule):
    rng = random.Random(rule)
    for _ in range(120):
        layout = small_layout(rng)
        expected = exhaustive(Thread(layout, layout.anchor), rule)
        assert score_of(pin.solve(layout, plant=rule, seconds=200), layout, rule) == expected, layout


@pytest.mark.parametrize("rule", PLANT_RULES)
def test_half_wound_strings_match_an_exhaustive_search(rule):
    rng = random.Random(f"half-wound {rule}")
    for _ in range(200):
        layout = small_layout(rng)
        thread = Thread(layout, layout.anchor)
        for _ in range(rng.randint(1, 3)):
            if stops := list(thread.legal_winds()):
                thread = thread.wind(*rng.choice(stops))
        solution = finish(search_ending(thread, rule, Budget()))
        assert score_of(solution, layout, rule) == exhaustive(thread, rule), thread
        assert solution.string is None or solution.string.split()[1:][: len(thread.stops)] == thread.wound


@pytest.mark.parametrize(
    ("rows", "string_mm", "diameter", "rule", "best"),
    [
        (". 9 .\n9 9 9\n. . S", 201, 28, "corner", 36),  # 27 without a return
        ("S 1 .\n9 9 1\n. 1 .", 204, 28, "anywhere", 20),  # 19
        (". . S\n1 9 .\n. 1 .", 210, 29, "corner", 11),  # 10
    ],
)
def test_the_best_string_may_have_to_come_back_to_a_peg(rows, string_mm, diameter, rule, best):
    board = odd_board(
        3, string_mm, diameter, [(value, rows.count(str(value))) for value in (1, 9) if str(value) in rows]
    )
    layout = pin.Layout.parse(rows, board)
    solution = pin.solve(layout, plant=rule, seconds=200)
    assert score_of(solution, layout, rule) == best == exhaustive(Thread(layout, layout.anchor), rule)
    assert solution.string.count("b2") == 2


def test_a_peg_that_can_only_be_grazed_scores_nothing():
    # Along the line takes 120.5 mm, and bending round the middle peg 121.6 mm.
    rows = ". . . . .\n. . . . .\n. . . . .\n. . . . .\nS 1 9 2 ."
    short, long = (odd_board(5, string_mm, 8, [(1, 1), (2, 1), (9, 1)]) for string_mm in (121, 122))
    assert pin.solve(pin.Layout.parse(rows, short), plant="corner", seconds=200).score == 3
    assert pin.solve(pin.Layout.parse(rows, long), plant="corner", seconds=200).score == 12
