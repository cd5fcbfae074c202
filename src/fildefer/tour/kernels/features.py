"""What the evaluation sees of a position. Each input stays near the range -2 to 2 on any board.

A position is described for a *viewer*, the seat that plans, and seats are listed from that one.
Two players share one description, since each expects the other to play as well as itself.
Any change here calls for new weights: run `scripts/fit_tour.py`.
"""

import math

import numpy as np
from numpy.typing import NDArray

from fildefer.jit import kernel
from fildefer.tour.kernels.layout import (
    BARS,
    BARS_LEFT,
    FIRST,
    FREE,
    GROUPS,
    HORIZONTALS,
    HORIZONTALS_LEFT,
    IDLE_ROUNDS,
    LARGEST_SIZE,
    ON_STRIKE,
    PLAYERS,
    POOL_PIPS,
    RIVETS,
    ROLL_DUE,
    SPARE_DICE,
    SQUARES_LEFT,
    STRIKE_IS_TURN,
    TO_MOVE,
    TOKENS,
    TURNS_DONE,
    Position,
)
from fildefer.tour.kernels.rules import half_points

Floats = NDArray[np.float32]

TOWER_INPUTS = 24
ROUND_INPUTS = 16
SEAT_INPUTS = 20
OPENER_INPUTS = 8  # one a seat, rounded up: the network takes its inputs in fours


def input_count(players: int) -> int:
    """How many numbers describe a position."""
    return TOWER_INPUTS + ROUND_INPUTS + players * SEAT_INPUTS + OPENER_INPUTS


@kernel(_nrt=False)
def seat_in_place(position: Position, viewer: int, place: int) -> int:
    """The seat that comes at this place in the description."""
    players: int = position[PLAYERS]
    seat: int = (position[FIRST] if players == 2 else viewer) + place
    return seat - players if seat >= players else seat


@kernel(_nrt=False)
def lead_weight(position: Position) -> float:
    """Roughly what a point of lead adds to the log-odds of winning: more as the tower fills."""
    return 1.0 / math.sqrt(2.0 + 0.7 * position[BARS_LEFT])


@kernel(_nrt=False)
def describe(position: Position, viewer: int, inputs: Floats) -> None:
    """Fill the network's `inputs` for a position."""
    _describe_tower(position, inputs)
    _describe_round(position, inputs[TOWER_INPUTS:])
    for place in range(position[PLAYERS]):
        seat = seat_in_place(position, viewer, place)
        _describe_seat(position, seat, inputs[TOWER_INPUTS + ROUND_INPUTS + place * SEAT_INPUTS :])
        inputs[len(inputs) - OPENER_INPUTS + place] = seat == position[FIRST]


@kernel(_nrt=False)
def _clip(value: float, limit: float) -> float:
    return max(-1.0, min(1.0, value / limit))


@kernel(_nrt=False)
def _describe_tower(position: Position, inputs: Floats) -> None:
    left = position[BARS_LEFT]
    inputs[0] = math.sqrt(left) * 0.25
    inputs[1] = min(left, 12) * 0.1
    for count in range(5):
        inputs[2 + count] = left == count
    inputs[7] = math.sqrt(min(position[SQUARES_LEFT], 400)) * 0.12
    inputs[8] = min(position[SQUARES_LEFT] / max(left, 1), 12.0) * 0.2
    inputs[9] = min(position[HORIZONTALS_LEFT], 14) * 0.12
    inputs[10] = min(position[HORIZONTALS_LEFT], 3) * 0.33
    for size in range(1, 7):
        free = position[FREE + 2 * size] + position[FREE + 2 * size + 1]
        inputs[10 + size] = 0.5 * (free > 0) + 0.15 * min(free, 8)
    large = 0
    for kind in range(14, 2 * position[LARGEST_SIZE] + 2):
        large += position[FREE + kind]
    inputs[17] = 0.5 * (large > 0) + 0.15 * min(large, 8)
    inputs[18] = min(position[FREE + 3] + position[FREE + 5], 4) * 0.3
    inputs[19] = min(position[FREE + 7], 4) * 0.3
    inputs[20] = position[SPARE_DICE]
    inputs[21] = position[STRIKE_IS_TURN]
    inputs[22] = position[IDLE_ROUNDS] ** 2 * 0.03
    inputs[23] = 3.0 * lead_weight(position)


@kernel(_nrt=False)
def _describe_round(position: Position, inputs: Floats) -> None:
    inputs[0] = position[TO_MOVE] == ROLL_DUE
    inputs[1] = position[POOL_PIPS] * 0.12
    inputs[2] = position[POOL_PIPS] > 0
    for index in range(3, 8):
        inputs[index] = 0.0
    most, second = 0, 0
    for face in range(2, 7):
        dice = position[GROUPS + face]
        inputs[6 + face] = dice * 0.3
        if dice:
            inputs[1 + min(dice, 6)] += 0.6
        most, second = max(most, dice), max(second, min(most, dice))
    inputs[13] = most * 0.3
    inputs[14] = second * 0.3
    inputs[15] = position[GROUPS + 2] > 0


@kernel(_nrt=False)
def _describe_seat(position: Position, seat: int, inputs: Floats) -> None:
    rival_score = rival_bars = rival_horizontals = rival_rivets = 0
    for other in range(position[PLAYERS]):
        if other != seat:
            rival_score = max(rival_score, half_points(position, other))
            rival_bars = max(rival_bars, position[BARS + other])
            rival_horizontals = max(rival_horizontals, position[HORIZONTALS + other])
            rival_rivets = max(rival_rivets, position[RIVETS + other])
    rivets, bars, horizontals = position[RIVETS + seat], position[BARS + seat], position[HORIZONTALS + seat]
    lead = 0.5 * (half_points(position, seat) - rival_score)
    inputs[0] = math.sqrt(min(rivets, 150)) * 0.22
    inputs[1] = min(rivets, 10) * 0.1
    inputs[2] = min(rivets, 5) * 0.2
    inputs[3] = rivets >= 1
    inputs[4] = rivets >= 2
    inputs[5] = rivets >= 4
    inputs[6] = _clip(rivets - rival_rivets, 10.0)
    inputs[7] = 2.0 * _clip(lead * lead_weight(position), 5.0)
    inputs[8] = _clip(lead, 6.0)
    inputs[9] = min(bars, 5) * 0.2
    inputs[10] = 1.5 * _clip(bars - rival_bars, 4.0)
    inputs[11] = _clip(bars - rival_bars, position[BARS_LEFT] + 1.0)
    inputs[12] = min(horizontals, 3) * 0.33
    inputs[13] = 1.5 * _clip(horizontals - rival_horizontals, 3.0)
    inputs[14] = _clip(horizontals - rival_horizontals, position[HORIZONTALS_LEFT] + 1.0)
    for token in range(3):
        inputs[15 + token] = position[TOKENS + token] == seat
    inputs[18] = position[ON_STRIKE + seat]
    turn = seat - position[FIRST] + (position[PLAYERS] if seat < position[FIRST] else 0)
    inputs[19] = position[TO_MOVE] >= 0 and turn >= position[TURNS_DONE]
