"""Opening a class, joining it and following it. Each change is answered with the asker's view."""

import time
from typing import Any, Literal

from fastapi import APIRouter
from pydantic import Field
from starlette.websockets import WebSocket

from fildefer.classrooms import placing, race, roster
from fildefer.classrooms.classroom import GRACE_DAYS, MAX_DAYS, Classroom, Settings, Step
from fildefer.core.errors import BadInput, Refusal
from fildefer.core.game import Json
from fildefer.server.classes.broadcaster import ClassBroadcaster
from fildefer.server.classes.store import ClassStore
from fildefer.server.http.classrooms import card_routes, homework_routes, report_routes
from fildefer.server.http.classrooms.context import Anyone, ClassRequest
from fildefer.server.http.context import Context
from fildefer.server.http.shapes import Named, RequestBody
from fildefer.server.http.sockets import accepted, converse
from fildefer.tables.keys import hash_token, new_token

SHORTEST_DEVICE_TOKEN = 32

router = APIRouter(prefix="/ui/classes")
for routes in (card_routes, homework_routes, report_routes):
    router.include_router(routes.pupils, prefix="/{class_id}")


class NewClass(RequestBody):
    allows_names: bool = False
    is_french: bool = True
    speaks: bool = True
    practice: Step | Literal["none"] = "choose"
    days: int = Field(7, ge=1, le=MAX_DAYS)


class Attempt(RequestBody):
    number: int
    string: str = Field(max_length=2000)


@router.get("")
async def terms() -> Json:
    """What the form that opens a class must tell the teacher."""
    return {"grace_days": GRACE_DAYS}


@router.post("", status_code=201)
async def open_class(body: NewClass, context: Context) -> Json:
    context.limit("tables")
    store: ClassStore = context.request.app.state.classes.store
    token = new_token()
    room = await store.open(hash_token(token), Settings(**body.model_dump(exclude={"days"})), body.days)
    return {"id": room.id, "token": token, "code": room.code, "expires_at": room.expires_at}


@router.get("/{class_id}")
async def get_class(request: Anyone) -> Json:
    return request.answer(await request.store.with_finished_homework(await request.room()))


@router.post("/{class_id}/join")
async def join(body: Named, request: Anyone) -> Json:
    """Also how a pupil who was left out of the seating asks for a place."""
    device = _device(request)

    def change(room: Classroom, finished: set[str]) -> Classroom:
        room = roster.join(room, device, body.name)
        return placing.seat_latecomer(room, room.member_with(device).id, finished)

    return await request.change_places(change)


@router.post("/{class_id}/claim")
async def claim(request: Anyone) -> Json:
    device = _device(request)
    return await request.change(lambda room: roster.claim(room, device))


@router.delete("/{class_id}/claim")
async def withdraw_claim(request: Anyone) -> Json:
    return await request.change(lambda room: roster.withdraw_claim(room, request.token_hash))


@router.post("/{class_id}/string")
async def hand_in(body: Attempt, request: Anyone) -> Json:
    return await request.change(
        lambda room: race.hand_in(room, request.token_hash, body.number, body.string, time.time())
    )


@router.websocket("/{class_id}/live")
async def live(socket: WebSocket, class_id: str) -> None:
    broadcaster: ClassBroadcaster = socket.app.state.classes.broadcaster

    async def handle(message: dict[str, Any]) -> None:
        match message:
            case {"type": "hello", "token": str(token)}:
                broadcaster.identify(
                    class_id, subscriber, hash_token(token), not message.get("is_at_homework")
                )
            case {"type": "ping"}:
                subscriber.post("pong")
            case {"type": "hello"}:
                raise BadInput("bad_message")

    async with accepted(socket, class_id), broadcaster.subscribed(class_id) as subscriber:
        await converse(socket, subscriber, handle)


def _device(request: ClassRequest) -> str:
    """The browser makes the token, so a retried join finds the same pupil."""
    if len(request.context.token) < SHORTEST_DEVICE_TOKEN:
        raise Refusal("not_in_class")
    return request.token_hash
