"""A match: games in which one bot meets copies of another, taking each seat in turn on the same dice."""

import random
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from statistics import fmean
from typing import BinaryIO, NamedTuple

import numpy as np

from fildefer.analysis.intervals import Interval, rate
from fildefer.analysis.matches import record_game
from fildefer.analysis.outside_bots import make_bot
from fildefer.analysis.running import NumberedGames
from fildefer.core.game import Bot, State
from fildefer.registry import game_of


@dataclass(frozen=True)
class Match:
    """`bot` and `rival` are levels or `module:factory`. A game depends on these fields and its number."""

    start: State
    bot: str
    rival: str
    games: int
    seed: int | str = 0
    nodes: int | None = None
    seconds: float | None = None
    """With a limit in seconds, results depend on the clock."""
    is_mirrored: bool = False
    """Whether each game is followed by one in which the two bots have exchanged all their seats."""

    @property
    def _sides(self) -> int:
        # With two players, moving on by one seat is already that exchange.
        return 2 if self.is_mirrored and self.start.players > 2 else 1

    @property
    def games_a_deal(self) -> int:
        """How many games in a row have the same dice."""
        return self._sides * self.start.players

    def seats_of_bot(self, number: int) -> list[int]:
        """The seats that `bot` holds in a game. `rival` holds the others."""
        turn, is_exchanged = divmod(number, self._sides)
        players = self.start.players
        return [seat for seat in range(players) if (seat == turn % players) != bool(is_exchanged)]


class Outcome(NamedTuple):
    """One game, from the side of the match's `bot`."""

    seats: int
    share: float
    """Of the win, for all its seats together."""
    score: float
    rival_score: float
    moves: int
    seconds: float
    """Of processor time, for all its moves."""
    slowest_seconds: float
    record: str = ""


class _Timed:
    def __init__(self, bot: Bot, times: list[float]) -> None:
        self._bot, self._times = bot, times

    def choose(self, state: State) -> str:
        started = time.process_time()
        move = self._bot.choose(state)
        self._times.append(time.process_time() - started)
        return move


def play_game(match: Match, number: int, keep_record: bool = False) -> Outcome:
    """Play one game between new bots."""
    game, held = game_of(match.start), match.seats_of_bot(number)
    names = [match.bot if seat in held else match.rival for seat in range(match.start.players)]
    seeds = random.Random(f"{match.seed}/bots/{number}")
    # An outside bot may draw from these two, which would otherwise differ from worker to worker.
    random.seed(seeds.getrandbits(31))
    np.random.seed(seeds.getrandbits(31))
    times: list[float] = []
    bots = [make_bot(game, name, seeds.getrandbits(31), match.nodes, match.seconds) for name in names]
    timed = [_Timed(bot, times) if seat in held else bot for seat, bot in enumerate(bots)]
    dice = random.Random(f"{match.seed}/dice/{number // match.games_a_deal}")
    record = record_game(match.start, names, timed, dice)
    final = record.final
    return Outcome(
        seats=len(held),
        share=sum(seat in held for seat in final.winners) / len(final.winners),
        score=fmean(final.scores[seat] for seat in held),
        rival_score=fmean(score for seat, score in enumerate(final.scores) if seat not in held),
        moves=len(times),
        seconds=sum(times),
        slowest_seconds=max(times, default=0.0),
        record=record.dumps() if keep_record else "",
    )


def _play_games(match: Match, numbers: range, keep_records: bool = False) -> list[Outcome]:
    return [play_game(match, number, keep_records) for number in numbers]


class Results(NumberedGames[list[Outcome]]):
    """The outcomes of a match's first games, and what they add up to for its `bot`."""

    def __init__(self, match: Match) -> None:
        super().__init__(match.games)
        self.match = match
        self.outcomes: list[Outcome] = []
        self.records: BinaryIO | None = None

    def chunk(self, numbers: range) -> Callable[[], list[Outcome]]:
        return partial(_play_games, self.match, numbers, self.records is not None)

    def add(self, result: list[Outcome]) -> None:
        if self.records is not None:
            self.records.writelines(f"{outcome.record}\n".encode() for outcome in result)
        self.outcomes += [outcome._replace(record="") for outcome in result]

    @property
    def shares_by_seats(self) -> dict[int, list[float]]:
        """The bot's share of each win, by the number of seats that it held."""
        shares = defaultdict(list)
        for outcome in self.outcomes:
            shares[outcome.seats].append(outcome.share)
        return shares

    @property
    def weight(self) -> float:
        """What one game is worth as evidence: 1, or less if games on the same dice tend to end alike."""
        means = {seats: fmean(shares) for seats, shares in self.shares_by_seats.items()}
        errors: dict[int, float] = defaultdict(float)
        for number, outcome in enumerate(self.outcomes):
            errors[number // self.match.games_a_deal] += outcome.share - means[outcome.seats]
        if_independent = sum(means[each.seats] * (1 - means[each.seats]) for each in self.outcomes)
        seen = sum(error**2 for error in errors.values())
        return if_independent / seen if seen > if_independent else 1.0

    @property
    def wins(self) -> Interval:
        """The bot's share of the wins."""
        weight = self.weight
        return rate(weight * sum(outcome.share for outcome in self.outcomes), weight * len(self.outcomes))

    @property
    def mean_scores(self) -> tuple[float, float]:
        """The bot's and the rival's."""
        return fmean(each.score for each in self.outcomes), fmean(each.rival_score for each in self.outcomes)

    @property
    def seconds_a_move(self) -> tuple[float, float]:
        """The bot's processor time: the mean, and the longest."""
        seconds, moves = (sum(getattr(each, name) for each in self.outcomes) for name in ("seconds", "moves"))
        return seconds / max(moves, 1), max(outcome.slowest_seconds for outcome in self.outcomes)


def play_match(match: Match) -> Results:
    """Play a match to its end, in this process."""
    results, numbers = Results(match), range(match.games)
    results.take(numbers, _play_games(match, numbers), seconds=0)
    return results
