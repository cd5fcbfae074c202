"""Whole games between `simple` or `hard` bots, with the facts that `fildefer balance` reports."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fildefer.core.jit import entry, inner
from fildefer.tour.kernels.chance import Generator, reseed, throw_dice
from fildefer.tour.kernels.network import Network
from fildefer.tour.kernels.policy import Scratch, Style, choose_turn, split_turn
from fildefer.tour.kernels.rules import (
    FREE,
    GROUPS,
    LARGEST_SIZE,
    NOBODY,
    ON_STRIKE,
    OVER,
    PLAYERS,
    ROLL_DUE,
    ROUND,
    SQUARES,
    SQUARES_LEFT,
    STRIKE,
    TAKE_POOL,
    TO_MOVE,
    TOKENS,
    Moves,
    Position,
    copy_position,
    half_points,
    play,
    roll,
    simple_move,
    unpack,
)

ROUNDS, MOVES, LEAD_CHANGES, BUILDS, PURCHASES, DICE_BOUGHT, SPLITS, STRIKES, POOLS, TURNS_LOST = range(10)


class Facts(NamedTuple):
    """One row a game. Scores are in half points."""

    counts: NDArray[np.int64]  # by the columns above
    scores: NDArray[np.int64]
    halfway_scores: NDArray[np.int64]  # after the round in which half of the squares were reached
    squares: NDArray[np.int64]  # built by each seat
    tokens: NDArray[np.int64]  # the final holders
    unbuilt: NDArray[np.int64]  # by kind of bar
    waits: NDArray[np.int64]  # by kind: the rounds that its bars began unbuilt, summed


class Planner(NamedTuple):
    network: Network
    style: Style
    scratch: Scratch


def new_facts(games: int, players: int, largest_size: int) -> Facts:
    """Zeroed facts, with a row for each game."""
    kinds = 2 * largest_size + 2
    widths = (TURNS_LOST + 1, players, players, players, 3, kinds, kinds)
    return Facts(*(np.zeros((games, width), np.int64) for width in widths))


@entry
def play_games(
    start: Position,
    first_seed: int,
    planner: Planner | None,
    facts: Facts,
    log: Moves,
    position: Position,
    dice: Generator,
    choices: Generator,
) -> None:
    """Fill zeroed `facts`. With no planner, the simple player plays.

    `log` gets the last game's moves, and its rolls as negative numbers. The other three are working arrays.
    """
    for game in range(len(facts.counts)):
        reseed(dice, 2 * (first_seed + game))
        reseed(choices, 2 * (first_seed + game) + 1)
        copy_position(start, position)
        ply, leader, is_past_halfway = 0, NOBODY, False
        while position[TO_MOVE] != OVER:
            if position[TO_MOVE] == ROLL_DUE:
                log[ply] = -throw_dice(dice)
                roll(position, -log[ply])
            else:
                if planner is None:
                    move = simple_move(position, choices)
                else:
                    turn = choose_turn(position, planner.network, planner.style, planner.scratch, choices)
                    strike, move = split_turn(turn)
                    move = strike if strike else move
                log[ply] = move
                _note_move(position, move, facts.counts[game], facts.waits[game])
                play(position, move)
            ply += 1
            if position[TO_MOVE] < 0:
                ahead = _note_scores(position, facts.scores[game])
                if ahead != NOBODY:
                    facts.counts[game, LEAD_CHANGES] += leader != NOBODY and leader != ahead
                    leader = ahead
                if not is_past_halfway:
                    _note_scores(position, facts.halfway_scores[game])
                    is_past_halfway = 2 * position[SQUARES_LEFT] <= start[SQUARES_LEFT]
        facts.counts[game, ROUNDS] = position[ROUND]
        # Every strike has cost a turn, but for those still running at the end.
        facts.counts[game, TURNS_LOST] = facts.counts[game, STRIKES]
        for seat in range(position[PLAYERS]):
            facts.counts[game, TURNS_LOST] -= position[ON_STRIKE + seat]
            facts.squares[game, seat] = position[SQUARES + seat]
        for token in range(3):
            facts.tokens[game, token] = position[TOKENS + token]
        for kind in range(2 * position[LARGEST_SIZE] + 2):
            facts.unbuilt[game, kind] = position[FREE + kind]
            facts.waits[game, kind] += position[FREE + kind] * position[ROUND]


@inner
def _note_move(position: Position, move: int, counts: NDArray[np.int64], waits: NDArray[np.int64]) -> None:
    action, kind, lesser_kind = unpack(move)
    counts[MOVES] += 1
    counts[POOLS] += action == TAKE_POOL
    counts[STRIKES] += action >= STRIKE
    if kind:
        bought = max(0, (kind >> 1) + (lesser_kind >> 1) - position[GROUPS + action])
        counts[BUILDS] += 1
        counts[PURCHASES] += bought > 0
        counts[DICE_BOUGHT] += bought
        waits[kind] += position[ROUND]
        if lesser_kind:
            counts[SPLITS] += 1
            waits[lesser_kind] += position[ROUND]


@inner
def _note_scores(position: Position, scores: NDArray[np.int64]) -> int:
    """Write down the scores, and return the sole leader or NOBODY."""
    best, leader = -1, NOBODY
    for seat in range(position[PLAYERS]):
        score = scores[seat] = half_points(position, seat)
        leader = seat if score > best else NOBODY if score == best else leader
        best = max(best, score)
    return leader
