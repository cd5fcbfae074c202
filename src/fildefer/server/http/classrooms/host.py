"""What a class's operations share: who may ask for each, and the class as one request sees it."""

from collections.abc import Callable
from functools import partial

from starlette.requests import Request

from fildefer.classrooms import changes, views
from fildefer.classrooms.classroom import Classroom
from fildefer.classrooms.views import ClassMessage, ClassView, Role, Viewer
from fildefer.core.errors import Refusal
from fildefer.core.operations import Function, Operations
from fildefer.server.classes.answer_rows import erase_typed
from fildefer.server.classes.services import ClassServices
from fildefer.server.classes.store import Change
from fildefer.server.http.access import admit
from fildefer.server.http.context import RequestContext

# Each change is answered with the asker's view.
Shown = ClassMessage[ClassView]


class Audience(Operations):
    """The operations that these roles may ask for; with none, anyone may. Routes start at the class."""

    def __init__(self, *roles: Role) -> None:
        super().__init__()
        self.roles = roles

    def __call__(
        self, route: str, status: int = 200, limit: str | None = None, thinks: bool = False
    ) -> Callable[[Function], Function]:
        method, _, path = route.partition(" ")
        return super().__call__(f"{method} ui/classes/{{class_id}}/{path}".rstrip("/"), status, limit, thinks)

    async def admit(self, request: Request) -> "ClassHost":
        """The request's host. Refuses a request from outside this audience."""
        host = ClassHost(request, await request.app.state.classes.store.get(request.path_params["class_id"]))
        admit(request, host.room, host.viewer)
        if self.roles and host.viewer.role_in(host.room) not in self.roles:
            raise Refusal("not_the_teacher")
        return host


anyone, presenter, teacher = Audience(), Audience("teacher", "projector"), Audience("teacher")


class ClassHost(RequestContext):
    def __init__(self, request: Request, room: Classroom) -> None:
        super().__init__(request)
        classes: ClassServices = request.app.state.classes
        self.store, self.reports = classes.store, classes.reports
        self.room = room
        self.viewer = Viewer.from_token(self.token)
        self.token_hash = self.viewer.token_hash

    def show_class(self, room: Classroom) -> Shown:
        return views.message(room, views.view_for(room, self.viewer))

    async def amend(self, change: Change) -> Shown:
        """Store a change that a closed class allows too."""
        self.limit("changes")
        before = self.room
        self.room = await self.store.change(self.room.id, change, partial(self.limit, "tables"))
        if names := changes.list_struck_names(before, self.room):
            await self.reports.write(self.room, partial(erase_typed, class_id=self.room.id, names=names))
        return self.show_class(self.room)

    async def act(self, change: Change) -> Shown:
        return await self.amend(lambda room: change(check_open(room)))

    async def seat(self, change: Callable[[Classroom, set[str]], Classroom]) -> Shown:
        """For a change that must know which tables have finished."""
        finished = await self.store.finished_tables(self.room)
        return await self.act(lambda room: change(room, finished))


def check_open(room: Classroom) -> Classroom:
    if room.is_closed:
        raise Refusal("class_closed")
    return room
