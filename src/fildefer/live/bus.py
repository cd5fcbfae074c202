"""Messages between the processes that share a database, over PostgreSQL's LISTEN and NOTIFY.

A message may be lost, so it only ever wakes a process up: what matters is read from the database,
and read again at every catch-up.
"""

import asyncio
import json
import logging
import threading
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from sqlalchemy import Connection, func, select
from sqlalchemy.exc import DBAPIError

from fildefer.errors import StorageUnavailable
from fildefer.storage import engines
from fildefer.storage.database import Database
from fildefer.tables.keys import new_id
from fildefer.tables.views import compact_json

CATCH_UP_SECONDS = 1.0
MAX_MESSAGE_BYTES = 7900
_NAME = "fildefer"

Message = dict[str, Any]

log = logging.getLogger(__name__)


class Channel:
    def __init__(self, database: Database) -> None:
        self.process_id = new_id()
        self.is_shared = not database.is_sqlite
        self._database = database
        self._handlers: dict[str, list[Callable[[Message], None]]] = defaultdict(list)
        self._catch_ups: list[Callable[[], Awaitable[None]]] = []
        self._outbox: deque[str] = deque(maxlen=10_000)
        self._sender: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._is_closing = threading.Event()

    def subscribe(self, topic: str, handler: Callable[[Message], None]) -> None:
        """The topic "listening" is raised here each time that this process starts to hear the others."""
        self._handlers[topic].append(handler)

    def on_catch_up(self, catch_up: Callable[[], Awaitable[None]]) -> None:
        """Run `catch_up` at the start and then about once a second, to make good any lost message."""
        self._catch_ups.append(catch_up)

    def tell_all(self, topic: str, message: Message) -> None:
        self._deliver(topic, message)
        self.tell_others(topic, message)

    def tell_others(self, topic: str, message: Message) -> None:
        if not self.is_shared:
            return
        payload = compact_json([self.process_id, topic, message])
        if len(payload) <= MAX_MESSAGE_BYTES:
            self._outbox.append(payload)
            if self._sender is None or self._sender.done():
                self._sender = self.spawn(self._send_outbox())

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run `work` in the background until the server stops. An outage ends it quietly."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._forget)
        return task

    def start(self) -> None:
        for catch_up in self._catch_ups:
            self.spawn(self._repeat(catch_up))
        if self.is_shared:
            loop = asyncio.get_running_loop()
            threading.Thread(target=self._listen, args=[loop], name="listen", daemon=True).start()

    async def close(self) -> None:
        self._is_closing.set()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _repeat(self, catch_up: Callable[[], Awaitable[None]]) -> None:
        while True:
            try:
                with suppress(StorageUnavailable):
                    await catch_up()
            except Exception:
                log.exception("Catching up failed.")
            await asyncio.sleep(CATCH_UP_SECONDS)

    async def _send_outbox(self) -> None:
        while self._outbox:
            payloads = list(self._outbox)
            self._outbox.clear()
            await self._database.write(partial(_notify, payloads=payloads))

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        """In a thread, because psycopg cannot wait on the event loop that Windows uses."""
        import psycopg

        engine = engines.postgres_engine(self._database.url, 1)
        while not self._is_closing.is_set():
            # RuntimeError is the loop closing under this thread.
            with suppress(DBAPIError, psycopg.Error, RuntimeError), engine.connect() as connection:
                driver: Any = connection.connection.driver_connection
                try:
                    driver.autocommit = True
                    driver.execute(f"LISTEN {_NAME}")
                    loop.call_soon_threadsafe(self._deliver, "listening", {})
                    for notice in driver.notifies():
                        loop.call_soon_threadsafe(self._receive, notice.payload)
                finally:
                    connection.invalidate()
            self._is_closing.wait(CATCH_UP_SECONDS / 2)

    def _receive(self, payload: str) -> None:
        sender, topic, message = json.loads(payload)
        if sender != self.process_id and not self._is_closing.is_set():
            self._deliver(topic, message)

    def _deliver(self, topic: str, message: Message) -> None:
        for handler in self._handlers.get(topic, ()):
            handler(message)

    def _forget(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, StorageUnavailable):
            log.error("A background task failed.", exc_info=error)


def _notify(connection: Connection, payloads: list[str]) -> None:
    for payload in payloads:
        connection.execute(select(func.pg_notify(_NAME, payload)))
