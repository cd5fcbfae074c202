import dataclasses
import itertools
import math
import random

import pytest

from fildefer import pin
from fildefer.core.errors import BadInput
from fildefer.core.slices import finish
from fildefer.pin import budget as budget_module
from fildefer.pin.budget import Budget, Spent
from fildefer.pin.geometry import turn
from fildefer.pin.notation import parse, string_moves
from fildefer.pin.solver import Solution, search_ending
from fildefer.pin.thread import Thread
from support.pin_layouts import known_layout, largest_board, odd_board, scattered
from support.refusals import refused


def test_a_named_corner_overrides_the_layouts_anchor():
    layout, _ = known_layout()
    solution = pin.solve(layout, "A7", seconds=200)
    assert (solution.score, solution.string[:3], solution.proven) == (45, "a7 ", True)
    with pytest.raises(dataclasses.FrozenInstanceError):
        solution.score = 60


def test_an_empty_board_has_a_string_worth_nothing():
    layout = pin.Layout(known_layout()[0].board)
    assert pin.solve(layout, "a1", "corner", 200) in [Solution(0, f"a1 {end}", True) for end in ("g1", "a7")]


def test_a_string_too_short_for_any_corner_is_proven_impossible():
    layout = pin.Layout.parse(". . .\n. 1 .\nS . .", odd_board(3, 50))
    assert pin.solve(layout, plant="corner", seconds=200) == Solution(0, None, True)


def test_a_string_that_could_go_round_for_ever_stops_once_it_has_every_peg():
    layout = scattered(odd_board(5, 6000, pegs=[(3, 6)]), random.Random(1))
    solution = pin.solve(layout, seconds=200)
    assert (solution.score, solution.proven) == (18, True)


def test_the_best_string_is_shown_without_a_needless_loop():
    layout, _ = known_layout()
    thread, turns = Thread(layout, layout.board.hole("a7")), []
    for move in map(parse, string_moves(pin.solve(layout, "a7", seconds=200).string)[:-1]):
        longer = thread.wind(layout.board.hole(move.hole), move.side)
        turns.append(turn(thread.heading, longer.heading, thread.last[1]))
        thread = longer
    assert 0 < max(turns) < 1.1 * math.pi


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({}, "no_anchor"),
        ({"anchor": "b2"}, "anchor_not_corner"),
        ({"anchor": "z9"}, "no_such_hole"),
        ({"anchor": 0}, "no_such_hole"),
        ({"anchor": "a1", "plant": "edge"}, "expected_choice"),
        ({"anchor": "a1", "seconds": -1}, "expected_number"),
        ({"anchor": "a1", "seconds": float("nan")}, "expected_number"),
        ({"layout": "S . ."}, "not_a_layout"),
    ],
)
def test_bad_arguments_are_refused(arguments, code):
    with refused(code) as caught:
        pin.solve(**{"layout": known_layout()[0].with_anchor(None)} | arguments)
    assert caught.type is BadInput


@pytest.mark.parametrize("rule", ["anywhere", "corner"])
@pytest.mark.parametrize("seconds", [0, 0.2])
def test_out_of_time_it_gives_a_legal_string_and_claims_no_proof(rule, seconds):
    layout = scattered(largest_board(), random.Random(2))
    solution = pin.solve(layout, plant=rule, seconds=seconds)
    assert not solution.proven
    assert pin.judge(layout, solution.string, rule).score == solution.score


def test_wherever_the_search_is_cut_short_a_proof_is_true():
    proofs = set()
    for line, nodes in itertools.product(range(0, 50, 5), (1, 1500, 3000, 5000, 8000, 15_000, 40_000)):
        layout, best = known_layout(line)
        solution = finish(search_ending(Thread(layout, layout.anchor), "anywhere", Budget(nodes=nodes)))
        assert pin.judge(layout, solution.string).score == solution.score <= best
        assert solution.score == best or not solution.proven
        proofs.add(solution.proven)
    assert proofs == {True, False}


def test_a_budget_stops_before_a_step_that_would_end_too_late(monkeypatch):
    now = 0
    monkeypatch.setattr(budget_module, "clock", lambda: now)
    budget = Budget(seconds=100)
    with pytest.raises(Spent):
        for _ in budget.batches(0, 50, nodes_each=1, batch=1):
            now += 30
    assert now == 60


def test_a_share_of_a_budget_draws_on_the_whole():
    whole = Budget(nodes=100)
    part = whole.share(0.3)
    with pytest.raises(Spent):
        list(part.batches(0, 100, nodes_each=1, batch=10))
    assert whole.nodes_left(1) == 70
