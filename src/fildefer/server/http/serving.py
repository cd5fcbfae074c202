"""The web application, and running it on a listening socket, in this process or in several."""

import gc
import logging
import multiprocessing
import multiprocessing.connection
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cache
from importlib.metadata import version
from multiprocessing.process import BaseProcess
from typing import Any

import uvicorn
from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from fildefer.server.classes.broadcaster import ClassBroadcaster
from fildefer.server.classes.store import ClassStore
from fildefer.server.http import api_routes, class_routes, page_routes, sockets, teacher_routes, ui_routes
from fildefer.server.http.answers import answer_errors
from fildefer.server.http.guard import Guard
from fildefer.server.http.limits import MAX_MESSAGE_BYTES, Limits
from fildefer.server.http.network import allow_many_sockets
from fildefer.server.http.settings import Settings
from fildefer.server.live.services import Services

# What only our own pages use stays out of OpenAPI, and may change.
PRIVATE_ROUTES = (sockets, page_routes, ui_routes, class_routes, teacher_routes)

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
        app.state.classes, app.state.class_broadcaster = _start_classes(services)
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


def _start_classes(services: Services) -> tuple[ClassStore, ClassBroadcaster]:
    """Connect the classes' two parts to the others, and start their background work."""
    store = ClassStore(services)
    broadcaster = ClassBroadcaster(services, store)
    services.presence.on_change.append(broadcaster.show_presence)
    services.tables.on_revision += [broadcaster.show_table, store.on_table_revision]
    services.bus.subscribe("class", lambda message: broadcaster.schedule_reload(message["id"]))
    services.bus.subscribe("class_answers", broadcaster.on_answers)
    services.bus.subscribe("table", broadcaster.on_table_changed)
    services.tasks.repeat(store.handle_due)
    services.tasks.repeat(broadcaster.catch_up)
    return store, broadcaster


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


# Running it


_GRACE_SECONDS = 2
_PING_SECONDS = 10
_MAX_UNSENT_BYTES = 1_000_000
# Longer than a proxy keeps an idle connection, so that it never reuses one as it closes.
_KEEP_ALIVE_SECONDS = 75
_FORWARDED_FOR = b"x-forwarded-for"


class _BoundedSocket(WebSocketsSansIOProtocol):
    """uvicorn answers pings without waiting, so a client that pings and never reads would fill memory."""

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.transport.get_write_buffer_size() > _MAX_UNSENT_BYTES:
            self.transport.abort()


class _BehindOneProxy:
    """Believes any peer, but only about the last address in `X-Forwarded-For`: the one that it added.

    For `FORWARDED_ALLOW_IPS=*`, uvicorn alone would take the first, which the visitor can write.
    """

    def __init__(self, app: Any) -> None:
        self._app: Any = ProxyHeadersMiddleware(app, "*")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = scope.get("headers", [])
        if listed := [value for name, value in headers if name == _FORWARDED_FOR]:
            others = [header for header in headers if header[0] != _FORWARDED_FOR]
            scope["headers"] = [*others, (_FORWARDED_FOR, listed[-1].rpartition(b",")[2])]
        await self._app(scope, receive, send)


def serve(settings: Settings, listener: socket.socket, processes: int) -> None:
    """Until Ctrl-C or SIGTERM, either of which ends it cleanly."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        if processes == 1:
            _serve_here(settings, listener)
        else:
            _supervise(settings, listener, processes)


def _serve_here(settings: Settings, listener: socket.socket) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    allow_many_sockets()
    app, trusts_any_peer = create_app(settings), os.environ.get("FORWARDED_ALLOW_IPS") == "*"
    config = uvicorn.Config(
        _BehindOneProxy(app) if trusts_any_peer else app,
        proxy_headers=not trusts_any_peer,
        # Above INFO, at which uvicorn logs each socket's address and query string.
        log_level=logging.WARNING,
        log_config=None,
        access_log=False,
        server_header=False,
        lifespan="on",
        loop="fildefer.server.http.network:new_loop" if sys.platform == "win32" else "auto",
        ws=_BoundedSocket,
        ws_ping_interval=_PING_SECONDS,
        ws_ping_timeout=2 * _PING_SECONDS,
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    server = uvicorn.Server(config)
    # A full collection stops the event loop, and would spend most of that time on the libraries' objects.
    gc.freeze()
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_stop_with, args=[parent, server], daemon=True).start()
    server.run(sockets=[listener])


def _stop_with(parent: BaseProcess, server: uvicorn.Server) -> None:
    parent.join()
    server.should_exit = True


def _supervise(settings: Settings, listener: socket.socket, count: int) -> None:
    def start() -> BaseProcess:
        process = multiprocessing.get_context("spawn").Process(target=serve, args=(settings, listener, 1))
        process.start()
        return process

    processes: list[BaseProcess] = []
    try:
        while True:
            processes = [process for process in processes if process.is_alive()]
            processes.extend(start() for _ in range(count - len(processes)))
            multiprocessing.connection.wait([process.sentinel for process in processes])
            time.sleep(1)  # One that dies as it starts must not be started again in a tight loop.
    finally:
        for process in processes:
            process.terminate()
        for process in processes:
            process.join()
