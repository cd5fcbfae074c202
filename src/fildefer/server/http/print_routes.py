"""The print-and-play kits, for the print dialog."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel

from fildefer.core.game import Board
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


@router.get("/{game}")
async def standard_kit(game: str, choices: Annotated[Choices, Query()], context: Context) -> Response:
    """`board` is a standard board's name, never a path."""
    context.limit("prints")
    game_named(game).require("kit")
    return await _kit(game, game_named(game).board(choices.board), choices, context)


@router.post("/{game}")
async def own_kit(game: str, choices: Annotated[Choices, Query()], context: Context) -> Response:
    """The body is a board's TOML file."""
    context.limit("prints")
    game_named(game).require("kit")
    board = await asyncio.to_thread(game_named(game).parse_board, await context.request.body())
    return await _kit(game, board, choices, context)


async def _kit(game: str, board: Board, choices: Choices, context: Context) -> Response:
    language = choices.lang or context.language
    order = Order(
        game, board, choices.paper.lower(), language, choices.ink_saving, choices.cards, choices.puzzles
    ).with_rules(choices.preset, choices.option, choices.fair_start, "option")
    pdf = await context.run(
        "fildefer.printing.kit:build_in_slices",
        order,
        seconds=_SECONDS,
        priority=Priority.REPORT,
        needs_kernels=game_named(game).kit_needs_kernels,
    )
    return Response(
        pdf,
        media_type="application/pdf",
        headers={"Content-Disposition": f'inline; filename="{order.file_name}"'},
    )
