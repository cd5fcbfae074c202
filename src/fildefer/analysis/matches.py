"""Games between bots."""

import random
from collections.abc import Iterator, Sequence
from typing import TypeVar

from fildefer.analysis.outside_bots import BotFailure
from fildefer.core.game import Bot, State
from fildefer.record import MAX_NAME, Record

S = TypeVar("S", bound=State)


def play_on(state: S, bots: Sequence[Bot], rng: random.Random) -> Iterator[tuple[str, S]]:
    """Each move to the end and the position after it, with one bot a seat and dice from `rng`."""
    while not state.is_over:
        seat = state.to_move
        move = state.sample_chance(rng) if seat is None else bots[seat].choose(state)
        state = state.play(move)
        yield move, state


def play_out(state: S, bots: Sequence[Bot], rng: random.Random) -> tuple[S, list[str]]:
    """Play to the end. Gives the last position and the moves."""
    steps = list(play_on(state, bots, rng))
    return steps[-1][1] if steps else state, [move for move, _ in steps]


def record_game(start: State, names: Sequence[str], bots: Sequence[Bot], rng: random.Random) -> Record:
    """A whole game. If an outside bot fails, its `BotFailure` gets the record so far."""
    players = tuple(name[:MAX_NAME] for name in names)
    moves, states = [], [start]
    try:
        for move, state in play_on(start, bots, rng):
            moves.append(move)
            states.append(state)
    except BotFailure as failure:
        failure.record = Record.unchecked(start, players, moves).dumps()
        raise
    return Record.unchecked(start, players, moves, states=tuple(states))
