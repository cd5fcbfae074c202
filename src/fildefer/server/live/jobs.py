"""A server's thinking: which workers do each job, and the jobs that are done once for all who ask.

There are three pools. The main one has the compiled kernels. One worker without Numba moves the bots
until those are ready. Outside bots cannot be paused, and may hang or crash, so they have their own.
"""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable, Hashable, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from cachetools import LRUCache

from fildefer.core.errors import BadInput, Busy, StorageUnavailable
from fildefer.core.game import Json
from fildefer.core.worker import JobFailed
from fildefer.server.storage import rows
from fildefer.server.storage.database import Database
from fildefer.server.workers import jobs
from fildefer.server.workers.pool import Call, PoolWorker, Priority, WorkerPool
from fildefer.tables import reviews, stored, work
from fildefer.tables.table import Table
from fildefer.tables.views import compact_json

# Limits on the workers' time. Waiting for a turn, or for the kernels, does not count.
ANSWER_SECONDS = 60
REVIEW_SECONDS = 180
COMPILE_SECONDS = 900
# A bot's thinking, on the plain Python kernels.
WARM_UP_BOT_SECONDS = 0.4
# How long a move waits for kernels that are being read from the cache.
LOAD_PATIENCE_SECONDS = 10
# How long a solve or a verdict is tried on the plain Python kernels.
PLAIN_TRY_SECONDS = 1
_TRIES_WITH_NUMBA = 3
_POLL_SECONDS = 0.02
# A page that shows progress asks again well within this time.
GRACE_SECONDS = 3
KEPT_RESULTS = 200
# Reviews are done one after another, but none keeps the next one waiting for longer than this.
REVIEW_TURN_SECONDS = 15
# Raise this when reviews change, so that the stored ones are made again.
REVIEW_METHOD = 2

log = logging.getLogger(__name__)


@dataclass
class _Running:
    task: asyncio.Task[Any]
    progress: float = 0
    waiters: int = 0
    stop_timer: asyncio.TimerHandle | None = None


class SharedJobs:
    """Each runs once, and stops when nobody waits for it any more. The latest results are kept."""

    def __init__(self) -> None:
        self._running: dict[Hashable, _Running] = {}
        self._results: LRUCache[Hashable, Any] = LRUCache(KEPT_RESULTS)

    def __contains__(self, key: Hashable) -> bool:
        return key in self._running or key in self._results

    async def wait(
        self,
        key: Hashable,
        start: Callable[[Callable[[float], None]], Awaitable[Any]],
        seconds: float | None = None,
    ) -> Any:
        """The job's result, or its `Progress` after `seconds`. `start` is told where to report that."""
        if key in self._results:
            return self._results[key]

        def set_progress(progress: float) -> None:
            job.progress = max(job.progress, progress)

        if key not in self._running:
            self._running[key] = _Running(asyncio.ensure_future(start(set_progress)))
            self._running[key].task.add_done_callback(partial(self._keep_result, key))
        job = self._running[key]
        if job.stop_timer:
            job.stop_timer.cancel()
        job.waiters += 1
        try:
            await asyncio.wait([job.task], timeout=seconds)
        finally:
            job.waiters -= 1
            if not job.waiters:
                grace = 0 if seconds is None else GRACE_SECONDS
                job.stop_timer = asyncio.get_running_loop().call_later(grace, self._stop, key, job)
        return job.task.result() if job.task.done() else reviews.Progress(progress=round(job.progress, 3))

    def close(self) -> None:
        for key, job in list(self._running.items()):
            self._stop(key, job)

    def _keep_result(self, key: Hashable, task: asyncio.Task[Any]) -> None:
        if not task.cancelled():
            self._running.pop(key, None)
            if task.exception() is None:
                self._results[key] = task.result()

    def _stop(self, key: Hashable, job: _Running) -> None:
        if self._running.get(key) is job and job.task.cancel():
            del self._running[key]


