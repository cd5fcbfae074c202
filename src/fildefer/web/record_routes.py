"""Records and boards that a page brings: to check, to look at, to review or to play on from."""

import asyncio
from dataclasses import replace
from typing import Any

from fastapi import APIRouter
from pydantic import Field
from starlette.responses import Response

from fildefer.record import Record
from fildefer.registry import game_named
from fildefer.tables import views
from fildefer.tables.opening import table_of
from fildefer.web.answers import large_json
from fildefer.web.api_routes import lay_table
from fildefer.web.context import Context, RequestContext
from fildefer.web.shapes import RequestBody, Seating

router = APIRouter(prefix="/ui")


class Recorded(RequestBody):
    record: Any


class Replay(Recorded):
    since: int = Field(0, ge=0)
    scenes: bool = False


class PlayOn(Seating):
    record: Any


@router.post("/tables", status_code=201)
async def play_on(body: PlayOn, context: Context) -> dict[str, Any]:
    context.limit("tables")
    record = await _checked(body.record, context)
    return await lay_table(context, record.start, body, record.moves)


@router.post("/replay")
async def replay(body: Replay, context: Context) -> Response:
    record = await _checked(body.record, context)

    def answer() -> Response:
        table = table_of(record, shown_from=body.since)
        steps = views.steps(table.game, table.start, table.moves, body.since, None, body.scenes)
        view = views.view(replace(table, recent=(table.state,))) | {"id": None}
        return large_json(context.request, {"view": view, "steps": steps, "notes": views.all_notes(table)})

    return await asyncio.to_thread(answer)


@router.post("/review")
async def review(body: Recorded, context: Context) -> dict[str, Any]:
    context.limit("jobs")
    table = await asyncio.to_thread(table_of, await _checked(body.record, context))
    return await context.services.jobs.review(table)


@router.post("/records/check")
async def check_record(context: Context) -> Response:
    content = await context.request.body()
    context.limit_replay(content.count(b","))
    record = await asyncio.to_thread(Record.parse, content)
    return large_json(context.request, {"record": record.to_data()})


@router.post("/games/{name}/board")
async def check_board(name: str, context: Context, players: int | None = None) -> Response:
    context.limit("replays")
    game = game_named(name)
    board = await asyncio.to_thread(game.parse_board, await context.request.body())
    start = game.start(game.player_counts[0] if players is None else players, None, board)
    preview = {"name": board.name, "data": board.to_data(), "scene": game.scene(start)}
    return large_json(context.request, preview)


async def _checked(data: Any, context: RequestContext) -> Record:
    moves = data.get("moves") if isinstance(data, dict) else None
    context.limit_replay(len(moves) if isinstance(moves, list) else 0)
    return await asyncio.to_thread(Record.from_data, data)
