"""The pool of worker processes, in which jobs take turns."""

import asyncio
import os
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from fildefer.core.errors import Busy, Refusal
from fildefer.core.worker import JobFailed
from fildefer.server.workers import pool as pools
from fildefer.server.workers.pool import Priority, WorkerPool
from support.server import PATIENCE, wait_for

ENDLESS = "support.server_jobs:until_file"


@pytest.fixture(autouse=True)
def workers_find_the_jobs(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]), prepend=os.pathsep)


def with_pool(size, scenario):
    async def main():
        with closing(WorkerPool(size)) as pool:

            def run(name, *arguments, seconds=PATIENCE, priority=Priority.ANSWER, **options):
                job = pool.run(name, *arguments, seconds=seconds, priority=priority, **options)
                return asyncio.ensure_future(job)

            return await asyncio.wait_for(scenario(run), PATIENCE)

    return asyncio.run(main())


async def worker_of(started):
    return int(await asyncio.to_thread(wait_for, lambda: started.exists() and started.read_text()))


def test_many_jobs_share_a_bounded_number_of_processes():
    async def scenario(run):
        return set(await asyncio.gather(*(run("os:getpid") for _ in range(20))))

    processes = with_pool(2, scenario)
    assert len(processes) == 2
    assert not any(map(psutil.pid_exists, processes))


def test_moves_go_before_answers_and_answers_before_reports():
    async def scenario(run):
        order = [Priority.REPORT, Priority.ANSWER, Priority.MOVE, Priority.ANSWER]
        ended = []
        jobs = [run("builtins:int", number, priority=priority) for number, priority in enumerate(order)]
        for job in jobs:
            job.add_done_callback(lambda job: ended.append(job.result()))
        await asyncio.gather(*jobs)
        return ended

    assert with_pool(1, scenario) == [2, 1, 3, 0]


def test_long_jobs_take_turns_on_every_worker_and_a_quick_one_passes_them(tmp_path):
    async def scenario(run):
        marks = [tmp_path / str(number) for number in range(6)]
        long_jobs = [run(ENDLESS, tmp_path / "end", mark, priority=Priority.MOVE) for mark in marks]
        workers = [await worker_of(mark) for mark in marks]
        assert await run("builtins:abs", -1) == 1
        assert not any(job.done() for job in long_jobs)
        (tmp_path / "end").touch()
        assert await asyncio.gather(*long_jobs) == workers
        return set(workers)

    assert len(with_pool(2, scenario)) == 2


def test_the_parts_of_one_job_are_spread_over_the_workers_and_give_its_progress(tmp_path):
    async def scenario(run):
        assert len(set(await run("support.server_jobs:meeting", tmp_path))) == 2
        progress = []
        assert await run("support.server_jobs:squares", 4, on_progress=progress.append) == [0, 1, 4, 9]
        assert await run("support.server_jobs:squares", 0) == []
        return progress

    assert with_pool(2, scenario) == [0.25, 0.5, 0.75, 1]


def test_a_job_that_is_cancelled_or_runs_too_long_is_dropped_and_its_worker_kept(tmp_path):
    async def scenario(run):
        job = run(ENDLESS, tmp_path / "never", tmp_path / "started")
        worker = await worker_of(tmp_path / "started")
        job.cancel()
        assert await run("os:getpid") == worker
        assert (tmp_path / "never.dropped").exists()
        with pytest.raises(Busy):
            await run(ENDLESS, tmp_path / "never", seconds=0.3)

    with_pool(1, scenario)


def test_past_the_limit_on_paused_jobs_long_ones_wait_and_quick_ones_still_run(tmp_path, monkeypatch):
    monkeypatch.setattr(pools, "MAX_PAUSED_A_WORKER", 1)

    async def scenario(run):
        first, second = (run(ENDLESS, tmp_path / name) for name in ("first", "second"))
        while not (tmp_path / "second.dropped").exists():
            assert await run("builtins:abs", -1) == 1
        (tmp_path / "second").touch()
        (tmp_path / "first").touch()
        return await first == await second

    assert with_pool(1, scenario)


def test_a_job_whose_worker_is_killed_starts_again(tmp_path):
    async def scenario(run):
        job = run(ENDLESS, tmp_path / "end", tmp_path / "started")
        killed = await worker_of(tmp_path / "started")
        psutil.Process(killed).kill()
        (tmp_path / "end").touch()
        return await job != killed

    assert with_pool(1, scenario)


def test_the_pool_outlives_refusals_faults_and_overruns(monkeypatch):
    async def scenario(run):
        with pytest.raises(Refusal) as refused:
            await run("fildefer.core.files:parse_json", "\n{,")
        assert (refused.value.code, refused.value.place) == ("bad_json", {"line": 2})
        with pytest.raises(JobFailed, match="ValueError"):
            await run("support.server_jobs:failing_part")
        monkeypatch.setattr(pools, "MAX_JOBS", 2)
        late, queued, extra = run("time:sleep", 3600, seconds=0.1), run("builtins:abs", -1), run("os:getpid")
        for job in (late, extra):
            with pytest.raises(Busy):
                await job
        return await queued

    assert with_pool(1, scenario) == 1
