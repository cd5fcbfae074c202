"""A game under way, as the adapters hold it."""

import functools
from dataclasses import dataclass
from typing import Any, Self

from fildefer.adapters.encoding import Encoding
from fildefer.core.game import State
from fildefer.record import Record
from fildefer.registry import game_of


@dataclass
class Episode:
    encoding: Encoding[Any]
    position: State
    moves: tuple[str, ...] = ()

    def after(self, move: str) -> "Episode":
        return Episode(self.encoding, self.position.play(move), (*self.moves, move))

    @functools.cached_property
    def legal_actions(self) -> list[int]:
        _, mask = self.encoding.describe(self.position, self.position.to_move or 0)
        return list(mask.nonzero()[0].tolist())

    def returns(self) -> list[float]:
        """1 for a lone winner, and a sum of 0: the others lose equal parts of it."""
        players, winners = self.position.players, self.position.winners
        if not winners:
            return [0.0] * players
        return [(players * (seat in winners) / len(winners) - 1) / (players - 1) for seat in range(players)]

    def record(self) -> str:
        names = tuple(name_agent(seat) for seat in range(self.position.players))
        return Record.unchecked(self.encoding.start, names, self.moves).dumps()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        # OpenSpiel clones a state by deep copy, once for each simulation of a search.
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # Saved as a record, which later versions will still read. Pickles name `from_record`: keep it here.
        return from_record, (self.record(),)


class HasEpisode:
    """What every adapter tells of its game."""

    _episode: Episode

    @property
    def position(self) -> State:
        """The game as it stands, for `fildefer`'s bots and rules."""
        return self._episode.position

    def record(self) -> str:
        """The game so far, as JSON that `fildefer replay` and the browser read."""
        return self._episode.record()


@functools.lru_cache(maxsize=32)
def open_episode(start: State) -> Episode:
    """A game about to start."""
    return Episode(game_of(start).make_encoding(start), start)


def from_record(content: str | bytes) -> Episode:
    """The episode at the end of a record's moves."""
    record = Record.parse(content)
    return Episode(open_episode(record.start).encoding, record.final, record.moves)


def name_agent(seat: int) -> str:
    """Such as `player_0`."""
    return f"player_{seat}"
