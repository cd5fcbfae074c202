"""Playing a run's games: a worker's chunk of them, the whole run, and the search for a fair start."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, BinaryIO, NamedTuple

from fildefer.analysis.balance import FairStarts, KernelPlay
from fildefer.analysis.balance.plan import Series, Variant
from fildefer.analysis.balance.tally import Tally
from fildefer.analysis.matches import record_game
from fildefer.analysis.outside_bots import make_bot
from fildefer.analysis.running import NumberedGames, Schedule, Workers
from fildefer.core.errors import BadInput
from fildefer.core.game import Json
from fildefer.record import Record
from fildefer.registry import AnyGame, game_of

MAX_KERNEL_CHUNK = 5_000
# Games that go through the plain rules keep every position until they are tallied.
MAX_PLAIN_CHUNK = 50


class Chunk(NamedTuple):
    series: Series
    numbers: range
    keep_records: bool = False


class Result(NamedTuple):
    tally: Tally
    records: list[str]


def play_chunk(chunk: Chunk) -> Result:
    """Play a chunk of any size in flat memory, its records aside."""
    series, numbers, _ = chunk
    step = MAX_KERNEL_CHUNK if series.runs_in_kernel else MAX_PLAIN_CHUNK
    result = Result(Tally(), [])
    for offset in range(0, len(numbers), step):
        tally, records = _play(chunk._replace(numbers=numbers[offset : offset + step]))
        result.tally.add(tally)
        result.records.extend(record.dumps() for record in records if chunk.keep_records)
    return result


def _play(chunk: Chunk) -> tuple[Tally, list[Record]]:
    series, numbers, keep_records = chunk
    if series.runs_in_kernel:
        assert isinstance(series.balance, KernelPlay)
        tally, games = series.balance.play_in_kernel(series, numbers, keep_records)
        return tally, [Record.unchecked(series.start, series.bots, moves) for moves in games]
    records = [play_game(series, number) for number in numbers]
    return series.balance.tally_records(series, numbers.start, records), records


def play_game(series: Series, number: int) -> Record:
    """One game through the public rules, between new bots."""
    rng, seating = random.Random(f"{series.seed}/{number}"), series.seating(number)
    bots = [make_bot(game_of(series.start), name, rng.getrandbits(31), series.nodes) for name in seating]
    return record_game(series.start, seating, bots, rng)


class _Tallied(NumberedGames[Result]):
    def __init__(self, series: Series, records: BinaryIO | None) -> None:
        super().__init__(series.games)
        self.tally = Tally()
        self._series, self._records = series, records

    def chunk(self, numbers: range) -> Callable[[], Result]:
        return partial(play_chunk, Chunk(self._series, numbers, self._records is not None))

    def add(self, result: Result) -> None:
        self.tally.add(result.tally)
        if self._records is not None:
            self._records.writelines(f"{record}\n".encode() for record in result.records)


class Run(Schedule):
    """At any moment, a series' tally is that of its first games, exactly as a shorter run would give it."""

    def __init__(self, variants: Sequence[Variant], records: BinaryIO | None = None) -> None:
        self._tallied = {variant.skill: _Tallied(variant.skill, None) for variant in variants}
        self._tallied |= {variant.main: _Tallied(variant.main, records) for variant in variants}
        super().__init__(list(reversed(self._tallied.values())))

    @property
    def tallies(self) -> Mapping[Series, Tally]:
        return {series: tallied.tally for series, tallied in self._tallied.items()}


def play_series(series: Series, workers: Workers) -> Tally:
    """Play one series to its end."""
    run = Run([Variant(series, replace(series, games=0))])
    run.play(workers)
    return run.tallies[series]


def pick_search_bot(game: AnyGame, options: Mapping[str, Any]) -> str:
    """The level that a search plays with. Raises `BadInput` if there is nothing to search for."""
    balance = game.load_balance()
    if not isinstance(balance, FairStarts):
        raise BadInput("no_fair_start", game=game.name)
    if given := [name for name in game.seat_options if name in options]:
        raise BadInput("fair_start_given", name=given[0])
    return balance.FAIR_START_BOT


def find_fair_start(series: Series, workers: Workers, on_progress: Callable[[float], None]) -> Json:
    """The options found, for the series' board, rules and bots. `on_progress` gets the share done."""

    def play(trial: Series, progress: float) -> Tally:
        on_progress(progress)
        return play_series(trial, workers)

    assert isinstance(series.balance, FairStarts)
    return series.balance.find_fair_start(series, play)
