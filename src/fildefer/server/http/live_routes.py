"""A table's socket."""

from contextlib import AsyncExitStack
from typing import Any

from fastapi import APIRouter
from starlette.websockets import WebSocket

from fildefer.classrooms.views import Viewer
from fildefer.core.errors import BadInput
from fildefer.server.classes.services import ClassServices
from fildefer.server.http.access import find_class
from fildefer.server.http.sockets import accepted, admitted, converse
from fildefer.server.live.services import Services
from fildefer.tables.operations import MAX_MOVES_AT_ONCE
from fildefer.tables.views import compact_json

MAX_TRIAL_DATA_BYTES = 4000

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

    async with accepted(socket), AsyncExitStack() as stack:
        class_id = await find_class(services, table_id)
        first_token = await stack.enter_async_context(admitted(socket, table_id, class_id))
        subscriber = await stack.enter_async_context(broadcaster.subscribe(table_id))
        if class_id:
            classes: ClassServices = socket.app.state.classes
            viewer = Viewer.from_token(first_token)
            await stack.enter_async_context(classes.broadcaster.subscribed(class_id, viewer, subscriber))
            await broadcaster.identify(table_id, subscriber, first_token)
        await converse(socket, subscriber, handle)


def _is_within_limits(trial: dict[str, Any]) -> bool:
    return (
        len(trial["moves"]) <= MAX_MOVES_AT_ONCE
        and all(isinstance(move, str) for move in trial["moves"])
        and len(compact_json(trial.get("data"))) <= MAX_TRIAL_DATA_BYTES
    )
