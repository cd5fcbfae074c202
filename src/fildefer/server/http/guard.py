"""What every request passes before any route: Host, Origin, the body's size, the root path, its sender."""

import asyncio
import re
from contextlib import suppress
from functools import lru_cache
from urllib.parse import urlsplit

from fastapi import FastAPI
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import Message, Receive, Scope, Send

from fildefer.classrooms.classroom import Classroom
from fildefer.classrooms.views import Viewer
from fildefer.core.errors import Busy, Refusal
from fildefer.core.files import MAX_BYTES, decode
from fildefer.server.http.answers import JSON, refusal_response
from fildefer.server.http.context import token_of
from fildefer.server.http.limits import LARGE_BODY_BYTES, address_of, payer_of
from fildefer.server.http.settings import Settings, is_loopback
from fildefer.server.live.services import Services
from fildefer.server.live.store import skipping_lost_table
from fildefer.tables.keys import hash_token

BODY_SECONDS = 60
# Parsing a megabyte of tiny values would hold up everyone. The longest game has a fifth as many.
MAX_JSON_VALUES = 100_000
_READS = ("GET", "HEAD", "OPTIONS")
_DEFAULT_PORTS = {"http": 80, "https": 443}
_POLICY = (
    b"default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none';"
    b" form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]


class Guard:
    def __init__(self, app: FastAPI, settings: Settings) -> None:
        self._app = app
        self._root = settings.root_path
        self._public = _origin_of(settings.public_url) if settings.public_url else None
        self._checks_host = is_loopback(settings.host)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        try:
            return await self._admit(scope, receive, send)
        except asyncio.CancelledError:
            # The server is stopping and has waited long enough: an answer, rather than a traceback.
            if scope["type"] == "http":
                with suppress(RuntimeError):  # One had begun.
                    await refusal_response(Busy(), HTTPConnection(scope))(scope, receive, send)
            return None

    async def _admit(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["app"] = self._app
        connection = HTTPConnection(scope)
        is_socket = scope["type"] == "websocket"
        is_write = not is_socket and scope["method"] not in _READS
        send = send if is_socket else _with_headers(send)
        try:
            self._check_host(connection)
            if is_socket or is_write:
                self._check_origin(connection)
            if self._root and scope["path"] == self._root and not is_socket:
                return await RedirectResponse(f"{self._root}/")(scope, receive, send)
            # A proxy may strip the root path or pass it on.
            if self._root and scope["path"].startswith(f"{self._root}/"):
                scope["path"] = scope["path"].removeprefix(self._root)
            if not is_socket:
                await _check_reader(connection)
                await _recognise_teacher(connection)
            if is_write:
                receive = await self._checked_body(connection, receive)
        except Refusal as refusal:
            if is_socket:
                return await send({"type": "websocket.close"})  # Before the handshake, this is a 403.
            return await refusal_response(refusal, connection)(scope, receive, send)
        return await self._app(scope, receive, send)

    def _check_host(self, connection: HTTPConnection) -> None:
        """A page elsewhere must not reach a loopback server by pointing its own name at 127.0.0.1."""
        if self._checks_host and (host := connection.headers.get("host")) is not None:
            name = _origin_of(f"http://{host}")[1]
            if not is_loopback(name) and not (self._public and name == self._public[1]):
                raise Refusal("wrong_host")

    def _check_origin(self, connection: HTTPConnection) -> None:
        origin = connection.headers.get("origin")
        if origin is None:
            return
        parts = _origin_of(origin)
        own = _origin_of(f"{parts[0]}://{connection.headers.get('host', '')}")
        if not parts[1] or parts not in (own, self._public):
            raise Refusal("wrong_origin")

    async def _checked_body(self, connection: HTTPConnection, receive: Receive) -> Receive:
        """Read the body, and give a `receive` from which the route can read it again."""
        body, scope = await self._read_body(connection, receive), connection.scope
        if scope["path"].startswith("/api/"):
            # Programs often leave out the content type; it is Origin that keeps other sites' forms out.
            others = [header for header in scope["headers"] if header[0] != b"content-type"]
            scope["headers"] = [*others, (b"content-type", JSON.encode())]
            if not body.isascii():  # Windows PowerShell does not send UTF-8.
                body = (await asyncio.to_thread(decode, body)).encode()
        if len(body) > LARGE_BODY_BYTES:
            self._app.state.limits.take("uploads", payer_of(connection), len(body) // LARGE_BODY_BYTES)
            is_json = any(
                name == b"content-type" and b"json" in value.lower() for name, value in scope["headers"]
            )
            if is_json and sum(map(body.count, b",[{")) > MAX_JSON_VALUES:
                raise Refusal("too_many_values", limit=MAX_JSON_VALUES)
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return replay

    async def _read_body(self, connection: HTTPConnection, receive: Receive) -> bytes:
        body, has_more, is_sender_checked = bytearray(), True, False
        declared = int(connection.headers.get("content-length", 0))
        try:
            async with asyncio.timeout(BODY_SECONDS):
                while (size := max(declared, len(body))) <= MAX_BYTES:
                    if size > LARGE_BODY_BYTES and not is_sender_checked:
                        await _check_sender(connection)
                        is_sender_checked = True
                    if not has_more:
                        return bytes(body)
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        raise Refusal("request_incomplete")
                    body += message.get("body", b"")
                    has_more = message.get("more_body", False)
        except TimeoutError:
            raise Refusal("request_too_slow") from None
        raise Refusal("request_too_large")


@lru_cache(maxsize=100)
def _origin_of(url: str) -> tuple[str, str, int | None]:
    """Scheme, host and port; empty if `url` is not one."""
    try:
        parts = urlsplit(url)
        return parts.scheme, parts.hostname or "", parts.port or _DEFAULT_PORTS.get(parts.scheme)
    except ValueError:
        return "", "", None


def _with_headers(send: Send) -> Send:
    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = [*message.get("headers", ()), *_HEADERS]
            if all(name != b"cache-control" for name, _ in headers):
                headers.append((b"cache-control", b"no-store"))
            message["headers"] = headers
        await send(message)

    return send_with_headers


# Who a request comes from, and so what it may read and send, and whom it counts against.


_TABLE = re.compile(r"/(?:api|ui)/tables/(?!summaries$)([^/]+)(/moves$)?")
_CLASS = re.compile(r"/ui/classes/([^/]+)")
# What a teacher's page asks for outside its class: QR codes, files, word lists, boards and kits.
_TOOL = re.compile(r"/ui/(?:links|text|word-lists|games|print)\b")


async def identify(connection: HTTPConnection, class_id: str, token: str) -> bool:
    """Whether the token is the teacher's or a member's."""
    return admit(connection, await connection.app.state.classes.get(class_id), Viewer.from_token(token))


def admit(connection: HTTPConnection, room: Classroom, viewer: Viewer) -> bool:
    """As `identify`. A school has one address, so from now on the request counts against whoever sent it."""
    pupil, is_member = room.holder_of(viewer.token_hash), viewer.belongs_to(room)
    who = pupil.id if pupil else "teacher" if is_member else address_of(connection)
    connection.scope["payer"] = f"{room.id} {who}"
    return is_member


async def find_class(services: Services, table_id: str) -> str | None:
    """The id of the table's class. One that is missing or damaged is for its route to refuse."""
    with skipping_lost_table():
        return (await services.tables.get_cached(table_id)).class_id
    return None


async def _check_reader(connection: HTTPConnection) -> None:
    """Refuse a request about a class's table from outside the class. A move needs its seat's token anyway."""
    found = _TABLE.match(connection.scope["path"])
    class_id = found and not found[2] and await find_class(connection.app.state.services, found[1])
    if class_id and not await identify(connection, class_id, token_of(connection)):
        raise Refusal("not_in_class")


async def _recognise_teacher(connection: HTTPConnection) -> None:
    """A teacher's page names its class, so that pupils at the same address cannot use up its tools."""
    class_id = connection.headers.get("fildefer-class")
    if class_id and _TOOL.match(connection.scope["path"]):
        with suppress(Refusal):
            room, viewer = (
                await connection.app.state.classes.get(class_id),
                Viewer.from_token(token_of(connection)),
            )
            if viewer.token_hash == room.teacher_hash:
                admit(connection, room, viewer)


async def may_read(connection: HTTPConnection, class_id: str | None, token: str) -> bool:
    """Whether the holder of a token may be told of a table in this class, or in none."""
    with suppress(Refusal):
        return class_id is None or await identify(connection, class_id, token)
    return False


async def _check_sender(connection: HTTPConnection) -> None:
    """Before a large body is read: refuse one for a table or a class that does not know the token."""
    path, token = connection.scope["path"], token_of(connection)
    if found := _TABLE.match(path):
        table = await connection.app.state.services.tables.get(found[1])
        if not table.is_owner(token) and table.seat_with(hash_token(token)) is None:
            raise Refusal("wrong_token")
    elif (found := _CLASS.match(path)) and not await identify(connection, found[1], token):
        raise Refusal("not_in_class")
