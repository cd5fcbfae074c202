"""A bounded pool of workers, in which jobs take turns a slice at a time (see `core/slices.py`)."""

import asyncio
import bisect
import itertools
import pickle
import time
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, TypeVar

from fildefer.core.errors import Busy, Refusal
from fildefer.core.worker import JobFailed, Worker, WorkerEnded
from fildefer.server.workers.jobs import SLICE_SECONDS, Outcome, Request, run_slice

# Both are for each priority. A paused call holds up to 20 MB, so any further ones wait to start again.
MAX_JOBS = 1000
MAX_PAUSED_A_WORKER = 20
_MOST_SECONDS_COUNTED = 2

T = TypeVar("T")
# A function, or the "module:function" of one that the web process must not import.
Call = Callable[..., Any] | str


class Priority(Enum):
    """A slice queues as if it had come later: by this many seconds, and by the time that its job has had.

    So a quick job passes long ones, and yet no job waits for ever.
    """

    MOVE = 0  # A bot's move or a hint.
    ANSWER = 1  # A verdict, a solve or a puzzle.
    REPORT = 3  # A review or a kit.


class PoolWorker(Worker):
    def __init__(self, uses_numba: bool) -> None:
        super().__init__(uses_numba, is_nice=True)
        self.is_ready = False
        self.busy_since: float | None = None
        # The keys of the calls that are paused here, and can be resumed nowhere else.
        self.paused: set[int] = set()
        # Those of them that it will be told to forget, with the next slice.
        self.dropped: list[int] = []

    async def call(self, seconds: float, function: Callable[..., T], *arguments: Any) -> T:
        """A worker that takes more than `seconds` is killed, and `Busy` raised."""
        try:
            return await asyncio.wait_for(asyncio.wrap_future(self.submit(function, *arguments)), seconds)
        except TimeoutError:
            self.kill()
            raise Busy from None


@dataclass
class _Job:
    priority: Priority
    seconds: float
    used: float = 0


@dataclass(eq=False)
class _Slice:
    job: _Job
    request: Request
    # None until a new call is given a worker.
    worker: PoolWorker | None
    place: float
    answer: asyncio.Future[Outcome] = field(default_factory=asyncio.Future)


