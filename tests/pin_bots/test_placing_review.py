import random

import pytest

from fildefer import Record, pin
from fildefer.analysis.matches import play_out
from fildefer.core import slices
from fildefer.core.game import Finding
from fildefer.pin import review
from fildefer.pin.game import PIN
from support.cli import run
from support.pin_layouts import largest_board, odd_board, scattered

# From any corner, the string reaches the middle peg and one neighbour, and no more.
SHORT_STRING = odd_board(7, 205, pegs=[(5, 2)])


def findings(moves, board=None, **options):
    record = Record(PIN.start(2, options, board), ("Ada", "Léo"), moves)
    return [each for each in PIN.review(record.states, record.moves).findings if each.kind == "place"]


def value_of(layout):
    return min(pin.solve(layout, corner).score for corner in ("a1", "a7", "g1", "g7"))


def test_the_last_peg_is_judged_exactly():
    (finding,) = (each for each in findings(["place 5 d4", "place 5 a2"], SHORT_STRING) if each.ply == 1)
    assert finding == Finding(1, 1, "place", ("place 5 a2",), finding.better, 5, 0)
    first = PIN.start(2, None, SHORT_STRING).play("place 5 d4")
    assert [value_of(first.play(*move).layout) for move in (finding.played, finding.better)] == [5, 10]


def test_a_threader_who_scatters_the_best_pegs_is_told_so():
    board = odd_board(7, 260, pegs=[(5, 4), (1, 2)])
    moves = ["place 5 d4", "place 5 a6", "place 1 f2", "place 5 g2"]
    found = findings(moves, board)
    assert {1, 3} <= {each.ply for each in found}
    for each in found:
        assert (each.seat, each.played) == (each.ply % 2, (moves[each.ply],))
        assert each.loss > each.noise > 0
        Record(PIN.start(2, None, board), ("", ""), [*moves[: each.ply], *each.better])
    assert findings(moves, board) == found


def test_no_placing_is_a_mistake_when_the_string_reaches_every_peg():
    moves = ["place 5 d4", "place 5 a6", "place 1 f2", "place 5 g2", "place 5 b1", "place 1 g6"]
    assert findings(moves, odd_board(7, 2000, pegs=[(5, 4), (1, 2)])) == []


def test_master_is_not_faulted_for_its_placing_and_a_beginner_is():
    bots, state = [PIN.new_bot("master", 1), PIN.new_bot("easy", 1)], PIN.start(2)
    assert {each.seat for each in findings(play_out(state, bots, random.Random(0))[1][:20])} == {1}


@pytest.mark.parametrize("options", [{"placing": "dealt"}, {"challenge": True}])
def test_pegs_that_are_dealt_or_that_both_seats_thread_are_not_judged(options):
    moves = ["place 5 d4", "place 5 a2"]
    assert findings(moves, SHORT_STRING, **options) == []
    assert PIN.unjudged(Record(PIN.start(2, options), ("", ""), moves).states, moves) == []


def test_placings_that_may_still_be_taken_back_are_said_to_be_unjudged():
    record = Record(PIN.start(2), ("", ""), ["place 5 d4"])
    assert PIN.unjudged(record.states, record.moves) == [{"seat": 0, "kind": "move"}]


def test_a_board_too_large_to_solve_costs_no_work():
    layout = scattered(largest_board(), random.Random(0))
    moves = [f"place {value} {layout.board.hole_name(hole)}" for hole, value in layout.pegs]
    record = Record(PIN.start(2, None, layout.board), ("", ""), moves)
    job = slices.Run(review.find_suspects(record.states, record.moves))
    assert job.advance(0)
    assert job.result == []


def test_the_command_words_a_placing():
    record = Record(PIN.start(2, None, SHORT_STRING), ("Ada", "Léo"), ["place 5 d4", "place 5 a2"])
    out = run("review", "-", stdin=record.dumps().encode()).out
    assert "The peg placed at move 2 gave away 5 points.\n    Played: place a 5 in a2.\n" in out
