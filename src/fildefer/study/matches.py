"""Games between bots."""

import random
from collections.abc import Sequence
from typing import TypeVar

from fildefer.game import Bot, State

S = TypeVar("S", bound=State)


def play_out(state: S, bots: Sequence[Bot], rng: random.Random) -> tuple[S, list[str]]:
    """Play to the end, with one bot a seat and dice from `rng`. Gives the last position and the moves."""
    moves = []
    while not state.is_over:
        seat = state.to_move
        moves.append(state.sample_chance(rng) if seat is None else bots[seat].choose(state))
        state = state.play(moves[-1])
    return state, moves
