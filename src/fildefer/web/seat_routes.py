"""Finding a table, sitting down, and a seat changing hands."""

from functools import partial
from typing import Any

from fastapi import APIRouter
from pydantic import Field
from starlette.responses import Response

from fildefer.errors import Refusal
from fildefer.live.store import Change
from fildefer.storage import codes
from fildefer.tables import seating, views
from fildefer.tables.keys import hash_token, new_token, read_code
from fildefer.tables.table import Table
from fildefer.web import qr
from fildefer.web.context import Context, RequestContext
from fildefer.web.shapes import RequestBody, Short

router = APIRouter(prefix="/ui")


class Named(RequestBody):
    name: str = ""


class Guest(Named):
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
    return Response(qr.svg(f"{context.base_url}#/table/{table.id}"), media_type="image/svg+xml")


@router.post("/link")
async def link(body: Fragment, context: Context) -> dict[str, str]:
    """A POST, because the fragment may be a secret and a URL may be logged."""
    context.limit("replays")
    url = context.base_url + body.fragment
    return {"url": url, "qr": qr.data_uri(url)}


@router.get("/tables/{table_id}/me")
async def who_am_i(table_id: str, context: Context) -> dict[str, Any]:
    table = await context.services.tables.get(table_id)
    if table.is_owner(context.token):
        return {"seat": table.seat_with(hash_token(context.token)), "is_owner": True}
    return {"seat": table.seat_of(context.token), "is_owner": False}


@router.post("/tables/{table_id}/join")
async def join(table_id: str, body: Guest, context: Context) -> dict[str, Any]:
    token = new_token()
    guest = seating.person(body.name, token)
    return await _seat(context, table_id, token, lambda table: seating.join(table, guest, body.seat))


@router.post("/tables/{table_id}/seats/{seat}/reissue")
async def reissue(table_id: str, seat: int, context: Context) -> dict[str, Any]:
    token = new_token()
    change = _by_keeper(context, seat, lambda table: seating.reissue(table, seat, hash_token(token)))
    return await _seat(context, table_id, token, change)


@router.post("/tables/{table_id}/seats/{seat}/bot")
async def hand_to_bot(table_id: str, seat: int, body: Level, context: Context) -> Response:
    def change(table: Table) -> Table:
        level = seating.check_level(table.game, body.level, context.settings.outside_bots)
        return seating.hand_to_bot(table, seat, level)

    return await context.change(table_id, _by_keeper(context, seat, change))


@router.post("/tables/{table_id}/seats/{seat}/open")
async def reopen(table_id: str, seat: int, context: Context) -> Response:
    return await context.change(table_id, _by_keeper(context, seat, partial(seating.reopen, number=seat)))


@router.post("/tables/{table_id}/seats/{seat}/name")
async def rename(table_id: str, seat: int, body: Named, context: Context) -> Response:
    change = partial(seating.rename, number=seat, name=body.name)
    return await context.change(table_id, _by_keeper(context, seat, change))


def _by_keeper(context: RequestContext, seat: int, change: Change) -> Change:
    def checked(table: Table) -> Table:
        seating.check_keeper(table, seat, context.token)
        return change(table)

    return checked


async def _seat(context: RequestContext, table_id: str, token: str, change: Change) -> dict[str, Any]:
    context.limit("changes")
    table = await context.services.tables.change(table_id, change)
    return {"seat": table.seat_of(token), "token": token, "view": views.view(table)}
