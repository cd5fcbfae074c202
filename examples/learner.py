"""Teach a small network two-player Tour by self-play, with NumPy alone. `docs/ai.md` shows how to run it."""

import functools
import json
import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Threads slow such small products down.

import numpy as np

from fildefer.adapters.batch import Batch

WEIGHTS = "learner.npz"
HIDDEN = 64


def think(weights, observations, masks):
    """The hidden layer, and each action's probability."""
    hidden = np.maximum(observations @ weights[0] + weights[1], 0)
    logits = np.where(masks, hidden @ weights[2], -np.inf)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return hidden, odds / odds.sum(axis=1, keepdims=True)


def play(batch, weights, rng, steps=64):
    """Each step's arrays, with what its game then earned the seat that moved: 0 if it has yet to end."""
    history = []
    for _ in range(steps):
        observations, seats = batch.observations, batch.to_move
        hidden, chances = think(weights, observations, batch.masks)
        sums = chances.cumsum(axis=1)
        actions = (sums > rng.random((batch.size, 1)) * sums[:, -1:]).argmax(axis=1)
        history.append((observations, hidden, chances, actions, seats, *batch.step(actions)))
    outcomes = 0
    for *arrays, seats, rewards, finished in reversed(history):
        outcomes = np.where(finished[:, None], rewards, outcomes)
        yield *arrays, outcomes[np.arange(batch.size), seats]


def train(rounds=200, size=1024):
    """REINFORCE: make the winner's moves likelier, and the loser's less so."""
    batch, rng = Batch("tour", size), np.random.default_rng(0)
    shapes = (batch.observations.shape[1], HIDDEN), (HIDDEN,), (HIDDEN, batch.masks.shape[1])
    weights = [rng.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
    squares = [np.zeros_like(layer) for layer in weights]
    for done in range(rounds):
        slopes = [np.zeros_like(layer) for layer in weights]
        for observations, hidden, chances, actions, outcomes in play(batch, weights, rng):
            chances[np.arange(size), actions] -= 1
            errors = chances * outcomes[:, None]
            earlier = (errors @ weights[2].T) * (hidden > 0)
            parts = observations.T @ earlier, earlier.sum(axis=0), hidden.T @ errors
            slopes = [slope + part for slope, part in zip(slopes, parts, strict=True)]
        for layer, slope, square in zip(weights, slopes, squares, strict=True):  # RMSProp
            square += 0.1 * (slope**2 - square)
            layer -= 0.02 * (1 - done / rounds) * slope / (np.sqrt(square) + 1e-3)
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
        _, chances = think(weights, batch.observations, batch.masks)
        return batch.action_to_move(0, chances.argmax())


if __name__ == "__main__":
    train()
