"""What a game must say to become numbers: an id for each move, and a vector for each position."""

import functools
import math
import operator
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Generic, SupportsIndex, TypeVar

import numpy as np

from fildefer.adapters.simulator import Flags, Floats, Part, Simulator
from fildefer.core.errors import IllegalMove, excerpt
from fildefer.core.game import State
from fildefer.registry import game_of

S = TypeVar("S", bound=State)


class Encoding(ABC, Generic[S]):
    """For one board, player count and set of options. Trained models rely on it: it must never change."""

    def __init__(self, start: S) -> None:
        self.start = start
        self.game = game_of(start)
        self.moves = tuple(self._list_moves())
        self.actions = {move: action for action, move in enumerate(self.moves)}
        self.parts = self._list_parts()
        self._sizes = [math.prod(part.shape) for part in self.parts]
        self.size = sum(self._sizes)

    @abstractmethod
    def _list_moves(self) -> Iterator[str]:
        """Every move that has an id, in the order of the ids."""

    @abstractmethod
    def _list_parts(self) -> list[Part]: ...

    @abstractmethod
    def describe(self, state: S, seat: int) -> tuple[Floats, Flags]:
        """The position as `seat` sees it, and which actions it may take: none, unless it is to move."""

    @abstractmethod
    def make_simulator(self, size: int, rng: np.random.Generator) -> Simulator[S]:
        """That many games at once, in the compact encoding."""

    @property
    @abstractmethod
    def most_moves(self) -> int:
        """No game has more moves than this, rolls aside."""

    @property
    def most_rolls(self) -> int:
        """No game has more chance moves than this."""
        return 0

    @property
    def chance_moves(self) -> Sequence[str]:
        """Chance's moves, in the order of their ids. By default they share the seats' ids."""
        return self.moves if self.most_rolls else ()

    @functools.cached_property
    def chance_ids(self) -> dict[str, int]:
        return {move: action for action, move in enumerate(self.chance_moves)}

    def chance_outcomes(self, state: S) -> list[tuple[int, float]]:
        """The id and the probability of each move that chance may make now."""
        return [(self.chance_ids[move], chance) for move, chance in state.chance_outcomes()]

    def move_of(self, action: SupportsIndex) -> str:
        return self.moves[index_below(len(self.moves), action)]

    def action_of(self, move: str) -> int:
        if (action := self.actions.get(self.game.spell(move))) is None:
            raise IllegalMove("bad_notation", text=excerpt(move))
        return action

    def split(self, observation: Floats) -> dict[str, Floats]:
        """The parts of an observation, as views of it."""
        views, start = {}, 0
        for part, size in zip(self.parts, self._sizes, strict=True):
            views[part.name] = observation[start : start + size].reshape(part.shape)
            start += size
        return views


def index_below(count: int, action: SupportsIndex) -> int:
    """An action as a plain integer. A negative one must not count from the end."""
    try:
        index = operator.index(action)
    except TypeError:
        index = -1
    if not 0 <= index < count:
        raise IllegalMove("no_such_action", action=excerpt(action), last=count - 1)
    return index
