"""What a game hands over to be played many at a time: its rules in compiled code, on a compact encoding."""

from abc import ABC, abstractmethod
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from fildefer.core.game import State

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
