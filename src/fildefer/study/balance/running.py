"""Dealing out batches, and adding up their results in the order of the games."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import BinaryIO

from fildefer.study.balance.plan import Series, Variant
from fildefer.study.balance.playing import Batch, Result
from fildefer.study.balance.tally import Tally
from fildefer.study.balance.workers import Workers

# Batches grow until they last about this long, which is all that Ctrl-C throws away.
BATCH_SECONDS = 0.2
_POLL_SECONDS = 0.1
_MOST_WAITING_A_WORKER = 8


@dataclass(eq=False)
class _Progress:
    series: Series
    records: BinaryIO | None
    tally: Tally = field(default_factory=Tally)
    dealt: int = 0
    batch_size: int = 1
    waiting: dict[int, Result] = field(default_factory=dict)
    """Batches that ended before an earlier one, by their first game."""

    def deal(self, workers: int) -> Batch:
        fair_share = -(-(self.series.games - self.dealt) // workers)
        numbers = range(self.dealt, self.dealt + min(self.batch_size, fair_share))
        self.dealt = numbers.stop
        return Batch(self.series, numbers, self.records is not None)

    def take(self, first: int, result: Result, seconds: float) -> None:
        games = result.tally.games
        self.batch_size = max(1, min(20 * games, int(games * BATCH_SECONDS / max(seconds, 1e-6))))
        self.waiting[first] = result
        while (ready := self.waiting.pop(self.tally.games, None)) is not None:
            self.tally.add(ready.tally)
            if self.records is not None:
                self.records.writelines(f"{record}\n".encode() for record in ready.records)


class Run:
    """At any moment, a series' tally is that of its first games, exactly as a shorter run would give it."""

    def __init__(self, variants: Sequence[Variant], records: BinaryIO | None = None) -> None:
        self._progress = {variant.skill: _Progress(variant.skill, None) for variant in variants}
        self._progress |= {variant.main: _Progress(variant.main, records) for variant in variants}
        self._is_stopped = False

    @property
    def tallies(self) -> Mapping[Series, Tally]:
        return {series: progress.tally for series, progress in self._progress.items()}

    @property
    def is_complete(self) -> bool:
        return all(tally.games == series.games for series, tally in self.tallies.items())

    def stop(self) -> None:
        """Safe to call from a signal handler."""
        self._is_stopped = True

    def play(self, workers: Workers, on_progress: Callable[[], None] = lambda: None) -> None:
        """Play until done or stopped. The workers may then serve another run, unless this one was stopped."""
        while not self._is_stopped and not self.is_complete:
            while workers.has_room and (progress := self._furthest_behind(workers.limit)):
                batch = progress.deal(workers.limit)
                workers.give((progress, batch.numbers.start), batch)
            for (owner, first), result, seconds in workers.collect(_POLL_SECONDS):
                owner.take(first, result, seconds)
            on_progress()

    def _furthest_behind(self, workers: int) -> _Progress | None:
        """Series advance together, so that an interrupted run has something to say of each."""
        unfinished = [
            progress
            for progress in reversed(self._progress.values())
            if progress.dealt < progress.series.games
            and len(progress.waiting) < _MOST_WAITING_A_WORKER * workers
        ]
        return min(unfinished, key=lambda progress: progress.dealt / progress.series.games, default=None)


def tally_of(series: Series, workers: Workers) -> Tally:
    """Play one series to its end."""
    run = Run([Variant(series, replace(series, games=0))])
    run.play(workers)
    return run.tallies[series]
