import math
import random
from dataclasses import replace

import pytest

import fildefer
from fildefer.tour.game import TOUR
from support.refusals import refused

ROLL = "roll 1 3 2 2 4 4 4 5 5 5 6 6"


def after(*moves, rivets=(19, 19), **options):
    state = fildefer.new_game("tour", len(rivets), {"start_rivets": list(rivets), **options})
    for move in moves:
        state = state.play(move)
    return state


def test_the_standard_sheet_has_27_bars_92_squares_and_10_horizontals():
    bars = TOUR.board().bars
    assert (len(bars), sum(bar.size for bar in bars), sum(bar.is_horizontal for bar in bars)) == (27, 92, 10)


def test_a_one_and_a_lone_three_give_four_rivets():
    assert after(ROLL, "pool", rivets=(0, 0)).rivets == (5, 1)


def test_three_fives_build_a_bar_of_four_for_two_and_five():
    assert after(ROLL, "build 5 10").rivets[0] == 20 - 2 - 5


def test_a_split_pays_for_four_ends_and_the_missing_dice():
    state = after(ROLL, "build 4 1 14")
    assert (state.rivets[0], state.squares[0], state.horizontals[0]) == (20 - 4 - 2 * 4, 5, 2)


def test_spare_dice_are_lost_with_no_refund():
    assert after(ROLL, "build 4 14", spare_dice=True).rivets[0] == 18


def test_a_strike_comes_before_the_move_and_skips_the_next_turn():
    struck = after(ROLL, "strike 1")
    assert (struck.to_move, struck.rivets[0]) == (0, 15)
    assert TOUR.is_mid_turn(struck)
    done = struck.play("rivet")
    assert done.is_chance and done.on_strike == (False, False)
    assert {"type": "skip", "seat": 1} in TOUR.events(struck, "rivet", done)


def test_a_strike_on_who_has_played_skips_their_turn_of_the_next_round():
    state = after(ROLL, "rivet", "strike 0", "rivet", ROLL, "rivet")
    assert state.is_chance and state.rivets[0] == 22


def test_a_strike_may_be_the_whole_turn():
    assert after(ROLL, "strike 2", rivets=(9, 0, 0), sabotage="instead").to_move == 1


def test_a_token_stays_with_its_holder_on_a_tie_and_goes_to_the_centre_under_its_minimum():
    assert after(ROLL, rivets=(9, 9)).tokens[2] is None
    assert after(ROLL, "rivet", "rivet", rivets=(9, 9)).tokens[2] == 0
    assert after(ROLL, "build 4 1", rivets=(9, 0)).tokens[2] is None


def test_tokens_wait_for_the_first_roll():
    assert after(rivets=(20, 0)).scores == (10, 0)
    assert after(ROLL, rivets=(20, 0)).scores == (12.5, 0.5)


def test_eight_rounds_without_building_end_the_game_and_equal_scores_share_it():
    idle = [ROLL, "rivet", "rivet"]
    assert not after(*idle * 7, rivets=(0, 0)).is_over
    assert replace(after(*idle * 8, rivets=(0, 0)), tokens=(None,) * 3).winners == (0, 1)


def test_the_rolls_are_all_distinct_and_their_chances_add_up():
    outcomes = dict(after().chance_outcomes())
    assert len(outcomes) == 6188 and math.isclose(sum(outcomes.values()), 1)
    assert math.isclose(outcomes["roll" + " 6" * 12], 6**-12)
    assert after().sample_chance(random.Random(1)) in outcomes
    assert after(ROLL).chance_outcomes() == []


@pytest.mark.parametrize(
    ("moves", "code"),
    [
        (["rivet"], "roll_due"),
        (["roll 1 2 3"], "bad_roll"),
        (["roll" + " 7" * 12], "bad_roll"),
        ([ROLL, ROLL], "no_roll_due"),
        ([ROLL, "pool", "pool"], "pool_taken"),
        (["roll" + " 2" * 12, "pool"], "pool_empty"),
        ([ROLL, "build 3 1"], "no_group"),
        (["roll" + " 1" * 12, "build 1 3 4"], "no_group"),
        ([ROLL, "build 4 1", "build 4 2"], "group_taken"),
        ([ROLL, "build 4 1", "build 5 1"], "bar_built"),
        ([ROLL, "build 4 28"], "no_such_bar"),
        ([ROLL, "build 2 15 14"], "bars_out_of_order"),
        ([ROLL, "build 2 14 14"], "bars_out_of_order"),
        ([ROLL, "build 4 14"], "too_many_dice"),
        ([ROLL, "build 6 3"], "not_enough_rivets"),
        ([ROLL, "strike 0"], "strike_self"),
        ([ROLL, "strike 3"], "no_such_seat"),
        ([ROLL, "strike 1", "strike 2"], "already_struck"),
        ([ROLL, "strike 2", "rivet", "strike 2"], "already_on_strike"),
        ([ROLL, "rivet", "rivet", "rivet"] * 8 + [ROLL], "game_over"),
    ],
)
def test_a_refusal_names_its_cause(moves, code):
    state = after(*moves[:-1], rivets=(19, 19, 19))
    with refused(code):
        state.play(moves[-1])
