"""Sliced jobs for the pool's tests."""

import os
import time
from functools import partial
from pathlib import Path


def until_file(path, started=None):
    """Runs until the file exists, and gives its worker's process id. Leaves a mark if it is dropped."""
    if started:
        Path(started).write_text(str(os.getpid()))
    try:
        while not Path(path).exists():
            time.sleep(0.002)
            yield None
    except GeneratorExit:
        Path(f"{path}.dropped").touch()
        raise
    return os.getpid()


def meeting(folder):
    """Two parts, each of which holds its worker until the other has begun."""
    return (yield [partial(_meet, Path(folder), mine, other) for mine, other in ("ab", "ba")])


def _meet(folder, mine, other):
    (folder / mine).touch()
    while not (folder / other).exists():
        time.sleep(0.002)
    return os.getpid()


def squares(count):
    return (yield [partial(pow, number, 2) for number in range(count)])


def failing_part():
    yield [partial(abs, 1), partial(int, "x")]
