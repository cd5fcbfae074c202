"""Runs the operations in a browser's worker, on the rows that the page sends with each request.

Nothing here waits. When an operation needs a row that has not come, or a job that is not finished, it is
dropped, and the page asks again.
"""

import json
import re
import time
from collections.abc import Callable, Coroutine, Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict
from functools import lru_cache
from typing import Any, TypedDict, TypeVar, cast
from urllib.parse import parse_qsl, unquote

from fildefer import text
from fildefer.core.errors import Refusal
from fildefer.core.game import Json
from fildefer.core.operations import Encoded, Operation, Operations
from fildefer.core.slices import Run, Sliced
from fildefer.operations import list_operations
from fildefer.server.http.statuses import body_of, status_of
from fildefer.site.local.rows import RowNeeded, Rows
from fildefer.tables import reviews, views, work
from fildefer.tables.config import Config, page_config
from fildefer.tables.operations import Change
from fildefer.tables.table import Table

T = TypeVar("T")

SLICE_SECONDS = 0.05
# Finished jobs are kept for their results, and abandoned ones in case they are asked for again.
KEPT_RUNS = 12
# The server's sentences for these speak of a server.
_OWN_SENTENCES = {"no_such_table": "device.no_such_table", "table_damaged": "device.table_damaged"}

operation = OPERATIONS = Operations()


class Unfinished(Exception):
    """The request must be made again, to go on with its job."""

    def __init__(self, progress: float) -> None:
        self.progress = progress


class DeviceHost:
    is_device = True
    outside_bots: tuple[str, ...] = ()

    def __init__(self, rows: Rows, token: str, language: str) -> None:
        self.rows, self.token, self.language = rows, token, language

    def limit(self, kind: str, count: int = 1) -> None:
        pass

    async def compute(self, function: Callable[..., T], *arguments: Any) -> T:
        return function(*arguments)

    async def think(
        self, job: Callable[..., Sliced[T]], *arguments: Hashable, is_final: Callable[[T], bool] | None = None
    ) -> T:
        return run_slice((job, arguments), lambda: job(*arguments))

    async def load(self, table_id: str) -> Table:
        return self.rows.get(table_id)

    async def add(self, table: Table, tokens: Iterable[str | None]) -> None:
        self.rows.add(table, filter(None, tokens))

    async def change(
        self, table_id: str, change: Change, new_token: str | None = None, sequel: Table | None = None
    ) -> Table:
        table = self.rows.get(table_id)
        changed = change(table)
        if sequel and changed is not table:
            self.rows.add(sequel, self.rows.secrets(table_id))
        return self.rows.save(changed, *filter(None, [new_token]))

    async def delete(self, table_id: str) -> Table | None:
        """Whatever is on the device is its user's to delete."""
        if self.rows.row(table_id) is None:
            raise Refusal("no_such_table")
        self.rows.delete(table_id)
        with suppress(Refusal):
            return self.rows.get(table_id)
        return None

    def show(self, table: Table) -> Encoded[views.View]:
        return Encoded(views.compact_json(views.view(table)))

    async def find_hint(self, table: Table) -> list[str]:
        return await self.think(work.find_hint, table.state)

    async def review(self, table: Table, shows_progress: bool) -> Any:
        """The page shows the progress of any job, when it has been asked to."""
        return await self.think(work.review_moves, table.start, reviews.moves_to_review(table))


def answer(asked: Json, body: Any, given: Mapping[str, Json | None]) -> Json:
    """Answer `{method, path, token, language}`, given its body and some stored rows.

    Gives `{status, text, writes}`; or `{needs}` or `{progress}`, after which the same is asked again.
    """
    path, _, query = asked["path"].partition("?")
    host = DeviceHost(Rows(given), asked["token"] or "", asked["language"])
    try:
        found, parts = _route(f"{asked['method']} {path}")
        data = _finish(found.call(host, dict(parse_qsl(query)) | parts, body))
    except RowNeeded as need:
        return {"needs": need.table_id}
    except Unfinished as unfinished:
        return {"progress": round(unfinished.progress, 3)}
    except Refusal as refusal:
        said = body_of(refusal, host.language)
        if refusal.code in _OWN_SENTENCES:
            said["message"] = text.say(host.language, _OWN_SENTENCES[refusal.code])
        return {"status": status_of(refusal), "text": views.compact_json(said), "writes": []}
    written = data if isinstance(data, Encoded) else views.compact_json(data)
    return {"status": found.status, "text": written, "writes": host.rows.writes}


