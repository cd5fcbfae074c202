"""Running the application on a listening socket, in this process or in several."""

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
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Any

import uvicorn
from starlette.types import Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from fildefer.server.http.app import create_app
from fildefer.server.http.limits import MAX_MESSAGE_BYTES
from fildefer.server.http.network import allow_many_sockets
from fildefer.server.http.settings import Settings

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