class Jobs:
    def __init__(self, database: Database, workers: int, bot_seconds: float) -> None:
        self.shared = SharedJobs()
        self._database = database
        self._review_turn = asyncio.Lock()
        self._main = WorkerPool(workers, prepare=self._load_kernels)
        self._plain = WorkerPool(1, uses_numba=False)
        self._outside = WorkerPool(max(workers, 2))
        self._bot_seconds = bot_seconds
        self._failed_loads = 0
        # True while the kernels are compiled and no worker has them yet.
        self.is_warming_up = False
        # Called with that, when it changes.
        self.on_warm_up: list[Callable[[bool], None]] = []

    def warm_up(self) -> None:
        """Compile or load the kernels now, while people set up their game."""
        self._main.start(2)

    def close(self) -> None:
        """End all the workers."""
        self.shared.close()
        for pool in (self._main, self._plain, self._outside):
            pool.close()

    async def run(
        self,
        name: Call,
        *arguments: Any,
        seconds: float = ANSWER_SECONDS,
        priority: Priority = Priority.ANSWER,
        needs_kernels: bool = True,
    ) -> Any:
        """Run a job in the workers, once they have any kernels that it needs."""
        if needs_kernels or self._main.is_ready:
            return await self._main.run(name, *arguments, seconds=seconds, priority=priority)
        return await self._run_plain(name, *arguments, seconds=seconds, priority=priority)

    async def solve(self, name: Call, *arguments: Any, is_final: Callable[[Any], bool] | None) -> Any:
        """As `run`. While the kernels compile, a quick result without them is taken if it `is_final`."""
        if is_final and not await self._has_kernels():
            with suppress(Busy):
                quick = self._run_plain(name, *arguments, seconds=PLAIN_TRY_SECONDS, priority=Priority.ANSWER)
                if is_final(result := await quick):
                    return result
        return await self.run(name, *arguments)

    async def bot_turn(self, table: Table, level: str) -> list[str]:
        """The moves of the bot whose turn it is."""
        if level in table.game.levels:
            return await self._think(work.choose_turn, table, level, self._bot_seconds, level)
        moves: list[str] = await self._outside.run(
            jobs.outside_bot_turn, table.state, level, seconds=self._bot_seconds, priority=Priority.MOVE
        )
        return moves

    async def hint(self, table: Table) -> list[str]:
        """The rest of the turn, as the strongest bot would play it."""
        return await self._think(work.find_hint, table, "master", ANSWER_SECONDS)

    async def verdict(self, table: Table, ply: int) -> Any:
        """The verdict on the move numbered `ply`."""
        moves = table.moves[:ply]
        return await self.solve(
            work.find_verdict, table.start, moves, is_final=lambda found: found.get("proven")
        )

    async def review(self, table: Table, seconds: float | None, before_start: Callable[[], None]) -> Json:
        """The table's review, or its `Progress` after `seconds`. `before_start` may refuse a new job."""
        moves = reviews.moves_to_review(table)
        digest = hashlib.sha256(
            compact_json([REVIEW_METHOD, stored.setup_of(table), moves]).encode()
        ).hexdigest()
        # A record opened as a table has no id, and nothing is stored for it.
        if table.id and (
            kept := await self._database.read(rows.find_review, table_id=table.id, digest=digest)
        ):
            return kept
        if digest not in self.shared:
            before_start()
        found: Json = await self.shared.wait(digest, partial(self._review_in_turn, table), seconds)
        if "progress" in found:
            return found | {"warming_up": self.is_warming_up}
        if table.id:
            with suppress(StorageUnavailable):
                await self._database.write(rows.save_review, table_id=table.id, digest=digest, review=found)
        return found

    async def _review_in_turn(self, table: Table, on_progress: Callable[[float], None]) -> Any:
        """Side by side, each of several reviews would be as late as the last."""
        job = (work.review_moves, table.start, reviews.moves_to_review(table))
        with ExitStack() as cleanup:
            async with self._review_turn:
                running = asyncio.create_task(
                    self._main.run(
                        *job, seconds=REVIEW_SECONDS, priority=Priority.REPORT, on_progress=on_progress
                    )
                )
                cleanup.callback(running.cancel)
                await asyncio.wait([running], timeout=REVIEW_TURN_SECONDS)
            return await running

    async def _think(
        self, job: Call, table: Table, level: str, seconds: float, *arguments: object
    ) -> list[str]:
        is_weakened = level in table.game.kernel_levels and not await self._has_kernels()
        moves: list[str] = await self.run(
            job,
            table.state,
            *arguments,
            WARM_UP_BOT_SECONDS if is_weakened else None,
            seconds=seconds,
            priority=Priority.MOVE,
            needs_kernels=False,
        )
        return moves

    async def _run_plain(self, name: Call, *arguments: Any, seconds: float, priority: Priority) -> Any:
        try:
            return await self._plain.run(name, *arguments, seconds=seconds, priority=priority)
        finally:
            if self._main.is_ready:
                self._plain.stop_if_idle()

    async def _has_kernels(self) -> bool:
        """Whether a worker has the kernels. Waits for them to be read from the cache, but not compiled."""
        self._main.start(1)
        with suppress(TimeoutError):
            async with asyncio.timeout(LOAD_PATIENCE_SECONDS):
                while not self._main.is_ready and not self.is_warming_up:
                    await asyncio.sleep(_POLL_SECONDS)
        return self._main.is_ready

    async def _load_kernels(self, worker: PoolWorker) -> bool:
        """Prepare a worker of the main pool. The first compiles the kernels, and later ones read them."""
        try:
            if self._main.uses_numba and not await worker.call(COMPILE_SECONDS, jobs.load_cached_kernels):
                self._set_warming_up(not self._main.is_ready)
                await worker.call(COMPILE_SECONDS, jobs.compile_kernels)
        except (JobFailed, Busy) as failure:
            log.error("The kernels did not load: %s", failure)
            self._failed_loads += 1
            if self._failed_loads >= _TRIES_WITH_NUMBA:
                log.error("From now on the kernels run as plain Python, which is slower.")
                self._main.uses_numba = False
            return False
        self._failed_loads = 0
        self._set_warming_up(False)
        self._plain.stop_if_idle()
        return True

    def _set_warming_up(self, is_warming_up: bool) -> None:
        if is_warming_up != self.is_warming_up:
            self.is_warming_up = is_warming_up
            if is_warming_up:
                self._plain.start(1)
            for listener in self.on_warm_up:
                listener(is_warming_up)


def check_outside_bots(names: Sequence[str]) -> None:
    """Refuse a bot that does not load. It is tried in a worker, since it may import anything."""

    async def check() -> None:
        with closing(WorkerPool(1)) as pool:
            for name in names:
                try:
                    await pool.run(
                        jobs.check_outside_bot, name, seconds=REVIEW_SECONDS, priority=Priority.MOVE
                    )
                except (JobFailed, Busy) as failure:
                    raise BadInput("bot_unusable", name=name, cause=str(failure).splitlines()[-1]) from None

    if names:
        asyncio.run(check())
