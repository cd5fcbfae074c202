import pytest

import fildefer
from fildefer import pin
from fildefer.pin.game import PIN
from fildefer.pin.notation import string_moves
from support.refusals import refused

LINE = pin.Layout.parse("""
    . . . . . . .
    . . . . . . .
    . . . . . . .
    . . . . . . .
    . 1 5 2 . . .
    . . . . . . .
    S . . . . . .
""")
# Twenty pegs in rows 3 to 6, the ones in column b.
PLACING = [f"place {value} {'bcdef'[value - 1]}{row}" for row in range(3, 7) for value in range(1, 6)]
STRING = ["anchor a1", *string_moves("a1 b3R f3R g1")]


def after(*moves, **options):
    state = fildefer.new_game("pin", options=options)
    for move in moves:
        state = state.play(move)
    return state


def test_the_middle_peg_of_a_line_is_grazed_unless_the_string_slaloms():
    assert pin.judge(LINE, "a1 b3R c3R d3R e1").linked == ("b3", "d3")
    assert pin.judge(LINE, " A1, B3r, C3l, D3r, E1\n").linked == ("b3", "c3", "d3")


def test_the_setter_places_first_and_anchors_and_the_other_threads():
    assert [after(*PLACING[:count]).to_move for count in (0, 1, 19, 20)] == [0, 1, 1, 0]
    assert after(*PLACING).legal_moves() == ["anchor a1", "anchor g1", "anchor a7", "anchor g7"]
    assert after(*PLACING, "anchor a1").to_move == 1


def test_a_string_counts_once_planted_and_the_roles_swap_on_an_empty_board():
    assert after(*PLACING, *STRING[:-1]).scores == (0, 0)
    state = after(*PLACING, *STRING)
    assert (state.scores, state.to_move, state.layout.pegs) == ((0, 6), 1, ())
    assert not PIN.can_stop(state)


def test_equal_totals_draw():
    assert after(*PLACING, *STRING, *PLACING, *STRING).winners == (0, 1)


def test_a_longer_match_may_stop_after_a_pair_of_rounds():
    assert PIN.can_stop(after(*PLACING, *STRING, *PLACING, *STRING, rounds=4))


def test_in_a_challenge_the_setter_threads_next_and_the_best_string_waits_for_both():
    threading = after(*PLACING, *STRING[:-1], challenge=True)
    first = threading.play(STRING[-1])
    assert (first.to_move, first.scores, len(first.layout.pegs)) == (0, (0, 6), 20)
    assert not PIN.has_verdict(threading, STRING[-1], first)
    assert PIN.has_verdict(first, "drop", first.play("drop"))
    assert after(*PLACING, *STRING, *STRING[1:], challenge=True).scores == (6, 6)


def test_with_an_odd_number_of_pegs_the_setter_still_anchors():
    board = PIN.board(PIN.board().to_data() | {"pegs": [{"colour": "red", "value": 5, "count": 1}]})
    assert PIN.start(2, board=board).play("place 5 c3").to_move == 0


@pytest.mark.parametrize(
    ("moves", "code"),
    [
        (["anchor a1"], "place_due"),
        (["place 1 a1"], "peg_in_corner"),
        (["place 1 h1"], "no_such_hole"),
        (["place 6 b1"], "no_peg_left"),
        (["place 1 b1", "place 2 b1"], "hole_taken"),
        ([*PLACING[:19], "place 1 b1"], "no_peg_left"),
        ([*PLACING, "drop"], "anchor_due"),
        ([*PLACING, "anchor b1"], "anchor_not_corner"),
        ([*PLACING, "anchor a1", "anchor g1"], "thread_due"),
        ([*PLACING, "anchor a1", "wind b2L"], "no_peg"),
        ([*PLACING, "anchor a1", "wind b3L", "wind b3R"], "same_peg"),
        ([*PLACING, "anchor a1", "plant a1"], "hole_taken"),
        ([*PLACING, "anchor a1", "plant b3"], "hole_taken"),
        ([*PLACING, "anchor a1", "plant g7"], "blocked"),
        ([*PLACING, "anchor a1", *["wind b3R", "wind f3R"] * 2, "wind b3R", "wind f3R"], "too_long"),
        ([*PLACING, *STRING] * 2 + ["drop"], "game_over"),
    ],
)
def test_a_refused_move_names_its_cause(moves, code):
    state = after(*moves[:-1])
    with refused(code):
        state.play(moves[-1])


@pytest.mark.parametrize(
    ("string", "plant", "code"),
    [
        ("", "anywhere", "string_incomplete"),
        ("a1 b3R", "anywhere", "string_incomplete"),
        ("a1 b3 e1", "anywhere", "side_missing"),
        ("b1 b3R e1", "anywhere", "anchor_not_corner"),
        ("a1 z9L e1", "anywhere", "no_such_hole"),
        ("a1 b3R e1", "corner", "plant_not_corner"),
        ("a1 b3R e1", "nowhere", "expected_choice"),
    ],
)
def test_a_refused_string_names_its_cause(string, plant, code):
    with refused(code):
        pin.judge(LINE, string, plant)
