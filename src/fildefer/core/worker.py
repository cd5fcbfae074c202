"""A process that calls the functions which it is sent, and can be killed in the middle of one.

The standard pools cannot: one waits for its running jobs, and the other for ever once a worker has died.
Run as a module, this file is the process itself.
"""

import logging
import os
import pickle
import queue
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, BinaryIO, TypeVar

from fildefer.core.errors import Refusal

T = TypeVar("T")

_WITHOUT_NUMBA = "--without-numba"
_NICE = "--nice"
# Enough to let a web process come first, and too little for a busy machine to starve its bots.
_NICENESS = 4


class JobFailed(Exception):
    """A call raised an exception other than a refusal, or its worker ended."""


class WorkerEnded(JobFailed):
    def __init__(self, status: int | None = None) -> None:
        super().__init__("The worker process ended.")
        self.status = status


class Worker:
    def __init__(self, uses_numba: bool = True, is_nice: bool = False) -> None:
        # A process group of its own keeps Ctrl-C from it: its parent ends it.
        group: dict[str, Any] = {"process_group": 0}
        if sys.platform == "win32":
            group = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
        flags = [*([] if uses_numba else [_WITHOUT_NUMBA]), *([_NICE] if is_nice else [])]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "fildefer.core.worker", *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
            **group,
        )
        self._thread = ThreadPoolExecutor(1, "worker")

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def submit(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        """Have a picklable function called. The future raises its refusal, or else `JobFailed`."""
        return self._thread.submit(self._exchange, pickle.dumps((function, arguments)))

    def kill(self) -> None:
        """End the process at once."""
        self._end_process()
        self._thread.shutdown(wait=False)

    def _exchange(self, call: bytes) -> Any:
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump(call, self._process.stdin)
            self._process.stdin.flush()
            result, failure = pickle.load(self._process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            with suppress(subprocess.TimeoutExpired):  # Its own exit status says more than a kill's.
                self._process.wait(1)
            self._end_process()
            raise WorkerEnded(self._process.returncode) from None
        if failure is not None:
            raise failure if isinstance(failure, Refusal) else JobFailed(failure)
        return result

    def _end_process(self) -> None:
        self._process.kill()
        self._process.wait()
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()


def _read_calls(source: BinaryIO, calls: queue.SimpleQueue[bytes]) -> None:
    # The pipe closes however the parent ends, and this thread sees it even in the middle of a call.
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            calls.put(pickle.load(source))
    os._exit(0)


def _answer(call: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(call)
        return pickle.dumps((function(*arguments), None))
    except Refusal as refusal:
        return pickle.dumps((None, refusal))
    except Exception:
        return pickle.dumps((None, traceback.format_exc()))


def _serve() -> None:
    if _WITHOUT_NUMBA in sys.argv:
        sys.modules["numba"] = None  # type: ignore[assignment]  # Importing it now fails.
    if _NICE in sys.argv and sys.platform != "win32":
        os.nice(_NICENESS)
    # Private copies of the pipes, so that a bot that prints or reads cannot garble them.
    source, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    logging.getLogger("fildefer.kernels").disabled = True  # Its parent tells of compiling, in its own way.
    calls: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_read_calls, args=[source, calls], daemon=True).start()
    try:
        while True:
            answers.write(_answer(calls.get()))
            answers.flush()
    finally:
        os._exit(1)


if __name__ == "__main__":
    _serve()
