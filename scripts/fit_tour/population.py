"""The players that the network meets, and the tables at which it meets them."""

import random

import numpy as np
from numba import njit
from numpy.typing import NDArray

from fildefer.tour.game import TOUR
from fildefer.tour.kernels import rules
from fildefer.tour.kernels.chance import Generator
from fildefer.tour.kernels.notation import encode, set_free_bars
from fildefer.tour.kernels.policy import Scratch, turn_of
from fildefer.tour.kernels.rules import (
    STRIKE_COST,
    Position,
    build_cost,
    half_points,
    list_moves,
    may_strike,
    play,
    simple_move,
)

LEARNER, EARLIER_SELF, SIMPLE, GREEDY, HOARDER, STRIKER, AVENGER = range(7)
RULES_OF_THUMB = (SIMPLE, GREEDY, HOARDER, STRIKER, AVENGER)


def random_seating(players: int, rng: random.Random) -> list[int]:
    """The learner, then rivals that are all of one sort or each of its own."""
    if players == 2:
        # Against a lone rival the best play is that which no reply can exploit, so most games are self-play.
        rivals = [rng.choice((EARLIER_SELF, *RULES_OF_THUMB)) if rng.random() < 0.1 else LEARNER]
    elif rng.random() < 0.25:
        rivals = rng.choices((LEARNER, LEARNER, EARLIER_SELF, EARLIER_SELF, *RULES_OF_THUMB), k=players - 1)
    else:
        rivals = rng.choices((LEARNER, EARLIER_SELF, *RULES_OF_THUMB), (20, 45, 24, 5, 2, 2, 2)) * (
            players - 1
        )
    return [LEARNER, *rivals]


def random_start(players: int, rng: random.Random) -> Position:
    """Most games follow a preset on the standard sheet. The others vary the sheet and every option."""
    if rng.random() < 0.8:
        preset = rng.choices(TOUR.presets, (3, 2))[0]
        rivets = [rng.randint(0, 2 * seat) for seat in range(players)] if preset.is_fair else [0] * players
        return encode(TOUR.start(players, preset.options | {"start_rivets": rivets}))
    rivet_limit = rng.choice((None, None, None, 10, 12, 15, 20, 30, 50))
    most = min(rng.choice((0, 4, 8, 20)), rivet_limit or 20)
    options = {
        "sabotage": "instead" if rng.random() < 0.2 else "extra",
        "spare_dice": rng.random() < 0.25,
        "start_rivets": [rng.randint(0, most) for _ in range(players)],
        "rivet_limit": rivet_limit,
        "strike_limit": rng.choice((None, None, None, None, 0, 1, 2, 3, 6)),
        "order": "fixed" if rng.random() < 0.2 else "rotating",
    }
    position = encode(TOUR.start(players, options, TOUR.board(rng.choice(TOUR.standard_boards))))
    if rng.random() < 0.5:
        largest = rng.choice((2, 3, 4, 4, 5, 5, 6, 6, 6, 7, 8, 10, 14, 20))
        smallest = min(largest, rng.choice((1, 1, 2, 2, 2, 3, 5, 8)))
        flat = rng.random() * 0.7
        count = rng.randint(1, rng.choice((8, 12, 20, 20, 30, 30, 50, 100)))
        kinds = [2 * rng.randint(smallest, largest) + (rng.random() < flat) for _ in range(count)]
        set_free_bars(position, kinds)
    return position


@njit(_nrt=False)
def turn_by_rule(
    sort: int, position: Position, struck_by: NDArray[np.int64], scratch: Scratch, generator: Generator
) -> int:
    """The turn of a player who follows a rule of thumb. `struck_by` is whom each seat owes a strike."""
    seat = position[rules.TO_MOVE]
    if sort == GREEDY:
        return _best_score_at_once(position, scratch)
    target = rules.NOBODY
    if sort == STRIKER and position[rules.RIVETS + seat] >= STRIKE_COST + 2:
        target = _leading_rival(position)
    elif sort == AVENGER:
        target = struck_by[seat]
    if target != rules.NOBODY and may_strike(position, target):
        struck_by[seat] = rules.NOBODY
        if position[rules.STRIKE_IS_TURN]:
            return rules.STRIKE + target
        rules.copy_position(position, scratch.struck)
        play(scratch.struck, rules.STRIKE + target)
        return turn_of(rules.STRIKE + target, simple_move(scratch.struck, generator))
    move = simple_move(position, generator)
    if sort == HOARDER and position[rules.RIVETS + seat] + 3 < position[rules.RIVET_LIMIT]:
        if position[rules.POOL_PIPS] >= 2:
            return rules.TAKE_POOL
        if rules.is_build(move) and build_cost(position, move) > 2:
            return rules.TAKE_RIVET
    return move


@njit(_nrt=False)
def _best_score_at_once(position: Position, scratch: Scratch) -> int:
    best, best_score = 0, -1
    for index in range(list_moves(position, scratch.builds)):
        move = scratch.builds[index]
        rules.copy_position(position, scratch.trial)
        play(scratch.trial, move)
        score = half_points(scratch.trial, position[rules.TO_MOVE])
        if score > best_score:
            best, best_score = move, score
    return best


@njit(_nrt=False)
def _leading_rival(position: Position) -> int:
    best, best_score = rules.NOBODY, -1
    for seat in range(position[rules.PLAYERS]):
        if seat != position[rules.TO_MOVE] and half_points(position, seat) > best_score:
            best, best_score = seat, half_points(position, seat)
    return best
