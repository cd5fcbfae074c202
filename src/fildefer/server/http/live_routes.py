"""A table's socket."""

from typing import Any

from fastapi import APIRouter
from starlette.websockets import WebSocket

from fildefer.core.errors import BadInput
from fildefer.server.http.sockets import accepted, converse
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

    async with accepted(socket, table_id), broadcaster.subscribe(table_id) as subscriber:
        await converse(socket, subscriber, handle)


def _is_within_limits(trial: dict[str, Any]) -> bool:
    return (
        len(trial["moves"]) <= MAX_MOVES_AT_ONCE
        and all(isinstance(move, str) for move in trial["moves"])
        and len(compact_json(trial.get("data"))) <= MAX_TRIAL_DATA_BYTES
    )