def ask(line: str, body: Json) -> Any:
    """For the builder: the data with which a request that needs no row is answered."""
    method, path = line.split()
    return json.loads(
        answer({"method": method, "path": path, "token": None, "language": "en"}, body, {})["text"]
    )


def config(server: str | None) -> Config:
    """The answer to `ui/config`. It has no `base_url`, since the site may be served from any address."""
    thinking = [re.sub(r"\{\w+\}", "[^/]+", each.route) for each in _list_all() if each.thinks]
    return {
        **page_config(is_shareable=True),
        "on_device": True,
        "server_url": server,
        "thinking_routes": thinking,
    }


def _list_all() -> Iterator[Operation]:
    """In the order of need: a request imports, and so downloads, no module after its own."""
    yield from OPERATIONS
    yield from list_operations()

    from fildefer.tables import messages

    yield from messages.OPERATIONS

    from fildefer.classrooms import task_operations

    yield from task_operations.OPERATIONS


def _route(line: str) -> tuple[Operation, dict[str, str]]:
    for each in _list_all():
        if found := each.pattern.fullmatch(line):
            return each, {name: unquote(part) for name, part in found.groupdict().items()}
    raise Refusal("needs_server")


def _finish(call: Coroutine[Any, Any, T]) -> T:
    try:
        call.send(None)
    except StopIteration as end:
        return cast(T, end.value)
    raise TypeError("An operation may await nothing but its host.")


def run_slice(key: Hashable, start: Callable[[], Sliced[T]]) -> T:
    """Go on a little with the job known by `key`, so that jobs take turns. May raise `Unfinished`."""
    kept = _keep_run(key)
    # Taken out meanwhile, so that a job that raises is started afresh the next time.
    run = kept.pop() if kept else Run(start())
    if not run.is_done:
        run.advance(SLICE_SECONDS)
    kept.append(run)
    if not run.is_done:
        raise Unfinished(run.progress)
    return cast(T, run.result)


@lru_cache(maxsize=KEPT_RUNS)
def _keep_run(_key: Hashable) -> list[Run[Any]]:
    """The place where a job is kept between its slices."""
    return []


# With no server to do it, the page that shows a table has its bots play and its verdicts given.


class Thought(TypedDict):
    result: Any
    pause: float  # The seconds to wait before the result is applied.


@operation("POST device/tables/{table_id}/think", thinks=True)
async def think(host: DeviceHost, table_id: str, owed: Json, pace: float | None = None) -> Thought:
    """Do the job that the table's row says is `owed`."""
    table = await host.load(table_id)
    job = work.find_due(table)
    if job is None or asdict(job) != owed:
        raise Refusal("stale_version", version=table.version)
    if isinstance(job, work.VerdictDue):
        return {
            "result": await host.think(work.find_verdict, table.start, table.moves[: job.ply]),
            "pause": 0,
        }
    moves = run_slice((table.id, table.moves, job), lambda: work.choose_turn(table.state, job.level))
    return {
        "result": moves,
        "pause": work.pause_left(table, work.PACE if pace is None else pace, time.time()),
    }


@operation("POST device/tables/{table_id}/apply", status=204)
async def apply(host: DeviceHost, table_id: str, owed: Json, result: Any) -> None:
    """Store the result of a job, which is None if it failed, unless the table has moved on."""
    if "ply" in owed:
        await host.change(table_id, lambda table: work.with_verdict(table, owed["ply"], result))
    else:
        await host.change(table_id, lambda table: work.with_bot_turn(table, work.BotTurn(**owed), result))
