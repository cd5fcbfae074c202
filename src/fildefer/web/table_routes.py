"""What our pages ask of a table besides moves."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import Field
from starlette.responses import Response

from fildefer.errors import Refusal
from fildefer.tables import play, seating, takebacks, views
from fildefer.tables.table import Table
from fildefer.web.answers import large_json
from fildefer.web.context import Context
from fildefer.web.shapes import RequestBody, Short

router = APIRouter(prefix="/ui/tables")


class Ids(RequestBody):
    ids: list[Short] = Field(max_length=100)


class AtVersion(RequestBody):
    version: int


class Consent(RequestBody):
    accept: bool


@router.post("/summaries")
async def summaries(body: Ids, context: Context) -> Response:
    return large_json(context.request, {"tables": await context.services.tables.summaries(body.ids)})


@router.delete("/{table_id}", status_code=204)
async def delete(table_id: str, context: Context) -> None:
    if not (await context.services.tables.get(table_id)).is_owner(context.token):
        raise Refusal("wrong_token")
    await context.services.tables.delete(table_id)


@router.get("/{table_id}/history")
async def history(
    table_id: str,
    context: Context,
    since: Annotated[int, Query(ge=0)] = 0,
    until: Annotated[int | None, Query(ge=0)] = None,
    scenes: bool = False,
) -> Response:
    table = await context.services.tables.get(table_id)
    context.limit_replay(len(table.moves))

    def answer() -> Response:
        steps = views.steps(table.game, table.start, table.moves, since, until, scenes)
        about = {"version": table.version, "ply": len(table.moves), "notes": views.all_notes(table)}
        return large_json(context.request, about | {"steps": steps})

    return await asyncio.to_thread(answer)


@router.post("/{table_id}/takeback")
async def ask_takeback(table_id: str, body: AtVersion, context: Context) -> Response:
    return await context.change(
        table_id, lambda table: takebacks.ask(table, table.seat_of(context.token), body.version)
    )


@router.post("/{table_id}/takeback/answer")
async def answer_takeback(table_id: str, body: Consent, context: Context) -> Response:
    return await context.change(
        table_id, lambda table: takebacks.answer(table, table.seat_of(context.token), body.accept)
    )


@router.post("/{table_id}/resign")
async def resign(table_id: str, context: Context) -> Response:
    return await context.change(table_id, lambda table: play.resign(table, table.seat_of(context.token)))


@router.post("/{table_id}/rematch")
async def rematch(table_id: str, context: Context) -> dict[str, str]:
    table = await context.services.tables.get(table_id)
    seating.check_may_rematch(table, context.token)
    context.limit("tables")
    return {"id": await context.services.tables.rematch(table_id)}


@router.post("/{table_id}/hint")
async def hint(table_id: str, body: AtVersion, context: Context) -> dict[str, Any]:
    def with_hint(table: Table) -> Table:
        seat = table.seat_of(context.token)
        if not table.hints:
            raise Refusal("no_hints")
        play.check_turn(table, seat, body.version)
        return play.with_hint(table, seat)

    table = await context.services.tables.get(table_id)
    with_hint(table)
    context.limit("jobs")
    moves = await context.services.jobs.hint(table)
    # Logged before it is shown, and only if there is one to show.
    await context.services.tables.change(table_id, with_hint)
    return {"version": body.version, "moves": moves}


@router.get("/{table_id}/review")
async def review(table_id: str, context: Context) -> dict[str, Any]:
    table = await context.services.tables.get(table_id)
    if table.class_id and not table.is_over:
        raise Refusal("class_forbids")
    context.limit("jobs")
    return await context.services.jobs.review(table)
