"""How kernels see a game: a position is one array of integers, and a move is one integer.

Bars of one size and orientation are interchangeable, so a position only counts the free bars of each
*kind*, `2 * size + is_horizontal`. Kind 0 stands for no bar.
"""

import numpy as np
from numpy.typing import NDArray

from fildefer.core.jit import entry

Position = NDArray[np.int64]
Moves = NDArray[np.int64]

MAX_PLAYERS = 6
MAX_SIZE = 20
KINDS = 2 * MAX_SIZE + 2
# Five groups, each with every kind alone and in pairs; the rivet, the pool and five strikes.
MAX_MOVES = 5 * (2 * MAX_SIZE) * (2 * MAX_SIZE + 3) // 2 + 7

PLAYERS = 0
STRIKE_IS_TURN = 1
SPARE_DICE = 2
LARGEST_SIZE = 3
ROUND = 4
FIRST = 5  # the seat that opens this round, or the next one when a roll is due
TURNS_DONE = 6
TO_MOVE = 7  # a seat, ROLL_DUE or OVER
HAS_STRUCK = 8
IDLE_ROUNDS = 9  # whole rounds in a row with nothing built
HAS_BUILT = 10  # in this round
POOL_PIPS = 11
BARS_LEFT = 12
SQUARES_LEFT = 13
HORIZONTALS_LEFT = 14
RIVET_LIMIT = 15  # or NO_LIMIT
STRIKE_LIMIT = 16  # or NO_LIMIT
FIXED_ORDER = 17
GROUPS = 18  # + face: the dice of that group still on offer
TOKENS = GROUPS + 7  # + 0, 1, 2: who holds most bars, horizontals, rivets; or NOBODY
BARS = TOKENS + 3  # + seat, as are the next five
HORIZONTALS = BARS + MAX_PLAYERS
RIVETS = HORIZONTALS + MAX_PLAYERS
SQUARES = RIVETS + MAX_PLAYERS
ON_STRIKE = SQUARES + MAX_PLAYERS
STRIKES_CALLED = ON_STRIKE + MAX_PLAYERS
FREE = STRIKES_CALLED + MAX_PLAYERS  # + kind
POSITION_SIZE = FREE + KINDS

ROLL_DUE = -1
OVER = -2
NOBODY = -1
NO_LIMIT = 1_000_000

# A move's low four bits are its action. Actions 2 to 6 build with the group of that face.
TAKE_RIVET = 0
TAKE_POOL = 1
STRIKE = 8  # + the target's seat


@entry
def build_move(face: int, kind: int, lesser_kind: int) -> int:
    """`lesser_kind` is at most `kind`, and 0 for a single bar."""
    return face | kind << 4 | lesser_kind << 10


@entry
def unpack(move: int) -> tuple[int, int, int]:
    """A move's action and, for a build, its two kinds."""
    return move & 15, move >> 4 & 63, move >> 10


@entry
def is_build(move: int) -> bool:
    return move >= 16


@entry
def copy_position(source: Position, target: Position) -> None:
    for index in range(POSITION_SIZE):
        target[index] = source[index]
