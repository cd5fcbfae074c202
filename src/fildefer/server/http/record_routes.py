"""Records and boards that a page brings: to check, to look at, to review or to play on from."""

import asyncio
import hashlib
from collections import OrderedDict
from typing import Any

from fastapi import APIRouter
from pydantic import Field
from starlette.responses import Response

from fildefer.record import Record
from fildefer.server.http.answers import large_json
from fildefer.server.http.context import Context, RequestContext
from fildefer.server.http.shapes import RequestBody, Seating
from fildefer.tables import history, laying, records
from fildefer.tables.table import Table
from fildefer.tables.views import compact_json

KEPT_RECORDS = 16

router = APIRouter(prefix="/ui")
# A page sends its record with each request for scenes; only the first one replays it.
_opened: OrderedDict[bytes, Table] = OrderedDict()


class Recorded(RequestBody):
    record: Any


class Replay(Recorded):
    since: int = Field(0, ge=0)
    until: int | None = Field(None, ge=0)
    scenes: bool = False


class PlayOn(Seating):
    record: Any
    ply: int | None = Field(None, ge=0)


@router.post("/tables", status_code=201)
async def play_on(body: PlayOn, context: Context) -> dict[str, Any]:
    context.limit("tables")
    context.limit_replay(_move_count(body.record))
    table, tokens = await asyncio.to_thread(
        lambda: laying.lay(body.model_dump(exclude_unset=True), context.settings.outside_bots)
    )
    await context.services.tables.add_once(table)
    return tokens


@router.post("/replay")
async def replay(body: Replay, context: Context) -> Response:
    table = await opened(body.record, context)
    context.limit_replay(0 if body.scenes else len(table.moves))
    return await asyncio.to_thread(
        lambda: large_json(context.request, history.replay(table, body.since, body.until, body.scenes))
    )


@router.post("/records/check")
async def check_record(context: Context) -> Response:
    content = await context.request.body()
    context.limit_replay(content.count(b","))
    record = await asyncio.to_thread(Record.parse, content)
    return large_json(context.request, {"record": record.to_data()})


@router.post("/games/{name}/board")
async def check_board(name: str, context: Context, players: int | None = None) -> Response:
    context.limit("replays")
    preview = await asyncio.to_thread(laying.board_preview, name, await context.request.body(), players)
    return large_json(context.request, preview)


async def opened(data: Any, context: RequestContext) -> Table:
    """A record from a request, checked, as a table."""
    key = hashlib.sha256(compact_json(data).encode()).digest()
    if (table := _opened.pop(key, None)) is None:
        context.limit_replay(_move_count(data))
        table = await asyncio.to_thread(lambda: records.table_of(Record.from_data(data)))
    _opened[key] = table
    if len(_opened) > KEPT_RECORDS:
        _opened.popitem(last=False)
    return table


def _move_count(data: Any) -> int:
    moves = data.get("moves") if isinstance(data, dict) else None
    return len(moves) if isinstance(moves, list) else 0
