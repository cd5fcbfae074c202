"""`--fair-start`: a search for the options that even out the seats, before the report's games."""

from collections.abc import Callable, Mapping
from typing import Any

from fildefer.errors import BadInput
from fildefer.game import Json
from fildefer.offers import module_of
from fildefer.registry import AnyGame
from fildefer.study.balance.plan import GAME_MODULE, Series
from fildefer.study.balance.running import tally_of
from fildefer.study.balance.tally import Tally
from fildefer.study.workers import Workers


def usual_bot(game: AnyGame, options: Mapping[str, Any]) -> str:
    """The level that a search plays with. Raises `BadInput` if there is nothing to search for."""
    module = module_of(game, GAME_MODULE)
    if not hasattr(module, "find_fair_start"):
        raise BadInput("no_fair_start", game=game.name)
    if given := [name for name in game.seat_options if name in options]:
        raise BadInput("fair_start_given", name=given[0])
    return str(module.FAIR_START_BOT)


def search(series: Series, workers: Workers, on_progress: Callable[[float], None]) -> Json:
    """The options found, for the series' board, rules and bots. `on_progress` gets the share done."""

    def play(trial: Series, progress: float) -> Tally:
        on_progress(progress)
        return tally_of(trial, workers)

    found: Json = series.game_module.find_fair_start(series, play)
    return found
