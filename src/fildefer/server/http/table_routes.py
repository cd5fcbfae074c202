"""What our pages ask of a table besides moves."""

import asyncio
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import Field
from starlette.responses import Response

from fildefer.core.errors import Refusal
from fildefer.server.http.answers import large_json
from fildefer.server.http.context import Context
from fildefer.server.http.shapes import RequestBody, Short
from fildefer.tables import history, play, seating, takebacks, work

router = APIRouter(prefix="/ui/tables")


class Ids(RequestBody):
    ids: list[Short] = Field(max_length=100)


class AtVersion(RequestBody):
    version: int


class Consent(RequestBody):
    accept: bool


class Pace(RequestBody):
    pace: Short


@router.post("/summaries")
async def summaries(body: Ids, context: Context) -> Response:
    listed = await context.services.tables.summaries(body.ids, with_damaged=True)
    return large_json(context.request, {"tables": listed})


@router.delete("/{table_id}", status_code=204)
async def delete(table_id: str, context: Context) -> None:
    tables = context.services.tables
    table = await tables.delete_as(table_id, context.token)
    if table and table.earlier:
        with suppress(Refusal):  # The game before may be gone too.
            await tables.change(table.earlier[0], lambda ended: seating.without_rematch(ended, table_id))


@router.get("/{table_id}/history")
async def get_history(
    table_id: str,
    context: Context,
    since: Annotated[int, Query(ge=0)] = 0,
    until: Annotated[int | None, Query(ge=0)] = None,
    scenes: bool = False,
) -> Response:
    table = await context.services.tables.get(table_id)
    context.limit_replay(0 if scenes else len(table.moves))
    return await asyncio.to_thread(
        lambda: large_json(context.request, history.history(table, since, until, scenes))
    )


@router.post("/{table_id}/takeback")
async def ask_takeback(table_id: str, body: AtVersion, context: Context) -> Response:
    return await context.change(table_id, lambda table: takebacks.ask(table, context.token, body.version))


@router.post("/{table_id}/takeback/answer")
async def answer_takeback(table_id: str, body: Consent, context: Context) -> Response:
    return await context.change(table_id, lambda table: takebacks.answer(table, context.token, body.accept))


@router.post("/{table_id}/pace")
async def set_pace(table_id: str, body: Pace, context: Context) -> Response:
    return await context.change(table_id, lambda table: work.with_pace(table, context.token, body.pace))


@router.post("/{table_id}/resign")
async def resign(table_id: str, context: Context) -> Response:
    return await context.change(table_id, lambda table: play.resign(table, context.token))


@router.post("/{table_id}/rematch")
async def rematch(table_id: str, context: Context) -> dict[str, str]:
    table = await context.services.tables.get(table_id)
    seating.check_may_rematch(table, context.token)
    context.limit("tables")
    return {"id": await context.services.tables.rematch(table_id)}


@router.post("/{table_id}/hint")
async def hint(table_id: str, body: AtVersion, context: Context) -> dict[str, Any]:
    table = await context.services.tables.get(table_id)
    play.with_hint(table, context.token, body.version)
    context.limit("jobs")
    moves = await context.while_connected(context.services.jobs.hint(table))
    # Logged before it is shown, and only if there is one to show.
    await context.services.tables.change(
        table_id, lambda now: play.with_hint(now, context.token, body.version)
    )
    return {"version": body.version, "moves": moves}
