"""Changes a class in three steps: store it, update its tables to match, then notify every process."""

import asyncio
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from fildefer.classrooms import pace, results, rows
from fildefer.classrooms.classroom import DAY_SECONDS, Classroom, Games, Settings
from fildefer.classrooms.table_sync import apply_target, create_tables, names_of, targets_of, with_unsynced
from fildefer.errors import Refusal, StorageUnavailable
from fildefer.live.services import Services
from fildefer.storage.damage import report_damage
from fildefer.tables.keys import hash_token, is_id, new_id
from fildefer.tables.table import Table
from fildefer.tables.views import summary

_TABLES_AT_ONCE = 50

Change = Callable[[Classroom], Classroom]


class _Conflict(Exception):
    """Another process stored the class first."""


class ClassStore:
    """Every process hears of each change or deletion on the bus's topic "class", as `{id}`."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def open(self, teacher_hash: str, settings: Settings, days: int) -> Classroom:
        room = Classroom(new_id(), "", teacher_hash, time.time() + days * DAY_SECONDS, settings)
        return await self._services.database.write(partial(rows.add, room=room))

    async def get(self, class_id: str) -> Classroom:
        """The class as it is stored now. Refuses one that is missing, closed or damaged."""
        room = _if_open(await self._load(class_id))
        # The clock has been put back since the class closed.
        return await self.change(class_id, lambda room: room) if room.is_closed else room

    async def check_known(self, class_id: str, token: str) -> None:
        """Refuse a token that is neither the teacher's nor a pupil's."""
        room, token_hash = await self.get(class_id), hash_token(token)
        if token_hash != room.teacher_hash and room.holder_of(token_hash) is None:
            raise Refusal("not_in_class")

    async def finished_tables(self, class_id: str) -> set[str]:
        """The ids of the current activity's tables whose game is over."""
        games = (await self.get(class_id)).current
        if not isinstance(games, Games) or not games.table_ids:
            return set()
        return {
            table["id"]
            for table in await self._services.tables.summaries(games.table_ids)
            if table["is_over"]
        }

    async def results(self, class_id: str) -> list[results.Result]:
        """The results of every activity so far. A damaged table is left out."""
        room, tables = await self.get(class_id), self._services.tables
        summaries = {table["id"]: table for table in await tables.summaries(results.table_ids(room))}
        for table_id, stored in summaries.items():
            if stored.get("shares") is None:  # Stored by a release that did not count each holder's moves.
                with skipping_lost_table():
                    summaries[table_id] = summary(await tables.get(table_id))
        return await asyncio.to_thread(results.results_of, room, summaries)

    async def change(self, class_id: str, change: Change) -> Classroom:
        """Store `change(class)`. It is called again if another process got there first."""
        return await self._store(class_id, lambda room: change(_if_open(room)))

    async def delete(self, class_id: str, token_hash: str) -> None:
        """Erase a class for its teacher, even a closed or damaged one."""
        try:
            (await self._load(class_id)).check_teacher(token_hash)
        except rows.DamagedClass as damaged:
            # Once the hash itself is lost, the teacher cannot be told from anyone else who has the id.
            if damaged.teacher_hash not in (token_hash, None):
                raise Refusal("not_the_teacher") from None
        await self._erase(class_id)

    async def handle_due(self) -> None:
        """Enforce time limits, close and erase classes, and finish any sync that a crash interrupted."""
        now = time.time()
        for class_id in await self._services.database.read(partial(rows.due, now=now)):
            try:
                await self._handle_due(class_id, now)
            except Refusal:
                pass  # Deleted meanwhile, or the database is away: it stays due.
            except Exception as error:
                report_damage("class", class_id, error)

    async def _handle_due(self, class_id: str, now: float) -> None:
        found: Classroom | rows.DamagedClass
        try:
            found = await self._load(class_id)
        except rows.DamagedClass as damaged:
            found = damaged
        if found.erases_at <= now:
            await self._erase(class_id)
        elif isinstance(found, Classroom):
            await self._store(class_id, lambda room: room)

    async def _store(self, class_id: str, change: Change) -> Classroom:
        async with self._locks.setdefault(class_id, asyncio.Lock()):
            while True:
                before = await self._load(class_id)
                after, new_tables = create_tables(change(pace.follow_clock(before, time.time())))
                if after == before and not before.unsynced:
                    return before
                with suppress(_Conflict):
                    stored = await self._swap(with_unsynced(before, after), *new_tables)
                    break
            try:
                return await self._sync_tables(stored)
            except StorageUnavailable:
                return stored  # The change stands, and its tables follow once the database is back.
            finally:
                self._services.bus.publish("class", {"id": class_id})

    async def _erase(self, class_id: str) -> None:
        await self._services.tables.delete_class(class_id, also=partial(rows.remove, class_id=class_id))
        self._services.bus.publish("class", {"id": class_id})

    async def _load(self, class_id: str) -> Classroom:
        find = partial(rows.find, class_id=class_id)
        room = await self._services.database.read(find) if is_id(class_id) else None
        if room is None:
            raise Refusal("no_such_class")
        return room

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
                room = await self._load(room.id)
                table_ids.update(room.unsynced)
        return room

    async def _update_tables(self, room: Classroom, table_ids: Collection[str]) -> None:
        targets, names, ids = targets_of(room), names_of(room), list(table_ids)

        async def update(table_id: str) -> None:
            change = partial(apply_target, target=targets[table_id], names=names)
            with skipping_lost_table():
                await self._services.tables.change(table_id, change)

        for start in range(0, len(ids), _TABLES_AT_ONCE):
            await asyncio.gather(*map(update, ids[start : start + _TABLES_AT_ONCE]))


@contextmanager
def skipping_lost_table() -> Iterator[None]:
    """A table that is damaged or missing must not stop the rest of its class."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code not in ("table_damaged", "no_such_table"):
            raise


def _if_open(room: Classroom) -> Classroom:
    if room.expires_at <= time.time():
        raise Refusal("class_closed", erases_at=room.erases_at)
    return room
