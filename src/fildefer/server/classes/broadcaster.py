"""Sends each socket its view of a class, and the teacher's sockets the tables and who is connected."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from fildefer.classrooms import views
from fildefer.classrooms.classroom import Classroom, Games
from fildefer.classrooms.views import ClassView, Viewer
from fildefer.core.errors import Refusal
from fildefer.server.classes import rows
from fildefer.server.classes.store import ClassStore
from fildefer.server.live.background import Message
from fildefer.server.live.broadcaster import Mailbox
from fildefer.server.live.services import Services
from fildefer.server.live.store import skipping_lost_table
from fildefer.tables.table import Table
from fildefer.tables.views import compact_json


class ClassSubscriber(Mailbox):
    """One socket, to the class itself or, with a `table` to send to, to one of its tables."""

    def __init__(self, viewer: Viewer, table: Mailbox | None) -> None:
        super().__init__()
        self.viewer = viewer
        self.table = table
        self.view: ClassView | None = None
        self.table_revisions: dict[str, int] = {}


@dataclass
class _WatchedClass:
    room: Classroom
    subscribers: set[ClassSubscriber] = field(default_factory=set)
    is_stale: bool = False
    reload_task: asyncio.Task[None] | None = None

    @property
    def pages(self) -> list[ClassSubscriber]:
        return [each for each in self.subscribers if each.table is None]

    @property
    def teachers(self) -> list[ClassSubscriber]:
        """The projector is one of them."""
        return [each for each in self.pages if each.viewer.token_hash == self.room.teacher_hash]

    @property
    def table_ids(self) -> list[str]:
        return self.room.current.table_ids if isinstance(self.room.current, Games) else []


class ClassBroadcaster:
    def __init__(self, services: Services, store: ClassStore) -> None:
        self._services = services
        self._store = store
        # Presence is tracked as for a table, with pupils' ids in place of seats.
        self._presence = services.presence
        self._watched: dict[str, _WatchedClass] = {}

    @asynccontextmanager
    async def subscribed(
        self, class_id: str, viewer: Viewer, table: Mailbox | None = None
    ) -> AsyncIterator[ClassSubscriber]:
        """Follow a class. With `table`, only to close that socket once the viewer has left the class."""
        room = await self._store.get(class_id)
        watched = self._watched.setdefault(class_id, _WatchedClass(room))
        subscriber = ClassSubscriber(viewer, table)
        watched.subscribers.add(subscriber)
        self.identify(class_id, subscriber, viewer)
        try:
            yield subscriber
        finally:
            watched.subscribers.discard(subscriber)
            self._update_presence(watched)
            if not watched.subscribers:
                del self._watched[class_id]

    def identify(self, class_id: str, subscriber: ClassSubscriber, viewer: Viewer) -> None:
        subscriber.viewer, subscriber.view = viewer, None
        if subscriber in self._watched[class_id].teachers:
            self.show_presence(class_id)
        self.schedule_reload(class_id)

    def schedule_reload(self, class_id: str) -> None:
        """Read the class again. Any number of calls during one reading cost one more."""
        if watched := self._watched.get(class_id):
            watched.is_stale = True
            if watched.reload_task is None or watched.reload_task.done():
                watched.reload_task = self._services.tasks.spawn(self._reload(watched))

    async def _reload(self, watched: _WatchedClass) -> None:
        try:
            while watched.is_stale:
                watched.is_stale = False
                watched.room = await self._store.get(watched.room.id)
                self._show(watched)
                await self._show_tables(watched)
        except Refusal as refusal:
            watched.is_stale = True
            if refusal.code in ("no_such_class", "class_damaged"):
                for subscriber in watched.subscribers:
                    (subscriber.table or subscriber).post("deleted")

    def _show(self, watched: _WatchedClass) -> None:
        for subscriber in watched.subscribers:
            if subscriber.table:
                if not subscriber.viewer.belongs_to(watched.room):
                    subscriber.table.post("deleted")
            elif (view := views.view_for(watched.room, subscriber.viewer)) != subscriber.view:
                subscriber.view = view
                subscriber.post_text("class", compact_json(views.message(watched.room, view)))
        self._update_presence(watched)

    async def _show_tables(self, watched: _WatchedClass) -> None:
        if not watched.teachers or not watched.table_ids:
            return
        stored = await self._services.tables.revisions(watched.table_ids)
        for table_id, revision in stored.items():
            if self._is_unsent(watched, table_id, revision):
                with skipping_lost_table():
                    self.show_table(await self._services.tables.get(table_id))

    def _is_unsent(self, watched: _WatchedClass, table_id: str, revision: int) -> bool:
        return any(teacher.table_revisions.get(table_id, -1) < revision for teacher in watched.teachers)

    def show_table(self, table: Table) -> None:
        watched = self._watched.get(table.class_id or "")
        if watched is None or table.id not in watched.table_ids:
            return
        for teacher in watched.teachers:
            if teacher.table_revisions.get(table.id, -1) < table.revision:
                teacher.table_revisions[table.id] = table.revision
                text = f'{{"type":"table","view":{self._services.tables.view_text(table)}}}'
                teacher.post_text(f"table {table.id}", text)

    def on_table_changed(self, message: Message) -> None:
        watched = self._watched.get(message["class_id"])
        is_in_lesson = watched is not None and message["id"] in watched.table_ids
        if watched and is_in_lesson and self._is_unsent(watched, message["id"], message["revision"]):
            self.schedule_reload(message["class_id"])

    def on_answers(self, message: Message) -> None:
        """Tell the teacher's pages that there is new evidence."""
        if watched := self._watched.get(message["id"]):
            for teacher in watched.teachers:
                if not teacher.viewer.is_projector:
                    teacher.post("answers")

    def _update_presence(self, watched: _WatchedClass) -> None:
        holders = (watched.room.holder_of(each.viewer.token_hash) for each in watched.pages)
        here = sorted({pupil.id for pupil in holders if pupil and not pupil.is_removed})
        self._presence.set_own(watched.room.id, here, 0)

    def show_presence(self, class_id: str) -> None:
        if watched := self._watched.get(class_id):
            for teacher in watched.teachers:
                teacher.post("presence", pupils=self._presence.at(class_id)["seats"])

    async def catch_up(self) -> None:
        """Reload any class whose bus message was lost."""
        ids = list(self._watched)
        stored = await self._services.database.read(rows.revisions, ids=ids) if ids else {}
        for class_id in ids:
            watched = self._watched.get(class_id)
            if watched and (watched.is_stale or stored.get(class_id) != watched.room.revision):
                self.schedule_reload(class_id)
            elif watched and self._services.bus.is_shared:
                await self._show_tables(watched)
