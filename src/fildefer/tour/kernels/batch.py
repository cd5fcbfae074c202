"""Stepping many games, and describing each to a learner. `docs/ai.md` lists the observation's parts."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fildefer.adapters.encoding import RESTART, Flags, Floats, Ints, Journal, Outputs
from fildefer.core.jit import entry, kernel
from fildefer.tour.kernels import rules
from fildefer.tour.kernels.chance import throw_dice
from fildefer.tour.kernels.rules import (
    IDLE_LIMIT,
    OVER,
    PLAYERS,
    RIVETS,
    ROLL_DUE,
    TO_MOVE,
    Position,
    half_points,
    may_strike,
    play,
    roll,
    win_share,
)

# Counts are divided by these, which keeps them near 1 in ordinary games.
RIVET_UNIT, COUNT_UNIT, DICE_UNIT, FEW_UNIT, POINT_UNIT = 20, 10, 6, 5, 20
SEAT_VALUES = 12
# The price of a build that no rivets can pay for. A real one is at most 4 + 6 × 38.
BARRED = 255


class Sheet(NamedTuple):
    """What the games share. A *choice* is one or two kinds of bar, and a build is a face and a choice."""

    start: Position
    kinds: Ints  # those on the sheet
    moves: Ints  # [action] packed; a strike's target counts from the seat to move
    prices: NDArray[np.uint8]  # [face, dice in its group, choice]
    needs: Ints  # [one bar or two, choice] a bit for each of `kinds` that must have so many free


@entry
def step(
    sheet: Sheet,
    positions: Ints,
    generators: Ints,
    actions: Ints,
    first: int,
    last: int,
    barred: NDArray[np.uint8],
    journal: Journal,
    outputs: Outputs,
) -> None:
    players = sheet.start[PLAYERS]
    for game in range(first, last):
        position, action, length = positions[game], actions[game], journal.lengths[game]
        if action != RESTART:
            move = sheet.moves[action]
            if rules.STRIKE <= move < 16:
                move = rules.STRIKE + (move - rules.STRIKE + position[TO_MOVE]) % players
            play(position, move)
            journal.entries[game, length] = action
            length += 1
        while action == RESTART or position[TO_MOVE] < 0:
            if action != RESTART and position[TO_MOVE] == OVER:
                outputs.finished[game] = True
                for seat in range(players):
                    outputs.rewards[game, seat] = (players * win_share(position, seat) - 1) / (players - 1)
            if action == RESTART or position[TO_MOVE] != ROLL_DUE:
                rules.copy_position(sheet.start, position)
                journal.restarts[game] += 1
                length = action = 0
            dice = throw_dice(generators[game])
            roll(position, dice)
            journal.entries[game, length] = dice
            length += 1
        journal.lengths[game] = length
        outputs.to_move[game] = position[TO_MOVE]
        observe(sheet, position, position[TO_MOVE], outputs.observations[game])
        mark_legal(sheet, position, barred, outputs.masks[game])


@kernel(_nrt=False, forceinline=True)
def mark_legal(sheet: Sheet, position: Position, barred: NDArray[np.uint8], mask: Flags) -> None:
    """`barred` is for work, with room for each choice."""
    players, seat = position[PLAYERS], position[TO_MOVE]
    mask[0], mask[1] = True, position[rules.POOL_PIPS] > 0
    for place in range(1, players):
        mask[1 + place] = may_strike(position, seat + place - players * (seat + place >= players))
    rivets = np.uint8(min(position[RIVETS + seat], BARRED - 1))
    ones = twos = 0
    for slot in range(len(sheet.kinds)):
        free = position[rules.FREE + sheet.kinds[slot]]
        ones |= (free > 0) << slot
        twos |= (free > 1) << slot
    for choice in range(len(barred)):
        barred[choice] = BARRED * ((sheet.needs[0, choice] & ~ones | sheet.needs[1, choice] & ~twos) != 0)
    for face in range(2, 7):
        prices = sheet.prices[face, position[rules.GROUPS + face]]
        builds = mask[1 + players + (face - 2) * len(barred) :]
        for choice in range(len(barred)):
            builds[choice] = np.uint8(prices[choice] | barred[choice]) <= rivets


@kernel(_nrt=False, forceinline=True, error_model="numpy")
def observe(sheet: Sheet, position: Position, viewer: int, values: Floats) -> None:
    players, own = position[PLAYERS], half_points(position, viewer)
    is_open = position[TO_MOVE] >= 0
    for place in range(players):
        seat = viewer + place - players * (viewer + place >= players)
        turn = seat - position[rules.FIRST] + players * (seat < position[rules.FIRST])
        seen = values[place * SEAT_VALUES :]
        seen[0] = (half_points(position, seat) - own * (place > 0)) * (0.5 / POINT_UNIT)
        seen[1] = position[RIVETS + seat] * (1 / RIVET_UNIT)
        seen[2] = min(position[RIVETS + seat], COUNT_UNIT) * (1 / COUNT_UNIT)
        seen[3] = position[rules.BARS + seat] * (1 / COUNT_UNIT)
        seen[4] = position[rules.HORIZONTALS + seat] * (1 / COUNT_UNIT)
        seen[5] = position[rules.TOKENS] == seat
        seen[6] = position[rules.TOKENS + 1] == seat
        seen[7] = position[rules.TOKENS + 2] == seat
        seen[8] = position[rules.ON_STRIKE + seat]
        strikes_left = position[rules.STRIKE_LIMIT] - position[rules.STRIKES_CALLED + seat]
        seen[9] = strikes_left * (1 / FEW_UNIT) * (position[rules.STRIKE_LIMIT] != rules.NO_LIMIT)
        seen[10] = turn == 0
        seen[11] = is_open and turn >= position[rules.TURNS_DONE]
    seen = values[players * SEAT_VALUES :]
    for face in range(5):
        seen[face] = position[rules.GROUPS + 2 + face] * (1 / DICE_UNIT)
    seen[5] = position[rules.POOL_PIPS] * (1 / COUNT_UNIT)
    seen[6] = position[rules.IDLE_ROUNDS] * (1 / IDLE_LIMIT)
    seen[7] = position[rules.HAS_BUILT]
    seen[8] = position[rules.HAS_STRUCK]
    seen[9] = position[rules.BARS_LEFT] / sheet.start[rules.BARS_LEFT]
    seen = seen[10:]
    for slot in range(len(sheet.kinds)):
        seen[slot] = position[rules.FREE + sheet.kinds[slot]] * (1 / FEW_UNIT)
