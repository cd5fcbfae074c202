"""What a game hands over to become numbers.

An `Encoding` has an id for each move and a vector for each position. Its `Simulator` plays many games at a
time in compiled code, on a compact encoding of distinct moves.
"""

import functools
import math
import operator
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Generic, NamedTuple, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import NDArray

from fildefer.core.errors import IllegalMove, excerpt
from fildefer.core.game import State
from fildefer.registry import game_of

S = TypeVar("S", bound=State)
Floats = NDArray[np.float32]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

RESTART = -1
"""In place of an action: begin a new game."""


class Part(NamedTuple):
    """A named stretch of the observation, with the bounds of its values."""

    name: str
    shape: tuple[int, ...]
    high: float = 1.0
    low: float = 0.0


class Outputs(NamedTuple):
    """What a step tells, one row a game. The rewards and `finished` start as zeros, and the rest unset."""

    observations: Floats
    masks: Flags
    to_move: Ints
    rewards: Floats
    finished: Flags


class Journal(NamedTuple):
    """Each game's actions and chance moves so far, from which the plain rules can replay it."""

    entries: NDArray[np.int32]
    lengths: Ints
    restarts: Ints


class Simulator(ABC, Generic[S]):
    """Games with the same opening position. Trained models rely on its numbers: they must never change."""

    actions: int
    width: int
    """Of an observation."""
    parts: list[Part]
    most_entries: int
    """The most that one step adds to a game's journal."""

    def prepare_step(self) -> None:
        """Do what must not be shared out among threads, such as drawing from one generator."""

    @abstractmethod
    def step(self, actions: Ints, first: int, last: int, journal: Journal, outputs: Outputs) -> None:
        """Play a legal action, and then chance, in these games. Threads may share out the games."""

    @abstractmethod
    def load(self, index: int, state: S) -> None:
        """Put a position in the place of one game."""

    @abstractmethod
    def describe(self, state: S, seat: int) -> tuple[Floats, Flags]:
        """Any position as `seat` sees it, and which actions it may take: none, unless it is to move."""

    @abstractmethod
    def spell(self, state: S, entry: int) -> str:
        """The move that a legal action stands for, or chance's entry in the journal if chance is to move."""

    @abstractmethod
    def action_of(self, state: S, move: str) -> int:
        """The action that stands for a legal move."""


def join_bounds(parts: list[Part]) -> tuple[Floats, Floats]:
    """The lowest and the highest value at each place of an observation."""
    lows, highs = np.array([(part.low, part.high) for part in parts], np.float32).T
    sizes = [np.prod(part.shape) for part in parts]
    return np.repeat(lows, sizes), np.repeat(highs, sizes)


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
        return self.moves[check_action(len(self.moves), action)]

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


def check_action(count: int, action: SupportsIndex) -> int:
    """An action as a plain integer. A negative one must not count from the end."""
    try:
        index = operator.index(action)
    except TypeError:
        index = -1
    if not 0 <= index < count:
        raise IllegalMove("no_such_action", action=excerpt(action), last=count - 1)
    return index
