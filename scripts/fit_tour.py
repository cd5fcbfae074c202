"""Fit the evaluation of La Tour Majestueuse by self-play, and write its weights into the package.

    python scripts/fit_tour.py                 # every player count, from nothing
    python scripts/fit_tour.py --players 2 --games 100000 --resume

The network plays itself on the standard sheet and on random ones, under every option, and learns the
λ-returns of its own games (temporal-difference learning) with Adam. With three players or more, most of
its rivals are simple players: against copies of itself alone, it learns to count on strikes that others
do not call, and then loses to them.
"""

import argparse
import math
import random
import time
from pathlib import Path

import numpy as np
from numba import njit
from numpy.typing import NDArray

import fildefer
from fildefer.tour.kernels import layout, network
from fildefer.tour.kernels.chance import Generator, below, new_generator, throw_dice
from fildefer.tour.kernels.features import Floats, input_count, lead_weight, seat_in_place
from fildefer.tour.kernels.network import FORECAST_SIZE, MARGIN_UNIT, MARGINS, Network, evaluate
from fildefer.tour.kernels.notation import encode, set_free_bars
from fildefer.tour.kernels.policy import (
    Desk,
    Style,
    choose_turn,
    forecast_turn,
    new_desk,
    pick,
    play_turn,
    weigh_turns,
)
from fildefer.tour.kernels.rules import half_points, roll
from fildefer.tour.kernels.simple import simple_move

WEIGHTS = Path(network.__file__).with_name(network.WEIGHTS_FILE)
GAMES = {2: 300_000, 4: 400_000, 3: 150_000, 5: 120_000, 6: 120_000}
STYLE = Style(win_worth=40.0, blur=0.0, breadth=3)
LAMBDA = 0.5  # a round
MIXED_GAMES = 30  # in a hundred, with three players or more: each rival may then be the network
FRESH = 8192  # positions played between two spells of learning
MEMORY = 16 * FRESH
BATCH = 512
BATCHES = 48
LONGEST_GAME = 1000  # rows; a longer game is cut, and learns from its last forecast


def random_start(players: int, rng: random.Random) -> layout.Position:
    """Half of the games are standard ones; the others vary the sheet and the options."""
    if rng.random() < 0.5:
        return encode(fildefer.new_game("tour", players=players))
    options = {
        "sabotage": "instead" if rng.random() < 0.3 else "extra",
        "spare_dice": rng.random() < 0.3,
        "start_rivets": [rng.randint(0, rng.choice((0, 4, 8, 20))) for _ in range(players)],
    }
    position = encode(fildefer.new_game("tour", players=players, options=options))
    if rng.random() < 0.5:
        largest = rng.choice((2, 3, 4, 4, 5, 5, 6, 6, 6, 7, 8, 10, 14, 20))
        smallest = min(largest, rng.choice((1, 1, 2, 2, 2, 3, 5, 8)))
        flat = rng.random() * 0.7
        count = rng.randint(1, rng.choice((8, 12, 20, 20, 30, 30, 50, 100)))
        set_free_bars(
            position, [2 * rng.randint(smallest, largest) + (rng.random() < flat) for _ in range(count)]
        )
    return position


@njit
def explore(
    position: layout.Position, net: Network, desk: Desk, generator: Generator, blur: float, regret: Floats
) -> int:
    """A turn chosen with some blur. What it gives up goes in `regret`, so that returns can make up for it."""
    count = weigh_turns(position, net, STYLE, desk)
    best, turn = desk.turns[np.argmax(desk.worths[:count])], pick(count, blur, desk, generator)
    if turn != best:
        for sign, each in ((1, best), (-1, turn)):
            forecast_turn(position, each, net, desk)
            for index in range(FORECAST_SIZE):
                regret[index] += sign * desk.forecast[index]
    return turn


@njit
def self_play(
    starts: NDArray[np.int64],
    net: Network,
    desk: Desk,
    generator: Generator,
    inputs: Floats,
    offsets: Floats,
    targets: Floats,
) -> int:
    """Fill the three arrays, a row a turn with two players and a row a round with more. Counts the games.

    `offsets` is what `evaluate` adds to the network's outputs. It and `targets` are by place, not by seat.
    """
    positions = np.zeros((LONGEST_GAME, layout.POSITION_SIZE), np.int64)
    seen = np.zeros((LONGEST_GAME, inputs.shape[1]), np.float32)
    forecasts = np.zeros((LONGEST_GAME, FORECAST_SIZE), np.float32)
    regrets = np.zeros((LONGEST_GAME + 1, FORECAST_SIZE), np.float32)
    row = games = 0
    while row < len(inputs):
        games += 1
        position = starts[below(generator, len(starts))].copy()
        blur = (0.0, 0.5, 1.0, 4.0)[below(generator, 4)]
        players = position[layout.PLAYERS]
        viewer = below(generator, players)
        fitted_seats = 1 << viewer
        if players == 2:
            fitted_seats = 0b11
        elif below(generator, 100) < MIXED_GAMES:
            fitted_seats |= below(generator, 64) | below(generator, 64)
        steps = 0
        regrets[0] = 0
        while position[layout.TO_MOVE] != layout.OVER and steps < LONGEST_GAME:
            seat = position[layout.TO_MOVE]
            if seat == layout.ROLL_DUE:
                roll(position, throw_dice(generator))
            elif not fitted_seats >> seat & 1:
                play_turn(position, simple_move(position, generator))
            elif seat != viewer and players > 2:
                play_turn(position, choose_turn(position, net, STYLE, desk, generator))
            else:
                play_turn(position, explore(position, net, desk, generator, blur, regrets[steps]))
            if position[layout.TO_MOVE] < 0 or (players == 2 and seat >= 0):
                evaluate(position, viewer, net, forecasts[steps])
                for index in range(len(net.inputs)):
                    seen[steps, index] = net.inputs[index]
                layout.copy_position(position, positions[steps])
                steps += 1
                regrets[steps] = 0
        decay = math.sqrt(LAMBDA) if players == 2 else LAMBDA
        outcome = forecasts[steps - 1].copy()
        for step in range(steps - 2, -1, -1):
            for index in range(FORECAST_SIZE):
                following = forecasts[step + 1, index]
                outcome[index] = following + decay * (outcome[index] - following) + regrets[step + 1, index]
            if row == len(inputs):
                break
            after = positions[step]
            for index in range(len(net.inputs)):
                inputs[row, index] = seen[step, index]
            for place in range(after[layout.PLAYERS]):
                seat = seat_in_place(after, viewer, place)
                score = 0.5 * half_points(after, seat)
                offsets[row, place], offsets[row, MARGINS + place] = lead_weight(after) * score, score
                targets[row, place], targets[row, MARGINS + place] = outcome[seat], outcome[MARGINS + seat]
            row += 1
    return games


