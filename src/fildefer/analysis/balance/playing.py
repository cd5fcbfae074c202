"""A worker's job: playing a batch of games."""

import random
from typing import NamedTuple

from fildefer.analysis.balance import KernelPlay
from fildefer.analysis.balance.plan import Series
from fildefer.analysis.balance.tally import Tally
from fildefer.analysis.matches import recorded_game
from fildefer.analysis.outside_bots import bot_named
from fildefer.record import Record
from fildefer.registry import game_of

MAX_KERNEL_BATCH = 5_000
# Games that go through the plain rules keep every position until they are tallied.
MAX_PLAIN_BATCH = 50


class Batch(NamedTuple):
    series: Series
    numbers: range
    keep_records: bool = False


class Result(NamedTuple):
    tally: Tally
    records: list[str]


def play_batch(batch: Batch) -> Result:
    """Play a batch of any size in flat memory, its records aside."""
    series, numbers, _ = batch
    step = MAX_KERNEL_BATCH if series.runs_in_kernel else MAX_PLAIN_BATCH
    result = Result(Tally(), [])
    for offset in range(0, len(numbers), step):
        tally, records = _play(batch._replace(numbers=numbers[offset : offset + step]))
        result.tally.add(tally)
        result.records.extend(record.dumps() for record in records if batch.keep_records)
    return result


def _play(batch: Batch) -> tuple[Tally, list[Record]]:
    series, numbers, keep_records = batch
    if series.runs_in_kernel:
        assert isinstance(series.balance, KernelPlay)
        tally, games = series.balance.play_in_kernel(series, numbers, keep_records)
        return tally, [Record.unchecked(series.start, series.bots, moves) for moves in games]
    records = [play_game(series, number) for number in numbers]
    return series.balance.tally_records(series, numbers.start, records), records


def play_game(series: Series, number: int) -> Record:
    """One game through the public rules, between new bots."""
    rng, seating = random.Random(f"{series.seed}/{number}"), series.seating(number)
    bots = [bot_named(game_of(series.start), name, rng.getrandbits(31), series.nodes) for name in seating]
    return recorded_game(series.start, seating, bots, rng)
