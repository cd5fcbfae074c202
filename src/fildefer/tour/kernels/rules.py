"""The rules and the simple player. A position is one array of integers, and a move is one integer.

Bars of one size and orientation are interchangeable, so a position only counts the free bars of each
*kind*, `2 * size + is_horizontal`. Kind 0 stands for no bar. Moves are trusted to be legal, and change the
position in place.
"""

import numpy as np
from numpy.typing import NDArray

from fildefer.core.jit import entry, inner
from fildefer.tour.kernels.chance import Generator, below, throw_dice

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


BAR_COST = 2
STRIKE_COST = 5
IDLE_LIMIT = 8
TOKEN_MINIMUMS = (5, 3, 10)
TOKEN_WORTHS = (4, 3, 2)


@entry
def half_points(position: Position, seat: int) -> int:
    """Twice the seat's score."""
    total: int = 2 * position[SQUARES + seat] + position[RIVETS + seat]
    for token in range(3):
        if position[TOKENS + token] == seat:
            total += 2 * TOKEN_WORTHS[token]
    return total


@entry
def win_share(position: Position, seat: int) -> float:
    """The seat's share of the win if the game ended now: 1, 0, or a fraction in a tie."""
    own = half_points(position, seat)
    sharing = 0
    for other in range(position[PLAYERS]):
        score = half_points(position, other)
        if score > own:
            return 0.0
        sharing += score == own
    return 1.0 / sharing


@entry
def build_cost(position: Position, move: int) -> int:
    """The rivets that a build costs."""
    face, kind, lesser_kind = unpack(move)
    bought: int = max(0, (kind >> 1) + (lesser_kind >> 1) - position[GROUPS + face])
    return (2 * BAR_COST if lesser_kind else BAR_COST) + face * bought


@entry
def rivets_kept(position: Position, seat: int, gain: int) -> int:
    """How many of `gain` more rivets the seat has room for."""
    room: int = position[RIVET_LIMIT] - position[RIVETS + seat]
    return min(gain, room)


@entry
def may_strike(position: Position, target: int) -> bool:
    """Whether the seat to move may call a strike on `target`."""
    seat = position[TO_MOVE]
    return bool(
        target != seat
        and position[RIVETS + seat] >= STRIKE_COST
        and position[STRIKES_CALLED + seat] < position[STRIKE_LIMIT]
        and not position[HAS_STRUCK]
        and not position[ON_STRIKE + target]
    )


@inner
def list_builds(position: Position, moves: Moves) -> int:
    """Write the legal builds into `moves`, one for each face and choice of kinds. Returns their count."""
    rivets = position[RIVETS + position[TO_MOVE]]
    last_kind = 2 * position[LARGEST_SIZE] + 1
    count = 0
    for face in range(2, 7):
        dice = position[GROUPS + face]
        if dice == 0 or rivets < BAR_COST:
            continue
        least = 1 if position[SPARE_DICE] else dice
        most_alone = dice + (rivets - BAR_COST) // face
        most_split = dice + (rivets - 2 * BAR_COST) // face if rivets >= 2 * BAR_COST else 0
        for kind in range(2, min(last_kind, 2 * most_alone + 1) + 1):
            if position[FREE + kind] == 0:
                continue
            size = kind >> 1
            for lesser in range(max(0, 2 * (least - size)), min(kind, 2 * (most_split - size) + 1) + 1):
                if position[FREE + lesser] > (lesser == kind):
                    moves[count] = build_move(face, kind, lesser)
                    count += 1
            if size >= least:
                moves[count] = build_move(face, kind, 0)
                count += 1
    return count


@entry
def list_moves(position: Position, moves: Moves) -> int:
    """Write every legal move into `moves`, which has room for MAX_MOVES. Returns their count."""
    if position[TO_MOVE] < 0:
        return 0
    count = list_builds(position, moves)
    moves[count] = TAKE_RIVET
    count += 1
    if position[POOL_PIPS]:
        moves[count] = TAKE_POOL
        count += 1
    for target in range(position[PLAYERS]):
        if may_strike(position, target):
            moves[count] = STRIKE + target
            count += 1
    return count


@entry
def spellings(position: Position, move: int) -> int:
    """How many moves in the rules' notation this one stands for."""
    _, kind, lesser_kind = unpack(move)
    if kind == 0:
        return 1
    free: int = position[FREE + kind]
    if lesser_kind == 0:
        return free
    lesser_free: int = position[FREE + lesser_kind]
    return free * (free - 1) // 2 if kind == lesser_kind else free * lesser_free


@entry
def roll(position: Position, counts: int) -> None:
    """Open a round with these dice, packed as by `chance.throw_dice`."""
    pips = counts & 15
    for face in range(2, 7):
        dice = counts >> 4 * (face - 1) & 15
        position[GROUPS + face] = dice * (dice > 1)
        pips += face * (dice == 1)
    position[POOL_PIPS] = pips
    position[ROUND] += 1
    for seat in range(position[PLAYERS]):
        position[RIVETS + seat] += rivets_kept(position, seat, 1)
    _check_tokens(position, False)
    _find_mover(position)


