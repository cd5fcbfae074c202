"""The server as one request sees it: the host of the operations, and what a route needs."""

import asyncio
from collections.abc import Callable, Collection, Coroutine, Hashable, Iterable
from functools import partial
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request
from starlette.requests import HTTPConnection

from fildefer.core.errors import Refusal
from fildefer.core.game import Json
from fildefer.core.operations import Encoded
from fildefer.core.slices import Sliced
from fildefer.server.http.answers import language_of
from fildefer.server.http.limits import Limits, payer_of
from fildefer.server.http.settings import Settings, is_loopback
from fildefer.server.live.services import Services
from fildefer.tables.operations import Change
from fildefer.tables.table import Table
from fildefer.tables.views import View

PROGRESS_SECONDS = 0.5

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

    is_device = False

    @property
    def outside_bots(self) -> Collection[str]:
        return self.settings.outside_bots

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
        """Refuse if the sender has used up their requests of this kind."""
        self._limits.take(kind, payer_of(self.request), count)

    # Tables

    async def load(self, table_id: str) -> Table:
        return await self.services.tables.get(table_id)

    async def add(self, table: Table, tokens: Iterable[str | None]) -> None:
        await self.services.tables.add_once(table)

    async def change(
        self, table_id: str, change: Change, new_token: str | None = None, sequel: Table | None = None
    ) -> Table:
        return await self.services.tables.change(table_id, change, sequel=sequel)

    async def delete(self, table_id: str) -> Table | None:
        return await self.services.tables.delete_as(table_id, self.token)

    def show(self, table: Table) -> Encoded[View]:
        return self.services.tables.view_text(table)

    # Work. A worker's is cancelled if the client leaves.

    async def compute(self, function: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.to_thread(function, *arguments)

    async def think(
        self, job: Callable[..., Sliced[T]], *arguments: Hashable, is_final: Callable[[T], bool] | None = None
    ) -> T:
        shared, key = self.services.jobs.shared, (job, arguments)
        if key not in shared:
            self.limit("jobs")
        result: T = await self.while_connected(
            shared.wait(key, lambda _: self.services.jobs.solve(job, *arguments, is_final=is_final))
        )
        return result

    async def find_hint(self, table: Table) -> list[str]:
        self.limit("jobs")
        return await self.while_connected(self.services.jobs.hint(table))

    async def review(self, table: Table, shows_progress: bool) -> Json:
        seconds = PROGRESS_SECONDS if shows_progress else None
        return await self.while_connected(
            self.services.jobs.review(table, seconds, partial(self.limit, "jobs"))
        )

    async def run(self, name: str | Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        """Call a function, or "module:function", in a worker, for this request alone. See `Jobs.run`."""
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


async def make_context(request: Request) -> RequestContext:
    return RequestContext(request)


Context = Annotated[RequestContext, Depends(make_context)]
