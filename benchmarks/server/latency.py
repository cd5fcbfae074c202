"""How long a move takes to reach the other browser, with and without strong bots thinking."""

import asyncio
import json
import random
import statistics
import time
from itertools import count

import psutil

from benchmarks.server.clients import LiveTable, next_view
from tests.support.server import Server

BOTS = 8
TABLES = 10
MOVES_A_SECOND = 100
ROUNDS = 4
SECONDS_A_ROUND = 4


async def people(port: int, seed: int, waits: list[float]) -> None:
    rng = random.Random(seed)
    for game in count(1000 * seed):
        async with LiveTable(port, game) as table:
            while not table.view["is_over"]:
                await asyncio.sleep(rng.expovariate(MOVES_A_SECOND / TABLES))
                waits.append(await table.move())


async def bots(port: int, turns: list[float]) -> None:
    """Keeps one `master` thinking: two play each other, with no pause."""
    while True:
        async with LiveTable(port, 0, [{"bot": "master"}] * 2) as table:
            try:
                while not table.view["is_over"]:
                    began = time.perf_counter()
                    table.view = json.loads(await next_view(table.sockets[-1]))["view"]
                    turns.append(time.perf_counter() - began)
                    if table.view["notes"]:
                        raise RuntimeError("A bot failed.")
            finally:
                path = f"/ui/tables/{table.made['id']}"
                await table.http.call(path, token=table.made["owner_token"], method="DELETE")


async def run_round(port: int, waits: list[float], turns: list[float] | None) -> None:
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(people(port, seed, waits)) for seed in range(TABLES)]
        if turns is not None:
            tasks += [group.create_task(bots(port, turns)) for _ in range(BOTS)]
        await asyncio.sleep(SECONDS_A_ROUND)
        for task in tasks:
            task.cancel()
    await asyncio.sleep(1)  # Thoughts that were under way end.


async def measure(server: Server) -> None:
    process = psutil.Process(server.process.pid)
    turns: list[float] = []
    while len(turns) < 4 * BOTS:  # Every worker loads the kernels first.
        await run_round(server.port, [], turns)

    def work() -> float:
        return sum(sum(worker.cpu_times()[:2]) for worker in process.children())

    quiet: list[float] = []
    busy: list[float] = []
    turns, work_before = [], work()
    for _ in range(ROUNDS):
        await run_round(server.port, quiet, None)
        await run_round(server.port, busy, turns)
    without, beside = (1000 * statistics.quantiles(waits, n=100)[98] for waits in (quiet, busy))
    print(
        f"p99 from a move to the other browser: {without:.1f} ms; with {BOTS} master bots {beside:.1f} ms;"
        f" ratio {beside / without:.2f} ({len(quiet)} and {len(busy)} moves)"
    )
    thought = (work() - work_before) / len(turns)
    memory = " + ".join(f"{worker.memory_info().rss / 1e6:.0f}" for worker in process.children())
    print(
        f"Those bots: {thought:.2f} s of CPU a move, and {statistics.mean(turns) - thought:.2f} s of waiting"
        f" ({len(turns)} moves); their workers hold {memory} MB"
    )
