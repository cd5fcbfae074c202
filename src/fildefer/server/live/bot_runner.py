"""Runs bot moves and verdicts in the worker pool, one of each a table at a time."""

import asyncio
import logging
import math
import time
from contextlib import suppress
from dataclasses import replace

from fildefer import text
from fildefer.core.errors import Refusal, StorageUnavailable
from fildefer.core.worker import JobFailed
from fildefer.record import Record
from fildefer.server.live.background import CATCH_UP_SECONDS, Tasks
from fildefer.server.live.jobs import Jobs
from fildefer.server.live.store import TableStore, skipping_lost_table
from fildefer.server.storage import rows
from fildefer.server.storage.database import Database
from fildefer.tables import views, work
from fildefer.tables.table import Table

# A bot lets a quick verdict be shown first, but does not wait for a slow one.
VERDICT_PATIENCE_SECONDS = 1

log = logging.getLogger(__name__)


class BotRunner:
    """The process whose change made work does it, under a lease; when a lease lapses, any other does.

    Leases only save thinking twice. It is the table's version that makes a move count once.
    """

    def __init__(
        self,
        store: TableStore,
        database: Database,
        tasks: Tasks,
        jobs: Jobs,
        pace: float,
        outside_bots: tuple[str, ...],
    ) -> None:
        self._store = store
        self._database = database
        self._tasks = tasks
        self._jobs = jobs
        self._pace = pace
        self._outside_bots = outside_bots
        self._running: set[str] = set()
        # A SQLite file has one server, so any lease found at the start is a dead process's.
        self._inherits_leases = database.is_sqlite

    def start(self, table_id: str) -> None:
        """Run the table's bots and verdicts in the background, until it has none due."""
        if table_id not in self._running:
            self._running.add(table_id)
            self._tasks.spawn(self._work(table_id))

    async def renew_leases(self) -> None:
        """Extend this process's leases, and take over those that have lapsed."""
        now = time.time()
        soon = math.inf if self._inherits_leases else now + rows.LEASE_SECONDS / 2
        lapsing = await self._database.read(rows.list_lapsed, by=soon)
        await asyncio.gather(
            *(
                self._lease(table_id, soon if self._inherits_leases or table_id in self._running else now)
                for table_id in lapsing
            )
        )
        self._inherits_leases = False

    async def _lease(self, table_id: str, ending_by: float) -> None:
        if await self._database.write(rows.lease, table_id=table_id, ending_by=ending_by):
            self.start(table_id)

    async def _work(self, table_id: str) -> None:
        try:
            with skipping_lost_table():
                while True:
                    with suppress(StorageUnavailable):
                        return await self._work_until_none_is_due(table_id)
                    await asyncio.sleep(CATCH_UP_SECONDS)
        finally:
            self._running.discard(table_id)

    async def _work_until_none_is_due(self, table_id: str) -> None:
        table = await self._store.get(table_id)
        verdict: asyncio.Task[None] | None = None
        try:
            while table.has_work:
                if verdict is None and table.verdicts_due:
                    verdict = asyncio.create_task(self._give_verdict(table, table.verdicts_due[-1]))
                if verdict and isinstance(work.find_due(table), work.VerdictDue):
                    await asyncio.wait([verdict], timeout=VERDICT_PATIENCE_SECONDS)
                    table = await self._store.get(table_id)
                if verdict and verdict.done():
                    verdict.result()
                    verdict = None
                elif isinstance(turn := work.find_due(replace(table, verdicts_due=())), work.BotTurn):
                    await self._play_bot(table, turn)
                # Each job ends in a change, which leaves the stored table in the cache.
                table = await self._store.get_cached(table_id)
        finally:
            if verdict:
                verdict.cancel()

    async def _give_verdict(self, table: Table, ply: int) -> None:
        try:
            verdict = await self._jobs.verdict(table, ply)
        except (JobFailed, Refusal) as failure:
            _report("The verdict", table, failure)
            verdict = None
        await self._store.change(table.id, lambda now: work.with_verdict(now, ply, verdict))

    async def _play_bot(self, table: Table, turn: work.BotTurn) -> None:
        moves: list[str] | None = None
        try:
            if turn.level not in table.game.levels and turn.level not in self._outside_bots:
                raise JobFailed("This server was not started with that bot.")
            moves = await self._jobs.bot_turn(table, turn.level)
        except (JobFailed, Refusal) as failure:
            _report(f"The bot {turn.level}", table, failure)
        # Worked out in a thread, since the simple moves that replace a bot's take a while on a large board.
        replaced = await asyncio.to_thread(work.with_bot_turn, table, turn, None) if moves is None else None
        await asyncio.sleep(work.pause_left(table, self._pace, time.time()))
        await self._store.change(
            table.id,
            lambda now: replaced if replaced and now is table else work.with_bot_turn(now, turn, moves),
        )


def _report(who: str, table: Table, failure: Exception) -> None:
    cause = text.explain(failure, "en") if isinstance(failure, Refusal) else str(failure).rstrip()
    # The position as a record that replays, with nobody's name in it.
    position = Record.unchecked(table.start, ("",) * len(table.seats), table.moves).to_data()
    log.error("%s failed: %s\nThe position: %s", who, cause, views.compact_json(position))
