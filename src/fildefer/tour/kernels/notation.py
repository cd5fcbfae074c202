"""Between the plain rules' states and moves, and the kernels' arrays and integers."""

from collections.abc import Sequence

import numpy as np

from fildefer.tour import notation
from fildefer.tour.builds import spell_build
from fildefer.tour.dice import Counts, faces_of, groups_of, spell_roll
from fildefer.tour.kernels import layout
from fildefer.tour.kernels.layout import Position
from fildefer.tour.rules import TourState


def encode(state: TourState) -> Position:
    """A state as the kernels' array."""
    position = np.zeros(layout.POSITION_SIZE, np.int64)
    players = state.players
    position[layout.PLAYERS] = players
    position[layout.STRIKE_IS_TURN] = state.options.sabotage == "instead"
    position[layout.SPARE_DICE] = state.options.spare_dice
    limits = {layout.RIVET_LIMIT: state.options.rivet_limit, layout.STRIKE_LIMIT: state.options.strike_limit}
    for index, limit in limits.items():
        position[index] = layout.NO_LIMIT if limit is None else limit
    position[layout.FIXED_ORDER] = state.options.order == "fixed"
    position[layout.ROUND] = state.round
    position[layout.IDLE_ROUNDS] = state.idle_rounds
    if state.to_move is None:
        position[layout.TO_MOVE] = layout.OVER if state.is_over else layout.ROLL_DUE
        position[layout.FIRST] = state.opener(state.round + 1)
    else:
        position[layout.TO_MOVE] = state.to_move
        position[layout.FIRST] = state.first_seat
        position[layout.TURNS_DONE] = state.turns_done
        position[layout.HAS_STRUCK] = state.has_struck
        position[layout.POOL_PIPS] = state.pool
        position[layout.GROUPS + 1 : layout.GROUPS + 7] = state.groups
        if state.groups != groups_of(state.dice):
            position[layout.HAS_BUILT], position[layout.IDLE_ROUNDS] = 1, 0
    position[layout.TOKENS : layout.BARS] = [layout.NOBODY if seat is None else seat for seat in state.tokens]
    position[layout.BARS : layout.BARS + players] = state.bars
    position[layout.HORIZONTALS : layout.HORIZONTALS + players] = state.horizontals
    position[layout.RIVETS : layout.RIVETS + players] = state.rivets
    position[layout.SQUARES : layout.SQUARES + players] = state.squares
    position[layout.ON_STRIKE : layout.ON_STRIKE + players] = state.on_strike
    position[layout.STRIKES_CALLED : layout.STRIKES_CALLED + players] = state.strikes_called
    bars = zip(state.board.bars, state.owners, strict=True)
    set_free_bars(position, [bar.kind for bar, owner in bars if owner is None])
    position[layout.LARGEST_SIZE] = max(state.board.sizes)
    return position


def set_free_bars(position: Position, kinds: Sequence[int]) -> None:
    """Set the bars still to build, and the totals that follow from them."""
    position[layout.FREE :] = np.bincount(np.array(kinds, np.int64), minlength=layout.KINDS)
    position[layout.BARS_LEFT] = len(kinds)
    position[layout.SQUARES_LEFT] = sum(kind >> 1 for kind in kinds)
    position[layout.HORIZONTALS_LEFT] = sum(kind & 1 for kind in kinds)
    position[layout.LARGEST_SIZE] = max(kinds, default=0) >> 1


def encode_dice(dice: Counts) -> int:
    """A roll, packed as by `chance.throw_dice`."""
    return sum(count << 4 * index for index, count in enumerate(dice))


def spell_dice(counts: int) -> str:
    """The roll of `chance.throw_dice`, in notation."""
    return spell_roll(faces_of(tuple(counts >> 4 * index & 15 for index in range(6))))


def encode_move(state: TourState, move: str) -> int:
    """A legal move that is not a roll."""
    verb, numbers = notation.parse(move)
    if verb == "strike":
        return layout.STRIKE + numbers[0]
    if verb == "build":
        kinds = sorted((state.board.bars[number - 1].kind for number in numbers[1:]), reverse=True)
        return layout.build_move(numbers[0], kinds[0], sum(kinds[1:]))
    return layout.TAKE_POOL if verb == "pool" else layout.TAKE_RIVET


def spell_move(state: TourState, move: int) -> str:
    """A packed move in notation. A build takes the lowest free bars of its kinds."""
    action, *kinds = layout.unpack(move)
    if kinds[0]:
        return spell_build(state, action, [kind for kind in kinds if kind])
    if action >= layout.STRIKE:
        return f"strike {action - layout.STRIKE}"
    return "pool" if action == layout.TAKE_POOL else "rivet"
