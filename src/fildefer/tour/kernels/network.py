"""The evaluation: a small neural network that forecasts how a game will end, one for each player count.

For each seat it gives the chance of winning and the *margin*, the final score minus the mean final score.
It only learns corrections to the scores as they stand, which keeps it sane on boards that it never saw.

Its inputs stay near the range -2 to 2 on any board. They describe a position for a *viewer*, the seat that
plans, and list seats from that one. Two players share one description, since each expects the other to play
as well as itself. Any change to them calls for new weights: run `scripts/fit_tour`. Add inputs only at the
end, where earlier weights can be padded with zeros and so still serve as a start and as rivals.
"""

import math
from functools import cache
from importlib import resources
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fildefer.core.jit import COMPILED, inner
from fildefer.tour.kernels.rules import (
    BARS,
    BARS_LEFT,
    FIRST,
    FIXED_ORDER,
    FREE,
    GROUPS,
    HORIZONTALS,
    HORIZONTALS_LEFT,
    IDLE_ROUNDS,
    LARGEST_SIZE,
    MAX_PLAYERS,
    NO_LIMIT,
    ON_STRIKE,
    OVER,
    PLAYERS,
    POOL_PIPS,
    RIVET_LIMIT,
    RIVETS,
    ROLL_DUE,
    ROUND,
    SPARE_DICE,
    SQUARES_LEFT,
    STRIKE_IS_TURN,
    STRIKE_LIMIT,
    STRIKES_CALLED,
    TO_MOVE,
    TOKENS,
    TURNS_DONE,
    Position,
    half_points,
    win_share,
)

Floats = NDArray[np.float32]

TOWER_INPUTS = 24
ROUND_INPUTS = 16
SEAT_INPUTS = 20
OPENER_INPUTS = 8  # one a seat, rounded up: the network takes its inputs in fours
SUPPLY_INPUTS = 12
PURSE_INPUTS = 8  # a seat
LIMIT_INPUTS = 4  # for the table, then as many a seat


def input_count(players: int) -> int:
    """How many numbers describe a position."""
    by_seat = SEAT_INPUTS + PURSE_INPUTS + LIMIT_INPUTS
    return TOWER_INPUTS + ROUND_INPUTS + OPENER_INPUTS + SUPPLY_INPUTS + LIMIT_INPUTS + players * by_seat


@inner
def seat_in_place(position: Position, viewer: int, place: int) -> int:
    """The seat that comes at this place in the description."""
    players: int = position[PLAYERS]
    seat: int = (position[FIRST] if players == 2 else viewer) + place
    return seat - players if seat >= players else seat


@inner
def lead_weight(position: Position) -> float:
    """Roughly what a point of lead adds to the log-odds of winning: more as the tower fills."""
    return 1.0 / math.sqrt(2.0 + 0.7 * position[BARS_LEFT])


@inner
def describe(position: Position, viewer: int, inputs: Floats) -> None:
    """Fill the network's `inputs` for a position."""
    players = position[PLAYERS]
    seats = TOWER_INPUTS + ROUND_INPUTS
    openers = seats + players * SEAT_INPUTS
    supply = openers + OPENER_INPUTS
    purses = supply + SUPPLY_INPUTS
    limits = purses + players * PURSE_INPUTS
    _describe_tower(position, inputs)
    _describe_round(position, inputs[TOWER_INPUTS:])
    _describe_supply(position, inputs[supply:])
    _describe_limits(position, inputs[limits:])
    for place in range(players):
        seat = seat_in_place(position, viewer, place)
        _describe_seat(position, seat, inputs[seats + place * SEAT_INPUTS :])
        inputs[openers + place] = seat == position[FIRST]
        _describe_purse(position, seat, inputs[purses + place * PURSE_INPUTS :])
        _describe_room(position, seat, inputs[limits + (place + 1) * LIMIT_INPUTS :])


@inner
def _clip(value: float, limit: float) -> float:
    return max(-1.0, min(1.0, value * (1.0 / limit)))


@inner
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


@inner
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


@inner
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


@inner
def _describe_supply(position: Position, inputs: Floats) -> None:
    """Which bars are scarce, which decides what the last rolls can build."""
    for size in range(2, 7):
        upright, flat = position[FREE + 2 * size], position[FREE + 2 * size + 1]
        inputs[size - 2] = 0.7 * (flat > 0)
        inputs[size + 3] = 0.7 * (upright + flat == 1)
    inputs[10] = position[HORIZONTALS_LEFT] == 0
    inputs[11] = min(position[ROUND], 12) * 0.1


@inner
def _describe_purse(position: Position, seat: int, inputs: Floats) -> None:
    """What the seat's rivets can pay for, and how readily it has struck so far."""
    rivets, called = position[RIVETS + seat], position[STRIKES_CALLED + seat]
    richest_rival = 0
    for other in range(position[PLAYERS]):
        richest_rival = max(richest_rival, position[RIVETS + other] * (other != seat))
    inputs[0] = rivets >= 3
    inputs[1] = rivets >= 5
    inputs[2] = rivets >= 6
    inputs[3] = min(max(rivets - 8, 0), 16) * 0.08
    inputs[4] = _clip(rivets - richest_rival, 3.0)
    inputs[5] = _clip(rivets - richest_rival, 30.0)
    inputs[6] = called > 0
    inputs[7] = min(3.0 * called / (position[ROUND] + 2), 1.5)


