"""Serves the operations to our own pages, with those that only a server has."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Annotated, Literal, TypedDict, cast
from urllib.parse import urlsplit

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import Response

from fildefer.core.errors import BadInput, Refusal
from fildefer.core.operations import Most, Operation, Operations, Short
from fildefer.operations import list_operations
from fildefer.server.http.answers import large_json
from fildefer.server.http.context import RequestContext, make_context
from fildefer.server.http.guard import may_read
from fildefer.server.http.settings import is_loopback
from fildefer.server.storage import codes
from fildefer.tables.config import Config, page_config
from fildefer.tables.keys import read_code
from fildefer.tables.views import DamagedSummary, Summary

# A longer answer is compressed in a thread.
_LONG_ANSWER = 50_000

Admit = Callable[[Request], Awaitable[RequestContext]]

operation = OPERATIONS = Operations()


class Summaries(TypedDict):
    tables: list[Summary | DamagedSummary]


class CodeTarget(TypedDict):
    kind: Literal["table", "class"]
    id: str


@operation("GET ui/config")
async def get_config(host: RequestContext) -> Config:
    is_shareable = not is_loopback(urlsplit(host.base_url).hostname or "")
    return {**page_config(is_shareable, host.settings.outside_bots), "base_url": host.base_url}


@operation("POST ui/tables/summaries")
async def list_tables(
    host: RequestContext, ids: Annotated[list[Short], Most(100)], tokens: dict[str, Short] | None = None
) -> Summaries:
    """A class's table is listed only if `tokens` has a member's, under its id."""
    listed = await host.services.tables.summaries(ids, with_damaged=True)
    readers = [(each.get("class_id"), (tokens or {}).get(each["id"], "")) for each in listed]
    allowed = {reader for reader in set(readers) if await may_read(host.request, *reader)}
    return {"tables": [each for each, reader in zip(listed, readers, strict=True) if reader in allowed]}


# Paid first and refunded, so that neither a right guess nor many at once get past the limit.
@operation("GET ui/codes/{typed}", limit="wrong_codes")
async def look_up_code(host: RequestContext, typed: str) -> CodeTarget:
    code = read_code(typed)
    found = await host.services.database.read(codes.look_up, code=code) if code else None
    if found is None:
        raise Refusal("no_such_code")
    host.limit("wrong_codes", -1)
    return cast(CodeTarget, found)


async def _answer(asked: Operation, admit: Admit, request: Request) -> Response:
    host, body = await admit(request), await request.body()
    try:
        given = body if asked.takes_file else json.loads(body or "null")
    except (ValueError, RecursionError):
        raise BadInput("request_not_json") from None
    data = await asked.call(host, {**request.query_params, **request.path_params}, given)
    if asked.status == 204:
        return Response(status_code=204)
    if isinstance(data, Response):
        return data
    if isinstance(data, str) and len(data) > _LONG_ANSWER:
        return await asyncio.to_thread(large_json, request, data, asked.status)
    return large_json(request, data, asked.status)


def add_operations(router: APIRouter, operations: Iterable[Operation], admit: Admit = make_context) -> None:
    """Give each its route. `admit` makes a request's host, or refuses it."""
    for each in operations:
        method, path = each.route.split()
        if path.startswith("ui/"):  # `api_routes` has the others.
            router.add_route(f"/{path}", partial(_answer, each, admit), [method])


router = APIRouter()
add_operations(router, (*OPERATIONS, *list_operations()))
