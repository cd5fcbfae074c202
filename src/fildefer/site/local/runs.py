"""Long jobs, run a slice at each call, so that several take turns in one worker."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from fildefer.core import slices

T = TypeVar("T")

SLICE_SECONDS = 0.05
# Finished jobs are kept for their results, and abandoned ones in case they are asked for again.
KEPT_RUNS = 12

_runs: OrderedDict[Hashable, slices.Run[Any]] = OrderedDict()


class Unfinished(Exception):
    """The request must be made again, to go on with its job."""

    def __init__(self, progress: float) -> None:
        self.progress = progress


def result_of(key: Hashable, start: Callable[[], slices.Sliced[T]]) -> T:
    """Start or go on with the job known by `key`, for one slice. Raises `Unfinished` until it is done."""
    # Taken out meanwhile, so that a job that raises is started afresh the next time.
    run = _runs.pop(key, None) or slices.Run(start())
    if not run.is_done:
        run.advance(SLICE_SECONDS)
    _runs[key] = run
    if len(_runs) > KEPT_RUNS:
        _runs.popitem(last=False)
    if not run.is_done:
        raise Unfinished(run.progress)
    result: T = run.result
    return result
