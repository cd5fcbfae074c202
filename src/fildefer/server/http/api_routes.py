"""The public routes. Other programs are written against them, so OpenAPI describes each and its body."""

from datetime import date
from typing import Annotated, Any

from fastapi import APIRouter, Path
from pydantic import BaseModel, ConfigDict, Field, model_validator
from starlette.responses import Response

from fildefer.core.errors import BadInput
from fildefer.core.operations import check_nesting
from fildefer.registry import GAMES
from fildefer.server.http.answers import JSON
from fildefer.server.http.context import Context
from fildefer.tables import laying, operations
from fildefer.tables.operations import MAX_MOVES_AT_ONCE

MAX_KEYS = 100

Short = Annotated[str, Field(max_length=200)]


class RequestBody(BaseModel):
    """A request. An unknown field is refused, since it is most often a misspelt one."""

    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _check_size(cls, data: object) -> object:
        """An error is built for each unknown key, on the event loop, so their number is limited."""
        if isinstance(data, dict) and len(data) > MAX_KEYS:
            raise BadInput("too_many_values", limit=MAX_KEYS)
        check_nesting(data)
        return data


class Answered(BaseModel):
    """An answer. It may gain fields, so clients ignore those that they do not know."""

    model_config = ConfigDict(extra="allow")


class SeatRequest(RequestBody):
    """A person (`name`), a bot (`bot`, with a `name` if you like) or a seat for a guest (`open`)."""

    name: str | None = None
    bot: Short | None = None
    open: bool = False


class TableRequest(RequestBody):
    game: Short = Field(examples=list(GAMES))
    seats: list[SeatRequest] = Field(max_length=100, description="In playing order.")
    hints: bool = Field(False, description="Whether players may ask for hints.")
    own_dice: bool = Field(False, description="Whether players send each roll, in place of the server.")
    owner_token: Short | None = Field(
        None, description="A random secret of your own. A repeat of the request then finds the same table."
    )
    fair_start: bool | None = Field(
        None,
        description="Whether the options include the fair start, which stays with the seats in a rematch.",
    )
    options: dict[str, Any] | None = None
    board: str | dict[str, Any] | None = Field(None, description="As in a record; never a path.")


class NewTable(Answered):
    id: str
    tokens: list[str | None] = Field(description="A token for each named seat, null for the others.")
    owner_token: str


class MovesRequest(RequestBody):
    version: int = Field(description="The version of the view that the moves answer.")
    moves: list[Short] = Field(min_length=1, max_length=MAX_MOVES_AT_ONCE, description="Played all or none.")
    request_id: Short | int | None = Field(None, description="A repeat gets 200 and plays nothing.")


class SeatView(Answered):
    name: str | None
    bot: str | None
    is_open: bool


class View(Answered):
    id: str
    game: str
    version: int = Field(description="Rises with each stored change to the game, and never falls.")
    seats: list[SeatView]
    to_move: int | None = Field(description="Null when the game is over, or while players must send a roll.")
    own_dice: bool
    is_over: bool
    scores: list[float]
    winners: list[int]
    legal_moves: list[str]


class GameRecord(Answered):
    format: int
    game: str
    players: list[str]
    options: dict[str, Any]
    board: dict[str, Any]
    moves: list[str]


class Error(Answered):
    code: str
    message: str = Field(description="A sentence in the language of Accept-Language.")


def _describe_errors(reasons: dict[int, str]) -> dict[int | str, dict[str, Any]]:
    """A route's refusals, with those that any route may give."""
    reasons = {422: "Bad input.", 503: "The database is away; try again."} | reasons
    return {status: {"model": Error, "description": reasons[status]} for status in sorted(reasons)}


router = APIRouter()

TableId = Annotated[str, Path(alias="id")]
_MISSING = {404: "No such table."}


@router.post(
    "/api/tables/{id}/moves",
    response_model=View,
    responses=_describe_errors(
        _MISSING
        | {
            403: "Another seat's token, or none.",
            409: "The version is stale, or the table is paused.",
            422: "A move is illegal, and none was played.",
        }
    ),
    openapi_extra={"security": [{"token": []}]},
)
async def play_moves(table_id: TableId, body: MovesRequest, context: Context) -> Response:
    """Play one seat's consecutive moves, all or none. The answer comes once they are stored."""
    request_id = None if body.request_id is None else str(body.request_id)
    view = await operations.play_moves(context, table_id, body.version, body.moves, request_id)
    return Response(view, media_type=JSON)


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz", responses={503: {"model": Error, "description": "No move could be stored."}})
async def check_health(context: Context) -> dict[str, str]:
    """200 if a move could be stored now."""
    await context.services.database.check_health()
    return {"status": "ok"}


@router.post(
    "/api/tables",
    status_code=201,
    response_model=NewTable,
    responses=_describe_errors({429: "Too many new tables from this address."}),
)
async def create_table(body: TableRequest, context: Context) -> laying.NewTable:
    """Lay a table. The server rolls its dice and plays its bots."""
    return await operations.create_table(context, **body.model_dump(exclude_unset=True))


@router.get("/api/tables/{id}", response_model=View, responses=_describe_errors(_MISSING))
async def get_view(table_id: TableId, context: Context) -> Response:
    """The table as everyone sees it."""
    return Response(await operations.get_view(context, table_id), media_type=JSON)


@router.get("/api/tables/{id}/record", response_model=GameRecord, responses=_describe_errors(_MISSING))
async def get_record(table_id: TableId, context: Context, download: bool = False) -> Response:
    """The record so far. With `download`, a browser saves it as a file."""
    record = Response(await operations.get_record(context, table_id), media_type=JSON)
    if download:
        table = await context.load(table_id)
        name = f"{table.game.name}-{date.fromtimestamp(table.updated_at)}.json"
        record.headers["content-disposition"] = f'attachment; filename="{name}"'
    return record
