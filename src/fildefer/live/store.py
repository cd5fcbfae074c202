"""Reads and changes tables. A change is checked, then stored by compare-and-swap, then published."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from fildefer.errors import Refusal
from fildefer.live.bus import Bus
from fildefer.storage import codes, rows
from fildefer.storage.database import Database, Query
from fildefer.storage.encoding import table_from
from fildefer.tables import seating
from fildefer.tables.keys import is_id
from fildefer.tables.table import Table
from fildefer.tables.views import compact_json, view

CACHED_TABLES = 2000
CODE_DAYS = 7

Change = Callable[[Table], Table]


class TableStore:
    """Tables in the database, with a cache that saves replaying their moves.

    Each stored change is published on the bus's topic "table", as `{id, revision,
    class_id}`, and each deletion on "table_deleted", as `{id}`.
    """

    def __init__(self, database: Database, bus: Bus) -> None:
        self._database = database
        self._bus = bus
        self._cache: OrderedDict[str, Table] = OrderedDict()
        self._view_texts: dict[str, tuple[int, float, str]] = {}
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        # Called with each revision that is new to this process, wherever it was stored.
        self.on_revision: list[Callable[[Table], None]] = []
        # Called when a change made by this process leaves the server something to do.
        self.on_work: list[Callable[[str], None]] = []

    async def get(self, table_id: str) -> Table:
        """The table as it is stored now."""
        known = self._cache.get(table_id)
        table = await self._database.read(partial(_load, table_id=table_id, known=known))
        if table is None:
            self.forget(table_id)
            raise Refusal("no_such_table")
        return self._remember(table)

    async def get_cached(self, table_id: str) -> Table:
        """The table as this process last saw it."""
        return self._cache.get(table_id) or await self.get(table_id)

    async def summaries(self, ids: Collection[str]) -> list[dict[str, Any]]:
        """The summary of each of these tables that exists, the last changed first."""
        return await self._database.read(partial(rows.summaries, ids=list(filter(is_id, ids))))

    async def revisions(self, ids: Collection[str]) -> dict[str, int]:
        """The stored revision of each of these tables that exists."""
        return await self._database.read(partial(rows.revisions, ids=ids)) if ids else {}

    async def ids_of_class(self, class_id: str) -> list[str]:
        return await self._database.read(partial(rows.ids_of_class, class_id=class_id))

    def view_text(self, table: Table) -> str:
        """The view as JSON, written once for the answer and all the sockets."""
        now = time.time()
        revision, good_until, text = self._view_texts.get(table.id, (-1, 0.0, ""))
        if revision != table.revision or now >= good_until:
            text = compact_json(view(table))
            if table.id in self._cache:
                good_until = table.code_expires_at if now < table.code_expires_at else float("inf")
                self._view_texts[table.id] = (table.revision, good_until, text)
        return text

    async def add(self, *tables: Table, also: Query[object] | None = None) -> list[Table]:
        """Store new tables, and run `also` in the same transaction."""

        def write(connection: Connection) -> list[Table]:
            if also:
                also(connection)
            return [_insert(connection, table) for table in tables]

        added = await self._database.write(write)
        for table in added:
            self._publish(table, had_work=False)
        return added

    async def add_once(self, table: Table) -> Table:
        """Store a new table. If its id is taken, as when a request is sent twice, give the stored one."""
        try:
            return (await self.add(table))[0]
        except IntegrityError:
            return await self.get(table.id)

    async def change(self, table_id: str, change: Change, also: Query[object] | None = None) -> Table:
        """Store `change(table)`, and run `also` in the same transaction.

        `change` may refuse, or give back its argument to store nothing. It is called again if another
        process got there first, so it must have no effect of its own.
        """
        async with self._locks.setdefault(table_id, asyncio.Lock()):
            table = await self.get_cached(table_id)
            while True:
                try:
                    changed = change(table)
                except Refusal:
                    # Only a write proves that the copy was current; any other outcome is checked.
                    if (stored := await self.get(table_id)).revision == table.revision:
                        raise
                    table = stored
                    continue
                if changed is not table:
                    changed = replace(changed, revision=table.revision + 1, updated_at=time.time())
                    if written := await self._database.write(partial(_swap, table=changed, also=also)):
                        self._publish(written, table.has_work)
                        return written
                if (stored := await self.get(table_id)).revision == table.revision and changed is table:
                    return table
                table = stored

    async def rematch(self, table_id: str) -> str:
        """The id of the table's rematch. The first to ask lays it, or lays it again if it was deleted."""
        ended = await self.get(table_id)
        if ended.rematch and await self.summaries([ended.rematch]):
            return ended.rematch
        sequel = seating.rematch_of(ended)
        table = await self.change(
            table_id,
            lambda table: replace(table, rematch=sequel.id) if table.rematch == ended.rematch else table,
            also=partial(_insert, table=sequel),
        )
        if table.rematch == sequel.id:
            self._publish(await self.get(sequel.id), had_work=False)
        return table.rematch or sequel.id

    async def delete(self, table_id: str) -> None:
        await self._database.write(partial(rows.remove, ids=[table_id]))
        self._bus.publish("table_deleted", {"id": table_id})

    async def delete_class(self, class_id: str, also: Query[object] | None = None) -> None:
        """Delete all of a class's tables, and run `also` in the same transaction."""

        def write(connection: Connection) -> list[str]:
            if also:
                also(connection)
            ids = rows.ids_of_class(connection, class_id)
            rows.remove(connection, ids)
            return ids

        for table_id in await self._database.write(write):
            self._bus.publish("table_deleted", {"id": table_id})

    def _publish(self, table: Table, had_work: bool) -> None:
        self._remember(table)
        news = {"id": table.id, "revision": table.revision, "class_id": table.class_id}
        self._bus.publish("table", news)
        if table.has_work and not had_work:  # Otherwise a process already holds its lease.
            for listener in self.on_work:
                listener(table.id)

    def _remember(self, table: Table) -> Table:
        known = self._cache.get(table.id)
        if known and known.revision >= table.revision:
            self._cache.move_to_end(table.id)
            return known
        self._cache[table.id] = table
        self._cache.move_to_end(table.id)
        if len(self._cache) > CACHED_TABLES:
            self.forget(next(iter(self._cache)))
        for listener in self.on_revision:
            listener(table)
        return table

    def forget(self, table_id: str) -> None:
        """Drop a table from the cache."""
        self._cache.pop(table_id, None)
        self._view_texts.pop(table_id, None)


def _load(connection: Connection, table_id: str, known: Table | None) -> Table | None:
    if not is_id(table_id):
        return None
    if known and rows.revisions(connection, [table_id]).get(table_id) == known.revision:
        return known
    row = rows.find(connection, table_id)
    return None if row is None else table_from(row, known)


def _insert(connection: Connection, table: Table) -> Table:
    table = _with_code(connection, replace(table, updated_at=time.time()))
    rows.add(connection, table)
    return table


def _swap(connection: Connection, table: Table, also: Query[object] | None) -> Table | None:
    table = _with_code(connection, table)
    if not rows.swap(connection, table):
        return None
    if also:
        also(connection)
    return table


def _with_code(connection: Connection, table: Table) -> Table:
    """A table with an open seat has a code that works, unless its class has one for it."""
    needs_code = table.class_id is None and any(seat.is_open for seat in table.seats)
    if not needs_code or table.updated_at < table.code_expires_at:
        return table
    expires_at = table.updated_at + CODE_DAYS * 86_400
    code = codes.reserve(connection, "table", table.id, expires_at)
    return replace(table, code=code, code_expires_at=expires_at)
