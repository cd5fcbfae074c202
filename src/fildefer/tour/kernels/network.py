"""The evaluation: a small neural network that forecasts how a game will end, one for each player count.

For each seat it gives the chance of winning and the *margin*, the final score minus the mean final score.
It only learns corrections to the scores as they stand, which keeps it sane on boards that it never saw.
"""

import math
from functools import cache
from importlib import resources
from typing import NamedTuple

import numpy as np

from fildefer.jit import COMPILED, kernel
from fildefer.tour.kernels.features import Floats, describe, input_count, lead_weight, seat_in_place
from fildefer.tour.kernels.layout import MAX_PLAYERS, OVER, PLAYERS, TO_MOVE, Position
from fildefer.tour.kernels.rules import half_points, win_share

WEIGHTS_FILE = "weights.npz"
WIDTH = 64
# A forecast holds the chances from 0, and the margins from MARGINS.
MARGINS = MAX_PLAYERS
FORECAST_SIZE = 2 * MAX_PLAYERS
# Points for one unit of the network's output.
MARGIN_UNIT = 4.0


class Network(NamedTuple):
    """Three layers, each a row for every input and a last row of biases, and room for their results."""

    first: Floats
    second: Floats
    third: Floats
    inputs: Floats
    hidden: Floats
    deeper: Floats
    outputs: Floats


def network_from(first: Floats, second: Floats, third: Floats) -> Network:
    """A network with these layers, and its own arrays for their results."""
    sizes = (len(first) - 1, len(second) - 1, len(third) - 1, third.shape[1])
    return Network(first, second, third, *(np.zeros(size, np.float32) for size in sizes))


def fitted_network(players: int) -> Network:
    """The network that ships with the package. Threads must not share the result."""
    return network_from(*_fitted_layers(players))


def layer_shapes(players: int) -> list[tuple[int, int]]:
    """The rows and columns of each layer's weights."""
    return [(input_count(players) + 1, WIDTH), (WIDTH + 1, WIDTH // 2), (WIDTH // 2 + 1, FORECAST_SIZE)]


@cache
def _fitted_layers(players: int) -> tuple[Floats, ...]:
    with resources.files(__package__).joinpath(WEIGHTS_FILE).open("rb") as file, np.load(file) as weights:
        return tuple(weights[f"players{players}_layer{layer}"].astype(np.float32) for layer in range(3))


@kernel(_nrt=False)
def _run_layer(weights: Floats, inputs: Floats, outputs: Floats, floor: float) -> None:
    if not COMPILED:
        np.maximum(inputs @ weights[:-1] + weights[-1], floor, outputs)
        return
    count = len(inputs)
    for unit in range(len(outputs)):
        outputs[unit] = weights[count, unit]
    # Four rows a pass, summed in a fixed order: this vectorises and rounds alike on every processor.
    for block in range(count // 4):
        row = 4 * block
        a, b, c, d = inputs[row], inputs[row + 1], inputs[row + 2], inputs[row + 3]
        for unit in range(len(outputs)):
            outputs[unit] += (a * weights[row, unit] + b * weights[row + 1, unit]) + (
                c * weights[row + 2, unit] + d * weights[row + 3, unit]
            )
    for unit in range(len(outputs)):
        outputs[unit] = max(outputs[unit], np.float32(floor))


@kernel(_nrt=False)
def evaluate(position: Position, viewer: int, network: Network, forecast: Floats) -> None:
    """Fill `forecast` for a position between two turns, if `viewer` plays well. Exact once it is over."""
    players = position[PLAYERS]
    is_over = position[TO_MOVE] == OVER
    if not is_over:
        describe(position, viewer, network.inputs)
        _run_layer(network.first, network.inputs, network.hidden, 0.0)
        _run_layer(network.second, network.hidden, network.deeper, 0.0)
        _run_layer(network.third, network.deeper, network.outputs, -math.inf)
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
