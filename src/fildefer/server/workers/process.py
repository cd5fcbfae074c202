"""One worker process, as the server sees it."""

import asyncio
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from fildefer.core.errors import BadInput, Busy
from fildefer.server.workers.messages import WITHOUT_NUMBA, Answer, Request


class JobFailed(Exception):
    """The job raised an exception, or its worker ended."""


class WorkerEnded(JobFailed):
    def __init__(self) -> None:
        super().__init__("The worker process ended.")


class Worker:
    def __init__(self, uses_numba: bool) -> None:
        # A process group of its own keeps Ctrl-C from it: the server ends it.
        group: dict[str, Any] = {"process_group": 0}
        if sys.platform == "win32":
            group = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __package__, *([] if uses_numba else [WITHOUT_NUMBA])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
            **group,
        )
        self._thread = ThreadPoolExecutor(1, "worker")
        self._dropped: list[int] = []
        self.is_ready = False
        self.busy_since: float | None = None
        # The keys of the calls that are paused here, and can be resumed nowhere else.
        self.paused: set[int] = set()

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    async def ask(self, request: Request, seconds: float) -> Answer:
        """Have one slice run. A worker that takes more than `seconds` is killed, and `Busy` raised."""
        request, self._dropped = request._replace(dropped=self._dropped), []
        try:
            async with asyncio.timeout(seconds):
                return await asyncio.get_running_loop().run_in_executor(self._thread, self._exchange, request)
        except TimeoutError:
            self.kill()
            raise Busy from None

    async def call(self, name: str, seconds: float) -> Any:
        """The result of "module:function", which is not sliced."""
        return pickle.loads(result_of(await self.ask(Request(0, pickle.dumps((name, ()))), seconds)))

    def drop(self, key: int) -> None:
        """Have an unfinished call forgotten, with the next request."""
        self.paused.discard(key)
        self._dropped.append(key)

    def kill(self) -> None:
        """End the process at once, even in the middle of a slice."""
        self._end_process()
        self._thread.shutdown(wait=False)

    def _exchange(self, request: Request) -> Answer:
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()
            answer: Answer = pickle.load(self._process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            self._end_process()
            return "ended", None
        return answer

    def _end_process(self) -> None:
        self._process.kill()
        self._process.wait()
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()


def result_of(answer: Answer) -> bytes:
    """The pickled result in a call's last answer. Raises whatever ended the call without one."""
    match answer:
        case "done", bytes(result):
            return result
        case "refused", (code, params, place):
            raise BadInput(code, **params).at(**place)
        case "ended", _:
            raise WorkerEnded
        case _:
            raise JobFailed(answer[1])
