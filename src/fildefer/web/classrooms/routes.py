"""Opening a class, joining it and following it. Each change is answered with the asker's view."""

import time
from typing import Any

from fastapi import APIRouter
from pydantic import Field
from starlette.websockets import WebSocket

from fildefer.classrooms import placing, race, roster
from fildefer.classrooms.broadcaster import ClassBroadcaster
from fildefer.classrooms.classroom import MAX_DAYS, Classroom, Settings
from fildefer.classrooms.store import ClassStore
from fildefer.errors import BadInput, Refusal
from fildefer.game import Json
from fildefer.tables.keys import hash_token, new_token
from fildefer.web.classrooms.context import Anyone, ClassRequest
from fildefer.web.context import Context
from fildefer.web.seat_routes import Named
from fildefer.web.shapes import RequestBody
from fildefer.web.sockets import accepted, converse

SHORTEST_DEVICE_TOKEN = 32

router = APIRouter(prefix="/ui/classes")


class Opening(RequestBody):
    allows_names: bool = False
    is_french: bool = False
    speaks: bool = True
    days: int = Field(7, ge=1, le=MAX_DAYS)


class Attempt(RequestBody):
    number: int
    string: str = Field(max_length=2000)


@router.post("", status_code=201)
async def open_class(body: Opening, context: Context) -> Json:
    context.limit("tables")
    store: ClassStore = context.request.app.state.classes
    token = new_token()
    room = await store.open(hash_token(token), Settings(**body.model_dump(exclude={"days"})), body.days)
    return {"id": room.id, "token": token, "code": room.code, "expires_at": room.expires_at}


@router.get("/{class_id}")
async def look(asked: Anyone) -> Json:
    return asked.answer(await asked.store.get(asked.id))


@router.post("/{class_id}/join")
async def join(body: Named, asked: Anyone) -> Json:
    """Also how a pupil who was left out of the seating asks for a place."""
    device = _device(asked)

    def change(room: Classroom, finished: set[str]) -> Classroom:
        room = roster.join(room, device, body.name)
        return placing.seat_latecomer(room, room.member_with(device).id, finished)

    return await asked.change_places(change)


@router.post("/{class_id}/knock")
async def knock(asked: Anyone) -> Json:
    device = _device(asked)
    return await asked.change(lambda room: roster.knock(room, device))


@router.delete("/{class_id}/knock")
async def withdraw_knock(asked: Anyone) -> Json:
    return await asked.change(lambda room: roster.withdraw_knock(room, asked.token_hash))


@router.post("/{class_id}/string")
async def hand_in(body: Attempt, asked: Anyone) -> Json:
    return await asked.change(
        lambda room: race.hand_in(room, asked.token_hash, body.number, body.string, time.time())
    )


@router.websocket("/{class_id}/live")
async def live(socket: WebSocket, class_id: str) -> None:
    broadcaster: ClassBroadcaster = socket.app.state.class_broadcaster

    async def handle(message: dict[str, Any]) -> None:
        match message:
            case {"type": "hello", "token": str(token)}:
                broadcaster.greet(class_id, attendee, hash_token(token))
            case {"type": "ping"}:
                attendee.post("pong")
            case {"type": "hello"}:
                raise BadInput("bad_message")

    async with accepted(socket, class_id), broadcaster.attending(class_id) as attendee:
        await converse(socket, attendee, handle)


def _device(asked: ClassRequest) -> str:
    """A pupil's browser draws its own token, so that a lost answer leaves no pupil whom nobody is."""
    if len(asked.context.token) < SHORTEST_DEVICE_TOKEN:
        raise Refusal("not_in_class")
    return asked.token_hash
