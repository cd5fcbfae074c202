"""The web application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from starlette.types import ASGIApp

from fildefer.server.classes.services import ClassServices
from fildefer.server.http import api_routes, page_routes, print_routes, sockets, ui_routes
from fildefer.server.http.answers import answer_errors
from fildefer.server.http.classrooms import routes as class_routes
from fildefer.server.http.guard import Guard
from fildefer.server.http.limits import Limits
from fildefer.server.http.settings import Settings
from fildefer.server.live.services import Services

# What only our own pages use stays out of OpenAPI, and may change.
PRIVATE_ROUTES = (sockets, page_routes, ui_routes, print_routes, class_routes)

_DESCRIPTION = """\
Play La Tour Majestueuse and PIN from a program.

The WebSocket `/api/tables/{id}/live` sends `{"type": "view", "view": ...}` on connecting and after each \
change. A seat names itself by sending `{"type": "hello", "token": ...}`. Ignore fields and message types \
that you do not know."""


def create_app(settings: Settings) -> ASGIApp:
    """The whole server, as an ASGI application."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        services = Services(
            settings.database,
            settings.bot_pace,
            settings.bot_seconds,
            settings.outside_bots,
            settings.bot_workers,
        )
        app.state.services = services
        app.state.classes = ClassServices(services)
        services.open(settings.warms_up, settings.keep_days)
        try:
            yield
        finally:
            await services.close()

    app = FastAPI(
        lifespan=lifespan,
        redirect_slashes=False,
        # The docs pages load their scripts from another host.
        docs_url=None,
        redoc_url=None,
        # Traces would hold tables' ids and visitors' addresses.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.settings = settings
    app.state.limits = Limits(settings.limit_factor)
    app.include_router(api_routes.router)
    for routes in PRIVATE_ROUTES:
        app.include_router(routes.router, include_in_schema=False)
    answer_errors(app)
    app.openapi = cache(lambda: _describe(app, settings))  # type: ignore[method-assign]
    return Guard(app, settings)


def _describe(app: FastAPI, settings: Settings) -> dict[str, Any]:
    schema = get_openapi(
        title="Fil de Fer",
        version=version("fildefer"),
        description=_DESCRIPTION,
        routes=app.routes,
        servers=[{"url": settings.root_path or "/"}],
    )
    schema["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return schema
