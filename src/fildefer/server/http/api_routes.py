"""The public routes. Other programs are written against them."""

import asyncio
from datetime import date
from typing import Annotated, Any

from fastapi import APIRouter, Path
from starlette.responses import Response

from fildefer.server.http import shapes
from fildefer.server.http.answers import JSON
from fildefer.server.http.context import Context
from fildefer.tables import laying, play, records

router = APIRouter()

TableId = Annotated[str, Path(alias="id")]
_MISSING = {404: "No such table."}


@router.post(
    "/api/tables/{id}/moves",
    response_model=shapes.View,
    responses=shapes.errors(
        _MISSING
        | {
            403: "Another seat's token, or none.",
            409: "The version is stale, or the table is paused.",
            422: "A move is illegal, and none was played.",
        }
    ),
    openapi_extra={"security": [{"token": []}]},
)
async def play_moves(table_id: TableId, body: shapes.MovesRequest, context: Context) -> Response:
    """Play one seat's consecutive moves, all or none. The answer comes once they are stored."""
    token = context.token
    request_id = None if body.request_id is None else str(body.request_id)
    table = await context.services.tables.change(
        table_id, lambda table: play.submit(table, token, body.version, body.moves, request_id)
    )
    return context.view(table)


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz", responses={503: {"model": shapes.Error, "description": "No move could be stored."}})
async def check_health(context: Context) -> dict[str, str]:
    """200 if a move could be stored now."""
    await context.services.database.check_health()
    return {"status": "ok"}


@router.post(
    "/api/tables",
    status_code=201,
    response_model=shapes.NewTable,
    responses=shapes.errors({429: "Too many new tables from this address."}),
)
async def create_table(body: shapes.TableRequest, context: Context) -> dict[str, Any]:
    """Lay a table. The server rolls its dice and plays its bots."""
    context.limit("tables")
    table, tokens = laying.lay(body.model_dump(exclude_unset=True), context.settings.outside_bots)
    await context.services.tables.add_once(table)
    return tokens


@router.get("/api/tables/{id}", response_model=shapes.View, responses=shapes.errors(_MISSING))
async def get_view(table_id: TableId, context: Context) -> Response:
    """The table as everyone sees it."""
    return context.view(await context.services.tables.get(table_id))


@router.get("/api/tables/{id}/record", response_model=shapes.GameRecord, responses=shapes.errors(_MISSING))
async def get_record(table_id: TableId, context: Context, download: bool = False) -> Response:
    """The record so far. With `download`, a browser saves it as a file."""
    table = await context.services.tables.get(table_id)
    record = await asyncio.to_thread(lambda: records.record_of(table, context.language).dumps())
    day = date.fromtimestamp(table.updated_at)
    saved = {"content-disposition": f'attachment; filename="{table.game.name}-{day}.json"'}
    return Response(record, media_type=JSON, headers=saved if download else None)
