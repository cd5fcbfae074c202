"""Temporal-difference learning with Adam: spells of play and spells of learning, in turn."""

import math
import random

import numpy as np

from fildefer.tour.kernels.chance import new_generator
from fildefer.tour.kernels.network import MARGIN_UNIT, MARGINS, Floats, input_count, network_from
from fildefer.tour.kernels.policy import new_scratch
from scripts.fit_tour.experience import BRANCHES, STEPS, Rows, Table, fill_rows, new_rows
from scripts.fit_tour.population import random_seating, random_start

Layers = list[Floats]

SPELLS = {4: 2000, 2: 1100, 6: 800, 3: 400, 5: 150}  # by player count
WIDTH = 96  # of the first layer
RATE = 0.0008  # Adam's step, which falls to nothing in the course of a fit

# In groups of branches.
FRESH = 700 * STEPS  # played in a spell
MEMORY = 24 * FRESH
BATCH = 128
BATCHES = 48  # a spell
# The weight of the error that a group's branches share, which is mostly luck. Their differences weigh 1.
SHARED_WEIGHT = 0.1
MARGIN_WEIGHT = 0.1
WARM_UP_SPELLS = 12
TABLES = 4000  # starts, and seatings, to draw from
SNAPSHOTS = 4  # taken in the course of a fit, to join the earlier selves


def grown(layers: Layers, players: int, width: int, rng: np.random.Generator) -> Layers:
    """The same function, with today's inputs and at least `width` units in the first layer."""
    first, second, third = layers
    first = np.insert(first, [len(first) - 1] * (input_count(players) + 1 - len(first)), 0, axis=0)
    added = max(0, width - first.shape[1])
    first = np.hstack([first, rng.normal(0, math.sqrt(1 / len(first)), (len(first), added))])
    second = np.insert(second, [len(second) - 1] * added, 0, axis=0)
    return [np.array(layer, np.float32, order="C") for layer in (first, second, third)]


def gradients(layers: Layers, groups: Rows, players: int) -> Layers:
    """Of the cross-entropy of the chances plus the squared error of the margins, mostly within each group."""
    rows = Rows(*(array.reshape(-1, array.shape[2]) for array in groups))
    activations = [rows.inputs]
    for layer in layers[:-1]:
        activations.append(np.maximum(activations[-1] @ layer[:-1] + layer[-1], 0))
    outputs = (activations[-1] @ layers[-1][:-1] + layers[-1][-1]).T.copy()
    offsets, returns = rows.offsets.T, rows.returns.T
    chances, margins = slice(players), slice(MARGINS, MARGINS + players)
    log_odds = outputs[chances] + offsets[chances]
    odds = np.exp(log_odds - log_odds.max(axis=0))
    scores = outputs[margins] + offsets[margins] / MARGIN_UNIT
    errors = np.zeros_like(outputs)
    errors[chances] = odds / odds.sum(axis=0) - returns[chances]
    errors[margins] = MARGIN_WEIGHT * (scores - scores.mean(axis=0) - returns[margins] / MARGIN_UNIT)
    by_group = (errors.T * rows.is_live).reshape(-1, BRANCHES, len(errors))
    by_group -= (1 - SHARED_WEIGHT) * by_group.mean(axis=1, keepdims=True)
    error = by_group.reshape(-1, len(errors)) * rows.is_live / len(rows.inputs)
    result = []
    for depth in reversed(range(len(layers))):
        result.append(np.vstack([activations[depth].T @ error, error.sum(axis=0)]))
        if depth:
            error = (error @ layers[depth][:-1].T) * (activations[depth] > 0)
    return result[::-1]


def fit_from(players: int, earlier: Layers, spells: int | None, seed: int) -> Layers:
    """New layers that go on from earlier ones, which may lack today's inputs and width."""
    rng = np.random.default_rng(seed)
    start, rival = grown(earlier, players, WIDTH, rng), grown(earlier, players, 0, rng)
    return fit(players, start, rival, spells or SPELLS[players], RATE, seed)


def fit(players: int, start: Layers, rival: Layers, spells: int, rate: float, seed: int) -> Layers:
    """Learn from `start` for this many spells. The earlier selves are `rival` and its own snapshots."""
    rng, shuffler, generator = random.Random(seed), np.random.default_rng(seed), new_generator(seed)
    layers = [layer.copy() for layer in start]
    means, squares = [np.zeros_like(layer) for layer in layers], [np.zeros_like(layer) for layer in layers]
    seating, struck_by = np.zeros((2, players), np.int64)
    table = Table(seating, network_from(*layers), network_from(*rival), new_scratch(), struck_by)
    starts = np.array([random_start(players, rng) for _ in range(TABLES)])
    seatings = np.array([random_seating(players, rng) for _ in range(TABLES)])
    memory, snapshots = new_rows(MEMORY, players), []
    for spell in range(spells):
        if spell >= spells * (len(snapshots) + 1) / (SNAPSHOTS + 1):
            snapshots.append(network_from(*(layer.copy() for layer in layers)))
        earlier = rng.choice(snapshots) if snapshots and rng.random() < 0.2 else table.earlier
        fresh = Rows(*(array[spell * FRESH % MEMORY :][:FRESH] for array in memory))
        fill_rows(starts, seatings, table._replace(earlier=earlier), generator, fresh)
        step_size = rate * min((spell + 1) / WARM_UP_SPELLS, 1 - spell / spells)
        for chosen in shuffler.integers(min((spell + 1) * FRESH, MEMORY), size=(BATCHES, BATCH)):
            slopes = gradients(layers, Rows(*(array[chosen] for array in memory)), players)
            for layer, slope, mean, square in zip(layers, slopes, means, squares, strict=True):
                # The tiny terms keep the moments of idle units out of the slow denormal range.
                mean += 0.1 * (slope - mean) + 1e-20
                square += 0.005 * (slope * slope - square) + 1e-20
                layer -= step_size * mean / (np.sqrt(square) + 1e-8)
    return layers
