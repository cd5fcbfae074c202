"""Runs bot moves and verdicts in the worker pool, one job a table at a time."""

import asyncio
import logging
import math
import time
from functools import partial

from fildefer import text
from fildefer.errors import Refusal, StorageUnavailable
from fildefer.live.store import TableStore
from fildefer.live.tasks import CATCH_UP_SECONDS, Tasks
from fildefer.live.worker_jobs import WorkerJobs
from fildefer.storage import rows
from fildefer.storage.database import Database
from fildefer.tables import play, views
from fildefer.tables.table import Table
from fildefer.workers.pool import JobFailed

# Pauses before a bot moves, in units of the pace: dice take longer to read, and a verdict longer still.
PAUSE_AFTER_ROLL = 2
PAUSE_AFTER_VERDICT = 4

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
        jobs: WorkerJobs,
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
        lapsing = await self._database.read(partial(rows.lapsed, by=soon))
        await asyncio.gather(
            *(
                self._lease(table_id, soon if self._inherits_leases or table_id in self._running else now)
                for table_id in lapsing
            )
        )
        self._inherits_leases = False

    async def _lease(self, table_id: str, ending_by: float) -> None:
        if await self._database.write(partial(rows.lease, table_id=table_id, ending_by=ending_by)):
            self.start(table_id)

    async def _work(self, table_id: str) -> None:
        try:
            while True:
                try:
                    table = await self._store.get(table_id)
                    while table.has_work:
                        await (self._give_verdict(table) if table.verdicts_due else self._play_bot(table))
                        # Each job ends in a change, which leaves this process with the stored table.
                        table = await self._store.get_cached(table_id)
                    return
                except StorageUnavailable:
                    await asyncio.sleep(CATCH_UP_SECONDS)
        except Refusal as refusal:
            if refusal.code != "no_such_table":
                raise
        finally:
            self._running.discard(table_id)

    async def _give_verdict(self, table: Table) -> None:
        ply = table.verdicts_due[0]
        try:
            verdict = await self._jobs.verdict(table, ply)
        except (JobFailed, Refusal) as failure:
            _report("The verdict", table, failure)
            verdict = None
        await self._store.change(table.id, lambda now: play.with_verdict(now, ply, verdict))

    async def _play_bot(self, table: Table) -> None:
        seat = table.automatic_seat
        assert seat is not None
        moves, has_failed = await self._decide(table, seat)
        pause = self._pace * _pause_units(table)
        await asyncio.sleep(min(pause, max(0, table.updated_at + pause - time.time())))

        def play_unless_changed(now: Table) -> Table:
            if now.version != table.version or now.automatic_seat != seat:
                return now
            return play.play(now.noting("bot_failed", seat=seat) if has_failed else now, seat, moves)

        await self._store.change(table.id, play_unless_changed)

    async def _decide(self, table: Table, seat: int) -> tuple[list[str], bool]:
        """The seat's moves, and whether they stand in for those of a bot that failed."""
        level = table.seats[seat].bot
        if level is None or table.seats[seat].has_resigned:
            return play.whole_turn(table.state, table.game.fallback), False
        try:
            if level not in table.game.levels and level not in self._outside_bots:
                raise JobFailed("This server was not started with that bot.")
            return await self._jobs.bot_turn(table, level), False
        except (JobFailed, Refusal) as failure:
            _report(f"The bot {level}", table, failure)
            return play.whole_turn(table.state, table.game.fallback), True


def _pause_units(table: Table) -> int:
    if table.verdicts and table.verdicts[-1]["ply"] == len(table.moves):
        return PAUSE_AFTER_VERDICT
    return PAUSE_AFTER_ROLL if table.latest and table.latest[-1]["seat"] is None else 1


def _report(who: str, table: Table, failure: Exception) -> None:
    cause = text.explain(failure, "en") if isinstance(failure, Refusal) else str(failure).rstrip()
    # The position as a record that replays, with nobody's name in it.
    position = views.record_of(table, "en").to_data() | {"players": [""] * len(table.seats), "notes": []}
    log.error("%s failed: %s\nThe position: %s", who, cause, views.compact_json(position))
