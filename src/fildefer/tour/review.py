"""What each player owes to the dice, and the turns that cost them.

All figures are points of *lead*: a seat's final score minus the mean of its rivals', as `master` would
forecast it from that seat. The work is a fixed number of seeded rollouts, so a review is always the same.
"""

import math
import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from fildefer.game import Finding, Review
from fildefer.jit import COMPILED
from fildefer.tour.analysis import WIN_WORTH, Analyst, fixed_budget, spell_turn
from fildefer.tour.kernels.features import Floats
from fildefer.tour.kernels.network import MARGINS
from fildefer.tour.kernels.notation import encode, encode_move
from fildefer.tour.kernels.policy import turn_of
from fildefer.tour.rules import TourState

# Without Numba a review does far less work, and its noise grows to match.
RACE_ROLLOUTS = 1000 if COMPILED else 0
MEASURE_SAMPLES = 500 if COMPILED else 10
LUCK_ROLLOUTS = 40_000 if COMPILED else 1000
MAX_EXAMINED = 80

# Noise is this many standard errors, which allows for the dozens of turns in a game,
# and the error that the evaluation itself makes, in points (see `benchmarks/tour_review.py`).
STANDARD_ERRORS = 3.0
EVALUATION_ERROR = 0.75


class _Turn(NamedTuple):
    ply: int
    seat: int
    moves: tuple[str, ...]
    code: int


def review(states: Sequence[TourState], moves: Sequence[str]) -> Review:
    """`states[i]` is the position before `moves[i]`. The game need not be over."""
    players = states[0].players
    analyst = Analyst(players)
    turns = list(_turns(states, moves))
    if len(turns) > MAX_EXAMINED:
        turns.sort(key=lambda turn: -analyst.apparent_loss(encode(states[turn.ply]), turn.code))
    examined = (_examine(analyst, states[turn.ply], turn) for turn in turns[:MAX_EXAMINED])
    findings = sorted(filter(None, examined), key=lambda finding: (-finding.loss, finding.ply))
    choices = (sum(-finding.loss for finding in findings if finding.seat == seat) for seat in range(players))
    return Review(
        tuple(findings), tuple(map(_tenths, _luck(analyst, states, moves))), tuple(map(_tenths, choices))
    )


def _turns(states: Sequence[TourState], moves: Sequence[str]) -> Iterator[_Turn]:
    """A strike and the move after it are one decision, judged once both are known."""
    for ply, (state, move) in enumerate(zip(states, moves, strict=False)):
        if state.to_move is None or state.has_struck:
            continue
        code = encode_move(state, move)
        if not (struck := state.play(move)).has_struck:
            yield _Turn(ply, state.to_move, (move,), code)
        elif ply + 1 < len(moves):
            second = moves[ply + 1]
            yield _Turn(ply, state.to_move, (move, second), turn_of(code, encode_move(struck, second)))


def _examine(analyst: Analyst, state: TourState, turn: _Turn) -> Finding | None:
    position, rng = encode(state), random.Random(turn.ply)
    best = analyst.race(position, analyst.shortlist(position), fixed_budget(RACE_ROLLOUTS), rng)
    if best == turn.code:
        return None
    # Fresh dice: those that chose the best turn would flatter it.
    starts = analyst.starts(position, [best, turn.code])
    better, played = analyst.forecasts(starts, turn.seat, MEASURE_SAMPLES, analyst.reach.rounds + 1, rng)
    losses = _leads(better - played, state.players)[:, turn.seat]
    loss, noise = _tenths(losses.mean()), _tenths(_noise(losses))
    # Giving up points for a better chance of winning is no mistake.
    worths = losses + WIN_WORTH * (better - played)[:, turn.seat]
    if loss <= noise or worths.mean() <= _noise(worths):
        return None
    return Finding(turn.ply, turn.seat, "move", turn.moves, spell_turn(state, best), loss, noise)


def _luck(analyst: Analyst, states: Sequence[TourState], moves: Sequence[str]) -> list[float]:
    """Over all rolls, the lead that good play gets from the real dice, less what it gets on average."""
    players = states[0].players
    rolls = [(state, move) for state, move in zip(states, moves, strict=False) if state.is_chance]
    luck = np.zeros(players)
    samples = max(10, LUCK_ROLLOUTS // (players * max(len(rolls), 20)))
    rng = random.Random(0)
    for state, roll in rolls:
        due, rolled = encode(state)[np.newaxis], encode(state.play(roll))[np.newaxis]
        for seat in range(players):
            expected = analyst.forecasts(due, seat, samples, 1, rng)[0].mean(axis=0)
            real = analyst.forecasts(rolled, seat, samples // 10, 0, rng)[0].mean(axis=0)
            luck[seat] += _leads(real - expected, players)[seat]
    # Each seat has its own forecast, yet one's good luck is the others' bad luck.
    return list(luck - luck.mean())


def _leads(forecasts: Floats, players: int) -> Floats:
    return forecasts[..., MARGINS : MARGINS + players] * np.float32(players / (players - 1))


def _noise(samples: Floats) -> float:
    return math.hypot(STANDARD_ERRORS * samples.std() / math.sqrt(len(samples)), EVALUATION_ERROR)


def _tenths(points: float) -> float:
    return round(float(points), 1) + 0.0  # Adding zero turns -0.0 into 0.0.
