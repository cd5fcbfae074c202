"""The server's background tasks, which all end when it stops."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

from fildefer.core.errors import StorageUnavailable

CATCH_UP_SECONDS = 1.0

log = logging.getLogger(__name__)


class Tasks:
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
