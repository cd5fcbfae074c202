"""Estimates with their 95% intervals: rates, means, and ratings on the Elo scale.

For ratings, a seat wins with a chance in proportion to its bot's strength, which grows tenfold every 400
points. They are found by maximum likelihood, with profile-likelihood intervals.
"""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Z_95 = statistics.NormalDist().inv_cdf(0.975)


class Interval(NamedTuple):
    value: float
    low: float
    high: float


def estimate_rate(wins: float, games: float) -> Interval:
    """A proportion with Wilson's interval. Shared wins, counted as fractions, make it a little wide."""
    if not games:
        return Interval(0.0, 0.0, 1.0)
    share = wins / games
    pull = Z_95**2 / games
    centre = (share + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * max(share * (1 - share), 0) + pull**2 / 4) / (1 + pull)
    return Interval(share, max(0.0, centre - margin), min(1.0, centre + margin))


def estimate_mean(samples: Sequence[float]) -> Interval:
    """A mean with the normal approximation's interval."""
    value = statistics.fmean(samples)
    margin = Z_95 * statistics.stdev(samples) / math.sqrt(len(samples)) if len(samples) > 1 else 0.0
    return Interval(value, value - margin, value + margin)


MEAN_RATING = 1500
_POINTS_A_LOGIT = 400 / math.log(10)
_MOST_STEPS = 100
_TOLERANCE = 1e-6

Floats = NDArray[np.float64]


class Evidence(NamedTuple):
    """Games between two bots, given by number, in which the first held `seats` and the second the rest."""

    bot: int
    rival: int
    seats: int
    rival_seats: int
    games: float
    wins: float


class _Likelihood:
    """The log-likelihood of the bots' strengths, in logits. It is concave, so Newton's method climbs it."""

    def __init__(self, bots: int, evidence: Sequence[Evidence]) -> None:
        # One imagined draw for each pair keeps a rating finite when a bot wins or loses every game.
        pairs = sorted({tuple(sorted(row[:2])) for row in evidence})
        rows = [*evidence, *(Evidence(bot, rival, 1, 1, 1, 0.5) for bot, rival in pairs)]
        self._signs = np.eye(bots)[[row.bot for row in rows]] - np.eye(bots)[[row.rival for row in rows]]
        self._head_starts = np.log([row.seats / row.rival_seats for row in rows])
        self._games = np.array([row.games for row in rows])
        self._wins = np.array([row.wins for row in rows])

    def at(self, strengths: Floats) -> float:
        odds = self._signs @ strengths + self._head_starts
        return float(self._wins @ odds - self._games @ np.logaddexp(0, odds))

    def climb(self, strengths: Floats, free: Sequence[int]) -> Floats:
        """The likeliest strengths with the same sum as these, changing only those of the `free` bots."""
        unit = np.eye(len(strengths))
        directions = (unit[list(free[1:])] - unit[free[0]]).T
        slopes = self._signs @ directions
        for _ in range(_MOST_STEPS if len(free) > 1 else 0):
            chances = np.exp(-np.logaddexp(0, -(self._signs @ strengths + self._head_starts)))
            curvature = slopes.T * (self._games * chances * (1 - chances) + 1e-12) @ slopes
            step = directions @ np.linalg.solve(curvature, slopes.T @ (self._wins - self._games * chances))
            height = self.at(strengths)
            while abs(step).max() > _TOLERANCE and self.at(strengths + step) < height:
                step /= 2
            strengths = strengths + step
            if abs(step).max() <= _TOLERANCE:
                break
        return strengths


def fit_ratings(bots: int, evidence: Sequence[Evidence]) -> list[Interval]:
    """Each bot's rating, with a mean of `MEAN_RATING`. Every bot must be linked to the others by evidence."""
    likelihood = _Likelihood(bots, evidence)
    best = likelihood.climb(np.zeros(bots), range(bots))
    ends = [(best[bot], *(_find_end(likelihood, best, bot, side) for side in (-1, 1))) for bot in range(bots)]
    return [Interval(*(round(MEAN_RATING + _POINTS_A_LOGIT * float(x), 1) for x in each)) for each in ends]


def _find_end(likelihood: _Likelihood, best: Floats, bot: int, side: int) -> float:
    """The strength, on one side of the likeliest, beyond which the results would be too surprising."""
    others = [other for other in range(len(best)) if other != bot]
    away = np.full(len(best), -side / len(others))
    away[bot] = side
    floor = likelihood.at(best) - Z_95**2 / 2

    def is_plausible(distance: float) -> bool:
        return likelihood.at(likelihood.climb(best + distance * away, others)) > floor

    near, far = 0.0, 0.25
    while is_plausible(far):
        near, far = far, 2 * far
    while far - near > 1e-4:
        middle = (near + far) / 2
        near, far = (middle, far) if is_plausible(middle) else (near, middle)
    return float(best[bot] + side * far)
