"""A round robin: one match for each pair of bots."""

import itertools
from collections.abc import Sequence
from typing import BinaryIO

from fildefer.analysis.intervals import Interval
from fildefer.analysis.outside_bots import check_names
from fildefer.analysis.running import Schedule
from fildefer.analysis.tournament.match import Match, Results
from fildefer.analysis.tournament.ratings import Evidence, ratings
from fildefer.core.errors import BadInput, excerpt
from fildefer.core.fields import Field
from fildefer.core.game import Json, State
from fildefer.registry import game_of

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

    def save_to(self, records: BinaryIO) -> None:
        """Have each game written there as it is counted, one record a line."""
        for results in self.results:
            results.records = records

    @property
    def played(self) -> int:
        """The games that have ended, in all the pairings."""
        return sum(results.done for results in self.results)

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
        rated = zip(self.bots, ratings(len(self.bots), evidence), strict=True)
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
