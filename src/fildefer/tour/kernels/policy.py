"""Choosing a turn by looking one turn ahead with the evaluation, and playing on with imagined dice.

A *turn* is a move, or a strike and the move that follows it, packed in one integer.

With a lone rival, the evaluation judges the position straight after the turn. With several, simple players
first finish the round; what real rivals do from then on is in the evaluation's weights.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fildefer.core.jit import entry, inlined, inner
from fildefer.tour.kernels.chance import Generator, new_generator, next_word, reseed, throw_dice
from fildefer.tour.kernels.network import FORECAST_SIZE, MARGINS, Floats, Network, evaluate
from fildefer.tour.kernels.rules import (
    IDLE_ROUNDS,
    MAX_MOVES,
    MAX_PLAYERS,
    OVER,
    PLAYERS,
    POOL_PIPS,
    POSITION_SIZE,
    ROUND,
    STRIKE,
    STRIKE_IS_TURN,
    STRIKES_CALLED,
    TAKE_POOL,
    TAKE_RIVET,
    TO_MOVE,
    Moves,
    Position,
    build_cost,
    copy_position,
    is_build,
    list_builds,
    may_strike,
    play,
    roll,
    simple_move,
    unpack,
)

# One bar or two, of which none, one or two are horizontal: the builds that differ for the tokens.
SHAPES = 5
MAX_BREADTH = 12
MAX_TURNS = MAX_PLAYERS * (SHAPES * MAX_BREADTH + 2)
# Rounds with nothing built after which `impatience` sets in, so that games end by building.
PATIENCE = 3


class Style(NamedTuple):
    """How to choose. Worths are in points of margin."""

    win_worth: float  # of going from a sure loss to a sure win
    blur: float  # the most by which a turn is misjudged, at random
    breadth: int  # builds of each shape to look at, at most MAX_BREADTH


class Scratch(NamedTuple):
    """Working arrays. After `weigh_turns`, it holds the turns looked at and their worths."""

    turns: Moves
    worths: Floats
    builds: Moves
    shortlist: Moves
    forecast: Floats
    struck: Position
    trial: Position
    ties: Generator


def new_scratch() -> Scratch:
    """Zeroed arrays, for one thread."""
    return Scratch(
        turns=np.zeros(MAX_TURNS, np.int64),
        worths=np.zeros(MAX_TURNS, np.float32),
        builds=np.zeros(MAX_MOVES, np.int64),
        shortlist=np.zeros(SHAPES * MAX_BREADTH + 2, np.int64),
        forecast=np.zeros(FORECAST_SIZE, np.float32),
        struck=np.zeros(POSITION_SIZE, np.int64),
        trial=np.zeros(POSITION_SIZE, np.int64),
        ties=new_generator(),
    )


@entry
def turn_of(strike: int, move: int) -> int:
    """`strike` is a strike move, or 0 for none."""
    return strike << 16 | move


@entry
def split_turn(turn: int) -> tuple[int, int]:
    """A turn's strike, or 0, and its move."""
    return turn >> 16, turn & 0xFFFF


@entry
def play_turn(position: Position, turn: int) -> None:
    """Play a turn's strike, if it has one, and its move."""
    strike, move = split_turn(turn)
    if strike:
        play(position, strike)
    play(position, move)


@inner
def worth_of(forecast: Floats, seat: int, style: Style) -> float:
    """The seat's margin, plus its chance of winning in points."""
    return float(forecast[MARGINS + seat] + style.win_worth * forecast[seat])


@entry
def impatience(position: Position, turn: int) -> float:
    """When nothing has been built for long, a growing bonus for a build and a penalty for a strike."""
    bonus = 0.5 * float(max(0, position[IDLE_ROUNDS] + 1 - PATIENCE)) ** 3
    strike, move = split_turn(turn)
    if is_build(move):
        return bonus
    return -bonus if strike or move >= STRIKE else 0.0


@inner
def _shortlist(position: Position, breadth: int, scratch: Scratch) -> int:
    """The rivet, the pool, and the builds of each shape that gain the most at once. Returns their count."""
    kept = scratch.shortlist
    for slot in range(SHAPES * breadth):
        kept[slot] = 0
    for index in range(list_builds(position, scratch.builds)):
        move = scratch.builds[index]
        _, kind, lesser = unpack(move)
        cost = build_cost(position, move)
        gain = 2 * ((kind >> 1) + (lesser >> 1)) - cost
        # Sorts by gain, then by cheapness.
        entry = (gain + 256) << 24 | (255 - cost) << 16 | move
        start = breadth * ((2 if lesser else 0) + (kind & 1) + (lesser & 1))
        for slot in range(start, start + breadth):
            kept[slot], entry = max(kept[slot], entry), min(kept[slot], entry)
    count = 0
    for slot in range(SHAPES * breadth):
        if kept[slot]:
            kept[count] = kept[slot] & 0xFFFF
            count += 1
    kept[count], kept[count + 1] = TAKE_RIVET, TAKE_POOL
    return count + (2 if position[POOL_PIPS] else 1)


@inlined
def forecast_turn(position: Position, turn: int, network: Network, scratch: Scratch) -> None:
    """Fill `scratch.forecast`. With several rivals, the evaluation only knows the ends of rounds."""
    copy_position(position, scratch.trial)
    play_turn(scratch.trial, turn)
    if position[PLAYERS] > 2:
        reseed(scratch.ties, position[ROUND])
        while scratch.trial[TO_MOVE] >= 0:
            play(scratch.trial, simple_move(scratch.trial, scratch.ties))
    evaluate(scratch.trial, position[TO_MOVE], network, scratch.forecast)