@inner
def _describe_limits(position: Position, inputs: Floats) -> None:
    """All zero in the published game."""
    has_rivet_limit = position[RIVET_LIMIT] != NO_LIMIT
    inputs[0] = has_rivet_limit * 20.0 / position[RIVET_LIMIT]
    inputs[1] = has_rivet_limit
    inputs[2] = position[STRIKE_LIMIT] != NO_LIMIT
    inputs[3] = position[FIXED_ORDER]


@inner
def _describe_room(position: Position, seat: int, inputs: Floats) -> None:
    """How near the seat is to each limit. All zero in the published game."""
    room = position[RIVET_LIMIT] - position[RIVETS + seat]
    strikes_left = position[STRIKE_LIMIT] - position[STRIKES_CALLED + seat]
    inputs[0] = max(12 - room, 0) * 0.1
    inputs[1] = max(3 - room, 0) * 0.33
    inputs[2] = max(5 - strikes_left, 0) * 0.25
    inputs[3] = strikes_left == 0


WEIGHTS_FILE = "weights.npz"
# A forecast holds the chances from 0, and the margins from MARGINS.
MARGINS = MAX_PLAYERS
FORECAST_SIZE = 2 * MAX_PLAYERS
# Points for one unit of the network's output.
MARGIN_UNIT = 4.0

# Unsigned, which spares Numba the test for an index that counts from the end.
Rows = NDArray[np.uint32]


class Network(NamedTuple):
    """Three layers, each a row for every input and a last row of biases, and room for their results."""

    first: Floats
    second: Floats
    third: Floats
    inputs: Floats
    hidden: Floats
    deeper: Floats
    outputs: Floats
    rows: Rows


def network_from(first: Floats, second: Floats, third: Floats) -> Network:
    """A network with these layers, and its own arrays for their results."""
    sizes = (len(first) - 1, len(second) - 1, len(third) - 1, third.shape[1])
    inputs, hidden, deeper, outputs = (np.zeros(size, np.float32) for size in sizes)
    return Network(first, second, third, inputs, hidden, deeper, outputs, np.zeros(max(sizes), np.uint32))


def fitted_network(players: int) -> Network:
    """The network that ships with the package. Threads must not share the result."""
    return network_from(*_fitted_layers(players))


@cache
def _fitted_layers(players: int) -> tuple[Floats, ...]:
    with resources.files(__package__).joinpath(WEIGHTS_FILE).open("rb") as file, np.load(file) as weights:
        return tuple(weights[f"players{players}_layer{layer}"].astype(np.float32) for layer in range(3))


@inner
def _run_layer(weights: Floats, inputs: Floats, outputs: Floats, floor: float, rows: Rows) -> None:
    if not COMPILED:
        np.maximum(inputs @ weights[:-1] + weights[-1], floor, outputs)
        return
    # Over half of the inputs are zero, so list the rows of the others first.
    count = 0
    for index in range(len(inputs)):
        rows[count] = index
        count += inputs[index] != 0
    for unit in range(len(outputs)):
        outputs[unit] = weights[len(inputs), unit]
    # Four rows a pass, summed in a fixed order: this vectorises and rounds alike on every processor.
    for block in range(count // 4):
        i, j, k, m = rows[4 * block], rows[4 * block + 1], rows[4 * block + 2], rows[4 * block + 3]
        a, b, c, d = inputs[i], inputs[j], inputs[k], inputs[m]
        for unit in range(len(outputs)):
            outputs[unit] += (a * weights[i, unit] + b * weights[j, unit]) + (
                c * weights[k, unit] + d * weights[m, unit]
            )
    for index in range(count - count % 4, count):
        row = rows[index]
        value = inputs[row]
        for unit in range(len(outputs)):
            outputs[unit] += value * weights[row, unit]
    for unit in range(len(outputs)):
        outputs[unit] = max(outputs[unit], np.float32(floor))


@inner
def evaluate(position: Position, viewer: int, network: Network, forecast: Floats) -> None:
    """Fill `forecast` for a position between two turns, if `viewer` plays well. Exact once it is over."""
    players = position[PLAYERS]
    is_over = position[TO_MOVE] == OVER
    if not is_over:
        describe(position, viewer, network.inputs)
        _run_layer(network.first, network.inputs, network.hidden, 0.0, network.rows)
        _run_layer(network.second, network.hidden, network.deeper, 0.0, network.rows)
        _run_layer(network.third, network.deeper, network.outputs, -math.inf, network.rows)
    weight = lead_weight(position)
    highest, mean = -math.inf, 0.0
    for place in range(players):
        seat = seat_in_place(position, viewer, place)
        margin = 0.5 * half_points(position, seat)
        if not is_over:
            log_odds = weight * margin + network.outputs[place]
            forecast[seat] = log_odds
            highest = max(highest, log_odds)
            margin += MARGIN_UNIT * network.outputs[MARGINS + place]
        forecast[MARGINS + seat] = margin
        mean += margin / players
    total = 0.0
    for seat in range(players):
        forecast[seat] = win_share(position, seat) if is_over else math.exp(forecast[seat] - highest)
        total += forecast[seat]
    for seat in range(players):
        forecast[seat] /= total
        forecast[MARGINS + seat] -= mean
