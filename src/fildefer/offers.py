"""A game's optional features: which games have one, and refusing the others."""

from fildefer.core.errors import BadInput
from fildefer.core.game import Feature
from fildefer.registry import GAMES, AnyGame


def require(game: AnyGame, feature: Feature) -> None:
    """Raise `BadInput`, with a code such as `no_kit`, unless the game offers the feature."""
    if feature not in game.offers:
        raise BadInput(f"no_{feature}", game=game.name)


def games_with(feature: Feature) -> list[str]:
    """The names of the games that offer a feature."""
    return [name for name, game in GAMES.items() if feature in game.offers]
