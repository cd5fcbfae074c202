"""Choosing a turn by looking one turn ahead with the evaluation.

A *turn* is a move, or a strike and the move that follows it, packed in one integer.

A lone rival is taken to play as well as the bot, and several rivals to be simple players: counting on
them to strike one another at the right time loses to those who do not.
"""

from typing import NamedTuple

import numpy as np

from fildefer.jit import kernel
from fildefer.tour.kernels.chance import Generator, new_generator, next_word, reseed
from fildefer.tour.kernels.features import Floats
from fildefer.tour.kernels.layout import (
    IDLE_ROUNDS,
    MAX_MOVES,
    MAX_PLAYERS,
    PLAYERS,
    POOL_PIPS,
    POSITION_SIZE,
    ROUND,
    STRIKE,
    STRIKE_IS_TURN,
    TAKE_POOL,
    TAKE_RIVET,
    TO_MOVE,
    Moves,
    Position,
    copy_position,
    is_build,
    unpack,
)
from fildefer.tour.kernels.network import FORECAST_SIZE, MARGINS, Network, evaluate
from fildefer.tour.kernels.rules import build_cost, list_builds, may_strike, play
from fildefer.tour.kernels.simple import simple_move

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


class Desk(NamedTuple):
    """Working room. After `weigh_turns`, it holds the turns looked at and their worths."""

    turns: Moves
    worths: Floats
    builds: Moves
    shortlist: Moves
    forecast: Floats
    struck: Position
    trial: Position
    ties: Generator


def new_desk() -> Desk:
    return Desk(
        turns=np.zeros(MAX_TURNS, np.int64),
        worths=np.zeros(MAX_TURNS, np.float32),
        builds=np.zeros(MAX_MOVES, np.int64),
        shortlist=np.zeros(SHAPES * MAX_BREADTH + 2, np.int64),
        forecast=np.zeros(FORECAST_SIZE, np.float32),
        struck=np.zeros(POSITION_SIZE, np.int64),
        trial=np.zeros(POSITION_SIZE, np.int64),
        ties=new_generator(),
    )


@kernel(_nrt=False)
def turn_of(strike: int, move: int) -> int:
    """`strike` is a strike move, or 0 for none."""
    return strike << 16 | move


@kernel(_nrt=False)
def split_turn(turn: int) -> tuple[int, int]:
    return turn >> 16, turn & 0xFFFF


@kernel(_nrt=False)
def play_turn(position: Position, turn: int) -> None:
    strike, move = split_turn(turn)
    if strike:
        play(position, strike)
    play(position, move)


@kernel(_nrt=False)
def worth_of(forecast: Floats, seat: int, style: Style) -> float:
    return float(forecast[MARGINS + seat] + style.win_worth * forecast[seat])


@kernel(_nrt=False)
def impatience(position: Position, turn: int) -> float:
    """When nothing has been built for long, a growing bonus for a build and a penalty for a strike."""
    bonus = 0.5 * float(max(0, position[IDLE_ROUNDS] + 1 - PATIENCE)) ** 3
    strike, move = split_turn(turn)
    if is_build(move):
        return bonus
    return -bonus if strike or move >= STRIKE else 0.0


@kernel(_nrt=False)
def _shortlist(position: Position, breadth: int, desk: Desk) -> int:
    """The rivet, the pool, and the builds of each shape that gain the most at once. Returns their count."""
    kept = desk.shortlist
    for slot in range(SHAPES * breadth):
        kept[slot] = 0
    for index in range(list_builds(position, desk.builds)):
        move = desk.builds[index]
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


@kernel(_nrt=False)
def forecast_turn(position: Position, turn: int, network: Network, desk: Desk) -> None:
    """Fill `desk.forecast`. With several rivals, the evaluation only knows the ends of rounds."""
    copy_position(position, desk.trial)
    play_turn(desk.trial, turn)
    if position[PLAYERS] > 2:
        reseed(desk.ties, position[ROUND])
        while desk.trial[TO_MOVE] >= 0:
            play(desk.trial, simple_move(desk.trial, desk.ties))
    evaluate(desk.trial, position[TO_MOVE], network, desk.forecast)


@kernel(_nrt=False)
def _weigh(position: Position, move: int, network: Network, style: Style, desk: Desk) -> float:
    forecast_turn(position, move, network, desk)
    return worth_of(desk.forecast, position[TO_MOVE], style)


@kernel(_nrt=False)
def _best_target(position: Position, network: Network, style: Style, desk: Desk) -> int:
    """The seat most worth a strike, judged with the simplest move after it; -1 if none may be struck."""
    best, best_worth = -1, -np.inf
    for target in range(position[PLAYERS]):
        if may_strike(position, target):
            if position[PLAYERS] == 2:
                return target
            copy_position(position, desk.struck)
            play(desk.struck, STRIKE + target)
            worth = _weigh(
                desk.struck, TAKE_POOL if position[POOL_PIPS] else TAKE_RIVET, network, style, desk
            )
            if worth > best_worth:
                best, best_worth = target, worth
    return best


@kernel(_nrt=False)
def weigh_turns(position: Position, network: Network, style: Style, desk: Desk) -> int:
    """Put the turns worth a look, and their worths, on the desk. Returns their count."""
    count = _shortlist(position, style.breadth, desk)
    for index in range(count):
        desk.turns[index] = desk.shortlist[index]
        desk.worths[index] = _weigh(position, desk.shortlist[index], network, style, desk)
    # A broad look tries every target; a quick one, only the most promising.
    is_quick = style.breadth < MAX_BREADTH and not position[STRIKE_IS_TURN]
    only = _best_target(position, network, style, desk) if is_quick else -1
    for target in range(position[PLAYERS]):
        if not may_strike(position, target) or (is_quick and target != only):
            continue
        strike = STRIKE + target
        if position[STRIKE_IS_TURN]:
            desk.turns[count], desk.worths[count] = strike, _weigh(position, strike, network, style, desk)
            count += 1
            continue
        copy_position(position, desk.struck)
        play(desk.struck, strike)
        for index in range(_shortlist(desk.struck, style.breadth, desk)):
            move = desk.shortlist[index]
            desk.turns[count] = turn_of(strike, move)
            desk.worths[count] = _weigh(desk.struck, move, network, style, desk)
            count += 1
    for index in range(count):
        desk.worths[index] += impatience(position, desk.turns[index])
    return count


@kernel(_nrt=False)
def pick(count: int, blur: float, desk: Desk, generator: Generator) -> int:
    """The best of the turns on the desk, each misjudged by up to `blur`."""
    best, best_worth = 0, -np.inf
    for index in range(count):
        worth = float(desk.worths[index])
        if blur:
            worth += blur * (next_word(generator) / 2**31 - 1.0)
        if worth > best_worth:
            best, best_worth = index, worth
    return int(desk.turns[best])


@kernel(_nrt=False)
def choose_turn(position: Position, network: Network, style: Style, desk: Desk, generator: Generator) -> int:
    return pick(weigh_turns(position, network, style, desk), style.blur, desk, generator)
