"""The public routes. Other programs are written against them, so OpenAPI describes these operations."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Path
from starlette.responses import Response

from fildefer.server.http import shapes
from fildefer.server.http.answers import JSON
from fildefer.server.http.context import Context
from fildefer.tables import operations
from fildefer.tables.laying import NewTable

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
    request_id = None if body.request_id is None else str(body.request_id)
    view = await operations.play_moves(context, table_id, body.version, body.moves, request_id)
    return Response(view, media_type=JSON)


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
async def create_table(body: shapes.TableRequest, context: Context) -> NewTable:
    """Lay a table. The server rolls its dice and plays its bots."""
    return await operations.create_table(context, **body.model_dump(exclude_unset=True))


@router.get("/api/tables/{id}", response_model=shapes.View, responses=shapes.errors(_MISSING))
async def get_view(table_id: TableId, context: Context) -> Response:
    """The table as everyone sees it."""
    return Response(await operations.get_view(context, table_id), media_type=JSON)


@router.get("/api/tables/{id}/record", response_model=shapes.GameRecord, responses=shapes.errors(_MISSING))
async def get_record(table_id: TableId, context: Context, download: bool = False) -> Response:
    """The record so far. With `download`, a browser saves it as a file."""
    record = Response(await operations.get_record(context, table_id), media_type=JSON)
    if download:
        table = await context.load(table_id)
        name = f"{table.game.name}-{date.fromtimestamp(table.updated_at)}.json"
        record.headers["content-disposition"] = f'attachment; filename="{name}"'
    return record
