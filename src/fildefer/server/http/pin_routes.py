"""PIN's puzzles and layout editor."""

import asyncio
from typing import Any, Literal

from fastapi import APIRouter

from fildefer.core import files
from fildefer.pin.layout import Layout
from fildefer.server.http.context import Context
from fildefer.server.http.shapes import RequestBody
from fildefer.server.workers import pin_jobs

_JOBS = "fildefer.server.workers.pin_jobs"

router = APIRouter(prefix="/ui/pin")


class LayoutRequest(RequestBody):
    """A layout as people write it, on a board given as in a record. With no text, the board is empty."""

    board: str | dict[str, Any] | None = None
    layout: str | None = None

    def read(self) -> Layout:
        return pin_jobs.read_layout(self.board, self.layout)


class SolveRequest(LayoutRequest):
    plant: Literal["anywhere", "corner"] = "anywhere"


@router.get("/puzzles/{name}")
async def puzzle(name: str, context: Context) -> Any:
    """The puzzle of a date or a number. It is worked out once, however many ask."""
    services, key = context.services, ("puzzle", name)
    if key not in services.shared_jobs:
        context.limit("jobs")
    job = services.shared_jobs.wait(key, lambda _: services.jobs.run(f"{_JOBS}:puzzle", name))
    return await context.while_connected(job)


@router.post("/text")
async def decode_file(context: Context) -> dict[str, str]:
    """A file's text, whichever encoding its editor chose."""
    context.limit("replays")
    return {"text": await asyncio.to_thread(files.decode, await context.request.body())}


@router.post("/layout")
async def read_layout(body: LayoutRequest, context: Context) -> Any:
    """Check a layout, and give what a page needs to draw it."""
    context.limit("replays")
    return await asyncio.to_thread(lambda: pin_jobs.drawn(body.read()))


@router.post("/solve")
async def solve(body: SolveRequest, context: Context) -> Any:
    """The best string from the layout's anchor, or else from each corner."""
    context.limit("jobs")
    layout = await asyncio.to_thread(body.read)
    job = context.services.jobs.solve(
        f"{_JOBS}:solutions", layout, body.plant, is_final=lambda found: all(each["proven"] for each in found)
    )
    return {"solutions": await context.while_connected(job)}
