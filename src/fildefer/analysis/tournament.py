"""A round robin: a match for each pair of bots, their ratings, and the report in a terminal."""

import itertools
import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean
from typing import NamedTuple

import numpy as np
from babel.numbers import format_percent
from rich import box
from rich.console import Console
from rich.table import Table

from fildefer import text
from fildefer.analysis.estimates import Evidence, Interval, estimate_rate, fit_ratings
from fildefer.analysis.matches import check_names, make_bot, record_game
from fildefer.analysis.running import NumberedGames, Schedule
from fildefer.core.errors import BadInput, excerpt
from fildefer.core.fields import Field
from fildefer.core.game import Json, State
from fildefer.registry import game_of


@dataclass(frozen=True)
class Match:
    """Games in which one bot meets copies of another, taking each seat in turn on the same dice.

    `bot` and `rival` are levels or `module:factory`. A game depends on these fields and its number.
    """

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
    record: str = ""


def play_game(match: Match, number: int, keep_record: bool = False) -> Outcome:
    """Play one game between new bots."""
    game, held = game_of(match.start), match.seats_of_bot(number)
    names = [match.bot if seat in held else match.rival for seat in range(match.start.players)]
    seeds = random.Random(f"{match.seed}/bots/{number}")
    # An outside bot may draw from these two, which would otherwise differ from worker to worker.
    random.seed(seeds.getrandbits(31))
    np.random.seed(seeds.getrandbits(31))
    bots = [make_bot(game, name, seeds.getrandbits(31), match.nodes, match.seconds) for name in names]
    dice = random.Random(f"{match.seed}/dice/{number // match.games_a_deal}")
    record = record_game(match.start, names, bots, dice)
    final = record.final
    return Outcome(
        seats=len(held),
        share=sum(seat in held for seat in final.winners) / len(final.winners),
        score=fmean(final.scores[seat] for seat in held),
        rival_score=fmean(score for seat, score in enumerate(final.scores) if seat not in held),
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

    def chunk(self, numbers: range) -> Callable[[], list[Outcome]]:
        return partial(_play_games, self.match, numbers, self.records is not None)

    def add(self, result: list[Outcome]) -> None:
        self.save(outcome.record for outcome in result)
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
        return estimate_rate(
            weight * sum(outcome.share for outcome in self.outcomes), weight * len(self.outcomes)
        )

    @property
    def mean_scores(self) -> tuple[float, float]:
        """The bot's and the rival's."""
        return fmean(each.score for each in self.outcomes), fmean(each.rival_score for each in self.outcomes)


def play_match(match: Match) -> Results:
    """Play a match to its end, in this process."""
    results, numbers = Results(match), range(match.games)
    results.take(numbers, _play_games(match, numbers), seconds=0)
    return results


# A whole number of deals, for any number of players up to six.
DEFAULT_GAMES = 120
MAX_GAMES = 100_000
MAX_BOTS = 32


class RoundRobin(Schedule):
    """Checks the command's flags. The order in which the bots are named changes nothing."""

    def __init__(
        self, start: State, bots: Sequence[str], games: int | None, seed: int = 0, nodes: int | None = None
    ) -> None:
        self.start, self.game, self.seed = start, game_of(start), seed
        if not 2 <= len(bots) <= MAX_BOTS:
            raise BadInput("tournament_size", limit=MAX_BOTS).at(field="--bots")
        self.bots = sorted(check_names(self.game, bots, "--bots"))
        for name, following in itertools.pairwise(self.bots):
            if name == following:
                raise BadInput("bot_repeated", name=excerpt(name, 100)).at(field="--bots")
        self.games = Field(DEFAULT_GAMES if games is None else games, "--games").integer(1, MAX_GAMES)
        self.nodes = self.game.full_nodes if nodes is None else Field(nodes, "--nodes").integer(1, 10**12)
        # Each pairing has dice of its own, since the ratings take the pairings to be independent.
        self.results = [
            Results(Match(start, a, b, self.games, f"{seed}/{a}/{b}", self.nodes, is_mirrored=True))
            for a, b in itertools.combinations(self.bots, 2)
        ]
        super().__init__(self.results)

    def ratings(self) -> dict[str, Interval]:
        """The best first. Empty until each pairing has had a game."""
        if not all(results.done for results in self.results):
            return {}
        evidence = []
        for results in self.results:
            pair = self.bots.index(results.match.bot), self.bots.index(results.match.rival)
            weight, players = results.weight, self.start.players
            evidence += [
                Evidence(*pair, seats, players - seats, weight * len(shares), weight * sum(shares))
                for seats, shares in results.shares_by_seats.items()
            ]
        rated = zip(self.bots, fit_ratings(len(self.bots), evidence), strict=True)
        return dict(sorted(rated, key=lambda each: -each[1].value))

    def to_data(self) -> Json:
        """What `--json` prints."""
        return {
            "game": self.game.name,
            "players": self.start.players,
            "board": self.start.board.name,
            "options": self.start.options.to_data(),
            "seed": self.seed,
            "nodes": self.nodes,
            "games": self.games,
            "is_complete": self.is_complete,
            "ratings": {name: rating._asdict() for name, rating in self.ratings().items()},
            "pairings": [
                {
                    "bots": [results.match.bot, results.match.rival],
                    "games": results.done,
                    "wins": results.wins._asdict(),
                    "scores": results.mean_scores,
                }
                for results in self.results
                if results.done
            ],
        }


def print_report(tournament: RoundRobin, lang: str) -> None:
    """Print the ratings and the pairings on standard output."""
    console = Console(markup=False, emoji=False, highlight=False)
    say, start = partial(_say, lang), tournament.start
    game = text.say(lang, f"game.{tournament.game.name}.name")
    console.print(say("title", game=game, board=start.board.name, players=start.players), style="bold")
    console.print(say("games", count=tournament.games, seed=str(tournament.seed)))
    if not tournament.is_complete:
        console.print(say("interrupted", count=sum(results.done for results in tournament.results)))
    if not (ratings := tournament.ratings()):
        return

    def cells(interval: Interval, written: Callable[[float], str]) -> tuple[str, str]:
        return written(interval.value), say("range", low=written(interval.low), high=written(interval.high))

    table = _make_table([say("bot")], [say("rating"), say("interval")])
    for name, rating in ratings.items():
        table.add_row(name, *cells(rating, "{:.0f}".format))
    console.print(table)
    table = _make_table([say("bot"), say("rival")], [say("wins"), say("interval"), say("scores")])
    for bot, rival, wins, scores in _list_pairings(tournament, list(ratings)):
        ours, theirs = (text.number(lang, round(score, 1)) for score in scores)
        percent = partial(format_percent, locale=lang)
        table.add_row(bot, rival, *cells(wins, percent), say("score", ours=ours, theirs=theirs))
    console.print(table)
    console.print(say("note"), *[say("note.tables")] * (start.players > 2), style="dim")


def _list_pairings(
    tournament: RoundRobin, ranking: list[str]
) -> list[tuple[str, str, Interval, tuple[float, float]]]:
    """Each pairing from the side of its better-rated bot, in the order of the ranking."""
    rows = []
    for results in tournament.results:
        bot, rival, wins, scores = results.match.bot, results.match.rival, results.wins, results.mean_scores
        if ranking.index(bot) > ranking.index(rival):
            bot, rival, scores = rival, bot, (scores[1], scores[0])
            wins = Interval(1 - wins.value, 1 - wins.high, 1 - wins.low)
        rows.append((bot, rival, wins, scores))
    return sorted(rows, key=lambda row: (ranking.index(row[0]), ranking.index(row[1])))


def _make_table(names: list[str], figures: list[str]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for heading in names:
        table.add_column(heading, overflow="fold")
    for heading in figures:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def _say(lang: str, key: str, /, **params: object) -> str:
    return text.say(lang, f"cli.tournament.{key}", **params)
