"""A bounded pool of worker processes, started on first need.

The standard library's pools can neither stop one late job nor put one job before another.
"""

import asyncio
import bisect
import itertools
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from enum import IntEnum
from typing import Any

from fildefer.errors import BadInput, Busy

MAX_WAITING = 1000
MAX_WAIT_SECONDS = 90


class Urgency(IntEnum):
    AWAITED = 0  # Someone is looking at the screen for it: a verdict, a hint.
    BOT = 1
    LONG = 2  # Never given the last worker.


class JobFailed(Exception):
    """The job raised an exception, or its worker died."""


class _Worker:
    def __init__(self) -> None:
        # A group of its own keeps Ctrl-C from it: the server ends it.
        apart: dict[str, Any] = {"process_group": 0}
        if sys.platform == "win32":
            apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __package__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
            **apart,
        )

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def call(self, job: bytes) -> tuple[str, Any]:
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump(job, self._process.stdin)
            self._process.stdin.flush()
            outcome: tuple[str, Any] = pickle.loads(pickle.load(self._process.stdout))
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            self.kill()
            return "failed", "The worker process ended."
        return outcome

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()


class WorkerPool:
    def __init__(self, size: int) -> None:
        self._size = size
        self._threads = ThreadPoolExecutor(size, "worker")
        self._idle: list[_Worker] = []
        self._running: list[Urgency] = []
        self._waiting: list[tuple[Urgency, int, asyncio.Event]] = []
        self._arrivals = itertools.count()

    async def run(self, name: str, *arguments: Any, seconds: float, urgency: Urgency) -> Any:
        """Call "module:function" in a worker, which is killed if it takes more than `seconds`."""
        job = pickle.dumps((name, arguments))
        await self._wait_for_turn(urgency)
        try:
            outcome, value = await self._call(job, seconds)
        finally:
            self._end_turn(urgency)
        if outcome == "refused":
            code, params, place = value
            raise BadInput(code, **params).at(**place)
        if outcome == "failed":
            raise JobFailed(value)
        return value

    def close(self) -> None:
        """Once the tasks that wait on jobs are cancelled, which kills the workers that run them."""
        while self._idle:
            self._idle.pop().kill()
        self._threads.shutdown(wait=False)

    async def _call(self, job: bytes, seconds: float) -> tuple[str, Any]:
        self._idle = [worker for worker in self._idle if worker.is_alive]
        try:
            # The one used last is the likeliest to have its kernels loaded.
            worker = self._idle.pop() if self._idle else _Worker()
        except OSError as error:
            raise JobFailed(f"No worker process could be started: {error}") from error
        try:
            async with asyncio.timeout(seconds):
                answer = await asyncio.get_running_loop().run_in_executor(self._threads, worker.call, job)
        except BaseException as error:
            worker.kill()
            if isinstance(error, TimeoutError):
                raise Busy from None
            raise
        self._idle.append(worker)
        return answer

    async def _wait_for_turn(self, urgency: Urgency) -> None:
        if len(self._waiting) >= MAX_WAITING:
            raise Busy
        admitted = asyncio.Event()
        place = (urgency, next(self._arrivals), admitted)
        bisect.insort(self._waiting, place)
        self._admit()
        try:
            async with asyncio.timeout(MAX_WAIT_SECONDS):
                await admitted.wait()
        except BaseException as error:
            if admitted.is_set():
                self._end_turn(urgency)
            else:
                self._waiting.remove(place)
            if isinstance(error, TimeoutError):
                raise Busy from None
            raise

    def _end_turn(self, urgency: Urgency) -> None:
        self._running.remove(urgency)
        self._admit()

    def _admit(self) -> None:
        while self._waiting and len(self._running) < self._size:
            urgency, _, admitted = self._waiting[0]
            if urgency is Urgency.LONG and self._running.count(urgency) >= max(1, self._size - 1):
                return
            del self._waiting[0]
            self._running.append(urgency)
            admitted.set()


def default_size() -> int:
    """A core is left for the web process where there are enough; each worker holds some 200 MB."""
    return max(2, min(4, (os.cpu_count() or 1) - 1))