@entry
def play(position: Position, move: int) -> None:
    """Make a legal move for the seat to move."""
    seat = position[TO_MOVE]
    action, kind, lesser_kind = unpack(move)
    if action == TAKE_RIVET:
        position[RIVETS + seat] += rivets_kept(position, seat, 1)
    elif action == TAKE_POOL:
        position[RIVETS + seat] += rivets_kept(position, seat, position[POOL_PIPS])
        position[POOL_PIPS] = 0
    elif action >= STRIKE:
        position[RIVETS + seat] -= STRIKE_COST
        position[STRIKES_CALLED + seat] += 1
        position[ON_STRIKE + action - STRIKE] = 1
    else:
        position[RIVETS + seat] -= build_cost(position, move)
        position[GROUPS + action] = 0
        position[HAS_BUILT] = 1
        position[IDLE_ROUNDS] = 0
        _claim_bar(position, kind)
        if lesser_kind:
            _claim_bar(position, lesser_kind)
    _check_tokens(position, kind != 0)
    if action >= STRIKE and not position[STRIKE_IS_TURN]:
        position[HAS_STRUCK] = 1
    else:
        position[HAS_STRUCK] = 0
        position[TURNS_DONE] += 1
        _find_mover(position)


@inner
def _claim_bar(position: Position, kind: int) -> None:
    seat = position[TO_MOVE]
    position[FREE + kind] -= 1
    position[BARS + seat] += 1
    position[BARS_LEFT] -= 1
    position[SQUARES + seat] += kind >> 1
    position[SQUARES_LEFT] -= kind >> 1
    position[HORIZONTALS + seat] += kind & 1
    position[HORIZONTALS_LEFT] -= kind & 1


@inner
def _check_tokens(position: Position, after_build: bool) -> None:
    for token in range(0 if after_build else 2, 3):
        counts = BARS + token * MAX_PLAYERS
        most, leader = TOKEN_MINIMUMS[token] - 1, NOBODY
        for seat in range(position[PLAYERS]):
            count = position[counts + seat]
            leader = seat if count > most else NOBODY if count == most else leader
            most = max(most, count)
        holder = position[TOKENS + token]
        keeps = holder != NOBODY and position[counts + holder] == most >= TOKEN_MINIMUMS[token]
        position[TOKENS + token] = holder if keeps else leader


@inner
def _find_mover(position: Position) -> None:
    """Pass over the seats on strike, and close the round after its last turn."""
    players = position[PLAYERS]
    while position[TURNS_DONE] < players:
        seat = position[FIRST] + position[TURNS_DONE]
        seat -= players if seat >= players else 0
        if not position[ON_STRIKE + seat]:
            position[TO_MOVE] = seat
            return
        position[ON_STRIKE + seat] = 0
        position[TURNS_DONE] += 1
    position[IDLE_ROUNDS] += 1 - position[HAS_BUILT]
    position[HAS_BUILT] = position[TURNS_DONE] = position[POOL_PIPS] = 0
    for face in range(2, 7):
        position[GROUPS + face] = 0
    position[FIRST] = 0 if position[FIXED_ORDER] or position[FIRST] + 1 == players else position[FIRST] + 1
    is_over = position[BARS_LEFT] == 0 or position[IDLE_ROUNDS] >= IDLE_LIMIT
    position[TO_MOVE] = OVER if is_over else ROLL_DUE


@entry
def simple_move(position: Position, generator: Generator) -> int:
    """The move of highest value, in tenths of a point. Each tied move of the notation is as likely."""
    seat = position[TO_MOVE]
    rivets = position[RIVETS + seat]
    largest = position[LARGEST_SIZE]
    choice, best, ties = TAKE_RIVET, 5 * rivets_kept(position, seat, 1), 1
    if position[POOL_PIPS]:
        value = 5 * rivets_kept(position, seat, position[POOL_PIPS]) + (10 if rivets < 3 else 0)
        if value > best:
            choice, best = TAKE_POOL, value
        else:
            choice, ties = TAKE_POOL if below(generator, 2) else TAKE_RIVET, 2
    for face in range(2, 7):
        dice = position[GROUPS + face]
        if dice == 0:
            continue
        for squares in range(1 if position[SPARE_DICE] else dice, 2 * largest + 1):
            price = face * max(0, squares - dice)
            base = 10 * squares - 5 * price
            # Two horizontal bars add the most, 2; and buying more dice never raises the base.
            if price + BAR_COST > rivets or (squares >= dice and base + 2 < best):
                break
            for small in range(squares // 2 + 1 if price + 2 * BAR_COST <= rivets else 1):
                large = squares - small
                if large > largest:
                    continue
                # Of two bars of one size, the horizontal one is always worth more.
                kind = 2 * large + (position[FREE + 2 * large + 1] > 0)
                lesser = 2 * small + (position[FREE + 2 * small + 1] > (small == large))
                value = base - (10 if small else 5) + 6 * ((kind & 1) + (lesser & 1))
                if value < best:
                    continue
                move = build_move(face, kind, lesser)
                ways = spellings(position, move)
                if ways == 0:
                    continue
                ties = ties + ways if value == best else ways
                if value > best or below(generator, ties) < ways:
                    choice, best = move, value
    return choice


@entry
def finish_simply(position: Position, generator: Generator) -> None:
    """Play to the end of the game with the simple player in every seat."""
    while position[TO_MOVE] != OVER:
        if position[TO_MOVE] == ROLL_DUE:
            roll(position, throw_dice(generator))
        else:
            play(position, simple_move(position, generator))
