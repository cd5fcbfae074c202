"""A class's life: open, then closed, then erased.

A date alone only closes a class, and a clock that is put back opens it again. What cannot be undone also
waits until the server has found the date past for a day of its own running.
"""

from dataclasses import dataclass, replace
from typing import Literal, Self

HOUR_SECONDS = 3600
DAY_SECONDS = 24 * HOUR_SECONDS
MAX_DAYS = 365
# From a class's closing to its erasure.
GRACE_DAYS = 10
CHECKS_TO_BE_CERTAIN = 24


@dataclass(frozen=True)
class Overdue:
    """How many times running the server has found a date past, with an hour or more between them."""

    checks: int = 0
    checked_at: float = 0

    @property
    def is_certain(self) -> bool:
        return self.checks >= CHECKS_TO_BE_CERTAIN

    def check(self, date: float, now: float) -> "Overdue":
        if now < date:
            return Overdue()
        if self.checks and now < self.checked_at - HOUR_SECONDS:  # The clock has been put back.
            return Overdue(self.checks, now)
        return Overdue(self.checks + 1, now) if now >= self.next_check(date) else self

    def next_check(self, date: float) -> float:
        return self.checked_at + HOUR_SECONDS if self.checks else date


@dataclass(frozen=True)
class Life:
    expires_at: float
    # Counted over the day before `erases_at`, so that a server that stays on erases on that very date.
    erasure: Overdue = Overdue()

    @property
    def erases_at(self) -> float:
        return self.expires_at + GRACE_DAYS * DAY_SECONDS

    def state(self, now: float) -> Literal["open", "closed", "erased"]:
        if now < self.expires_at:
            return "open"
        return "erased" if now >= self.erases_at and self.erasure.is_certain else "closed"

    def follow_clock(self, now: float) -> Self:
        return replace(self, erasure=self.erasure.check(self.erases_at - DAY_SECONDS, now))

    def next_check(self, now: float) -> float:
        """When `state` or `follow_clock` may next give something new."""
        if now < self.expires_at:
            return self.expires_at
        counted_at = self.erasure.next_check(self.erases_at - DAY_SECONDS)
        return self.erases_at if self.erasure.is_certain else counted_at

    def prolong(self, days: int, now: float) -> "Life":
        """Open for that many days from now, unless it already is."""
        expires_at = now + days * DAY_SECONDS
        return Life(expires_at) if expires_at > self.expires_at else self
