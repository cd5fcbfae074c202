"""The public routes. Other programs are written against them."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from datetime import date
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Path, Request
from fastapi.routing import APIRoute
from pydantic import ValidationError
from sqlalchemy import select
from starlette.responses import Response

from fildefer.errors import BadInput
from fildefer.game import State
from fildefer.registry import AnyGame, game_named, game_of
from fildefer.tables import play, seating, views
from fildefer.tables.keys import hash_token, new_token
from fildefer.tables.table import Seat
from fildefer.web import shapes
from fildefer.web.answers import JSON
from fildefer.web.context import Context, RequestContext

router = APIRouter()

TableId = Annotated[str, Path(alias="id")]
_MISSING = {404: "No such table."}


async def play_moves(table_id: TableId, body: shapes.MovesRequest, context: Context) -> Response:
    """Play one seat's consecutive moves, all or none. The answer comes once they are stored."""
    token = context.token
    request_id = None if body.request_id is None else str(body.request_id)
    table = await context.services.tables.change(
        table_id, lambda table: play.submit(table, token, body.version, body.moves, request_id)
    )
    return context.view(table)


class _MovesRoute(APIRoute):
    """Passes `play_moves` its arguments directly: FastAPI's general way costs as much as the rules do."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        in_general = super().get_route_handler()

        async def handle(request: Request) -> Response:
            try:
                body = shapes.MovesRequest.model_validate_json(await request.body())
            except ValidationError:
                return await in_general(request)  # Which words the fault as for any route.
            return await play_moves(request.path_params["id"], body, RequestContext(request))

        return handle


router.add_api_route(
    "/api/tables/{id}/moves",
    play_moves,
    methods=["POST"],
    route_class_override=_MovesRoute,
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


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz", responses={503: {"model": shapes.Error, "description": "The database is away."}})
async def check_health(context: Context) -> dict[str, str]:
    """200 once the server can play."""
    await context.services.database.read(lambda connection: connection.scalar(select(1)))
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
    game = game_named(body.game)
    return await lay_table(context, game.start(len(body.seats), body.options, game.board(body.board)), body)


@router.get("/api/tables/{id}", response_model=shapes.View, responses=shapes.errors(_MISSING))
async def get_view(table_id: TableId, context: Context) -> Response:
    """The table as everyone sees it."""
    return context.view(await context.services.tables.get(table_id))


@router.get("/api/tables/{id}/record", response_model=shapes.GameRecord, responses=shapes.errors(_MISSING))
async def get_record(table_id: TableId, context: Context, download: bool = False) -> Response:
    """The record so far. With `download`, a browser saves it as a file."""
    table = await context.services.tables.get(table_id)
    record = await asyncio.to_thread(lambda: views.record_of(table, context.language).dumps())
    day = date.fromtimestamp(table.updated_at)
    saved = {"content-disposition": f'attachment; filename="{table.game.name}-{day}.json"'}
    return Response(record, media_type=JSON, headers=saved if download else None)


async def lay_table(
    context: RequestContext, start: State, asked: shapes.Seating, moves: Sequence[str] = ()
) -> dict[str, Any]:
    game, owner_token = game_of(start), new_token()
    filled = [_fill(seat, number, game, context) for number, seat in enumerate(asked.seats)]
    seats = [seat for seat, _ in filled]
    lay = partial(seating.new_table, start, seats, hash_token(owner_token), moves=moves, hints=asked.hints)
    (table,) = await context.services.tables.add(await asyncio.to_thread(lay) if moves else lay())
    return {"id": table.id, "tokens": [token for _, token in filled], "owner_token": owner_token}


def _fill(
    asked: shapes.SeatRequest, number: int, game: AnyGame, context: RequestContext
) -> tuple[Seat, str | None]:
    if asked.open == (asked.name is not None or asked.bot is not None):
        raise BadInput("seat_unclear").at(field=f"seats.{number}")
    if asked.bot is not None:
        level = seating.check_level(game, asked.bot, context.settings.outside_bots)
        return Seat(name=seating.clean_name(asked.name or "") or None, bot=level), None
    if asked.name is None:
        return Seat(), None
    token = new_token()
    return seating.person(asked.name, token), token
