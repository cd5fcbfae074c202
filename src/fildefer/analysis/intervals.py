"""Estimates with their 95% intervals."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

Z_95 = statistics.NormalDist().inv_cdf(0.975)


class Interval(NamedTuple):
    value: float
    low: float
    high: float


def rate(wins: float, games: float) -> Interval:
    """A proportion with Wilson's interval. Shared wins, counted as fractions, make it a little wide."""
    if not games:
        return Interval(0.0, 0.0, 1.0)
    share = wins / games
    pull = Z_95**2 / games
    centre = (share + pull / 2) / (1 + pull)
    margin = math.sqrt(pull * max(share * (1 - share), 0) + pull**2 / 4) / (1 + pull)
    return Interval(share, max(0.0, centre - margin), min(1.0, centre + margin))


def mean(samples: Sequence[float]) -> Interval:
    """A mean with the normal approximation's interval."""
    value = statistics.fmean(samples)
    margin = Z_95 * statistics.stdev(samples) / math.sqrt(len(samples)) if len(samples) > 1 else 0.0
    return Interval(value, value - margin, value + margin)
