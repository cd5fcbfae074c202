"""Every operation that both hosts answer."""

from functools import cache

from fildefer.core.operations import Operation
from fildefer.registry import GAMES
from fildefer.tables import operations as tables
from fildefer.tables import practice, sharing


@cache
def list_operations() -> tuple[Operation, ...]:
    of_games = (each for game in GAMES.values() for each in game.load_operations())
    return (*tables.OPERATIONS, *practice.OPERATIONS, *sharing.OPERATIONS, *of_games)