def gradients(
    layers: list[Floats], inputs: Floats, offsets: Floats, targets: Floats, players: int
) -> list[Floats]:
    """Of the cross-entropy of the chances plus the Huber loss of the margins."""
    activations = [inputs]
    for layer in layers[:-1]:
        activations.append(np.maximum(activations[-1] @ layer[:-1] + layer[-1], 0))
    outputs = (activations[-1] @ layers[-1][:-1] + layers[-1][-1]).T.copy()
    offsets, targets = offsets.T, targets.T
    chances, margins = slice(players), slice(MARGINS, MARGINS + players)
    log_odds = outputs[chances] + offsets[chances]
    odds = np.exp(log_odds - log_odds.max(axis=0))
    scores = outputs[margins] + offsets[margins] / MARGIN_UNIT
    errors = np.zeros_like(outputs)
    errors[chances] = odds / odds.sum(axis=0) - targets[chances]
    errors[margins] = 0.25 * np.clip(scores - scores.mean(axis=0) - targets[margins] / MARGIN_UNIT, -2, 2)
    errors[margins] -= errors[margins].mean(axis=0)
    error = errors.T / len(inputs)
    result = []
    for depth in reversed(range(len(layers))):
        result.append(np.vstack([activations[depth].T @ error, error.sum(axis=0)]))
        if depth:
            error = (error @ layers[depth][:-1].T) * (activations[depth] > 0)
    return result[::-1]


def new_layers(players: int, rng: np.random.Generator) -> list[Floats]:
    layers = [
        rng.normal(0, math.sqrt(1 / rows), (rows, units)) for rows, units in network.layer_shapes(players)
    ]
    layers[-1] *= 0.05
    return [layer.astype(np.float32) for layer in layers]


def fit(players: int, games: int, seed: int, resume: bool, peak_rate: float) -> list[Floats]:
    rng, shuffler, generator = random.Random(seed), np.random.default_rng(seed), new_generator(seed)
    layers = [layer.copy() for layer in network.fitted_network(players)[:3]] if resume else None
    layers = layers or new_layers(players, shuffler)
    means, squares = [np.zeros_like(layer) for layer in layers], [np.zeros_like(layer) for layer in layers]
    net, desk = network.network_from(*layers), new_desk()
    starts = np.array([random_start(players, rng) for _ in range(6000)])
    memory = [np.zeros((MEMORY, size), np.float32) for size in (input_count(players), *[FORECAST_SIZE] * 2)]
    played = filled = steps = 0
    while played < games:
        fresh = slice(filled % MEMORY, filled % MEMORY + FRESH)
        played += self_play(starts, net, desk, generator, *(array[fresh] for array in memory))
        filled += FRESH
        for rows in shuffler.integers(min(filled, MEMORY), size=(BATCHES, BATCH)):
            steps += 1
            rate = peak_rate * min(1.0, steps / 300) * max(0.01, 1 - played / games)
            slopes = gradients(layers, *(array[rows] for array in memory), players)
            for layer, slope, mean, square in zip(layers, slopes, means, squares, strict=True):
                # The tiny terms keep the moments of idle units out of the slow denormal range.
                mean += 0.1 * (slope - mean) + 1e-20
                square += 0.005 * (slope * slope - square) + 1e-20
                layer -= rate * mean / (np.sqrt(square) + 1e-7)
    return layers


def save(players: int, layers: list[Floats]) -> None:
    weights = dict(np.load(WEIGHTS)) if WEIGHTS.exists() else {}
    weights |= {
        f"players{players}_layer{depth}": layer.astype(np.float16) for depth, layer in enumerate(layers)
    }
    draft = WEIGHTS.with_suffix(".new.npz")
    np.savez_compressed(draft, **weights)
    draft.replace(WEIGHTS)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--players", type=int, nargs="+", choices=GAMES, default=list(GAMES))
    parser.add_argument("--games", type=int, help="for each player count")
    parser.add_argument("--seed", type=int, default=1889)
    parser.add_argument("--rate", type=float, default=0.002, help="Adam's step, which then falls to nothing")
    parser.add_argument("--resume", action="store_true", help="start from the present weights")
    arguments = parser.parse_args()
    for players in arguments.players:
        games, started = arguments.games or GAMES[players], time.process_time()
        save(players, fit(players, games, arguments.seed, arguments.resume, arguments.rate))
        print(f"{players} players: {games} games in {time.process_time() - started:.0f} s", flush=True)


if __name__ == "__main__":
    main()
