"""Worker processes that can be dropped at once, even in the middle of a bot that hangs.

The standard pools cannot: one waits for its running jobs, and the other for ever once a worker has died.
"""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple

from fildefer.core.errors import Refusal


class Finished(NamedTuple):
    label: Any
    result: Any
    seconds: float


class Workers:
    """Up to `limit` processes, each started when first needed and given one batch at a time."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._processes: dict[Connection, BaseProcess] = {}
        self._labels: dict[Connection, Any] = {}

    @property
    def has_room(self) -> bool:
        return len(self._labels) < self.limit

    def give(self, label: Any, batch: Callable[[], Any]) -> None:
        """Have a worker call `batch`, which must be picklable. Its result comes back with `label`."""
        pipe = next((pipe for pipe in self._processes if pipe not in self._labels), None) or self._start()
        self._labels[pipe] = label
        with contextlib.suppress(OSError):  # `collect` reports a worker that has died.
            pipe.send(batch)

    def collect(self, timeout: float) -> Iterator[Finished]:
        """The batches that end within `timeout` seconds. Raises a batch's refusal."""
        ready = wait(list(self._labels), timeout)
        for pipe in [pipe for pipe in self._labels if pipe in ready]:
            try:
                answer, seconds = pipe.recv()
            except (EOFError, OSError):
                self._processes[pipe].join(5)
                raise Refusal("worker_died", status=str(self._processes[pipe].exitcode)) from None
            if isinstance(answer, Refusal):
                raise answer
            yield Finished(self._labels.pop(pipe), answer, seconds)

    def close(self) -> None:
        for process in self._processes.values():
            process.kill()
        for pipe, process in self._processes.items():
            process.join()
            pipe.close()

    def _start(self) -> Connection:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,))
        # A terminal sends Ctrl-C to workers too. They inherit this, so they ignore it from birth.
        with on_ctrl_c(signal.SIG_IGN):
            process.start()
        theirs.close()
        self._processes[ours] = process
        return ours


@contextlib.contextmanager
def on_ctrl_c(handler: Callable[..., None] | signal.Handlers) -> Iterator[None]:
    """Handle Ctrl-C thus within the block. Only the main thread can."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    usual = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # What an outside bot prints must not land in the JSON or the records on standard output.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            batch = pipe.recv()
            started = time.perf_counter()
            try:
                answer = batch()
            except Refusal as refusal:
                answer = refusal
            pipe.send((answer, time.perf_counter() - started))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
