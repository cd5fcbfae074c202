"""Jobs that many people ask for at once, such as a review or the daily puzzle. Each runs only once."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from typing import Any

from fildefer.server.live.tasks import Tasks

# A page that shows progress asks again well within this time.
GRACE_SECONDS = 3
KEPT_RESULTS = 200

Start = Callable[[Callable[[float], None]], Awaitable[Any]]
"""Runs the job. It is given a function to call with its progress."""


@dataclass(frozen=True)
class Unfinished:
    progress: float


class _Running:
    task: asyncio.Task[None]

    def __init__(self) -> None:
        self.result: asyncio.Future[Any] = asyncio.Future()
        self.progress = 0.0
        self.waiters = 0
        self.stop_timer: asyncio.TimerHandle | None = None


class SharedJobs:
    """A job stops when nobody waits for it any more. The latest results are kept."""

    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._running: dict[Hashable, _Running] = {}
        self._results: OrderedDict[Hashable, Any] = OrderedDict()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._running or key in self._results

    async def wait(self, key: Hashable, start: Start, seconds: float | None = None) -> Any:
        """The job's result, or `Unfinished` after `seconds`. It is started unless it is known by its key."""
        if key in self._results:
            self._results.move_to_end(key)
            return self._results[key]
        if (job := self._running.get(key)) is None:
            job = self._running[key] = _Running()
            job.task = self._tasks.spawn(self._run(key, job, start))
        if job.stop_timer:
            job.stop_timer.cancel()
        job.waiters += 1
        try:
            await asyncio.wait([job.result], timeout=seconds)
        finally:
            job.waiters -= 1
            if not job.waiters:
                grace = 0 if seconds is None else GRACE_SECONDS
                job.stop_timer = asyncio.get_running_loop().call_later(grace, self._stop, key, job)
        return job.result.result() if job.result.done() else Unfinished(job.progress)

    async def _run(self, key: Hashable, job: _Running, start: Start) -> None:
        def set_progress(progress: float) -> None:
            job.progress = max(job.progress, progress)

        try:
            self._results[key] = await start(set_progress)
        except Exception as failure:
            job.result.set_exception(failure)
        else:
            job.result.set_result(self._results[key])
            if len(self._results) > KEPT_RESULTS:
                self._results.popitem(last=False)
        self._running.pop(key, None)

    def _stop(self, key: Hashable, job: _Running) -> None:
        if job.task.cancel():
            del self._running[key]
