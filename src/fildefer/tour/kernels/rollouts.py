"""Playing on from a position with imagined dice, to see how turns compare."""

import numpy as np
from numpy.typing import NDArray

from fildefer.jit import kernel
from fildefer.tour.kernels.chance import Generator, reseed, throw_dice
from fildefer.tour.kernels.features import Floats
from fildefer.tour.kernels.layout import OVER, PLAYERS, TO_MOVE, Position, copy_position
from fildefer.tour.kernels.network import Network, evaluate
from fildefer.tour.kernels.policy import Scratch, Style, choose_turn, play_turn
from fildefer.tour.kernels.rules import play, roll
from fildefer.tour.kernels.simple import simple_move

SEED_BITS = 48
MAX_ROUNDS = 1000


@kernel(_nrt=False)
def finish_round(
    position: Position, viewer: int, network: Network, style: Style, scratch: Scratch, generator: Generator
) -> None:
    """Play to the end of the round. The viewer and a lone rival use the evaluation."""
    while position[TO_MOVE] >= 0:
        if position[TO_MOVE] == viewer or position[PLAYERS] == 2:
            play_turn(position, choose_turn(position, network, style, scratch, generator))
        else:
            play(position, simple_move(position, generator))


@kernel(_nrt=False)
def roll_out(
    starts: NDArray[np.int64],
    viewer: int,
    rounds: int,
    seed: int,
    network: Network,
    style: Style,
    scratch: Scratch,
    generator: Generator,
    position: Position,
    forecasts: Floats,
) -> None:
    """From each start, finish the round, play `rounds` more, and forecast the end.

    Fills `forecasts[start, sample]`. A sample has the same dice from every start, so that luck cancels
    out of their differences. `seed` has up to SEED_BITS. `generator` and `position` are working arrays.
    """
    for start in range(len(starts)):
        for sample in range(forecasts.shape[1]):
            copy_position(starts[start], position)
            for ahead in range(rounds + 1):
                if position[TO_MOVE] == OVER:
                    break
                # Anew each round, since breaking ties draws numbers too.
                reseed(generator, (seed + sample) * (MAX_ROUNDS + 1) + ahead)
                if ahead:
                    roll(position, throw_dice(generator))
                finish_round(position, viewer, network, style, scratch, generator)
            evaluate(position, viewer, network, forecasts[start, sample])
