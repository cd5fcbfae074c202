"""A worker: runs one slice of a job for each request on standard input, and answers on standard output."""

import os
import pickle
import pkgutil
import queue
import sys
import threading
import traceback
from contextlib import suppress
from typing import Any, BinaryIO

from fildefer.core.errors import Refusal
from fildefer.core.slices import Slicer, sliced
from fildefer.server.workers.messages import SLICE_SECONDS, WITHOUT_NUMBA, Answer, Request

# The web process comes first, but a busy machine must not starve the bots.
_NICENESS = 4


def _read_requests(source: BinaryIO, requests: queue.SimpleQueue[Request]) -> None:
    # The pipe closes however the server ends, and this thread sees it even in the middle of a job.
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            requests.put(pickle.load(source))
    os._exit(0)


def _run_slice(request: Request, unfinished: dict[int, Slicer[Any]]) -> Answer:
    for key in request.dropped:
        unfinished.pop(key, None)
    try:
        if request.call is None:
            job = unfinished.pop(request.key)
        else:
            function, arguments = pickle.loads(request.call)
            function = pkgutil.resolve_name(function) if isinstance(function, str) else function
            job = Slicer(sliced(function(*arguments)))
        results = None if request.results is None else [pickle.loads(each) for each in request.results]
        parts = job.step(SLICE_SECONDS, results)
        if job.is_done:
            return "done", pickle.dumps(job.result)
        calls = None if parts is None else [pickle.dumps((part, ())) for part in parts]
        unfinished[request.key] = job
        return ("paused", None) if calls is None else ("parts", calls)
    except Refusal as refusal:
        return "refused", (refusal.code, refusal.params, refusal.place)
    except Exception:
        return "failed", traceback.format_exc()


def main() -> None:
    if WITHOUT_NUMBA in sys.argv:
        sys.modules["numba"] = None  # type: ignore[assignment]  # Importing it now fails.
    # Private copies of the pipes, so that a bot that prints or reads cannot garble them.
    source, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    requests: queue.SimpleQueue[Request] = queue.SimpleQueue()
    threading.Thread(target=_read_requests, args=[source, requests], daemon=True).start()
    unfinished: dict[int, Slicer[Any]] = {}
    try:
        while True:
            answers.write(pickle.dumps(_run_slice(requests.get(), unfinished)))
            answers.flush()
    finally:
        os._exit(1)


if __name__ == "__main__":
    main()
