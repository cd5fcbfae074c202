"""Flat Monte Carlo for La Tour Majestueuse: the rival that `master` must beat at equal time."""

import time

import numpy as np
from numba import njit
from numpy.typing import NDArray

from fildefer.tour.kernels import rules
from fildefer.tour.kernels.chance import Generator, new_generator
from fildefer.tour.kernels.notation import encode, spell_move
from fildefer.tour.kernels.rules import Moves, Position, finish_simply
from fildefer.tour.rules import TourState

PLAYOUTS_A_BATCH = 300


@njit
def _play_out(
    position: Position, moves: Moves, times: int, generator: Generator, wins: NDArray[np.float64]
) -> None:
    trial = position.copy()
    for index in range(len(moves)):
        for _ in range(times):
            rules.copy_position(position, trial)
            rules.play(trial, moves[index])
            finish_simply(trial, generator)
            wins[index] += rules.win_share(trial, position[rules.TO_MOVE])


class FlatMonteCarlo:
    """Plays the move that wins most when simple players finish the game.

    It tries interchangeable bars only once and counts processor time, not the clock: both help it.
    """

    def __init__(self, seed: int, seconds: float) -> None:
        self._generator = new_generator(seed)
        self._seconds = seconds

    def choose(self, state: TourState) -> str:
        position = encode(state)
        moves = np.zeros(rules.MAX_MOVES, np.int64)
        moves = moves[: rules.list_moves(position, moves)]
        wins = np.zeros(len(moves))
        _play_out(position, moves, 0, self._generator, wins)  # Compiles, before the clock starts.
        deadline = time.process_time() + self._seconds
        while len(moves) > 1 and time.process_time() < deadline:
            _play_out(position, moves, 1 + PLAYOUTS_A_BATCH // len(moves), self._generator, wins)
        # Among moves that win alike, as when the game is decided, the one that scores most at once.
        tied = [spell_move(state, move) for move in moves[wins == wins.max()]]
        return max(tied, key=lambda move: state.play(move).scores[position[rules.TO_MOVE]])
