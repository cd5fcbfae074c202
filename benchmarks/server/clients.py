"""Clients light enough to leave the processor to the server: real sockets, little else."""

import asyncio
import json
import random
import time
from contextlib import AsyncExitStack
from typing import Any, Self

from websockets.asyncio.client import ClientConnection, connect

PEOPLE = [{"name": "Ada"}, {"name": "Léo"}]


class Http:
    """One kept-alive connection. A full client would cost more a request than the server does."""

    def __init__(self, port: int) -> None:
        self.port = port

    async def __aenter__(self) -> Self:
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self.port)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._writer.close()

    async def call(self, path: str, body: object = None, token: str = "", method: str = "") -> bytes:
        content = b"" if body is None else json.dumps(body).encode()
        head = (
            f"{method or ('GET' if body is None else 'POST')} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Authorization: Bearer {token or '-'}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(content)}\r\n\r\n"
        )
        self._writer.write(head.encode() + content)
        headers = await self._reader.readuntil(b"\r\n\r\n")
        length = headers.partition(b"content-length: ")[2].partition(b"\r")[0]
        answer = await self._reader.readexactly(int(length or 0))
        if not headers.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(f"{path}: {headers[:12]!r} {answer!r}")
        return answer


class LiveTable:
    """A game of Tour between two browsers, each on its own socket, that play at random."""

    def __init__(self, port: int, seed: int, seats: list[dict[str, str]] = PEOPLE) -> None:
        self._port, self._seats, self._rng = port, seats, random.Random(seed)
        self._connections = AsyncExitStack()
        self.played: list[str] = []

    async def __aenter__(self) -> Self:
        self.http = await self._connections.enter_async_context(Http(self._port))
        self.made = json.loads(await self.http.call("/api/tables", {"game": "tour", "seats": self._seats}))
        self.path = f"/api/tables/{self.made['id']}"
        self.sockets: list[ClientConnection] = []
        for token in self.made["tokens"]:
            address = f"ws://127.0.0.1:{self._port}{self.path}/live"
            opening = connect(address, proxy=None, open_timeout=120, max_queue=None)
            self.sockets.append(socket := await self._connections.enter_async_context(opening))
            await socket.send(json.dumps({"type": "hello", "token": token or ""}))
            self.view: dict[str, Any] = json.loads(await next_view(socket))["view"]
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._connections.aclose()

    async def move(self) -> float:
        """Play one move, wait until both browsers show it, and give the seconds that the other waited."""
        seat, move = self.view["to_move"], self._rng.choice(self.view["legal_moves"])
        body = {"version": self.view["version"], "moves": [move], "request_id": str(len(self.played))}
        began = time.perf_counter()
        answer = await self.http.call(f"{self.path}/moves", body, self.made["tokens"][seat])
        shown = await next_view(self.sockets[1 - seat])
        waited = time.perf_counter() - began
        if answer not in shown or answer not in await next_view(self.sockets[seat]):
            raise RuntimeError("A browser was not shown the move.")
        self.view = json.loads(answer)
        self.played.append(move)
        return waited

    async def lost_moves(self, link: Http) -> int:
        stored = json.loads(await link.call(f"{self.path}/record"))["moves"]
        kept = [move for move in stored if not move.startswith("roll")]
        return 0 if kept == self.played else max(1, len(self.played) - len(kept))


async def next_view(socket: ClientConnection) -> bytes:
    while not (message := await socket.recv(decode=False)).startswith(b'{"type":"view"'):
        pass
    return message
