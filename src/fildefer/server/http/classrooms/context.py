"""What a class's routes share: the class, who is asking, and the answer."""

from collections.abc import Callable
from typing import Annotated

from fastapi import Depends

from fildefer.classrooms import views
from fildefer.classrooms.classroom import Classroom
from fildefer.core.game import Json
from fildefer.server.classes.reports import Reports
from fildefer.server.classes.store import Change, ClassStore
from fildefer.server.http.context import Context, RequestContext
from fildefer.tables.keys import hash_token


class ClassRequest:
    def __init__(self, class_id: str, context: RequestContext, rate: str) -> None:
        self._rate = rate
        self.id = class_id
        self.context = context
        self.store: ClassStore = context.request.app.state.classes.store
        self.reports: Reports = context.request.app.state.classes.reports
        self.token_hash = hash_token(context.token)

    async def room(self) -> Classroom:
        return await self.store.get(self.id)

    def answer(self, room: Classroom) -> Json:
        return views.message(room, views.view_for(room, self.token_hash))

    async def change(self, change: Change) -> Json:
        self.context.limit(self._rate)
        return self.answer(await self.store.change(self.id, change))

    async def change_places(self, change: Callable[[Classroom, set[str]], Classroom]) -> Json:
        """For a change that must know which tables have finished."""
        finished = await self.store.finished_tables(self.id)
        return await self.change(lambda room: change(room, finished))


async def _anyone(class_id: str, context: Context) -> ClassRequest:
    return ClassRequest(class_id, context, "changes")


async def _teacher(class_id: str, context: Context) -> ClassRequest:
    # Counted apart: the pupils share the teacher's address, and must not use up the teacher's requests.
    request = ClassRequest(class_id, context, "teaching")
    (await request.room()).check_teacher(request.token_hash)
    return request


Anyone = Annotated[ClassRequest, Depends(_anyone)]
Teacher = Annotated[ClassRequest, Depends(_teacher)]
