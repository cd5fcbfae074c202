"""The pool of worker processes."""

import asyncio
from contextlib import closing

import psutil
import pytest

from fildefer.errors import Busy, Refusal
from fildefer.workers import pool as pools
from fildefer.workers.pool import JobFailed, Urgency, WorkerPool
from support.server import PATIENCE


def with_pool(size, scenario):
    with closing(WorkerPool(size)) as pool:

        def run(name, *arguments, seconds=PATIENCE, urgency=Urgency.BOT):
            return asyncio.ensure_future(pool.run(name, *arguments, seconds=seconds, urgency=urgency))

        return asyncio.run(scenario(run))


def test_many_jobs_share_a_bounded_number_of_processes():
    async def scenario(run):
        return set(await asyncio.gather(*(run("os:getpid") for _ in range(20))))

    processes = with_pool(2, scenario)
    assert len(processes) == 2
    assert not any(map(psutil.pid_exists, processes))


def test_what_someone_awaits_goes_first():
    async def scenario(run):
        order = [Urgency.BOT, Urgency.LONG, Urgency.BOT, Urgency.AWAITED]
        ended = []
        jobs = [run("builtins:int", number, urgency=urgency) for number, urgency in enumerate(order)]
        for job in jobs:
            job.add_done_callback(lambda job: ended.append(job.result()))
        await asyncio.gather(*jobs)
        return ended

    assert with_pool(1, scenario) == [0, 3, 2, 1]


def test_long_jobs_leave_a_worker_free():
    async def scenario(run):
        long_jobs = [run("time:sleep", 3600, seconds=3600, urgency=Urgency.LONG) for _ in range(3)]
        return await run("builtins:abs", -1), [job.done() for job in long_jobs]

    assert with_pool(2, scenario) == (1, [False] * 3)


def test_the_pool_outlives_refusals_faults_and_overruns(monkeypatch):
    async def scenario(run):
        with pytest.raises(Refusal) as refused:
            await run("fildefer.files:parse_json", "\n{,")
        assert (refused.value.code, refused.value.place) == ("bad_json", {"line": 2})
        with pytest.raises(JobFailed, match="ValueError"):
            await run("builtins:int", "x")
        monkeypatch.setattr(pools, "MAX_WAITING", 1)
        late, queued, extra = run("time:sleep", 3600, seconds=0.1), run("builtins:abs", -1), run("os:getpid")
        for job in (late, extra):
            with pytest.raises(Busy):
                await job
        return await queued

    assert with_pool(1, scenario) == 1