class WorkerPool:
    """Workers start on need, one at a time. Each takes jobs once `prepare` has succeeded on it."""

    def __init__(
        self,
        size: int,
        uses_numba: bool = True,
        prepare: Callable[[PoolWorker], Awaitable[bool]] | None = None,
    ) -> None:
        self.uses_numba = uses_numba
        self._size = size
        self._prepare = prepare
        self._least = 0
        self._workers: list[PoolWorker] = []
        self._queue: list[_Slice] = []
        self._jobs = dict.fromkeys(Priority, 0)
        self._may_pause = {priority: asyncio.Semaphore(size * MAX_PAUSED_A_WORKER) for priority in Priority}
        self._keys = itertools.count(1)
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def is_ready(self) -> bool:
        """Whether a job would start without waiting for a worker to be prepared."""
        return any(worker.is_ready and worker.is_alive for worker in self._workers)

    def start(self, count: int) -> None:
        """Keep at least `count` workers from now on, or as many as the pool may have."""
        self._least = max(self._least, min(count, self._size))
        self._dispatch()

    async def run(
        self,
        name: Call,
        *arguments: Any,
        seconds: float,
        priority: Priority,
        on_progress: Callable[[float], None] | None = None,
    ) -> Any:
        """Run a job in the workers, for at most `seconds` of their time. Cancel to stop it.

        `on_progress` is given the fraction of the job's parts that are done.
        """
        if self._jobs[priority] >= MAX_JOBS:
            raise Busy
        call = pickle.dumps((name, arguments))
        self._jobs[priority] += 1
        try:
            try:
                result = await self._run_call(_Job(priority, seconds), call, on_progress)
            except WorkerEnded:  # Perhaps because of another job, so this one gets a second try.
                result = await self._run_call(_Job(priority, seconds), call, on_progress)
        finally:
            self._jobs[priority] -= 1
        return pickle.loads(result)

    def stop_if_idle(self) -> None:
        """End the workers, unless they have jobs. They start again on need."""
        if not any(self._jobs.values()):
            self.close()

    def close(self) -> None:
        """End the workers. Cancel the jobs first."""
        self._least = 0
        for task in self._tasks:
            task.cancel()
        while self._workers:
            self._workers.pop().kill()

    async def _run_call(
        self, job: _Job, call: bytes, on_progress: Callable[[float], None] | None = None
    ) -> bytes:
        may_pause, is_counted = self._may_pause[job.priority], False
        current = self._enqueue(job, Request(next(self._keys), call), None)
        try:
            while (answer := await current.answer)[0] != "done":
                if job.used > job.seconds:
                    raise Busy
                request, worker = Request(current.request.key), current.worker
                if answer[0] == "parts":
                    if is_counted:  # Or its own parts might wait for it.
                        may_pause.release()
                        is_counted = False
                    request = request._replace(results=await self._run_parts(job, answer[1], on_progress))
                elif not is_counted:
                    if may_pause.locked() and current.request.call:
                        self._drop(current)
                        request, worker = Request(next(self._keys), call), None
                    is_counted = await may_pause.acquire()
                current = self._enqueue(job, request, worker)
            return answer[1]
        except BaseException:
            self._drop(current)
            raise
        finally:
            if is_counted:
                may_pause.release()

    def _drop(self, latest: _Slice) -> None:
        if latest in self._queue:
            self._queue.remove(latest)
        if latest.worker:
            latest.worker.paused.discard(latest.request.key)
            latest.worker.dropped.append(latest.request.key)

    async def _run_parts(
        self, job: _Job, calls: list[bytes], on_progress: Callable[[float], None] | None
    ) -> list[bytes]:
        """As many parts run at a time as there may be workers."""
        results: dict[int, bytes] = {}
        waiting = enumerate(calls)

        async def run_some() -> None:
            for number, call in waiting:
                results[number] = await self._run_call(job, call)
                if on_progress:
                    on_progress(len(results) / len(calls))

        runners = [asyncio.create_task(run_some()) for _ in range(self._size)]
        try:
            await asyncio.gather(*runners)
        finally:
            for runner in runners:
                runner.cancel()
        return [results[number] for number in range(len(calls))]

    def _enqueue(self, job: _Job, request: Request, worker: PoolWorker | None) -> _Slice:
        place = time.monotonic() + job.priority.value + min(job.used, _MOST_SECONDS_COUNTED)
        queued = _Slice(job, request, worker, place)
        bisect.insort(self._queue, queued, key=lambda each: each.place)
        self._dispatch()
        return queued

    def _dispatch(self) -> None:
        """Give each idle worker the first slice that it may run, and start a worker if some are left."""
        self._workers = [worker for worker in self._workers if worker.is_alive]
        for queued in list(self._queue):
            worker = queued.worker or self._least_loaded()
            if queued.answer.cancelled():
                self._queue.remove(queued)
            elif worker and worker not in self._workers:
                self._queue.remove(queued)
                queued.answer.set_exception(WorkerEnded())
            elif worker and worker.busy_since is None:
                self._queue.remove(queued)
                queued.worker, worker.busy_since = worker, time.monotonic()
                self._spawn(self._run_slice(worker, queued))
        is_short = len(self._workers) < self._least or any(queued.worker is None for queued in self._queue)
        if is_short and len(self._workers) < self._size and all(worker.is_ready for worker in self._workers):
            self._add_worker()

    def _least_loaded(self) -> PoolWorker | None:
        """The worker for a new call: of those idle or soon to be, the one with the fewest paused calls."""
        recently = time.monotonic() - 3 * SLICE_SECONDS
        prompt = (
            worker
            for worker in self._workers
            if worker.is_ready and (worker.busy_since is None or worker.busy_since > recently)
        )
        return min(prompt, key=lambda worker: (len(worker.paused), worker.busy_since or 0), default=None)

    async def _run_slice(self, worker: PoolWorker, queued: _Slice) -> None:
        key, started = queued.request.key, time.monotonic()
        dropped, worker.dropped = worker.dropped, []
        worker.paused.discard(key)
        try:
            outcome = await worker.call(queued.job.seconds, run_slice, queued.request, dropped)
        except (JobFailed, Refusal) as failure:
            if not queued.answer.cancelled():
                queued.answer.set_exception(failure)
        else:
            queued.job.used += time.monotonic() - started
            if not queued.answer.cancelled():
                if outcome[0] == "paused":
                    worker.paused.add(key)
                queued.answer.set_result(outcome)
        worker.busy_since = None
        # By then the job has queued its next slice, which may well be the first in line.
        asyncio.get_running_loop().call_soon(self._dispatch)

    def _add_worker(self) -> None:
        try:
            worker = PoolWorker(self.uses_numba)
        except OSError as error:
            while self._queue and not self._workers:
                self._queue.pop().answer.set_exception(
                    JobFailed(f"No worker process could be started: {error}")
                )
            return
        self._workers.append(worker)
        self._spawn(self._make_ready(worker))

    async def _make_ready(self, worker: PoolWorker) -> None:
        if self._prepare is None or await self._prepare(worker):
            worker.is_ready = True
        else:
            worker.kill()
        self._dispatch()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
