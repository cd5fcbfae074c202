"""Chooses the workers for each job, and gets the kernels compiled meanwhile.

There are three pools. The main one has the compiled kernels. One worker without Numba moves the bots
until those are ready. Outside bots cannot be paused, and may hang or crash, so they have their own.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from typing import Any

from fildefer.core.errors import BadInput, Busy
from fildefer.server.workers.pool import Call, Priority, WorkerPool
from fildefer.server.workers.process import JobFailed, Worker
from fildefer.tables import work
from fildefer.tables.reviews import moves_to_review
from fildefer.tables.table import Table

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
_JOBS = "fildefer.server.workers.jobs"

log = logging.getLogger(__name__)


class WorkerJobs:
    def __init__(self, workers: int, bot_seconds: float) -> None:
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
            f"{_JOBS}:outside_bot_turn", table.state, level, seconds=self._bot_seconds, priority=Priority.MOVE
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

    async def review(self, table: Table, on_progress: Callable[[float], None] | None = None) -> Any:
        """The review of the table's moves, as far as they may be reviewed."""
        return await self._main.run(
            work.review_moves,
            table.start,
            moves_to_review(table),
            seconds=REVIEW_SECONDS,
            priority=Priority.REPORT,
            on_progress=on_progress,
        )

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

    async def _load_kernels(self, worker: Worker) -> bool:
        """Prepare a worker of the main pool. The first compiles the kernels, and later ones read them."""
        try:
            if self._main.uses_numba and not await worker.call(
                f"{_JOBS}:load_cached_kernels", COMPILE_SECONDS
            ):
                self._set_warming_up(not self._main.is_ready)
                await worker.call(f"{_JOBS}:compile_kernels", COMPILE_SECONDS)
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
                        f"{_JOBS}:check_outside_bot", name, seconds=REVIEW_SECONDS, priority=Priority.MOVE
                    )
                except (JobFailed, Busy) as failure:
                    raise BadInput("bot_unusable", name=name, cause=str(failure).splitlines()[-1]) from None

    if names:
        asyncio.run(check())
