"""The evaluation: a small neural network that forecasts how a game will end, one for each player count.

For each seat it gives the chance of winning and the *margin*, the final score minus the mean final score.
It only learns corrections to the scores as they stand, which keeps it sane on boards that it never saw.
"""

import math
from functools import cache
from importlib import resources
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fildefer.core.jit import COMPILED, inner
from fildefer.tour.kernels.features import Floats, describe, lead_weight, seat_in_place
from fildefer.tour.kernels.layout import MAX_PLAYERS, OVER, PLAYERS, TO_MOVE, Position
from fildefer.tour.kernels.rules import half_points, win_share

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
