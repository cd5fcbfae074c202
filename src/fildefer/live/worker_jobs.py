"""Sends a table's jobs to the worker pool, each with its priority and its time limit."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import closing
from typing import Any

from fildefer.errors import BadInput, Busy
from fildefer.game import State
from fildefer.live.tasks import Tasks
from fildefer.registry import GAMES
from fildefer.tables.table import Table
from fildefer.workers.pool import JobFailed, Urgency, WorkerPool

# Allowed on top of a job's own time until its game's kernels are known to be compiled.
COMPILE_SECONDS = 180
ANSWER_SECONDS = 60
REVIEW_SECONDS = 180
KEPT_REVIEWS = 100
_JOBS = "fildefer.workers.jobs"

log = logging.getLogger(__name__)


class WorkerJobs:
    def __init__(self, pool: WorkerPool, tasks: Tasks, bot_seconds: float) -> None:
        self._pool = pool
        self._tasks = tasks
        self._bot_seconds = bot_seconds
        self._compiled: set[str] = set()
        self._reviews: OrderedDict[object, asyncio.Future[Any]] = OrderedDict()

    async def warm_up(self) -> None:
        """Compile or load every game's kernels while people set up their game."""
        for name in GAMES:
            try:
                await self._pool.run(f"{_JOBS}:warm_up", name, seconds=600, urgency=Urgency.LONG)
            except (JobFailed, Busy) as failure:
                log.error("The kernels of %s did not load: %s", name, failure)
            else:
                self._compiled.add(name)

    async def bot_turn(self, table: Table, level: str) -> list[str]:
        seconds = self._bot_seconds + (self._allowance(table) if level in table.game.levels else 0)
        moves: list[str] = await self._pool.run(
            f"{_JOBS}:bot_turn", table.state, level, seconds=seconds, urgency=Urgency.BOT
        )
        return moves

    async def hint(self, table: Table) -> Any:
        return await self._answer("hint", table, Urgency.AWAITED, table.state)

    async def verdict(self, table: Table, ply: int) -> Any:
        # Nobody is waiting for those of the earlier rounds of an opened record.
        urgency = Urgency.AWAITED if ply == table.settled else Urgency.BOT
        return await self._answer("verdict", table, urgency, table.start, table.moves[:ply])

    async def review(self, table: Table) -> dict[str, Any]:
        """Of the moves that can no longer be taken back, so that it advises on no decision still to come."""
        moves = table.moves if table.is_over else table.moves[: table.settled]
        key = (table.start, moves)
        if key not in self._reviews:  # Everyone at a table asks for the same one at the same moment.
            self._reviews[key] = asyncio.get_running_loop().create_future()
            self._tasks.spawn(self._review(table.start, moves, self._reviews[key]))
            if len(self._reviews) > KEPT_REVIEWS:
                self._reviews.popitem(last=False)
        return {"ply": len(moves), **await asyncio.shield(self._reviews[key])}

    async def _review(self, start: State, moves: Sequence[str], result: asyncio.Future[Any]) -> None:
        seconds = REVIEW_SECONDS + COMPILE_SECONDS
        try:
            job = self._pool.run(f"{_JOBS}:review", start, moves, seconds=seconds, urgency=Urgency.LONG)
            result.set_result(await job)
        except Exception as failure:
            self._reviews.pop((start, moves), None)
            result.set_exception(failure)

    async def _answer(self, job: str, table: Table, urgency: Urgency, *arguments: object) -> Any:
        seconds = ANSWER_SECONDS + self._allowance(table)
        return await self._pool.run(f"{_JOBS}:{job}", *arguments, seconds=seconds, urgency=urgency)

    def _allowance(self, table: Table) -> float:
        return 0 if table.game.name in self._compiled else COMPILE_SECONDS


def check_outside_bots(names: Sequence[str]) -> None:
    """Refuse a bot that does not load. It is tried in a worker, since it may import anything."""

    async def check(pool: WorkerPool) -> None:
        for name in names:
            try:
                await pool.run(f"{_JOBS}:check_bot", name, seconds=COMPILE_SECONDS, urgency=Urgency.BOT)
            except (JobFailed, Busy) as failure:
                raise BadInput("bot_unusable", name=name, cause=str(failure).splitlines()[-1]) from None

    if names:
        with closing(WorkerPool(1)) as pool:
            asyncio.run(check(pool))
