"""What each player owes to the dice, and the turns that cost them.

All figures are points of *lead*: a seat's final score minus the mean of its rivals', as `master` would
forecast it from that seat. The rollouts are seeded and no clock is read, so a review is always the same.
"""

import functools
import itertools
import math
import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fildefer.core.game import Finding, Review
from fildefer.core.jit import COMPILED
from fildefer.core.slices import Sliced
from fildefer.tour import dice
from fildefer.tour.analysis import WIN_WORTH, Analyst, RaceLimits, allow_rollouts, spell_turn
from fildefer.tour.kernels.network import MARGINS, Floats
from fildefer.tour.kernels.notation import encode, encode_dice, encode_move
from fildefer.tour.kernels.policy import turn_of
from fildefer.tour.rules import TourState

# Without Numba a review does far less work, and its noise grows to match.
RACE_ROLLOUTS = 1000 if COMPILED else 0
MEASURE_SAMPLES = 500 if COMPILED else 10
LUCK_ROLLOUTS = 7000 if COMPILED else 500
MAX_EXAMINED = 80
# Shorter than `master`'s race, which also seeks gains far smaller than a review would list.
RACE = RaceLimits(candidates=8, widest_gap=8.0, rounds=2)
_MEASURE_BATCH = 40
_LUCK_PARTS = 8

# Noise is this many standard errors, which allows for the dozens of turns in a game,
# and the error that the evaluation itself makes, in points (see `benchmarks/tour_review.py`).
STANDARD_ERRORS = 3.0
EVALUATION_ERROR = 0.75
# Sampling stops once the noise is this close to the evaluation's error: for a small loss, and a large one.
ENOUGH_NOISE = 0.85, 0.95


class _Turn(NamedTuple):
    ply: int
    seat: int
    moves: tuple[str, ...]
    code: int


