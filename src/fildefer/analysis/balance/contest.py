"""What is measured in every game: who won, by how much, and after how long. Scores are in half points."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fildefer.analysis.balance.plan import Series
from fildefer.analysis.balance.tally import Integers, Tally

HALVES = 2
# Up to six seats can share this equally.
WHOLE_WIN = 60


class Contest(NamedTuple):
    """One row a game."""

    scores: Integers
    halfway_scores: Integers
    rounds: Integers
    moves: Integers


def leaders(scores: Integers) -> NDArray[np.bool_]:
    """For each game and seat, whether the seat has the top score."""
    return np.asarray(scores == scores.max(axis=1, keepdims=True))


def win_shares(scores: Integers) -> Integers:
    """For each game and seat, its part of `WHOLE_WIN`."""
    winners = leaders(scores)
    return np.asarray(winners * (WHOLE_WIN // winners.sum(axis=1, keepdims=True)))


def tally_contest(series: Series, first: int, contest: Contest) -> Tally:
    """The tally of the games numbered from `first`."""
    scores = contest.scores
    games, players = scores.shape
    tally = Tally(games)
    wins, ranked = win_shares(scores), np.sort(scores)
    margins = ranked[:, -1] - ranked[:, -2]
    tally.measure("seat_wins", wins)
    tally.measure("shared_wins", margins == 0)
    tally.measure("scores", scores)
    tally.measure("winning_score", ranked[:, -1])
    tally.measure("margin", margins)
    tally.measure("spread", ranked[:, -1] - ranked[:, 0])
    tally.measure("rounds", contest.rounds)
    tally.measure("moves", contest.moves)
    tally.measure("comebacks", ~(leaders(contest.halfway_scores) & leaders(scores)).any(axis=1))
    for name, samples in (("scores", scores), ("margin", margins), ("rounds", contest.rounds)):
        tally.distribution(name, samples)

    seats = (np.arange(players) + np.arange(first, first + games)[:, None]) % players
    is_named = np.array([[bot == name for name in dict.fromkeys(series.bots)] for bot in series.bots])
    tally.measure("bot_wins", np.take_along_axis(wins, seats, 1) @ is_named)
    scores_by_bot = np.take_along_axis(scores, seats, 1)
    tally.measure("first_bot_wins", np.take_along_axis(wins, seats[:, :1], 1))
    tally.measure("first_bot_lead", scores_by_bot[:, 0] - scores_by_bot[:, 1:].max(axis=1))
    return tally
