"""A game's optional features: refusing those that it lacks, and finding its own module in a tool."""

import importlib
import importlib.util
from types import ModuleType

from fildefer.errors import BadInput
from fildefer.game import Feature
from fildefer.registry import GAMES, AnyGame


def require(game: AnyGame, feature: Feature) -> None:
    """Raise `BadInput`, with a code such as `no_kit`, unless the game offers the feature."""
    if feature not in game.offers:
        raise BadInput(f"no_{feature}", game=game.name)


def games_with(feature: Feature) -> list[str]:
    """The names of the games that offer a feature."""
    return [name for name, game in GAMES.items() if feature in game.offers]


def module_of(game: AnyGame, pattern: str) -> ModuleType:
    """Import the module whose name is `pattern`, with the game's name in place of `{}`."""
    return importlib.import_module(pattern.format(game.name))


def optional_module_of(game: AnyGame, pattern: str) -> ModuleType | None:
    """Like `module_of`, but None if the game has no such module."""
    return module_of(game, pattern) if importlib.util.find_spec(pattern.format(game.name)) else None
