"""The simple player, compiled. Values are in tenths of a point, so that ties are exact."""

from fildefer.core.jit import entry
from fildefer.tour.kernels.chance import Generator, below, throw_dice
from fildefer.tour.kernels.layout import (
    FREE,
    GROUPS,
    LARGEST_SIZE,
    OVER,
    POOL_PIPS,
    RIVETS,
    ROLL_DUE,
    SPARE_DICE,
    TAKE_POOL,
    TAKE_RIVET,
    TO_MOVE,
    Position,
    build_move,
)
from fildefer.tour.kernels.rules import BAR_COST, play, rivets_kept, roll, spellings


@entry
def simple_move(position: Position, generator: Generator) -> int:
    """The move of highest value. Each tied move of the rules' notation is equally likely."""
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
