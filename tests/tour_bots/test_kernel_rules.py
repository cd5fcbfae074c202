"""The compiled rules against the plain ones."""

import itertools
from collections import Counter

import numpy as np
import pytest

from fildefer.tour import notation
from fildefer.tour.dice import count_faces
from fildefer.tour.game import TOUR
from fildefer.tour.kernels import rules
from fildefer.tour.kernels.chance import new_generator, reseed, throw_dice
from fildefer.tour.kernels.notation import encode, encode_dice, encode_move, spell_dice, spell_move
from fildefer.tour.kernels.rules import finish_simply, simple_move
from support.tour_games import random_steps, sheet, simple_choices


def listed(position):
    moves = np.zeros(rules.MAX_MOVES, np.int64)
    return moves[: rules.list_moves(position, moves)].tolist()


@pytest.mark.parametrize("seed", range(60))
def test_the_kernel_follows_the_plain_rules_through_a_random_game(seed):
    position = None
    for state, move in random_steps(seed):
        position = encode(state) if position is None else position
        spellings = [(code, rules.spellings(position, code)) for code in listed(position)]
        legal = Counter(encode_move(state, other) for other in state.legal_moves())
        assert sorted(spellings) == sorted(legal.items())
        if state.is_chance:
            rules.roll(position, encode_dice(count_faces(notation.parse(move)[1])))
        else:
            code = encode_move(state, move)
            assert encode_move(state, spell_move(state, code)) == code
            rules.play(position, code)
        after = state.play(move)
        assert position.tolist() == encode(after).tolist()
        assert tuple(rules.half_points(position, seat) / 2 for seat in range(state.players)) == after.scores
    shares = [rules.win_share(position, seat) for seat in range(after.players)]
    assert shares == [(seat in after.winners) / len(after.winners) for seat in range(after.players)]


def test_the_longest_move_list_fits():
    position = encode(TOUR.start(6, {"spare_dice": True}).play("roll 1 1 2 2 3 3 4 4 5 5 6 6"))
    position[rules.FREE + 2 :], position[rules.LARGEST_SIZE], position[rules.RIVETS] = 2, 20, 1000
    assert len(listed(position)) == rules.MAX_MOVES


@pytest.mark.parametrize("seed", range(10, 40))
def test_the_compiled_simple_player_takes_a_move_of_highest_value(seed):
    generator = new_generator(seed)
    for state, _ in itertools.islice(random_steps(seed), 60):
        if state.to_move is not None:
            best = {encode_move(state, move) for move in simple_choices(state)}
            assert simple_move(encode(state), generator) in best


def test_the_compiled_simple_player_breaks_ties_evenly_over_legal_moves():
    # Bought twos cost what they bring, so any of the four bars is worth the same.
    state = TOUR.start(2, {"start_rivets": [4, 0]}, sheet([6, 6, 6, 7])).play("roll 2 2 2 2 2 2 3 3 4 4 5 5")
    position, generator = encode(state), new_generator(1)
    chosen = Counter(spell_move(state, simple_move(position, generator)) for _ in range(2000))
    assert chosen.keys() == {"build 2 1", "build 2 4"}
    assert chosen["build 2 4"] == pytest.approx(500, abs=70)


def test_seat_zero_wins_about_65_percent_of_simple_games_of_two():
    start, generator = encode(TOUR.start(2)), new_generator()
    wins = 0
    for seed in range(10_000):
        position = start.copy()
        reseed(generator, seed)
        finish_simply(position, generator)
        wins += rules.win_share(position, 0)
    assert wins == pytest.approx(6500, abs=200)


def test_the_first_throws_of_neighbouring_seeds_are_fair_dice():
    rolls = [notation.parse(spell_dice(throw_dice(new_generator(seed))))[1] for seed in range(6000)]
    assert list(Counter(itertools.chain(*rolls)).values()) == pytest.approx([12_000] * 6, abs=350)
    assert sum(roll.count(6) == 1 for roll in rolls) == pytest.approx(6000 * 2 * (5 / 6) ** 11, abs=120)
