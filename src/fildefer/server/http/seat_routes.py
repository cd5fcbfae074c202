"""Finding a table, sitting down, and a seat changing hands."""

import asyncio
from functools import partial
from typing import Any

from fastapi import APIRouter
from pydantic import Field
from starlette.responses import Response

from fildefer.core.errors import Refusal
from fildefer.server.http import qr
from fildefer.server.http.context import Context, RequestContext
from fildefer.server.http.shapes import RequestBody, Short
from fildefer.server.live.store import Change
from fildefer.server.storage import codes
from fildefer.tables import seating, views
from fildefer.tables.keys import own_or_new_token, read_code

router = APIRouter(prefix="/ui")


class Named(RequestBody):
    name: str = ""


class NewHolder(RequestBody):
    token: Short | None = None


class Guest(Named, NewHolder):
    seat: int | None = None


class Level(RequestBody):
    level: Short


class Fragment(RequestBody):
    fragment: str = Field(pattern=r"^#[!-~]*$", max_length=1000)


@router.get("/codes/{typed}")
async def look_up_code(typed: str, context: Context) -> dict[str, str]:
    # Paid first and refunded, so that neither a right guess nor many at once get past the limit.
    context.limit("wrong_codes")
    code = read_code(typed)
    found = await context.services.database.read(partial(codes.look_up, code=code)) if code else None
    if found is None:
        raise Refusal("no_such_code")
    context.limit("wrong_codes", -1)
    return found


@router.get("/tables/{table_id}/qr.svg")
async def table_qr(table_id: str, context: Context) -> Response:
    context.limit("replays")
    table = await context.services.tables.get(table_id)
    picture = await asyncio.to_thread(qr.svg, f"{context.base_url}#/table/{table.id}")
    return Response(picture, media_type="image/svg+xml")


@router.post("/link")
async def link(body: Fragment, context: Context) -> dict[str, str]:
    """A POST, because the fragment may be a secret and a URL may be logged."""
    # The pages' own links count once or twice; a longer one takes many times as long to draw.
    context.limit("replays", 1 + (len(body.fragment) // 100) ** 2)
    url = context.base_url + body.fragment
    return {"url": url, "qr": await asyncio.to_thread(qr.data_uri, url)}


@router.get("/tables/{table_id}/me")
async def who_am_i(table_id: str, context: Context) -> dict[str, Any]:
    return seating.standing(await context.services.tables.get(table_id), context.token)


@router.post("/tables/{table_id}/join")
async def join(table_id: str, body: Guest, context: Context) -> dict[str, Any]:
    token = own_or_new_token(body.token)
    return await _seat(
        context, table_id, token, lambda table: seating.join(table, token, body.name, body.seat)
    )


@router.post("/tables/{table_id}/seats/{seat}/reissue")
async def reissue(
    table_id: str, seat: int, context: Context, body: NewHolder | None = None
) -> dict[str, Any]:
    token = own_or_new_token(body.token if body else None)
    return await _seat(
        context, table_id, token, lambda table: seating.reissue(table, context.token, seat, token)
    )


@router.post("/tables/{table_id}/seats/{seat}/bot")
async def hand_to_bot(table_id: str, seat: int, body: Level, context: Context) -> Response:
    known = context.settings.outside_bots
    return await context.change(
        table_id, lambda table: seating.hand_to_bot(table, context.token, seat, body.level, known)
    )


@router.post("/tables/{table_id}/seats/{seat}/open")
async def reopen(table_id: str, seat: int, context: Context) -> Response:
    return await context.change(table_id, lambda table: seating.reopen(table, context.token, seat))


@router.post("/tables/{table_id}/seats/{seat}/name")
async def rename(table_id: str, seat: int, body: Named, context: Context) -> Response:
    return await context.change(table_id, lambda table: seating.rename(table, context.token, seat, body.name))


async def _seat(context: RequestContext, table_id: str, token: str, change: Change) -> dict[str, Any]:
    context.limit("changes")
    table = await context.services.tables.change(table_id, change)
    return {"seat": table.seat_of(token), "token": token, "view": views.view(table)}
