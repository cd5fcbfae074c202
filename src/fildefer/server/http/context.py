"""What a route needs besides its own arguments."""

import asyncio
from collections.abc import Coroutine
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request
from starlette.requests import HTTPConnection
from starlette.responses import Response

from fildefer.core.errors import Refusal
from fildefer.record import MAX_MOVES
from fildefer.server.http.answers import JSON, language_of
from fildefer.server.http.limits import Limits, address_of
from fildefer.server.http.settings import Settings, is_loopback
from fildefer.server.live.services import Services
from fildefer.server.live.store import Change
from fildefer.tables.table import Table

T = TypeVar("T")


def token_of(connection: HTTPConnection) -> str:
    """The bearer token, or "" if there is none."""
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


class RequestContext:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.services: Services = request.app.state.services
        self.settings: Settings = request.app.state.settings
        self._limits: Limits = request.app.state.limits

    @property
    def language(self) -> str:
        return language_of(self.request)

    @property
    def token(self) -> str:
        return token_of(self.request)

    @property
    def base_url(self) -> str:
        """The home page's address, as other devices should be given it."""
        url, settings = self.request.url, self.settings
        if settings.public_url:
            return settings.public_url
        if settings.lan_url and is_loopback(url.hostname or ""):
            return settings.lan_url
        return f"{url.scheme}://{url.netloc}{settings.root_path}/"

    def limit(self, kind: str, count: int = 1) -> None:
        """Refuse if this address has used up its requests of this kind."""
        self._limits.take(kind, address_of(self.request), count)

    def limit_replay(self, moves: int) -> None:
        """A usual game counts once; one of thousands of moves counts for what it costs."""
        self.limit("replays", 1 + min(moves, MAX_MOVES) // 500 * 10)

    async def run(self, name: str, *arguments: Any, **options: Any) -> Any:
        """Call "module:function" in a worker, for as long as the client waits. See `WorkerJobs.run`."""
        return await self.while_connected(self.services.jobs.run(name, *arguments, **options))

    async def while_connected(self, work: Coroutine[Any, Any, T]) -> T:
        """The result of `work`, which is cancelled if the client leaves. Read the body first."""

        async def client_leaves() -> None:
            while (await self.request.receive())["type"] != "http.disconnect":
                pass

        working, leaving = asyncio.create_task(work), asyncio.create_task(client_leaves())
        try:
            await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
        finally:
            working.cancel()
            leaving.cancel()
        if not working.done():
            raise Refusal("request_incomplete")
        return working.result()

    async def change(self, table_id: str, change: Change) -> Response:
        """Store a change other than a move, and answer with the view."""
        self.limit("changes")
        return self.view(await self.services.tables.change(table_id, change))

    def view(self, table: Table) -> Response:
        """Answer with the table's view."""
        return Response(self.services.tables.view_text(table), media_type=JSON)


async def _context(request: Request) -> RequestContext:
    return RequestContext(request)


Context = Annotated[RequestContext, Depends(_context)]
