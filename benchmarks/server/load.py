"""Many live tables at once: moves a second against the bare route, memory, and moves lost."""

import asyncio
import statistics
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, contextmanager
from functools import partial
from pathlib import Path

import psutil

from benchmarks.server.clients import Http, LiveTable
from tests.support.server import Server, free_port, wait_for

TABLES = 500
# Each round and crowd takes one move from every table, and Tour cannot end in fewer than 16.
ROUNDS = 5
CROWDS = (500, 20, 1)


@contextmanager
def bare_server(folder: Path) -> Iterator[int]:
    port = free_port()
    command = [sys.executable, "-m", "benchmarks.server.bare", str(folder / "bare.db"), str(port)]
    with subprocess.Popen(command) as process:
        try:
            wait_for(psutil.Process(process.pid).net_connections)
            yield port
        finally:
            process.terminate()


async def rate(calls: Sequence[Callable[[], Awaitable[object]]], crowd: int) -> float:
    """Calls a second, when `crowd` of them are under way at any moment."""
    queue = iter(calls)

    async def keep_calling() -> None:
        for call in queue:
            await call()

    began = time.perf_counter()
    await asyncio.gather(*(keep_calling() for _ in range(crowd)))
    return len(calls) / (time.perf_counter() - began)


async def measure(server: Server, bare_port: int) -> None:
    async with AsyncExitStack() as stack:
        tables = [await stack.enter_async_context(LiveTable(server.port, seed)) for seed in range(TABLES)]
        links = [await stack.enter_async_context(Http(bare_port)) for _ in range(TABLES)]
        body = {"version": 1, "moves": ["build 4 3"]}
        contenders = [[table.move for table in tables]] + [
            [partial(link.call, route, body) for link in links] for route in ("/in-a-thread", "/on-the-loop")
        ]
        # Rounds alternate between the contenders, so that a busy moment of the machine is shared.
        rates: dict[int, list[list[float]]] = {crowd: [] for crowd in CROWDS}
        for _ in range(ROUNDS):
            for crowd in CROWDS:
                rates[crowd].append([await rate(calls, crowd) for calls in contenders])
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
        ours, *bare = (statistics.median(column) for column in zip(*rounds, strict=True))
        print(
            f"Stored and delivered, {crowd} at a time: {ours:.0f} moves a second;"
            f" bare route {max(bare):.0f}; ratio {ours / max(bare):.2f}"
        )
