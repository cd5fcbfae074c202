"""A process's background work, and its messages to those that share its database."""

import asyncio
import json
import logging
import threading
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, func, select
from sqlalchemy.exc import DBAPIError

from fildefer.core.errors import StorageUnavailable
from fildefer.server.storage import engines
from fildefer.server.storage.database import Database
from fildefer.tables.keys import new_id
from fildefer.tables.views import compact_json

CATCH_UP_SECONDS = 1.0

log = logging.getLogger(__name__)


class Tasks:
    """They all end when the server stops."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run `work` in the background. A database outage ends it quietly; any other error is logged."""
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._forget)
        return task

    def repeat(self, work: Callable[[], Awaitable[None]], seconds: float = CATCH_UP_SECONDS) -> None:
        """Run `work` now, and again `seconds` after each run, even one that failed."""

        async def loop() -> None:
            while True:
                try:
                    with suppress(StorageUnavailable):
                        await work()
                except Exception:
                    log.exception("A repeated task failed.")
                await asyncio.sleep(seconds)

        self.spawn(loop())

    async def close(self) -> None:
        """Cancel every task, and wait for it to end."""
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _forget(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, StorageUnavailable):
            log.error("A background task failed.", exc_info=error)


# Messages go over PostgreSQL's LISTEN and NOTIFY. One may be lost, so it only ever wakes a process up: what
# matters is read from the database, and read again at every catch-up.


MAX_MESSAGE_BYTES = 7900
_NAME = "fildefer"

Message = dict[str, Any]


class Bus:
    def __init__(self, database: Database, tasks: Tasks) -> None:
        self.process_id = new_id()
        self.is_shared = not database.is_sqlite
        self._database = database
        self._tasks = tasks
        self._handlers: dict[str, list[Callable[[Message], None]]] = defaultdict(list)
        self._outbox: deque[str] = deque(maxlen=10_000)
        self._sender: asyncio.Task[None] | None = None
        self._is_closing = threading.Event()

    def subscribe(self, topic: str, handler: Callable[[Message], None]) -> None:
        """Call `handler` with each message on `topic`. The bus sends "listening" whenever it connects."""
        self._handlers[topic].append(handler)

    def publish(self, topic: str, message: Message) -> None:
        """Send a message to every process, this one included."""
        self._deliver(topic, message)
        self.publish_to_others(topic, message)

    def publish_to_others(self, topic: str, message: Message) -> None:
        """Send a message to the other processes, unless it is too large for a NOTIFY."""
        if not self.is_shared:
            return
        payload = compact_json([self.process_id, topic, message])
        if len(payload) <= MAX_MESSAGE_BYTES:
            self._outbox.append(payload)
            if self._sender is None or self._sender.done():
                self._sender = self._tasks.spawn(self._send_outbox())

    def listen(self) -> None:
        """Start receiving the other processes' messages."""
        if self.is_shared:
            loop = asyncio.get_running_loop()
            threading.Thread(target=self._listen, args=[loop], name="listen", daemon=True).start()

    def close(self) -> None:
        """Stop receiving messages."""
        self._is_closing.set()

    async def _send_outbox(self) -> None:
        while self._outbox:
            payloads = list(self._outbox)
            self._outbox.clear()
            await self._database.write(_notify, payloads=payloads)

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


def _notify(connection: Connection, payloads: list[str]) -> None:
    for payload in payloads:
        connection.execute(select(func.pg_notify(_NAME, payload)))
