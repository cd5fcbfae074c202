"""The games by name."""

import os
from collections.abc import Mapping
from typing import Any

from fildefer.core.errors import BadInput, excerpt
from fildefer.core.game import Bot, Feature, Game, State
from fildefer.pin.game import PIN
from fildefer.tour.game import TOUR

AnyGame = Game[Any, Any]

_REGISTERED: tuple[AnyGame, ...] = (TOUR, PIN)
GAMES = {game.name: game for game in _REGISTERED}


def game_named(name: str) -> AnyGame:
    if not isinstance(name, str) or name not in GAMES:
        raise BadInput("unknown_game", name=excerpt(name), known=list(GAMES))
    return GAMES[name]


def games_with(feature: Feature) -> list[str]:
    """The names of the games that offer a feature."""
    return [name for name, game in GAMES.items() if feature in game.offers]


def game_of(state: State) -> AnyGame:
    return next(game for game in GAMES.values() if isinstance(state, game.state_type))


def new_game(
    game: str,
    players: int = 2,
    options: Mapping[str, Any] | None = None,
    board: str | os.PathLike[str] | None = None,
) -> State:
    """The opening position of `"tour"` or `"pin"`. `board` is a standard name or a TOML file's path."""
    rules = game_named(game)
    state: State = rules.start(players, options, rules.read_board(board))
    return state


def new_bot(
    game: str, level: str, seed: int | None = None, seconds: float | None = None, nodes: int | None = None
) -> Bot:
    """A bot. `seconds` is a ceiling on thinking; `nodes` is a budget of work, which repeats exactly."""
    return game_named(game).new_bot(level, seed, seconds, nodes)
