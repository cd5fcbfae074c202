"""Playing games, and turning them into rows to learn from: what the network saw, and how things went.

A choice depends on the differences between the positions that a turn can reach, and those are tiny beside
the luck of one roll. So the learner's turn is played in several ways, and each *branch* goes on with the same
dice. Luck then cancels out of the differences between their returns.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from fildefer.tour.kernels import rules
from fildefer.tour.kernels.chance import Generator, below, next_word, reseed, throw_dice
from fildefer.tour.kernels.network import (
    FORECAST_SIZE,
    MARGINS,
    Floats,
    Network,
    evaluate,
    input_count,
    lead_weight,
    seat_in_place,
)
from fildefer.tour.kernels.policy import (
    Scratch,
    Style,
    choose_turn,
    forecast_turn,
    pick,
    play_turn,
    split_turn,
    weigh_turns,
)
from fildefer.tour.kernels.rules import (
    OVER,
    PLAYERS,
    ROLL_DUE,
    TO_MOVE,
    Position,
    copy_position,
    half_points,
    roll,
)
from scripts.fit_tour.population import EARLIER_SELF, LEARNER, turn_by_rule

BRANCHES = 4
STEPS = 3  # that a branch is followed for: rounds, or turns with two players
LAMBDA = 0.6  # a step

LEARNER_STYLE = Style(win_worth=80.0, blur=0.0, breadth=1)
EARLIER_STYLE = Style(win_worth=20.0, blur=1.7, breadth=1)
BRANCHING_STYLE = Style(win_worth=80.0, blur=5.0, breadth=3)


class Rows(NamedTuple):
    """By group and branch. `offsets` is what `evaluate` adds to the outputs. Seats go by place."""

    inputs: Floats
    offsets: Floats
    returns: Floats
    is_live: Floats  # 0 where the game is over, and so needs no forecast


class Table(NamedTuple):
    """Who plays. `struck_by` is each seat's last unanswered striker."""

    seating: NDArray[np.int64]
    learner: Network
    earlier: Network
    scratch: Scratch
    struck_by: NDArray[np.int64]


def new_rows(groups: int, players: int) -> Rows:
    """Zeroed rows."""
    sizes = (input_count(players), FORECAST_SIZE, FORECAST_SIZE, 1)
    return Rows(*(np.zeros((groups, BRANCHES, size), np.float32) for size in sizes))


@njit
def fill_rows(
    starts: NDArray[np.int64], seatings: NDArray[np.int64], table: Table, generator: Generator, rows: Rows
) -> None:
    """Fill `rows`, whose length is a multiple of STEPS, from games with random starts and seatings."""
    lines = np.zeros((BRANCHES, STEPS + 1, rules.POSITION_SIZE), np.int64)
    outcome, shared = np.zeros(FORECAST_SIZE, np.float32), generator.copy()
    grudges, position = table.struck_by.copy(), starts[0].copy()
    position[TO_MOVE], viewer, group = OVER, 0, 0
    while group < len(rows.inputs):
        if position[TO_MOVE] == OVER:
            copy_position(starts[below(generator, len(starts))], position)
            drawn, viewer = below(generator, len(seatings)), below(generator, position[PLAYERS])
            for place in range(position[PLAYERS]):
                table.seating[(viewer + place) % position[PLAYERS]] = seatings[drawn, place]
            table.struck_by.fill(rules.NOBODY)
        elif position[TO_MOVE] == ROLL_DUE:
            roll(position, throw_dice(generator))
        elif position[TO_MOVE] != viewer or below(generator, 4) == 0:
            _play_turn(position, table.seating[position[TO_MOVE]], table, generator)
        else:
            _branch(position, table, generator, lines)
            seed = next_word(generator) << 24
            _copy(table.struck_by, grudges)
            for branch in range(BRANCHES - 1, -1, -1):
                _copy(grudges, table.struck_by)
                _follow(lines[branch], position[rules.TURNS_DONE] > 0, seed, table, shared)
                _write_returns(lines[branch], viewer, table, outcome, rows, group, branch)
            copy_position(lines[0, STEPS], position)
            group += STEPS


