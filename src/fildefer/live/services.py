"""Everything that one server process keeps for its tables, put together."""

import asyncio

from sqlalchemy import URL

from fildefer.live.bot_runner import BotRunner
from fildefer.live.broadcaster import Broadcaster
from fildefer.live.bus import Channel
from fildefer.live.store import TableStore
from fildefer.live.worker_jobs import WorkerJobs
from fildefer.storage.database import Database
from fildefer.workers.pool import WorkerPool, default_size

# The first page is served before a worker competes for the processor.
_WARM_UP_DELAY_SECONDS = 0.5


class Services:
    def __init__(self, url: URL, bot_pace: float, bot_seconds: float, outside_bots: tuple[str, ...]) -> None:
        self.database = Database(url)
        self.channel = Channel(self.database)
        self.tables = TableStore(self.database, self.channel)
        self.broadcaster = Broadcaster(self.tables, self.database, self.channel)
        self.pool = WorkerPool(default_size())
        self.jobs = WorkerJobs(self.pool, self.channel, bot_seconds)
        BotRunner(self.tables, self.database, self.channel, self.jobs, bot_pace, outside_bots)

    def open(self, warms_up: bool) -> None:
        self.channel.start()
        if warms_up:
            self.channel.spawn(self._warm_up())

    async def close(self) -> None:
        await self.channel.close()
        self.pool.close()
        self.database.close()

    async def _warm_up(self) -> None:
        await asyncio.sleep(_WARM_UP_DELAY_SECONDS)
        await self.jobs.warm_up()
