"""`--fair-start`: a search for the options that even out the seats, before the report's games."""

from collections.abc import Callable, Mapping
from typing import Any

from fildefer.analysis.balance import FairStarts
from fildefer.analysis.balance.plan import Series
from fildefer.analysis.balance.running import tally_of
from fildefer.analysis.balance.tally import Tally
from fildefer.analysis.workers import Workers
from fildefer.core.errors import BadInput
from fildefer.core.game import Json
from fildefer.registry import AnyGame


def usual_bot(game: AnyGame, options: Mapping[str, Any]) -> str:
    """The level that a search plays with. Raises `BadInput` if there is nothing to search for."""
    balance = game.load_balance()
    if not isinstance(balance, FairStarts):
        raise BadInput("no_fair_start", game=game.name)
    if given := [name for name in game.seat_options if name in options]:
        raise BadInput("fair_start_given", name=given[0])
    return balance.FAIR_START_BOT


def search(series: Series, workers: Workers, on_progress: Callable[[float], None]) -> Json:
    """The options found, for the series' board, rules and bots. `on_progress` gets the share done."""

    def play(trial: Series, progress: float) -> Tally:
        on_progress(progress)
        return tally_of(trial, workers)

    assert isinstance(series.balance, FairStarts)
    return series.balance.find_fair_start(series, play)
