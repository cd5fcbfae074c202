"""Running totals, and those taken in every game: who won, by how much, and after how long.

They are whole numbers, with scores in half points, so that chunks add up alike however they are cut.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fildefer.analysis.estimates import Z_95, Interval, estimate_rate

Integers = NDArray[np.int64]
HALVES = 2
# Up to six seats can share this equally.
WHOLE_WIN = 60


@dataclass
class Tally:
    games: int = 0
    sums: dict[str, Integers] = field(default_factory=dict)
    """For each column of a measure: the count of samples, their sum and their sum of squares."""
    histograms: dict[str, Counter[int]] = field(default_factory=dict)

    def measure(self, name: str, samples: ArrayLike, where: ArrayLike | None = None) -> None:
        """Take one sample a row, in one or more columns; only those `where` says, if given."""
        values = np.asarray(samples, np.int64)
        values = values.reshape(len(values), -1)
        counts: Any = np.full(values.shape[1], len(values))
        if where is not None:
            taken = np.asarray(where, bool).reshape(values.shape)
            values, counts = values * taken, taken.sum(axis=0)
        self.sums[name] = np.stack(
            [counts, np.einsum("ij->j", values), np.einsum("ij,ij->j", values, values)], 1
        )

    def measure_ratio(self, name: str, parts: Integers, wholes: Integers) -> None:
        """Take a part and its whole from each game. The squares of their sums give their covariance."""
        self.measure(name, np.stack([parts, wholes, parts + wholes], 1))

    def distribution(self, name: str, samples: ArrayLike) -> None:
        counts = np.bincount(np.ravel(samples))
        self.histograms[name] = Counter({int(value): int(counts[value]) for value in np.flatnonzero(counts)})

    def add(self, other: "Tally") -> None:
        self.games += other.games
        for name, sums in other.sums.items():
            self.sums[name] = self.sums.get(name, 0) + sums
        for name, histogram in other.histograms.items():
            self.histograms.setdefault(name, Counter()).update(histogram)

    def rate(self, name: str, column: int = 0, unit: int = 1) -> Interval | None:
        """The mean of samples that run from 0 to `unit`, as a share. None if there was no sample."""
        count, total, _ = self._column(name, column)
        return estimate_rate(total / unit, count) if count else None

    def mean(self, name: str, column: int = 0, unit: int = 1) -> Interval | None:
        count, total, squares = self._column(name, column)
        if not count:
            return None
        variance = (count * squares - total**2) / (count * max(count - 1, 1))
        value, margin = total / count / unit, Z_95 * math.sqrt(variance / count) / unit
        return Interval(value, value - margin, value + margin)

    def share(self, name: str, column: int = 0, unit: int = 1) -> Interval | None:
        """Like `rate`, for samples that are seldom 0 or `unit`: Wilson's interval would be far too wide."""
        mean = self.mean(name, column, unit)
        return mean and Interval(mean.value, max(mean.low, 0.0), min(mean.high, 1.0))

    def ratio(self, name: str) -> Interval | None:
        """All the parts given to `measure_ratio` as a share of all the wholes, by the delta method."""
        (count, parts, part_squares), (_, wholes, whole_squares), (*_, sum_squares) = (
            self._column(name, column) for column in range(3)
        )
        if not wholes:
            return None
        value, products = parts / wholes, (sum_squares - part_squares - whole_squares) / 2
        residuals = max(part_squares - 2 * value * products + value**2 * whole_squares, 0)
        margin = Z_95 * math.sqrt(residuals * count / max(count - 1, 1)) / wholes
        return Interval(value, max(value - margin, 0.0), min(value + margin, 1.0))

    def _column(self, name: str, column: int) -> list[int]:
        return self.sums[name][column].tolist() if name in self.sums else [0, 0, 0]


class Contest(NamedTuple):
    """One row a game."""

    scores: Integers
    halfway_scores: Integers
    rounds: Integers
    moves: Integers


def find_leaders(scores: Integers) -> NDArray[np.bool_]:
    """For each game and seat, whether the seat has the top score."""
    return np.asarray(scores == scores.max(axis=1, keepdims=True))


def share_wins(scores: Integers) -> Integers:
    """For each game and seat, its part of `WHOLE_WIN`."""
    winners = find_leaders(scores)
    return np.asarray(winners * (WHOLE_WIN // winners.sum(axis=1, keepdims=True)))


def tally_contest(bots: Sequence[str], first: int, contest: Contest) -> Tally:
    """The tally of the games numbered from `first`, in which `bots` were seated as by `Series.seating`."""
    scores = contest.scores
    games, players = scores.shape
    tally = Tally(games)
    wins, ranked = share_wins(scores), np.sort(scores)
    margins = ranked[:, -1] - ranked[:, -2]
    tally.measure("seat_wins", wins)
    tally.measure("shared_wins", margins == 0)
    tally.measure("scores", scores)
    tally.measure("winning_score", ranked[:, -1])
    tally.measure("margin", margins)
    tally.measure("spread", ranked[:, -1] - ranked[:, 0])
    tally.measure("rounds", contest.rounds)
    tally.measure("moves", contest.moves)
    tally.measure("comebacks", ~(find_leaders(contest.halfway_scores) & find_leaders(scores)).any(axis=1))
    for name, samples in (("scores", scores), ("margin", margins), ("rounds", contest.rounds)):
        tally.distribution(name, samples)

    seats = (np.arange(players) + np.arange(first, first + games)[:, None]) % players
    is_named = np.array([[bot == name for name in dict.fromkeys(bots)] for bot in bots])
    tally.measure("bot_wins", np.take_along_axis(wins, seats, 1) @ is_named)
    scores_by_bot = np.take_along_axis(scores, seats, 1)
    tally.measure("first_bot_wins", np.take_along_axis(wins, seats[:, :1], 1))
    tally.measure("first_bot_lead", scores_by_bot[:, 0] - scores_by_bot[:, 1:].max(axis=1))
    return tally
