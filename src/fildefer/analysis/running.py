"""Playing many games: worker processes, the chunks of numbered games dealt to them, and progress bars."""

import contextlib
import signal
import threading
import time
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, BinaryIO, Generic, NamedTuple, TypeVar

from rich import progress
from rich.console import Console

from fildefer import text
from fildefer.core.errors import Refusal
from fildefer.core.slices import Run, Sliced
from fildefer.core.worker import Worker, WorkerEnded

# Chunks grow until they last about this long, which is all that Ctrl-C throws away.
CHUNK_SECONDS = 0.2
_POLL_SECONDS = 0.1
_MOST_WAITING_A_WORKER = 8

R = TypeVar("R")


class Finished(NamedTuple):
    label: Any
    result: Any
    seconds: float


class Workers:
    """Up to `limit` processes, each started when first needed."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._idle: list[Worker] = []
        self._busy: dict[Future[tuple[Any, float]], tuple[Worker, Any]] = {}

    @property
    def has_room(self) -> bool:
        return len(self._busy) < self.limit

    def give(self, label: Any, chunk: Callable[[], Any]) -> None:
        """Have a worker call `chunk`, which must be picklable. Its result comes back with `label`."""
        worker = self._idle.pop() if self._idle else Worker()
        self._busy[worker.submit(_time, chunk)] = worker, label

    def collect(self, timeout: float) -> Iterator[Finished]:
        """The chunks that end within `timeout` seconds. Raises a chunk's refusal."""
        ended = wait(self._busy, timeout, FIRST_COMPLETED).done
        for future in [each for each in self._busy if each in ended]:
            worker, label = self._busy.pop(future)
            self._idle.append(worker)
            try:
                yield Finished(label, *future.result())
            except WorkerEnded as end:
                raise Refusal("worker_died", status=str(end.status)) from None

    def close(self) -> None:
        for worker in (*self._idle, *(worker for worker, _ in self._busy.values())):
            worker.kill()


def _time(chunk: Callable[[], Any]) -> tuple[Any, float]:
    started = time.perf_counter()
    return chunk(), time.perf_counter() - started


@contextlib.contextmanager
def _handle_ctrl_c(handler: Callable[..., None]) -> Iterator[None]:
    """Handle Ctrl-C thus within the block. Only the main thread can."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    usual = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


class NumberedGames(ABC, Generic[R]):
    """Games that each depend on their number alone. `done` counts the first ones, whose results are in."""

    def __init__(self, count: int, label: str = "games") -> None:
        self.count, self.label = count, label
        self.records: BinaryIO | None = None
        self.dealt = self.done = 0
        self._chunk_size = 1
        self._waiting: dict[int, tuple[range, R]] = {}  # Chunks that ended before an earlier one.

    @abstractmethod
    def chunk(self, numbers: range) -> Callable[[], R]:
        """A picklable function that plays these games."""

    @abstractmethod
    def add(self, result: R) -> None:
        """Take the result of the next chunk in order."""

    def save(self, records: Iterable[str]) -> None:
        if self.records is not None:
            self.records.writelines(f"{record}\n".encode() for record in records)

    def can_deal(self, workers: int) -> bool:
        return self.dealt < self.count and len(self._waiting) < _MOST_WAITING_A_WORKER * workers

    def deal(self, workers: int) -> range:
        fair_share = -(-(self.count - self.dealt) // workers)
        numbers = range(self.dealt, self.dealt + min(self._chunk_size, fair_share))
        self.dealt = numbers.stop
        return numbers

    def take(self, numbers: range, result: R, seconds: float) -> None:
        games = len(numbers)
        self._chunk_size = max(1, min(20 * games, int(games * CHUNK_SECONDS / max(seconds, 1e-6))))
        self._waiting[numbers.start] = numbers, result
        while self.done in self._waiting:
            numbers, result = self._waiting.pop(self.done)
            self.add(result)
            self.done = numbers.stop


class Schedule:
    """Several sets of games. They advance together, so that an interrupted run can report on each."""

    def __init__(self, sets: Sequence[NumberedGames[Any]]) -> None:
        self._sets = sets
        self._is_stopped = False

    @property
    def is_complete(self) -> bool:
        return all(games.done == games.count for games in self._sets)

    def stop(self) -> None:
        """Safe to call from a signal handler."""
        self._is_stopped = True

    def play(self, workers: Workers, on_progress: Callable[[], None] = lambda: None) -> None:
        """Play until done or stopped. The workers may then serve another run, unless this one was stopped."""
        while not self._is_stopped and not self.is_complete:
            while workers.has_room and (games := self._find_furthest_behind(workers.limit)):
                numbers = games.deal(workers.limit)
                workers.give((games, numbers), games.chunk(numbers))
            for (owner, numbers), result, seconds in workers.collect(_POLL_SECONDS):
                owner.take(numbers, result, seconds)
            on_progress()

    def watch(self, workers: Workers, records: BinaryIO | None, lang: str) -> None:
        """Play with a progress bar for each label, until done or Ctrl-C. `records` gets the main games."""
        bars, groups = make_bars(progress.MofNCompleteColumn()), defaultdict(list)
        for games in self._sets:
            games.records = records if games.label == "games" else None
            groups[games.label].append(games)
        totals = {label: sum(games.count for games in group) for label, group in groups.items()}
        tasks = {label: bars.add_task("", total=total) for label, total in totals.items() if total}

        def update() -> None:
            for label, task in tasks.items():
                done = sum(games.done for games in groups[label])
                words = text.say(lang, f"balance.progress.{label if done else 'starting'}")
                bars.update(task, completed=done, description=words)

        update()
        with _handle_ctrl_c(lambda *_: self.stop()), bars:
            self.play(workers, update)

    def _find_furthest_behind(self, workers: int) -> NumberedGames[Any] | None:
        unfinished = [games for games in self._sets if games.can_deal(workers)]
        return min(unfinished, key=lambda games: games.dealt / games.count, default=None)


def watch_job(job: Sliced[R], words: str) -> R:
    """Run a job to its end in this process, under a progress bar."""
    run = Run(job)
    with make_bars(progress.TaskProgressColumn()) as bars:
        task = bars.add_task(words, total=1)
        while not run.advance(_POLL_SECONDS):
            bars.update(task, completed=run.progress)
    return run.result


def make_bars(count: progress.ProgressColumn) -> progress.Progress:
    """Bars on standard error, if that is a terminal. They vanish when they end."""
    console = Console(stderr=True)
    return progress.Progress(
        progress.TextColumn("{task.description}"),
        progress.BarColumn(),
        count,
        progress.TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        refresh_per_second=5,
        disable=not console.is_terminal,
    )
