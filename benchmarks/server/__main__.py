"""Every figure of the server in docs/benchmarks.md, in one run; or only the parts named as arguments."""

import asyncio
import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.server import archive, latency, load
from fildefer.server.http.network import allow_many_sockets
from tests.support.server import Server

STARTS = 5


class UsualServer(Server):
    """With the flags that a player's has, so that it loads its kernels in the background."""

    @property
    def arguments(self) -> list[str]:
        return ["serve", "--port", str(self.port), "--db", self.db, "--no-browser"]


def measure_start(folder: Path) -> None:
    seconds, memory = [], []
    for number in range(STARTS):
        began = time.perf_counter()
        with UsualServer(folder / str(number)) as server:
            server.http.get("/").raise_for_status()
            seconds.append(time.perf_counter() - began)
            for path in ("/ui/config", "/text/fr.json"):
                server.http.get(path).raise_for_status()
            server.create().play("rivet")
            memory.append(psutil.Process(server.process.pid).memory_info().rss / 1e6)
    print(f"First page, on a new database: {statistics.median(seconds):.2f} s; then {max(memory):.0f} MB")


def measure_load(folder: Path) -> None:
    with Server(folder) as server:
        asyncio.run(load.measure(server))


def measure_latency(folder: Path) -> None:
    with Server(folder) as server:
        asyncio.run(latency.measure(server))


def measure_archive(folder: Path) -> None:
    asyncio.run(archive.measure(folder))


PARTS = {"start": measure_start, "load": measure_load, "latency": measure_latency, "archive": measure_archive}

if __name__ == "__main__":
    allow_many_sockets()
    for part in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[part](Path(scratch))
