"""A limit on thinking: in seconds, in nodes, or both."""

import math
from collections.abc import Iterator

from fildefer.core.slices import clock

DEFAULT_SECONDS = 10.0
MAX_SECONDS = 86_400

# The part of the seconds kept back for leaving the search and spelling the answer.
_RESERVE = 0.1


class Spent(Exception):
    """The budget has run out. Whoever catches this uses the best answer so far."""


class Budget:
    """A node is about the work of branching on one string: a quarter of a microsecond, compiled."""

    def __init__(self, seconds: float | None = None, nodes: float | None = None) -> None:
        self._checked = clock()
        self._deadline = math.inf if seconds is None else self._checked + seconds * (1 - _RESERVE)
        self._nodes = math.inf if nodes is None else nodes
        self._parent: Budget | None = None

    def is_late(self) -> bool:
        """Whether a step as slow as the one since the last call would end too late."""
        now = clock()
        last_step, self._checked = now - self._checked, now
        return now + last_step >= self._deadline

    def spend(self, nodes: float) -> None:
        """Pay for the next step, or raise `Spent`."""
        if self._nodes <= 0 or self.is_late():
            raise Spent
        payer: Budget | None = self
        while payer is not None:
            payer._nodes -= nodes
            payer = payer._parent

    def nodes_left(self, nodes_a_second: float) -> float:
        """About how many nodes can still be searched at this speed."""
        return max(min(self._nodes, (self._deadline - clock()) * nodes_a_second), 0)

    def share(self, fraction: float) -> "Budget":
        """A part of what is left. What it does not use stays in this budget."""
        part = Budget(nodes=self._nodes * fraction)
        part._deadline = part._checked + (self._deadline - part._checked) * fraction
        part._parent = self
        return part

    def batches(self, first: int, last: int, nodes_each: float, batch: float) -> Iterator[tuple[int, int]]:
        """Cut a range into pieces of about `batch` nodes, and pay for each before giving it."""
        step = max(1, int(batch / nodes_each))
        for start in range(first, last, step):
            end = min(start + step, last)
            self.spend((end - start) * nodes_each)
            yield start, end
