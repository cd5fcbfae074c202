"""The worker processes of a report or a tournament, each given one batch of games at a time."""

import contextlib
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, NamedTuple

from fildefer.core.errors import Refusal
from fildefer.core.worker import Worker, WorkerEnded


class Finished(NamedTuple):
    label: Any
    result: Any
    seconds: float


class Workers:
    """Up to `limit` processes, each started when first needed."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._idle: list[Worker] = []
        self._busy: dict[Future[tuple[Any, float]], tuple[Worker, Any]] = {}

    @property
    def has_room(self) -> bool:
        return len(self._busy) < self.limit

    def give(self, label: Any, batch: Callable[[], Any]) -> None:
        """Have a worker call `batch`, which must be picklable. Its result comes back with `label`."""
        worker = self._idle.pop() if self._idle else Worker()
        self._busy[worker.submit(_time, batch)] = worker, label

    def collect(self, timeout: float) -> Iterator[Finished]:
        """The batches that end within `timeout` seconds. Raises a batch's refusal."""
        ended = wait(self._busy, timeout, FIRST_COMPLETED).done
        for future in [each for each in self._busy if each in ended]:
            worker, label = self._busy.pop(future)
            self._idle.append(worker)
            try:
                yield Finished(label, *future.result())
            except WorkerEnded as end:
                raise Refusal("worker_died", status=str(end.status)) from None

    def close(self) -> None:
        for worker in (*self._idle, *(worker for worker, _ in self._busy.values())):
            worker.kill()


def _time(batch: Callable[[], Any]) -> tuple[Any, float]:
    started = time.perf_counter()
    return batch(), time.perf_counter() - started


@contextlib.contextmanager
def on_ctrl_c(handler: Callable[..., None]) -> Iterator[None]:
    """Handle Ctrl-C thus within the block. Only the main thread can."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    usual = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
