"""The bodies of the public routes, as OpenAPI describes them."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, model_validator

from fildefer.core.errors import BadInput
from fildefer.core.operations import check_nesting
from fildefer.registry import GAMES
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


def errors(reasons: dict[int, str]) -> dict[int | str, dict[str, Any]]:
    """A route's refusals, with those that any route may give."""
    reasons = {422: "Bad input.", 503: "The database is away; try again."} | reasons
    return {status: {"model": Error, "description": reasons[status]} for status in sorted(reasons)}
