"""Teach a small network two-player Tour by self-play, with NumPy alone. `docs/ai.md` shows how to run it."""

import functools
import json
import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Threads slow such small products down.

import numpy as np

from fildefer.adapters.batch import Batch

WEIGHTS = "learner.npz"
HIDDEN = 64
PACE = 0.004
LAMBDA = 0.7
CURIOSITY = 0.05  # A bonus for varied moves, which fades.


def think(weights, observations, masks):
    """The hidden layer, each action's probability, and the reward that the seat to move expects."""
    hidden = np.maximum(observations @ weights[0] + weights[1], 0)
    logits = np.where(masks, hidden @ weights[2], -np.inf)
    # The floor keeps out numbers so tiny that processors are slow with them.
    odds = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -20)) * masks
    return hidden, odds / odds.sum(axis=1, keepdims=True), hidden @ weights[3]


def play(batch, weights, rng, steps=8):
    """Each step's arrays, with how much better its move turned out than the mover expected: TD(λ)."""
    history = []
    for _ in range(steps + 1):
        observations, signs = batch.observations, 1 - 2 * batch.to_move.astype(np.float32)
        hidden, chances, values = think(weights, observations, batch.masks)
        values *= signs  # Seat 0's, of which seat 1's is the opposite.
        if len(history) < steps:
            sums = chances.cumsum(axis=1)
            actions = (sums > rng.random((batch.size, 1), np.float32) * sums[:, -1:]).argmax(axis=1)
            history.append((observations, hidden, chances, actions, signs, values, *batch.step(actions)))
    target = values
    for *arrays, signs, values, rewards, finished in reversed(history):
        target = np.where(finished, rewards[:, 0], target)
        yield *arrays, signs * (target - values)
        target = LAMBDA * target + (1 - LAMBDA) * values


def train(rounds=8000, size=256):
    """Actor-critic: make the moves that turned out well likelier, and learn what to expect."""
    batch, rng = Batch("tour", size), np.random.default_rng(0)
    inputs, actions = batch.observations.shape[1], batch.masks.shape[1]
    shapes = (inputs, HIDDEN), (HIDDEN,), (HIDDEN, actions), (HIDDEN,)
    weights = [rng.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
    squares = [np.zeros_like(layer) for layer in weights]
    for done in range(rounds):
        left = 1 - done / rounds
        steps = zip(*play(batch, weights, rng), strict=True)
        observations, hidden, chances, actions, gains = map(np.concatenate, steps)
        logs = np.log(chances + 1e-9)
        errors = chances * (gains[:, None] + CURIOSITY * left * (logs - (chances * logs).sum(1)[:, None]))
        errors[np.arange(len(actions)), actions] -= gains
        earlier = (errors @ weights[2].T - np.outer(gains, weights[3])) * (hidden > 0)
        slopes = observations.T @ earlier, earlier.sum(axis=0), hidden.T @ errors, -gains @ hidden
        for layer, slope, square in zip(weights, slopes, squares, strict=True):  # RMSProp
            square += 0.05 * (slope**2 - square)
            layer -= PACE * left * slope / (np.sqrt(square) + 1e-3)
        print(f"\r{done + 1} of {rounds}", end="\n" if done + 1 == rounds else "", flush=True)
    np.savez(WEIGHTS, *weights)


@functools.cache
def load(options):
    """The weights, and a batch of one game that turns positions into numbers."""
    with np.load(WEIGHTS) as saved:
        return list(saved.values()), Batch("tour", 1, options=json.loads(options))


class Bot:
    """For two players on the standard sheet."""

    def __init__(self, seed):
        pass

    def choose(self, state):
        weights, batch = load(json.dumps(state.options.to_data()))
        batch.set_position(0, state)
        _, chances, _ = think(weights, batch.observations, batch.masks)
        return batch.action_to_move(0, chances.argmax())


if __name__ == "__main__":
    train()
