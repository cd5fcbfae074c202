"""PIN's puzzles and layout editor."""

import asyncio
from typing import Any, Literal

from fastapi import APIRouter

from fildefer import files
from fildefer.pin.game import PIN
from fildefer.pin.layout import Layout
from fildefer.web import pin_jobs
from fildefer.web.context import Context
from fildefer.web.shapes import RequestBody

router = APIRouter(prefix="/ui/pin")


class Pictured(RequestBody):
    """A layout as people write it, on a board given as in a record. With no picture, the board is empty."""

    board: str | dict[str, Any] | None = None
    layout: str | None = None

    def read(self) -> Layout:
        board = PIN.board(self.board)
        return Layout(board) if self.layout is None else Layout.parse(self.layout, board)


class ToSolve(Pictured):
    plant: Literal["anywhere", "corner"] = "anywhere"


@router.get("/puzzles/{name}")
async def puzzle(name: str, context: Context) -> Any:
    context.limit("jobs")
    return await context.run("fildefer.web.pin_jobs:puzzle", name)


@router.post("/text")
async def decode_file(context: Context) -> dict[str, str]:
    """A file's text, whichever encoding its editor chose."""
    context.limit("replays")
    return {"text": files.decode(await context.request.body())}


@router.post("/layout")
async def read_layout(body: Pictured, context: Context) -> Any:
    context.limit("replays")
    return pin_jobs.drawn(await asyncio.to_thread(body.read))


@router.post("/solve")
async def solve(body: ToSolve, context: Context) -> Any:
    context.limit("jobs")
    layout = await asyncio.to_thread(body.read)
    return {
        "solutions": await context.run("fildefer.web.pin_jobs:solutions", layout, body.plant, is_long=True)
    }
