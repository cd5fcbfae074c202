"""Everything that one server process keeps for its tables, put together."""

import asyncio

from sqlalchemy import URL

from fildefer.tables.attendant import Attendant
from fildefer.tables.audience import Audience
from fildefer.tables.channel import Channel
from fildefer.tables.storage.database import Database
from fildefer.tables.store import TableStore
from fildefer.tables.thinking import Thinking
from fildefer.tables.workers.pool import WorkerPool, default_size

# The first page is served before a worker competes for the processor.
_WARM_UP_DELAY_SECONDS = 0.5


class Hall:
    def __init__(self, url: URL, bot_pace: float, bot_seconds: float, outside_bots: tuple[str, ...]) -> None:
        self.database = Database(url)
        self.channel = Channel(self.database)
        self.tables = TableStore(self.database, self.channel)
        self.audience = Audience(self.tables, self.database, self.channel)
        self.pool = WorkerPool(default_size())
        self.thinking = Thinking(self.pool, self.channel, bot_seconds)
        Attendant(self.tables, self.database, self.channel, self.thinking, bot_pace, outside_bots)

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
        await self.thinking.warm_up()
