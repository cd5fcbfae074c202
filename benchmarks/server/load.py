"""Many live tables at once: moves a second, memory, and moves lost."""

import asyncio
import statistics
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack

import psutil

from benchmarks.server.clients import Http, LiveTable
from tests.support.server import Server

TABLES = 500
# Each round and crowd takes one move from every table, and Tour cannot end in fewer than 16.
ROUNDS = 5
CROWDS = (500, 20, 1)


async def rate(calls: Sequence[Callable[[], Awaitable[object]]], crowd: int) -> float:
    """Calls a second, when `crowd` of them are under way at any moment."""
    queue = iter(calls)

    async def keep_calling() -> None:
        for call in queue:
            await call()

    began = time.perf_counter()
    await asyncio.gather(*(keep_calling() for _ in range(crowd)))
    return len(calls) / (time.perf_counter() - began)


async def measure(server: Server) -> None:
    async with AsyncExitStack() as stack:
        tables = [await stack.enter_async_context(LiveTable(server.port, seed)) for seed in range(TABLES)]
        # The crowds alternate, so that a busy moment of the machine is shared.
        rates: dict[int, list[float]] = {crowd: [] for crowd in CROWDS}
        for _ in range(ROUNDS):
            for crowd in CROWDS:
                rates[crowd].append(await rate([table.move for table in tables], crowd))
        memory = psutil.Process(server.process.pid).memory_info().rss / 1e6
        server.kill()
        server.start()
        lost = 0
        async with Http(server.port) as link:
            for table in tables:
                lost += await table.lost_moves(link)
    moves = sum(len(table.played) for table in tables)
    print(f"{TABLES} live tables, {2 * TABLES} sockets: {lost} of {moves} moves lost; {memory:.0f} MB")
    for crowd, rounds in rates.items():
        print(f"Stored and delivered, {crowd} at a time: {statistics.median(rounds):.0f} moves a second")
