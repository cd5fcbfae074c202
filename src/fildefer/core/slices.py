"""Long jobs that can be paused, so that several take turns in one process or one browser worker.

Such a job is a generator. A bare `yield` marks a place where it may be paused, and should come every few
milliseconds. `results = yield parts` asks for independent parts to be run, perhaps in other processes.
A part is a picklable function of no arguments, and may be a sliced job itself.
"""

from collections.abc import Callable, Generator, Sequence
from time import perf_counter
from typing import Any, Generic, TypeVar

T = TypeVar("T")
Parts = Sequence[Callable[[], Any]]
Sliced = Generator[Parts | None, Any, T]

# How long the job that is now running has spent paused.
_paused_seconds = 0.0


def clock() -> float:
    """Seconds, not counting the running job's pauses, so that its time limits hold on a busy server."""
    return perf_counter() - _paused_seconds


def make_sliced(work: Sliced[T] | T) -> Sliced[T]:
    """Either a sliced job or a result that is ready, as a sliced job."""
    if isinstance(work, Generator):
        return (yield from work)
    return work


def finish(job: Sliced[T]) -> T:
    """Run a job and its parts to the end, here and now."""
    steps = _with_parts_in_turn(job)
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result


class Slicer(Generic[T]):
    """Runs a job a slice at a time, and leaves its parts to the caller. `result` is set once it is done."""

    result: T

    def __init__(self, job: Sliced[T]) -> None:
        self.is_done = False
        self._job = job
        self._own_time = perf_counter()

    def step(self, seconds: float, results: list[Any] | None = None) -> Parts | None:
        """Run for about `seconds`. If this gives parts, pass their results to the next step."""
        global _paused_seconds
        _paused_seconds = perf_counter() - self._own_time
        deadline = self._own_time + seconds
        try:
            parts = self._job.send(results)
            while parts is None and clock() < deadline:
                parts = next(self._job)
        except StopIteration as end:
            self.is_done, self.result, parts = True, end.value, None
        finally:
            self._own_time, _paused_seconds = clock(), 0.0
        return parts


class Run(Slicer[T]):
    """Runs a job and its parts in this process, a slice at a time. `progress` goes from 0 to 1."""

    def __init__(self, job: Sliced[T]) -> None:
        super().__init__(_with_parts_in_turn(job, self._set_progress))
        self.progress = 0.0

    def advance(self, seconds: float) -> bool:
        """Run for about `seconds`. True once the job is done."""
        self.step(seconds)
        return self.is_done

    def _set_progress(self, progress: float) -> None:
        self.progress = progress


def _with_parts_in_turn(job: Sliced[T], on_progress: Callable[[float], None] | None = None) -> Sliced[T]:
    """The same job, with its parts run one after another. It only ever pauses."""
    results: list[Any] | None = None
    while True:
        try:
            parts = job.send(results)
        except StopIteration as end:
            result: T = end.value
            return result
        if parts is None:
            results = None
            yield None
            continue
        results = []
        for part in parts:
            results.append((yield from _with_parts_in_turn(make_sliced(part()))))
            if on_progress:
                on_progress(len(results) / len(parts))
            yield None
