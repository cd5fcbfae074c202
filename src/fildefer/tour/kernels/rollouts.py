"""Playing on from a position with imagined dice, to see how turns compare."""

import numpy as np
from numpy.typing import NDArray

from fildefer.jit import kernel
from fildefer.tour.kernels.chance import Generator, reseed, throw_dice
from fildefer.tour.kernels.features import Floats
from fildefer.tour.kernels.layout import OVER, TO_MOVE, Position, copy_position
from fildefer.tour.kernels.network import Network, evaluate
from fildefer.tour.kernels.policy import Desk, Style, choose_turn, play_turn
from fildefer.tour.kernels.rules import roll


@kernel(_nrt=False)
def finish_round(
    position: Position, network: Network, style: Style, desk: Desk, generator: Generator
) -> None:
    while position[TO_MOVE] >= 0:
        play_turn(position, choose_turn(position, network, style, desk, generator))


@kernel(_nrt=False)
def roll_out(
    starts: NDArray[np.int64],
    rounds: int,
    first_seed: int,
    network: Network,
    style: Style,
    desk: Desk,
    generator: Generator,
    position: Position,
    forecasts: Floats,
) -> None:
    """From each start, which lies between two rounds, play `rounds` more and forecast the end.

    Fills `forecasts[start, sample]`. A sample has the same dice from every start, so that luck cancels
    out of their differences. `generator` and `position` are working room.
    """
    for start in range(len(starts)):
        for sample in range(forecasts.shape[1]):
            reseed(generator, first_seed + sample)
            copy_position(starts[start], position)
            for _ in range(rounds):
                if position[TO_MOVE] == OVER:
                    break
                roll(position, throw_dice(generator))
                finish_round(position, network, style, desk, generator)
            evaluate(position, network, forecasts[start, sample])
