"""The cores and memory that this process may really use: in a container, less than the machine has."""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

_CGROUPS = Path("/sys/fs/cgroup")
_OWN_CGROUPS = Path("/proc/self/cgroup")
_WEB_PROCESS_BYTES = 200 * 2**20
_WORKER_BYTES = 250 * 2**20
_MOST_WORKERS = 4


def usable_cores() -> int:
    """The cores that this process may run on, or its cgroup's quota if that is smaller."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    limits = [*_limits("", "cpu.max"), *_limits("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us")]
    return min([cores, *(math.ceil(quota / period) for quota, period in limits)])


def usable_memory() -> int:
    """In bytes: the machine's memory, or its cgroup's limit if that is smaller."""
    import psutil

    limits = [*_limits("", "memory.max"), *_limits("memory", "memory.limit_in_bytes")]
    return min([psutil.virtual_memory().total, *(limit for (limit,) in limits)])


def worker_count(web_processes: int = 1) -> int:
    """How many workers each web process should have, for bots, the solver, reviews and PDFs."""
    cores = usable_cores() // web_processes
    # Past two cores, one is left for the web process.
    by_cores = cores if cores <= 2 else cores - 1
    by_memory = (usable_memory() // web_processes - _WEB_PROCESS_BYTES) // _WORKER_BYTES
    return max(1, min(by_cores, by_memory, _MOST_WORKERS))


def _limits(controller: str, *names: str) -> Iterator[list[int]]:
    """The numbers in these files, for this process's cgroup and each one above it that sets a limit.

    `controller` is empty for cgroups version 2.
    """
    for folder in _cgroup_folders(controller):
        # No limit reads as "max" in version 2, and as -1 in version 1.
        with suppress(OSError, ValueError):
            numbers = [int(word) for name in names for word in (folder / name).read_text().split()]
            if min(numbers) > 0:
                yield numbers


def _cgroup_folders(controller: str) -> Iterator[Path]:
    with suppress(OSError):
        for line in _OWN_CGROUPS.read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if controller in controllers.split(","):
                own = PurePosixPath(path.lstrip("/"))
                yield from (_CGROUPS / controller / group for group in (own, *own.parents))