def review(states: Sequence[TourState], moves: Sequence[str]) -> Sliced[Review]:
    """`states[i]` is the position before `moves[i]`. The game need not be over."""
    players = states[0].players
    turns = yield from _pick_turns(states, moves)
    rolls = [(state, move) for state, move in zip(states, moves, strict=False) if state.is_chance]
    samples = max(10, LUCK_ROLLOUTS // (len(_group_viewers(players)) * max(len(rolls), 20)))
    results = yield [
        *(functools.partial(_examine, states[turn.ply], turn) for turn in turns),
        *(
            functools.partial(_measure_luck, players, rolls[part::_LUCK_PARTS], samples)
            for part in range(_LUCK_PARTS)
        ),
    ]
    findings = sorted(filter(None, results[: len(turns)]), key=lambda finding: (-finding.loss, finding.ply))
    choices = (sum(-finding.loss for finding in findings if finding.seat == seat) for seat in range(players))
    luck = np.sum(results[len(turns) :], axis=0)
    # Each seat has its own forecast, yet one's good luck is the others' bad luck.
    return Review(
        tuple(findings), tuple(map(_round_tenths, luck - luck.mean())), tuple(map(_round_tenths, choices))
    )


def _pick_turns(states: Sequence[TourState], moves: Sequence[str]) -> Sliced[list[_Turn]]:
    """All the turns or, in a very long game, those that look worst without a rollout."""
    analyst, losses = Analyst(states[0].players), {}
    for turn in _list_turns(states, moves):
        losses[turn] = analyst.apparent_loss(encode(states[turn.ply]), turn.code)
        yield None
    return sorted(losses, key=losses.__getitem__, reverse=True)[:MAX_EXAMINED]


def _list_turns(states: Sequence[TourState], moves: Sequence[str]) -> Iterator[_Turn]:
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


def _examine(state: TourState, turn: _Turn) -> Sliced[Finding | None]:
    analyst, position, rng = Analyst(state.players, RACE), encode(state), random.Random(turn.ply)
    best = yield from analyst.race(position, analyst.shortlist(position), allow_rollouts(RACE_ROLLOUTS), rng)
    if best == turn.code:
        return None
    # Measured on new dice: those that chose the best turn would overstate its gain.
    starts = analyst.starts(position, [best, turn.code])
    batch, gains = min(_MEASURE_BATCH, MEASURE_SAMPLES), []
    for _ in range(MEASURE_SAMPLES // batch):
        yield None
        better, played = analyst.forecasts(starts, turn.seat, batch, analyst.limits.rounds + 1, rng)
        gains.append(better - played)
        gain = np.concatenate(gains)
        losses = _read_leads(gain, state.players)[:, turn.seat]
        # Giving up points for a better chance of winning is no mistake.
        worths = losses + WIN_WORTH * gain[:, turn.seat]
        if _is_surely_small(losses) or _is_surely_small(worths):
            return None
        enough = min(losses.mean(), np.clip(losses.mean() / 3, *ENOUGH_NOISE))
        if _measure_noise(losses) < enough and worths.mean() > _measure_noise(worths):
            break
    loss, noise = _round_tenths(losses.mean()), _round_tenths(_measure_noise(losses))
    if loss <= noise or worths.mean() <= _measure_noise(worths):
        return None
    return Finding(turn.ply, turn.seat, "move", turn.moves, spell_turn(state, best), loss, noise)


def _is_surely_small(samples: Floats) -> bool:
    """Whether the mean is unlikely to exceed its noise even after all the samples allowed."""
    spread = float(samples.std())
    final_noise = math.hypot(STANDARD_ERRORS * spread / math.sqrt(MEASURE_SAMPLES), EVALUATION_ERROR)
    return bool(samples.mean() + 2 * spread / math.sqrt(len(samples)) < final_noise)


def _measure_luck(players: int, rolls: Sequence[tuple[TourState, str]], samples: int) -> Sliced[list[float]]:
    """By seat, the lead that good play gets from these rolls, less what it gets from average ones."""
    analyst, luck = Analyst(players), np.zeros(players)
    repeats = 1 if players == 2 else samples // 2  # Several rivals break their ties at random.
    for state, roll in rolls:
        rng, rolled = random.Random(state.round), encode(state.play(roll))[np.newaxis]
        for seats in _group_viewers(players):
            yield None
            typical = analyst.after_rolls(encode(state), _sample_rolls(samples, rng))
            # Within a call, all starts break ties with the same numbers, so they are split between calls.
            groups = [typical[first::repeats] for first in range(repeats)]
            expected = np.concatenate(
                [analyst.forecasts(group, seats[0], 1, 0, rng)[:, 0] for group in groups]
            )
            real = analyst.forecasts(rolled, seats[0], repeats, 0, rng)[0]
            luck[seats] += _read_leads(real.mean(axis=0) - expected.mean(axis=0), players)[seats]
    return [float(points) for points in luck]


def _group_viewers(players: int) -> list[list[int]]:
    """The seats, grouped by the forecast that they use. Two players share one."""
    return [[0, 1]] if players == 2 else [[seat] for seat in range(players)]


def _sample_rolls(count: int, rng: random.Random) -> list[int]:
    """A stratified sample of rolls, whose mean errs far less than that of as many random ones."""
    packed, cumulative = _sort_rolls()
    quantiles = [(stratum + rng.random()) / count for stratum in range(count)]
    chosen: list[int] = packed[np.searchsorted(cumulative, quantiles)].tolist()
    return chosen


@functools.cache
def _sort_rolls() -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """Every roll, packed, and the cumulative probabilities. Rolls that are worth about the same are close."""
    faces = itertools.combinations_with_replacement(dice.FACES, dice.DICE)

    def likeness(counts: dice.Counts) -> tuple[int, list[int]]:
        return sum(dice.pool_of(counts)), sorted(dice.groups_of(counts), reverse=True)

    rolls = sorted(map(dice.count_faces, faces), key=likeness)
    cumulative = np.cumsum([1 / math.prod(map(math.factorial, counts)) for counts in rolls])
    return np.array([encode_dice(counts) for counts in rolls], np.int64), cumulative / cumulative[-1]


def _read_leads(forecasts: Floats, players: int) -> Floats:
    return forecasts[..., MARGINS : MARGINS + players] * np.float32(players / (players - 1))


def _measure_noise(samples: Floats) -> float:
    return math.hypot(STANDARD_ERRORS * samples.std() / math.sqrt(len(samples)), EVALUATION_ERROR)


def _round_tenths(points: float) -> float:
    return round(float(points), 1) + 0.0  # Adding zero turns -0.0 into 0.0.