@njit(_nrt=False)
def _copy(source: NDArray[np.int64], target: NDArray[np.int64]) -> None:
    for index in range(len(source)):
        target[index] = source[index]


@njit(_nrt=False)
def _play_turn(position: Position, sort: int, table: Table, generator: Generator) -> None:
    if sort == LEARNER:
        turn = choose_turn(position, table.learner, LEARNER_STYLE, table.scratch, generator)
    elif sort == EARLIER_SELF:
        turn = choose_turn(position, table.earlier, EARLIER_STYLE, table.scratch, generator)
    else:
        turn = turn_by_rule(sort, position, table.struck_by, table.scratch, generator)
    strike, move = split_turn(turn)
    if strike or (move >= rules.STRIKE and not rules.is_build(move)):
        table.struck_by[(strike or move) - rules.STRIKE] = position[TO_MOVE]
    play_turn(position, turn)


@njit(_nrt=False)
def _branch(position: Position, table: Table, generator: Generator, lines: NDArray[np.int64]) -> None:
    """Begin each line with one of the likelier turns, as the policy would see its result."""
    scratch = table.scratch
    count = weigh_turns(position, table.learner, BRANCHING_STYLE, scratch)
    for branch in range(BRANCHES):
        turn = pick(count, BRANCHING_STYLE.blur, scratch, generator)
        for index in range(count):
            scratch.worths[index] -= 1000 * (scratch.turns[index] == turn)
        forecast_turn(position, turn, table.learner, scratch)
        copy_position(scratch.trial, lines[branch, 0])


@njit(_nrt=False)
def _follow(
    line: NDArray[np.int64], is_second_turn: bool, seed: int, table: Table, shared: Generator
) -> None:
    """Play on from `line[0]`, a step to each further row. The same `seed` gives the same dice and whims."""
    is_duel = line[0, PLAYERS] == 2
    for step in range(1, STEPS + 1):
        position = line[step]
        copy_position(line[step - 1], position)
        # A duel's steps are a roll with the first turn, then the second turn, unless a strike skipped it.
        opens_round = not is_duel or step % 2 == is_second_turn
        if opens_round and position[TO_MOVE] == ROLL_DUE:
            reseed(shared, seed + 8 * step + 7)
            roll(position, throw_dice(shared))
        while position[TO_MOVE] >= 0:
            reseed(shared, seed + 8 * step + position[TO_MOVE])
            # Two players share one forecast, which is of good play by both.
            _play_turn(position, LEARNER if is_duel else table.seating[position[TO_MOVE]], table, shared)
            if is_duel:
                break


@njit(_nrt=False)
def _write_returns(
    line: NDArray[np.int64], viewer: int, table: Table, outcome: Floats, rows: Rows, first: int, branch: int
) -> None:
    """A row for each step of the line but the last, with its λ-return, in the groups from `first`."""
    net, forecast = table.learner, table.scratch.forecast
    evaluate(line[STEPS], viewer, net, forecast)
    for index in range(FORECAST_SIZE):
        outcome[index] = forecast[index]
    for step in range(STEPS - 1, -1, -1):
        for index in range(FORECAST_SIZE):
            outcome[index] = forecast[index] + LAMBDA * (outcome[index] - forecast[index])
        position, group = line[step], first + step
        evaluate(position, viewer, net, forecast)
        rows.is_live[group, branch, 0] = position[TO_MOVE] != OVER
        for index in range(len(net.inputs)):
            rows.inputs[group, branch, index] = net.inputs[index]
        offsets, returns = rows.offsets[group, branch], rows.returns[group, branch]
        for place in range(position[PLAYERS]):
            seat = seat_in_place(position, viewer, place)
            score = 0.5 * half_points(position, seat)
            offsets[place], offsets[MARGINS + place] = lead_weight(position) * score, score
            returns[place], returns[MARGINS + place] = outcome[seat], outcome[MARGINS + seat]
