"""Sliced jobs in one process, as a browser's worker runs them, and jobs that are shared."""

import asyncio
import itertools
import pickle
import random
from dataclasses import replace

import pytest

from fildefer.analysis.matches import play_out
from fildefer.core import slices
from fildefer.pin.game import PIN
from fildefer.pin.operations import solve_layout
from fildefer.record import Record
from fildefer.server.live import jobs
from fildefer.server.live.jobs import SharedJobs
from fildefer.tables import work
from fildefer.tour.game import TOUR
from support.pin_layouts import known_layout
from support.server_games import ROLL, random_moves
from support.server_store import laid


def in_turns(*sliced_jobs):
    """Each job's result and its number of slices, with the shortest slices and all taking turns."""
    runs, counts = [slices.Run(job) for job in sliced_jobs], [0] * len(sliced_jobs)
    while not all(run.is_done for run in runs):
        for number, run in enumerate(runs):
            counts[number] += not run.is_done and not run.advance(0)
    return [run.result for run in runs], counts


def test_jobs_that_take_turns_give_what_they_give_alone():
    start = PIN.start(2)
    match = play_out(start, [PIN.new_bot("easy", seed) for seed in (1, 2)], random.Random(0))[1]
    states = Record(start, ("", ""), tuple(match)).states
    verdict_ply = next(ply for ply, state in enumerate(states) if state.finished)
    junior = PIN.start(2, board=PIN.board("junior"))
    small_match = play_out(junior, [PIN.new_bot("easy", seed) for seed in (1, 2)], random.Random(0))[1]
    makers = [
        lambda: work.review_moves(TOUR.start(2), random_moves("tour")[:7]),
        lambda: work.review_moves(junior, small_match[:16]),
        lambda: work.find_verdict(start, match[:verdict_ply]),
        lambda: work.find_hint(states[3]),
        lambda: work.find_hint(states[21]),
        lambda: solve_layout(known_layout()[0], "anywhere"),
    ]
    results, counts = in_turns(*(make() for make in makers))
    assert results == [slices.finish(make()) for make in makers]
    assert min(counts) > 10


def test_a_reviews_parts_can_be_sent_to_other_processes_and_give_its_progress():
    moves = random_moves("tour")[:7]
    slicer = slices.Slicer(work.review_moves(TOUR.start(2), moves))
    while (parts := slicer.step(1)) is None:
        pass
    slicer.step(60, [slices.finish(slices.make_sliced(pickle.loads(pickle.dumps(part))())) for part in parts])
    run, progress = slices.Run(work.review_moves(TOUR.start(2), moves)), []
    while not run.advance(0):
        progress.append(run.progress)
    assert run.result == slicer.result
    assert progress == sorted(progress)
    assert (progress[0], progress[-1], len(set(progress))) == (0, 1, len(parts) + 1)


def test_a_jobs_clock_stands_still_while_it_is_paused(monkeypatch):
    now = 0
    monkeypatch.setattr(slices, "perf_counter", lambda: now)

    def job():
        nonlocal now
        began = slices.clock()
        for _ in range(3):
            now += 1
            yield None
        return slices.clock() - began

    run = slices.Run(job())
    while not run.advance(0.5):
        now += 100
    assert (run.result, slices.clock()) == (3, 303)


def test_a_shared_job_runs_once_shows_its_progress_and_stops_when_nobody_waits(monkeypatch):
    async def scenario():
        shared, starts = SharedJobs(), itertools.count(1)
        may_end, has_stopped = asyncio.Event(), asyncio.Event()

        async def job(on_progress):
            number = next(starts)
            on_progress(0.25)
            try:
                await may_end.wait()
            finally:
                has_stopped.set()
            return number

        monkeypatch.setattr(jobs, "GRACE_SECONDS", 0)
        assert await shared.wait("key", job, 0.001) == {"progress": 0.25}
        await has_stopped.wait()
        assert "key" not in shared

        monkeypatch.setattr(jobs, "GRACE_SECONDS", 3600)
        assert await shared.wait("key", job, 0.001) == {"progress": 0.25}
        leaver, *stayers = (asyncio.create_task(shared.wait("key", job)) for _ in range(3))
        await asyncio.sleep(0)
        leaver.cancel()
        may_end.set()
        assert [*await asyncio.gather(*stayers), await shared.wait("key", job)] == [2, 2, 2]

        async def failing(_):
            raise ValueError

        with pytest.raises(ValueError):
            await shared.wait("other", failing)
        assert "other" not in shared

    asyncio.run(asyncio.wait_for(scenario(), 60))


def test_reviews_arrive_one_after_another_unless_one_is_slow(monkeypatch):
    async def order_of(lengths):
        server, events = jobs.Jobs(None, 1, 60), []

        async def run(_job, _start, moves, **_):
            events.append(f"start {len(moves)}")
            for _ in range(50):
                await asyncio.sleep(0)
            events.append(f"end {len(moves)}")
            return {}

        monkeypatch.setattr(server._main, "run", run)
        tables = (replace(laid(moves=[ROLL, "rivet"][:length]), id="", cut_short=True) for length in lengths)
        await asyncio.gather(*(server.review(table, None, lambda: None) for table in tables))
        return events

    assert asyncio.run(order_of([1, 2])) == ["start 1", "end 1", "start 2", "end 2"]
    monkeypatch.setattr(jobs, "REVIEW_TURN_SECONDS", 0)
    assert asyncio.run(order_of([1, 2]))[:2] == ["start 1", "start 2"]
