"""Playing the series of a balance run, and adding up their tallies."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import BinaryIO

from fildefer.analysis.balance.plan import Series, Variant
from fildefer.analysis.balance.playing import Batch, Result, play_batch
from fildefer.analysis.balance.tally import Tally
from fildefer.analysis.running import NumberedGames, Schedule
from fildefer.analysis.workers import Workers


class _Tallied(NumberedGames[Result]):
    def __init__(self, series: Series, records: BinaryIO | None) -> None:
        super().__init__(series.games)
        self.tally = Tally()
        self._series, self._records = series, records

    def batch(self, numbers: range) -> Callable[[], Result]:
        return partial(play_batch, Batch(self._series, numbers, self._records is not None))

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


def tally_of(series: Series, workers: Workers) -> Tally:
    """Play one series to its end."""
    run = Run([Variant(series, replace(series, games=0))])
    run.play(workers)
    return run.tallies[series]
