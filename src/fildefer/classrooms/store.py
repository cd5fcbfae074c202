"""Changes a class in three steps: store it, update its tables to match, then notify every process."""

import asyncio
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from fildefer.classrooms import pace, rows
from fildefer.classrooms.classroom import Classroom, Games, Settings
from fildefer.classrooms.table_sync import apply_target, create_tables, targets_of
from fildefer.errors import Refusal, StorageUnavailable
from fildefer.live.services import Services
from fildefer.tables.keys import hash_token, is_id, new_id
from fildefer.tables.table import Table

Change = Callable[[Classroom], Classroom]


class _Conflict(Exception):
    """Another process stored the class first."""


class ClassStore:
    """Every process hears of each change or deletion on the bus's topic "class", as `{id}`."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def open(self, teacher_hash: str, settings: Settings, days: int) -> Classroom:
        room = Classroom(new_id(), "", teacher_hash, time.time() + days * 86_400, settings)
        return await self._services.database.write(partial(rows.add, room=room))

    async def get(self, class_id: str) -> Classroom:
        room = await self._find(class_id)
        if room is None or room.expires_at <= time.time():
            raise Refusal("no_such_class")
        return room

    async def check_known(self, class_id: str, token: str) -> None:
        """Refuse a token that is neither the teacher's nor a pupil's."""
        room, token_hash = await self.get(class_id), hash_token(token)
        if token_hash != room.teacher_hash and room.holder_of(token_hash) is None:
            raise Refusal("not_in_class")

    async def finished_tables(self, class_id: str) -> set[str]:
        games = (await self.get(class_id)).current
        if not isinstance(games, Games) or not games.table_ids:
            return set()
        return {
            table["id"]
            for table in await self._services.tables.summaries(games.table_ids)
            if table["is_over"]
        }

    async def change(self, class_id: str, change: Change) -> Classroom:
        """Store `change(class)`. It is called again if another process got there first."""
        async with self._locks.setdefault(class_id, asyncio.Lock()):
            while True:
                before = await self.get(class_id)
                after, new_tables = create_tables(change(pace.stop_if_late(before, time.time())))
                if after == before and not before.unsynced:
                    return before
                with suppress(_Conflict):
                    stored = await self._swap(_with_unsynced(before, after), *new_tables)
                    break
            try:
                return await self._sync_tables(stored)
            except StorageUnavailable:
                return stored  # The change stands, and its tables follow once the database is back.
            finally:
                self._services.bus.publish("class", {"id": class_id})

    async def delete(self, class_id: str) -> None:
        await self._services.tables.delete_class(class_id, also=partial(rows.remove, class_id=class_id))
        self._services.bus.publish("class", {"id": class_id})

    async def _find(self, class_id: str) -> Classroom | None:
        if not is_id(class_id):
            return None
        return await self._services.database.read(partial(rows.find, class_id=class_id))

    async def _swap(self, room: Classroom, *new_tables: Table) -> Classroom:
        room = replace(room, revision=room.revision + 1)

        def write(connection: Connection) -> None:
            if not rows.swap(connection, room):
                raise _Conflict

        await self._services.tables.add(*new_tables, also=write)
        return room

    async def _sync_tables(self, room: Classroom) -> Classroom:
        table_ids = set(room.unsynced)
        while table_ids:
            await self._update_tables(room, table_ids)
            try:
                return await self._swap(replace(room, unsynced=()))
            except _Conflict:
                # These targets may have landed after newer ones, so the same tables are updated again.
                room = await self.get(room.id)
                table_ids.update(room.unsynced)
        return room

    async def _update_tables(self, room: Classroom, table_ids: Collection[str]) -> None:
        targets, tables = targets_of(room), self._services.tables
        await asyncio.gather(
            *(tables.change(each, partial(apply_target, target=targets[each])) for each in table_ids)
        )

    async def handle_due(self) -> None:
        now = time.time()
        for class_id in await self._services.database.read(partial(rows.due, now=now)):
            room = await self._find(class_id)
            if room and room.expires_at <= now:
                await self.delete(class_id)
            elif room:
                with suppress(Refusal):  # Deleted meanwhile, or the database is away: it stays due.
                    await self.change(class_id, lambda room: room)


def _with_unsynced(before: Classroom, after: Classroom) -> Classroom:
    earlier = targets_of(before)
    changed = (table for table, target in targets_of(after).items() if earlier.get(table, target) != target)
    return replace(after, unsynced=tuple({*before.unsynced, *changed}))
