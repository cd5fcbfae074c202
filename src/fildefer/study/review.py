"""Reviewing a record of any game."""

from fildefer.game import Finding, Review
from fildefer.record import Record


def review(record: Record) -> Review:
    """The costliest decisions of a game, finished or not. Loads kernels and may take a few seconds."""
    return record.game.review(record.states, record.moves)


def costliest(result: Review, seat: int, count: int) -> list[Finding]:
    return [finding for finding in result.findings if finding.seat == seat][:count]
