"""Runs a WebSocket, so that a slow client holds up nobody; and a table's own socket."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any

from fastapi import APIRouter
from starlette.websockets import WebSocket, WebSocketDisconnect

from fildefer.classrooms.views import Viewer
from fildefer.core.errors import BadInput, Refusal
from fildefer.core.files import parse_json
from fildefer.server.classes.broadcaster import ClassBroadcaster
from fildefer.server.http.answers import describe
from fildefer.server.http.guard import find_class, identify
from fildefer.server.http.limits import MESSAGE_RATE, Bucket, Limits, address_of, payer_of
from fildefer.server.http.statuses import status_of
from fildefer.server.live.broadcaster import Mailbox
from fildefer.server.live.services import Services
from fildefer.tables.operations import MAX_MOVES_AT_ONCE
from fildefer.tables.views import compact_json

# Close codes. After any but the first, a client connects again.
GONE = 4404
TOO_MANY_MESSAGES = 1008
TRY_AGAIN_LATER = 1013
MAX_TRIAL_DATA_BYTES = 4000
_CLOSE_SECONDS = 5
_HELLO_SECONDS = 20

Handler = Callable[[dict[str, Any]], Awaitable[None]]


@asynccontextmanager
async def accept_socket(socket: WebSocket) -> AsyncIterator[None]:
    """Accept the socket. A refusal raised inside is sent, and closes it."""
    # What sending raises once the other end has gone, depending on who noticed first.
    with suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
        await socket.accept()
        try:
            yield
        except Refusal as refusal:
            codes = {"too_many_requests": TOO_MANY_MESSAGES}
            code = GONE if status_of(refusal) in (403, 404, 410) else codes.get(refusal.code, TRY_AGAIN_LATER)
            async with asyncio.timeout(_CLOSE_SECONDS):
                await socket.send_text(compact_json(describe(refusal, socket) | {"type": "error"}))
                await socket.close(code)


@asynccontextmanager
async def admit_socket(socket: WebSocket, room: str, class_id: str | None) -> AsyncIterator[str]:
    """Hold a place within the limits. In a class, the socket must first say hello: this gives its token."""
    limits: Limits = socket.app.state.limits
    token, among = "", {"address": address_of(socket), "room": room}
    if class_id:
        with limits.socket(greeting=address_of(socket)):
            token = await _hear_hello(socket)
        if await identify(socket, class_id, token):
            among = {"member": payer_of(socket)}
        elif room != class_id:
            raise Refusal("not_in_class")
    with limits.socket(**among):
        yield token


async def _hear_hello(socket: WebSocket) -> str:
    async with asyncio.timeout(_HELLO_SECONDS):
        received = await socket.receive()
    match parse_json(received.get("text") or received.get("bytes") or "null"):
        case {"type": "hello", "token": str(token)}:
            return token
    raise Refusal("not_in_class")


async def converse(socket: WebSocket, mailbox: Mailbox, handle: Handler) -> None:
    """Until the client leaves, or the mailbox has delivered a message of type "deleted"."""
    tasks = [
        asyncio.create_task(_send(socket, mailbox)),
        asyncio.create_task(_receive(socket, mailbox, handle)),
    ]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    for error in [task.exception() for task in ended]:
        if error:
            raise error


async def _send(socket: WebSocket, mailbox: Mailbox) -> None:
    while True:
        kind, text = await mailbox.take()
        await socket.send_text(text)
        if kind == "deleted":
            return await socket.close(GONE)


async def _receive(socket: WebSocket, mailbox: Mailbox, handle: Handler) -> None:
    allowance = Bucket(MESSAGE_RATE, socket.app.state.limits.factor)
    while (received := await socket.receive())["type"] == "websocket.receive":
        allowance.take()
        await asyncio.sleep(0)  # Or a burst of messages would be handled without a break for anyone else.
        try:
            message = parse_json(received.get("text") or received.get("bytes") or "")
            if not isinstance(message, dict):
                raise BadInput("bad_message")
            await handle(message)
        except Refusal as refusal:
            if status_of(refusal) == 503:
                raise  # Connecting again repeats whatever could not be done.
            mailbox.post_text("error", compact_json(describe(refusal, socket) | {"type": "error"}))


router = APIRouter()


@router.websocket("/api/tables/{table_id}/live")
async def live(socket: WebSocket, table_id: str) -> None:
    """Send a table's messages, and take the client's `hello`, `trial` and `ping`."""
    services: Services = socket.app.state.services
    broadcaster = services.broadcaster

    async def handle(message: dict[str, Any]) -> None:
        match message:
            case {"type": "hello", "token": str(token)}:
                await broadcaster.identify(table_id, subscriber, token)
            case {"type": "trial", "version": int(version), "moves": list(moves)} if _is_within_limits(
                message
            ):
                broadcaster.relay_trial(table_id, subscriber, version, moves, message.get("data"))
            case {"type": "ping"}:
                subscriber.post("pong", revision=(await services.tables.get_cached(table_id)).revision)
            case {"type": "hello" | "trial"}:
                raise BadInput("bad_message")

    async with accept_socket(socket), AsyncExitStack() as stack:
        class_id = await find_class(services, table_id)
        first_token = await stack.enter_async_context(admit_socket(socket, table_id, class_id))
        subscriber = await stack.enter_async_context(broadcaster.subscribe(table_id))
        if class_id:
            classes: ClassBroadcaster = socket.app.state.class_broadcaster
            viewer = Viewer.from_token(first_token)
            await stack.enter_async_context(classes.subscribed(class_id, viewer, subscriber))
            await broadcaster.identify(table_id, subscriber, first_token)
        await converse(socket, subscriber, handle)


def _is_within_limits(trial: dict[str, Any]) -> bool:
    return (
        len(trial["moves"]) <= MAX_MOVES_AT_ONCE
        and all(isinstance(move, str) for move in trial["moves"])
        and len(compact_json(trial.get("data"))) <= MAX_TRIAL_DATA_BYTES
    )
