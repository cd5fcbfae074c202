"""Playing on from a position with imagined dice, to see how turns compare."""

import numpy as np
from numpy.typing import NDArray

from fildefer.core.jit import entry, inlined
from fildefer.tour.kernels.chance import Generator, next_word, reseed, throw_dice
from fildefer.tour.kernels.features import Floats
from fildefer.tour.kernels.layout import (
    OVER,
    PLAYERS,
    ROUND,
    STRIKES_CALLED,
    TO_MOVE,
    Position,
    copy_position,
)
from fildefer.tour.kernels.network import Network, evaluate
from fildefer.tour.kernels.policy import Scratch, Style, choose_turn, play_turn
from fildefer.tour.kernels.rules import play, roll
from fildefer.tour.kernels.simple import simple_move

SEED_BITS = 48
MAX_ROUNDS = 1000
# The odds that a rival is one who strikes, at the start, and their factor for each round without a strike.
STRIKER_ODDS = 4.0
ODDS_A_QUIET_ROUND = 0.75


@entry
def draw_planners(position: Position, viewer: int, generator: Generator) -> int:
    """The seats that will choose by the evaluation, and so strike and answer strikes, as one bit each.

    The viewer does, as do a lone rival and any rival that has struck. Another rival is the more likely
    to be a simple player, the longer it has gone without a strike.
    """
    odds = STRIKER_ODDS * ODDS_A_QUIET_ROUND ** float(position[ROUND])
    planners = 0
    for seat in range(position[PLAYERS]):
        is_drawn = next_word(generator) < 2**32 * odds / (1 + odds)
        if is_drawn or seat == viewer or position[PLAYERS] == 2 or position[STRIKES_CALLED + seat] > 0:
            planners |= 1 << seat
    return planners


@inlined
def finish_round(
    position: Position, planners: int, network: Network, style: Style, scratch: Scratch, generator: Generator
) -> None:
    """Play to the end of the round. The seats with a bit set in `planners` choose by the evaluation."""
    while position[TO_MOVE] >= 0:
        if planners >> position[TO_MOVE] & 1:
            play_turn(position, choose_turn(position, network, style, scratch, generator))
        else:
            play(position, simple_move(position, generator))


@entry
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

    Fills `forecasts[start, sample]`. A sample has the same dice and rivals from every start, so that luck
    cancels out of their differences. `seed` has up to SEED_BITS. `generator` and `position` are for work.
    """
    for start in range(len(starts)):
        for sample in range(forecasts.shape[1]):
            copy_position(starts[start], position)
            first_seed = (seed + sample) * (MAX_ROUNDS + 2)
            reseed(generator, first_seed)
            planners = draw_planners(position, viewer, generator)
            for ahead in range(rounds + 1):
                if position[TO_MOVE] == OVER:
                    break
                # Anew each round, since breaking ties draws numbers too.
                reseed(generator, first_seed + 1 + ahead)
                if ahead:
                    roll(position, throw_dice(generator))
                finish_round(position, planners, network, style, scratch, generator)
            evaluate(position, viewer, network, forecasts[start, sample])
