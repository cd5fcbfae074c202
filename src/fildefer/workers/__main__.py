"""A worker: reads pickled jobs from standard input and answers each on standard output."""

import os
import pickle
import pkgutil
import queue
import sys
import threading
import traceback
from contextlib import suppress
from typing import Any, BinaryIO

from fildefer.errors import Refusal

# Enough for play to come first, yet not so much that a busy machine starves the bots.
_NICENESS = 4


def _read_jobs(source: BinaryIO, jobs: queue.SimpleQueue[bytes]) -> None:
    # The pipe closes however the server ends, and this thread sees it even in the middle of a job.
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            jobs.put(pickle.load(source))
    os._exit(0)


def _answer(job: bytes) -> bytes:
    try:
        name, arguments = pickle.loads(job)
        return pickle.dumps(("done", pkgutil.resolve_name(name)(*arguments)))
    except Refusal as refusal:
        outcome: tuple[str, Any] = ("refused", (refusal.code, refusal.params, refusal.place))
    except Exception:
        outcome = ("failed", traceback.format_exc())
    return pickle.dumps(outcome)


def main() -> None:
    # Private copies of the pipes, so that a bot that prints or reads cannot garble them.
    source, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_read_jobs, args=[source, jobs], daemon=True).start()
    try:
        while True:
            pickle.dump(_answer(jobs.get()), answers)
            answers.flush()
    finally:
        os._exit(1)


if __name__ == "__main__":
    main()