@inlined
def _weigh(position: Position, move: int, network: Network, style: Style, scratch: Scratch) -> float:
    forecast_turn(position, move, network, scratch)
    return worth_of(scratch.forecast, position[TO_MOVE], style)


@inlined
def _best_target(position: Position, network: Network, style: Style, scratch: Scratch) -> int:
    """The seat most worth a strike, judged with the simplest move after it; -1 if none may be struck."""
    best, best_worth = -1, -np.inf
    for target in range(position[PLAYERS]):
        if may_strike(position, target):
            if position[PLAYERS] == 2:
                return target
            copy_position(position, scratch.struck)
            play(scratch.struck, STRIKE + target)
            worth = _weigh(
                scratch.struck, TAKE_POOL if position[POOL_PIPS] else TAKE_RIVET, network, style, scratch
            )
            if worth > best_worth:
                best, best_worth = target, worth
    return best


@entry
def weigh_turns(position: Position, network: Network, style: Style, scratch: Scratch) -> int:
    """Put the turns worth a look, and their worths, in `scratch`. Returns their count."""
    count = _shortlist(position, style.breadth, scratch)
    for index in range(count):
        scratch.turns[index] = scratch.shortlist[index]
        scratch.worths[index] = _weigh(position, scratch.shortlist[index], network, style, scratch)
    # A broad look tries every target; a quick one, only the most promising.
    is_quick = style.breadth < MAX_BREADTH and not position[STRIKE_IS_TURN]
    only = _best_target(position, network, style, scratch) if is_quick else -1
    for target in range(position[PLAYERS]):
        if not may_strike(position, target) or (is_quick and target != only):
            continue
        strike = STRIKE + target
        if position[STRIKE_IS_TURN]:
            scratch.turns[count], scratch.worths[count] = (
                strike,
                _weigh(position, strike, network, style, scratch),
            )
            count += 1
            continue
        copy_position(position, scratch.struck)
        play(scratch.struck, strike)
        for index in range(_shortlist(scratch.struck, style.breadth, scratch)):
            move = scratch.shortlist[index]
            scratch.turns[count] = turn_of(strike, move)
            scratch.worths[count] = _weigh(scratch.struck, move, network, style, scratch)
            count += 1
    for index in range(count):
        scratch.worths[index] += impatience(position, scratch.turns[index])
    return count


@entry
def pick(count: int, blur: float, scratch: Scratch, generator: Generator) -> int:
    """The best of the turns in `scratch`, each misjudged by up to `blur`."""
    best, best_worth = 0, -np.inf
    for index in range(count):
        worth = float(scratch.worths[index])
        if blur:
            worth += blur * (next_word(generator) / 2**31 - 1.0)
        if worth > best_worth:
            best, best_worth = index, worth
    return int(scratch.turns[best])


@inlined
def choose_turn(
    position: Position, network: Network, style: Style, scratch: Scratch, generator: Generator
) -> int:
    """The turn that the evaluation likes best."""
    return pick(weigh_turns(position, network, style, scratch), style.blur, scratch, generator)


SEED_BITS = 48
MAX_ROUNDS = 1000
# The odds that a rival is one who strikes, at the start, and their factor for each round without a strike.
STRIKER_ODDS = 4.0
ODDS_A_QUIET_ROUND = 0.75


@entry
def draw_planners(position: Position, viewer: int, generator: Generator) -> int:
    """The seats that will choose by the evaluation, and so strike and answer strikes, as one bit each.

    The viewer does, as do a lone rival and any rival that has struck. Another rival is the more likely
    to be a simple player, the longer it has gone without a strike.
    """
    odds = STRIKER_ODDS * ODDS_A_QUIET_ROUND ** float(position[ROUND])
    planners = 0
    for seat in range(position[PLAYERS]):
        is_drawn = next_word(generator) < 2**32 * odds / (1 + odds)
        if is_drawn or seat == viewer or position[PLAYERS] == 2 or position[STRIKES_CALLED + seat] > 0:
            planners |= 1 << seat
    return planners


@inlined
def finish_round(
    position: Position, planners: int, network: Network, style: Style, scratch: Scratch, generator: Generator
) -> None:
    """Play to the end of the round. The seats with a bit set in `planners` choose by the evaluation."""
    while position[TO_MOVE] >= 0:
        if planners >> position[TO_MOVE] & 1:
            play_turn(position, choose_turn(position, network, style, scratch, generator))
        else:
            play(position, simple_move(position, generator))


@entry
def roll_out(
    starts: NDArray[np.int64],
    viewer: int,
    rounds: int,
    seed: int,
    network: Network,
    style: Style,
    scratch: Scratch,
    generator: Generator,
    position: Position,
    forecasts: Floats,
) -> None:
    """From each start, finish the round, play `rounds` more, and forecast the end.

    Fills `forecasts[start, sample]`. A sample has the same dice and rivals from every start, so that luck
    cancels out of their differences. `seed` has up to SEED_BITS. `generator` and `position` are for work.
    """
    for start in range(len(starts)):
        for sample in range(forecasts.shape[1]):
            copy_position(starts[start], position)
            first_seed = (seed + sample) * (MAX_ROUNDS + 2)
            reseed(generator, first_seed)
            planners = draw_planners(position, viewer, generator)
            for ahead in range(rounds + 1):
                if position[TO_MOVE] == OVER:
                    break
                # Anew each round, since breaking ties draws numbers too.
                reseed(generator, first_seed + 1 + ahead)
                if ahead:
                    roll(position, throw_dice(generator))
                finish_round(position, planners, network, style, scratch, generator)
            evaluate(position, viewer, network, forecasts[start, sample])
