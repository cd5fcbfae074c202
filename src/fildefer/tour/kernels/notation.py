"""Between the plain rules' states and moves, and the kernels' arrays and integers."""

from collections.abc import Sequence

import numpy as np

from fildefer.tour import notation
from fildefer.tour.builds import spell_build
from fildefer.tour.dice import Counts, faces_of, groups_of, spell_roll
from fildefer.tour.kernels import rules
from fildefer.tour.kernels.rules import Position
from fildefer.tour.rules import TourState


def encode(state: TourState) -> Position:
    """A state as the kernels' array."""
    position = np.zeros(rules.POSITION_SIZE, np.int64)
    players = state.players
    position[rules.PLAYERS] = players
    position[rules.STRIKE_IS_TURN] = state.options.sabotage == "instead"
    position[rules.SPARE_DICE] = state.options.spare_dice
    limits = {rules.RIVET_LIMIT: state.options.rivet_limit, rules.STRIKE_LIMIT: state.options.strike_limit}
    for index, limit in limits.items():
        position[index] = rules.NO_LIMIT if limit is None else limit
    position[rules.FIXED_ORDER] = state.options.order == "fixed"
    position[rules.ROUND] = state.round
    position[rules.IDLE_ROUNDS] = state.idle_rounds
    if state.to_move is None:
        position[rules.TO_MOVE] = rules.OVER if state.is_over else rules.ROLL_DUE
        position[rules.FIRST] = state.opener(state.round + 1)
    else:
        position[rules.TO_MOVE] = state.to_move
        position[rules.FIRST] = state.first_seat
        position[rules.TURNS_DONE] = state.turns_done
        position[rules.HAS_STRUCK] = state.has_struck
        position[rules.POOL_PIPS] = state.pool
        position[rules.GROUPS + 1 : rules.GROUPS + 7] = state.groups
        if state.groups != groups_of(state.dice):
            position[rules.HAS_BUILT], position[rules.IDLE_ROUNDS] = 1, 0
    position[rules.TOKENS : rules.BARS] = [rules.NOBODY if seat is None else seat for seat in state.tokens]
    position[rules.BARS : rules.BARS + players] = state.bars
    position[rules.HORIZONTALS : rules.HORIZONTALS + players] = state.horizontals
    position[rules.RIVETS : rules.RIVETS + players] = state.rivets
    position[rules.SQUARES : rules.SQUARES + players] = state.squares
    position[rules.ON_STRIKE : rules.ON_STRIKE + players] = state.on_strike
    position[rules.STRIKES_CALLED : rules.STRIKES_CALLED + players] = state.strikes_called
    bars = zip(state.board.bars, state.owners, strict=True)
    set_free_bars(position, [bar.kind for bar, owner in bars if owner is None])
    position[rules.LARGEST_SIZE] = max(state.board.sizes)
    return position


def set_free_bars(position: Position, kinds: Sequence[int]) -> None:
    """Set the bars still to build, and the totals that follow from them."""
    position[rules.FREE :] = np.bincount(np.array(kinds, np.int64), minlength=rules.KINDS)
    position[rules.BARS_LEFT] = len(kinds)
    position[rules.SQUARES_LEFT] = sum(kind >> 1 for kind in kinds)
    position[rules.HORIZONTALS_LEFT] = sum(kind & 1 for kind in kinds)
    position[rules.LARGEST_SIZE] = max(kinds, default=0) >> 1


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
        return rules.STRIKE + numbers[0]
    if verb == "build":
        kinds = sorted((state.board.bars[number - 1].kind for number in numbers[1:]), reverse=True)
        return rules.build_move(numbers[0], kinds[0], sum(kinds[1:]))
    return rules.TAKE_POOL if verb == "pool" else rules.TAKE_RIVET


def spell_move(state: TourState, move: int) -> str:
    """A packed move in notation. A build takes the lowest free bars of its kinds."""
    action, *kinds = rules.unpack(move)
    if kinds[0]:
        return spell_build(state, action, [kind for kind in kinds if kind])
    if action >= rules.STRIKE:
        return f"strike {action - rules.STRIKE}"
    return "pool" if action == rules.TAKE_POOL else "rivet"
