"""A worker's job: playing a batch of games."""

import random
from typing import NamedTuple

from fildefer.game import Bot
from fildefer.record import MAX_NAME, Record
from fildefer.registry import game_of
from fildefer.study.balance.plan import Series
from fildefer.study.balance.tally import Tally
from fildefer.study.matches import play_on
from fildefer.study.outside_bots import BotFailure, load_factory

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
        tally, games = series.game_module.play_in_kernel(series, numbers, keep_records)
        return tally, [Record(series.start, series.bots, tuple(moves)) for moves in games]
    records = [play_game(series, number) for number in numbers]
    return series.game_module.tally_records(series, numbers.start, records), records


def play_game(series: Series, number: int) -> Record:
    """One game through the public rules, between new bots."""
    rng, seating = random.Random(f"{series.seed}/{number}"), series.seating(number)
    names = tuple(name[:MAX_NAME] for name in seating)
    bots = [_new_bot(series, name, rng.getrandbits(31)) for name in seating]
    moves, states = [], [series.start]
    try:
        for move, state in play_on(series.start, bots, rng):
            moves.append(move)
            states.append(state)
    except BotFailure as failure:
        failure.record = Record(series.start, names, tuple(moves)).dumps()
        raise
    record = Record(series.start, names, tuple(moves))
    vars(record)["states"] = tuple(states)  # Saves replaying them.
    return record


def _new_bot(series: Series, name: str, seed: int) -> Bot:
    if ":" in name:
        return load_factory(name)(seed)
    return game_of(series.start).new_bot(name, seed, nodes=series.nodes)
