"""Every operation that both hosts answer."""

from collections.abc import Iterator

from fildefer.core.operations import Operation
from fildefer.registry import GAMES
from fildefer.tables import operations as tables


def list_operations() -> Iterator[Operation]:
    """Those of a first turn come first. The site downloads the others only when it reads past them."""
    yield from tables.OPERATIONS
    for game in GAMES.values():
        yield from game.load_operations()

    from fildefer.tables import practice, sharing

    yield from (*practice.OPERATIONS, *sharing.OPERATIONS)
