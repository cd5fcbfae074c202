"""What a route needs besides its own arguments."""

from typing import Annotated, Any

from fastapi import Depends, Request
from starlette.responses import Response

from fildefer.live.services import Services
from fildefer.live.store import Change
from fildefer.record import MAX_MOVES
from fildefer.tables.table import Table
from fildefer.web.answers import JSON, language_of
from fildefer.web.limits import Limits, address_of
from fildefer.web.settings import Settings, is_loopback
from fildefer.workers.pool import Urgency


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
        """The bearer token; "" if there is none, which is no one's."""
        scheme, _, token = self.request.headers.get("authorization", "").partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""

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
        self._limits.take(kind, address_of(self.request), count)

    def limit_replay(self, moves: int) -> None:
        """A usual game counts once; one of thousands of moves counts for what it costs."""
        self.limit("replays", 1 + min(moves, MAX_MOVES) // 500 * 10)

    async def run(self, name: str, *arguments: Any, seconds: float = 60, is_long: bool = False) -> Any:
        """Call "module:function" in a worker process."""
        urgency = Urgency.LONG if is_long else Urgency.AWAITED
        return await self.services.pool.run(name, *arguments, seconds=seconds, urgency=urgency)

    async def change(self, table_id: str, change: Change) -> Response:
        """Store a change other than a move, and answer with the view."""
        self.limit("changes")
        return self.view(await self.services.tables.change(table_id, change))

    def view(self, table: Table) -> Response:
        return Response(self.services.tables.view_text(table), media_type=JSON)


async def _context(request: Request) -> RequestContext:
    return RequestContext(request)


Context = Annotated[RequestContext, Depends(_context)]
