"""Dealing numbered games out to workers in batches, and taking their results in the order of the games."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from fildefer.analysis.workers import Workers

# Batches grow until they last about this long, which is all that Ctrl-C throws away.
BATCH_SECONDS = 0.2
_POLL_SECONDS = 0.1
_MOST_WAITING_A_WORKER = 8

R = TypeVar("R")


class NumberedGames(ABC, Generic[R]):
    """Games that each depend on their number alone. `done` counts the first ones, whose results are in."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.dealt = self.done = 0
        self._batch_size = 1
        self._waiting: dict[int, tuple[range, R]] = {}  # Batches that ended before an earlier one.

    @abstractmethod
    def batch(self, numbers: range) -> Callable[[], R]:
        """A picklable function that plays these games."""

    @abstractmethod
    def add(self, result: R) -> None:
        """Take the result of the next batch in order."""

    def can_deal(self, workers: int) -> bool:
        return self.dealt < self.count and len(self._waiting) < _MOST_WAITING_A_WORKER * workers

    def deal(self, workers: int) -> range:
        fair_share = -(-(self.count - self.dealt) // workers)
        numbers = range(self.dealt, self.dealt + min(self._batch_size, fair_share))
        self.dealt = numbers.stop
        return numbers

    def take(self, numbers: range, result: R, seconds: float) -> None:
        games = len(numbers)
        self._batch_size = max(1, min(20 * games, int(games * BATCH_SECONDS / max(seconds, 1e-6))))
        self._waiting[numbers.start] = numbers, result
        while self.done in self._waiting:
            numbers, result = self._waiting.pop(self.done)
            self.add(result)
            self.done = numbers.stop


class Schedule:
    """Several sets of games. They advance together, so that an interrupted run can report on each."""

    def __init__(self, sets: Sequence[NumberedGames[Any]]) -> None:
        self._sets = sets
        self._is_stopped = False

    @property
    def is_complete(self) -> bool:
        return all(games.done == games.count for games in self._sets)

    def stop(self) -> None:
        """Safe to call from a signal handler."""
        self._is_stopped = True

    def play(self, workers: Workers, on_progress: Callable[[], None] = lambda: None) -> None:
        """Play until done or stopped. The workers may then serve another run, unless this one was stopped."""
        while not self._is_stopped and not self.is_complete:
            while workers.has_room and (games := self._furthest_behind(workers.limit)):
                numbers = games.deal(workers.limit)
                workers.give((games, numbers), games.batch(numbers))
            for (owner, numbers), result, seconds in workers.collect(_POLL_SECONDS):
                owner.take(numbers, result, seconds)
            on_progress()

    def _furthest_behind(self, workers: int) -> NumberedGames[Any] | None:
        unfinished = [games for games in self._sets if games.can_deal(workers)]
        return min(unfinished, key=lambda games: games.dealt / games.count, default=None)
