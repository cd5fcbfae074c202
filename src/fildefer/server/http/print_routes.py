"""The print-and-play kits, for the print dialog."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel

from fildefer.printing.order import DEFAULT_CARDS, DEFAULT_PUZZLES, Order
from fildefer.registry import game_named
from fildefer.server.http.context import Context
from fildefer.server.workers.pool import Priority

router = APIRouter(prefix="/ui/print")

_SECONDS = 120


class Choices(BaseModel):
    paper: str = "a4"
    lang: Literal["en", "fr"] | None = None
    ink_saving: bool = False
    cards: int = DEFAULT_CARDS
    puzzles: int = DEFAULT_PUZZLES
    board: str | None = None
    preset: str | None = None
    option: list[str] = []
    fair_start: bool | None = None


@router.api_route("/{game}", methods=["GET", "POST"])
async def print_kit(game: str, choices: Annotated[Choices, Query()], context: Context) -> Response:
    """A POST's body is a board's TOML file. Otherwise `board` is a standard board's name, never a path."""
    context.limit("prints")
    rules = game_named(game)
    rules.require("kit")
    if context.request.method == "POST":
        board = await context.compute(rules.parse_board, await context.request.body())
    else:
        board = rules.board(choices.board)
    language = choices.lang or context.language
    order = Order(
        game, board, choices.paper.lower(), language, choices.ink_saving, choices.cards, choices.puzzles
    ).with_rules(choices.preset, choices.option, choices.fair_start, "option")
    pdf = await context.run(
        "fildefer.printing.kit:build_in_slices",
        order,
        seconds=_SECONDS,
        priority=Priority.REPORT,
        needs_kernels=rules.kit_needs_kernels,
    )
    return Response(
        pdf,
        media_type="application/pdf",
        headers={"Content-Disposition": f'inline; filename="{order.file_name}"'},
    )
