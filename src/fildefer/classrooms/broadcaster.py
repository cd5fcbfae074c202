"""Showing each class to those connected to it: its view, and to the teacher its tables and who is there."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial

from fildefer.classrooms import rows, views
from fildefer.classrooms.classroom import Classroom, Games
from fildefer.classrooms.store import ClassStore
from fildefer.errors import Refusal
from fildefer.game import Json
from fildefer.live.bus import Message
from fildefer.live.services import Services
from fildefer.live.subscribers import Mailbox
from fildefer.storage import rows as table_rows
from fildefer.tables.table import Table
from fildefer.tables.views import compact_json


class Attendee(Mailbox):
    """One socket. It is shown nothing until it has said hello."""

    def __init__(self) -> None:
        super().__init__()
        self.token_hash: str | None = None
        self.view: Json | None = None
        self.table_revisions: dict[str, int] = {}


@dataclass
class _Gathering:
    room: Classroom
    attendees: set[Attendee] = field(default_factory=set)
    is_behind: bool = False
    follower: asyncio.Task[None] | None = None

    @property
    def teachers(self) -> list[Attendee]:
        return [each for each in self.attendees if each.token_hash == self.room.teacher_hash]

    @property
    def table_ids(self) -> list[str]:
        return self.room.current.table_ids if isinstance(self.room.current, Games) else []


class ClassBroadcaster:
    def __init__(self, services: Services, store: ClassStore) -> None:
        self._services = services
        self._store = store
        # A class is counted like a table, with pupils' ids for seats.
        self._presence = services.broadcaster.presence
        self._gatherings: dict[str, _Gathering] = {}
        self._presence.on_change.append(self._show_presence)
        services.tables.on_revision.append(self._show_table)
        services.channel.subscribe("class", lambda message: self._follow(message["id"]))
        services.channel.subscribe("table", self._hear_of_table)
        services.channel.on_catch_up(self._catch_up)

    @asynccontextmanager
    async def attending(self, class_id: str) -> AsyncIterator[Attendee]:
        room = await self._store.get(class_id)
        gathering = self._gatherings.setdefault(class_id, _Gathering(room))
        attendee = Attendee()
        gathering.attendees.add(attendee)
        try:
            yield attendee
        finally:
            gathering.attendees.discard(attendee)
            self._count(gathering)
            if not gathering.attendees:
                del self._gatherings[class_id]

    def greet(self, class_id: str, attendee: Attendee, token_hash: str) -> None:
        attendee.token_hash, attendee.view = token_hash, None
        if attendee in self._gatherings[class_id].teachers:
            self._show_presence(class_id)
        self._follow(class_id)

    def _follow(self, class_id: str) -> None:
        """Read the class again. Any number of calls during one reading cost one more."""
        if gathering := self._gatherings.get(class_id):
            gathering.is_behind = True
            if gathering.follower is None or gathering.follower.done():
                gathering.follower = self._services.channel.spawn(self._keep_up(gathering))

    async def _keep_up(self, gathering: _Gathering) -> None:
        try:
            while gathering.is_behind:
                gathering.is_behind = False
                gathering.room = await self._store.get(gathering.room.id)
                self._show(gathering)
                await self._show_tables(gathering)
        except Refusal as refusal:
            gathering.is_behind = True
            if refusal.code == "no_such_class":
                for attendee in gathering.attendees:
                    attendee.post("deleted")

    def _show(self, gathering: _Gathering) -> None:
        for attendee in gathering.attendees:
            if attendee.token_hash is None:
                continue
            view = views.view_for(gathering.room, attendee.token_hash)
            if view != attendee.view:
                attendee.view = view
                attendee.post_text("class", compact_json(views.message(gathering.room, view)))
        self._count(gathering)

    async def _show_tables(self, gathering: _Gathering) -> None:
        if not gathering.teachers or not gathering.table_ids:
            return
        stored = await self._services.database.read(partial(table_rows.revisions, ids=gathering.table_ids))
        for table_id, revision in stored.items():
            if self._is_news(gathering, table_id, revision):
                self._show_table(await self._services.tables.get(table_id))

    def _is_news(self, gathering: _Gathering, table_id: str, revision: int) -> bool:
        return any(teacher.table_revisions.get(table_id, -1) < revision for teacher in gathering.teachers)

    def _show_table(self, table: Table) -> None:
        gathering = self._gatherings.get(table.class_id or "")
        if gathering is None or table.id not in gathering.table_ids:
            return
        for teacher in gathering.teachers:
            if teacher.table_revisions.get(table.id, -1) < table.revision:
                teacher.table_revisions[table.id] = table.revision
                text = f'{{"type":"table","view":{self._services.tables.view_text(table)}}}'
                teacher.post_text(f"table {table.id}", text)

    def _hear_of_table(self, message: Message) -> None:
        gathering = self._gatherings.get(message["class_id"])
        if gathering and self._is_news(gathering, message["id"], message["revision"]):
            self._follow(message["class_id"])

    def _count(self, gathering: _Gathering) -> None:
        devices = {attendee.token_hash for attendee in gathering.attendees}
        here = [pupil.id for pupil in gathering.room.members if pupil.token_hash in devices]
        self._presence.set_own(gathering.room.id, here, 0)

    def _show_presence(self, class_id: str) -> None:
        if gathering := self._gatherings.get(class_id):
            for teacher in gathering.teachers:
                teacher.post("presence", pupils=self._presence.at(class_id)["seats"])

    async def _catch_up(self) -> None:
        ids = list(self._gatherings)
        stored = await self._services.database.read(partial(rows.revisions, ids=ids)) if ids else {}
        for class_id in ids:
            gathering = self._gatherings.get(class_id)
            if gathering and (gathering.is_behind or stored.get(class_id) != gathering.room.revision):
                self._follow(class_id)
            elif gathering and self._services.channel.is_shared:
                await self._show_tables(gathering)
