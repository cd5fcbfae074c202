"""Opening, following and deleting a class, and the router of all its operations."""

from functools import partial
from typing import Annotated, Any, TypedDict

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import Response
from starlette.websockets import WebSocket

from fildefer.classrooms.classroom import Settings
from fildefer.classrooms.life import GRACE_DAYS, MAX_DAYS
from fildefer.classrooms.views import Viewer
from fildefer.core.errors import BadInput
from fildefer.core.game import Json
from fildefer.core.operations import Least, Most, Operation, Operations
from fildefer.french.practice import USUAL_IN_A_CLASS, French
from fildefer.server.classes.services import ClassServices
from fildefer.server.http.classrooms import french_routes, pupil_routes, report_routes, teacher_routes  # noqa: F401
from fildefer.server.http.classrooms.host import Audience, anyone, presenter, teacher
from fildefer.server.http.context import RequestContext
from fildefer.server.http.sockets import accept_socket, admit_socket, converse
from fildefer.server.http.ui_routes import answer
from fildefer.tables.keys import hash_token, new_token

operation = OPERATIONS = Operations()
router = APIRouter()
router.include_router(report_routes.router)


class Terms(TypedDict):
    grace_days: int


class NewClass(TypedDict):
    id: str
    token: str
    code: str
    expires_at: float


@operation("GET ui/classes")
async def get_terms(host: RequestContext) -> Terms:
    """What the form that opens a class must tell the teacher."""
    return {"grace_days": GRACE_DAYS}


@operation("POST ui/classes", status=201, limit="classes")
async def open_class(
    host: RequestContext,
    allows_names: bool = False,
    is_french: bool = True,
    speaks: bool = True,
    practice: Json | None = None,
    days: Annotated[int, Least(1), Most(MAX_DAYS)] = 7,
) -> NewClass:
    classes: ClassServices = host.request.app.state.classes
    french = French.from_data(USUAL_IN_A_CLASS if practice is None else practice)
    token, settings = new_token(), Settings(allows_names, is_french, speaks, practice=french)
    room = await classes.store.open(hash_token(token), settings, days)
    await classes.reports.keep_list(room, french.words)
    return {"id": room.id, "token": token, "code": room.code, "expires_at": room.life.expires_at}


@operation("DELETE ui/classes/{class_id}", status=204)
async def delete_class(host: RequestContext, class_id: str) -> None:
    """Not among the teacher's operations, which need a class that can be read."""
    await host.request.app.state.classes.store.delete(class_id, hash_token(host.token))


@router.websocket("/ui/classes/{class_id}/live")
async def live(socket: WebSocket, class_id: str) -> None:
    classes: ClassServices = socket.app.state.classes

    async def handle(message: dict[str, Any]) -> None:
        match message:
            case {"type": "hello", "token": str(other)}:
                classes.broadcaster.identify(class_id, subscriber, Viewer.from_token(other))
            case {"type": "ping"}:
                subscriber.post("pong")
            case {"type": "hello"}:
                raise BadInput("bad_message")

    async with (
        accept_socket(socket),
        admit_socket(socket, class_id, class_id) as token,
        classes.broadcaster.subscribed(class_id, Viewer.from_token(token)) as subscriber,
    ):
        await converse(socket, subscriber, handle)


async def _answer(operations: Operations, asked: Operation, request: Request) -> Response:
    host = await operations.admit(request) if isinstance(operations, Audience) else RequestContext(request)
    return await answer(asked, host)


for _operations in (anyone, presenter, teacher, OPERATIONS):
    for _each in _operations:
        _method, _path = _each.route.split()
        router.add_route(f"/{_path}", partial(_answer, _operations, _each), [_method])
