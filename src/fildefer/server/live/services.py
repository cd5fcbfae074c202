"""The parts of one server process, and how they are connected. No part connects itself."""

import asyncio
from functools import partial

from sqlalchemy import URL

from fildefer.server.live.background import Bus, Tasks
from fildefer.server.live.bot_runner import BotRunner
from fildefer.server.live.broadcaster import Broadcaster, Presence
from fildefer.server.live.jobs import Jobs
from fildefer.server.live.store import TableStore
from fildefer.server.storage.database import Database

# The first page is served before a worker competes for the processor.
_WARM_UP_DELAY_SECONDS = 0.5
_PRUNE_EVERY_SECONDS = 3600


class Services:
    def __init__(
        self, url: URL, bot_pace: float, bot_seconds: float, outside_bots: tuple[str, ...], workers: int = 2
    ) -> None:
        self.database = Database(url)
        self.tasks = Tasks()
        self.bus = Bus(self.database, self.tasks)
        self.tables = TableStore(self.database, self.bus)
        self.presence = Presence(self.bus)
        self.broadcaster = Broadcaster(self.tables, self.presence, self.bus, self.tasks)
        self.jobs = Jobs(self.database, workers, bot_seconds)
        self.bots = BotRunner(self.tables, self.database, self.tasks, self.jobs, bot_pace, outside_bots)

        self.tables.on_revision.append(self.broadcaster.show)
        self.tables.on_work.append(self.bots.start)
        self.presence.on_change.append(self.broadcaster.show_presence)
        self.jobs.on_warm_up.append(self.broadcaster.show_warming_up)

        self.bus.subscribe("table", self.broadcaster.on_table_changed)
        self.bus.subscribe("table_deleted", lambda message: self.tables.forget(message["id"]))
        self.bus.subscribe("table_deleted", lambda message: self.broadcaster.show_deleted(message["id"]))
        self.bus.subscribe("trial", self.broadcaster.show_trial)
        self.bus.subscribe("presence", self.presence.on_share)
        self.bus.subscribe("alive", self.presence.on_heartbeat)
        self.bus.subscribe("roll_call", lambda _: self.presence.publish_all())
        self.bus.subscribe("listening", lambda _: self.presence.reset())

    def open(self, warms_up: bool, keep_days: float | None = None) -> None:
        """Start the background work. With `keep_days`, tables idle for that long are deleted."""
        self.bus.listen()
        self.tasks.repeat(self.broadcaster.catch_up)
        self.tasks.repeat(self.presence.send_heartbeat)
        self.tasks.repeat(self.bots.renew_leases)
        self.tasks.repeat(self.database.scrub)
        if keep_days is not None:
            self.tasks.repeat(partial(self.tables.delete_idle, keep_days), _PRUNE_EVERY_SECONDS)
        if warms_up:
            self.tasks.spawn(self._warm_up())

    async def close(self) -> None:
        """Stop the background work and the workers, and disconnect from the database."""
        self.bus.close()
        await self.tasks.close()
        self.jobs.close()
        self.database.close()

    async def _warm_up(self) -> None:
        await asyncio.sleep(_WARM_UP_DELAY_SECONDS)
        self.jobs.warm_up()
