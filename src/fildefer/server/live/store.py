"""Reads and changes tables. A change is checked, then stored by compare-and-swap, then published."""

import asyncio
import json
import time
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from types import UnionType
from typing import Any, cast
from weakref import WeakValueDictionary

from cachetools import LRUCache
from sqlalchemy import Connection, Row
from sqlalchemy.exc import IntegrityError

from fildefer.core.errors import Refusal, StorageUnavailable
from fildefer.core.operations import Encoded
from fildefer.registry import game_named
from fildefer.server.live.background import Bus
from fildefer.server.storage import codes, rows
from fildefer.server.storage.database import Database, Query
from fildefer.server.storage.rows import report_damage
from fildefer.tables.keys import hash_token, is_id
from fildefer.tables.operations import Change
from fildefer.tables.table import Table
from fildefer.tables.views import DamagedSummary, Summary, View, compact_json, summary, view

CACHED_TABLES = 2000
CACHED_VIEWS = 500
CODE_DAYS = 7
CLOCK_READINGS = 6
# A row longer than this is replayed apart, so as not to hold one of the few threads that read.
_LONG_ROW = 10_000
_SUMMARY_TYPES: dict[str, type | UnionType] = {
    "game": str,
    "seats": list,
    "scores": list,
    "ply": int,
    "to_move": int | None,
    "is_over": bool,
    "winners": list,
    "updated_at": float,
}


class TableStore:
    """Tables in the database, with a cache that saves replaying their moves.

    Each stored change is published on the bus's topic "table", as `{id, revision,
    class_id}`, and each deletion on "table_deleted", as `{id}`.
    """

    def __init__(self, database: Database, bus: Bus) -> None:
        self._database = database
        self._bus = bus
        self._cache: LRUCache[str, Table] = LRUCache(CACHED_TABLES)
        self._view_texts: LRUCache[tuple[str, int, float, bool], Encoded[View]] = LRUCache(CACHED_VIEWS)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._replay_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._readings = deque([0.0], maxlen=CLOCK_READINGS)
        # Called with each revision that is new to this process, wherever it was stored.
        self.on_revision: list[Callable[[Table], None]] = []
        # Called when a change made by this process leaves the server something to do.
        self.on_work: list[Callable[[str], None]] = []

    async def get(self, table_id: str) -> Table:
        """The table as it is stored now. Refuses with `no_such_table` or `table_damaged`."""
        known = self._cache.get(table_id)
        table = await self._database.read(_load, table_id=table_id, known=known)
        if table is None:
            self.forget(table_id)
            raise Refusal("no_such_table")
        if isinstance(table, Table):
            return self._remember(table)
        async with self._replay_locks.setdefault(table_id, asyncio.Lock()):
            known = self._cache.get(table_id)
            if known and known.revision >= table.revision:
                return known
            return self._remember(await asyncio.to_thread(_decode, table, known))

    async def get_cached(self, table_id: str) -> Table:
        """The table as this process last saw it."""
        return self._cache.get(table_id) or await self.get(table_id)

    async def summaries(self, ids: Collection[str], with_damaged: bool = False) -> list[Any]:
        """The summary of each of these tables that exists, the last changed first.

        One that is damaged, or from an earlier release, is made again from its table. If the table is
        damaged it is left out, or with `with_damaged` listed as such.
        """
        stored = await self._database.read(rows.summaries, ids=list(filter(is_id, ids)))
        listed: list[Summary | DamagedSummary] = []
        for table_id, text in stored.items():
            try:
                listed.append(_read_summary(table_id, text) or await self._renew_summary(table_id))
            except Refusal as refusal:
                if refusal.code not in ("no_such_table", "table_damaged"):
                    raise
                if with_damaged and refusal.code == "table_damaged":
                    listed.append({"id": table_id, "is_damaged": True})
        return listed

    async def _renew_summary(self, table_id: str) -> Summary:
        table = await self.get(table_id)
        with suppress(StorageUnavailable):
            await self._database.write(rows.renew_summary, table=table)
        return summary(table)

    async def revisions(self, ids: Collection[str]) -> dict[str, int]:
        """The stored revision of each of these tables that exists. One that is damaged counts as -1."""
        found = await self._database.read(rows.revisions, ids=ids) if ids else {}
        return {key: revision if isinstance(revision, int) else -1 for key, revision in found.items()}

    def view_text(self, table: Table) -> Encoded[View]:
        """The view as JSON, written once for the answer and all the sockets."""
        key = (table.id, table.revision, table.updated_at, time.time() < table.code_expires_at)
        if key not in self._view_texts:
            self._view_texts[key] = Encoded(compact_json(view(table)))
        return self._view_texts[key]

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

    async def change(self, table_id: str, change: Change, sequel: Table | None = None) -> Table:
        """Store `change(table)`, and add the table `sequel` in the same transaction.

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
                    if written := await self._database.write(_swap, table=changed, sequel=sequel):
                        self._publish(written, table.has_work)
                        if sequel:
                            self._publish(await self.get(sequel.id), had_work=False)
                        return written
                if (stored := await self.get(table_id)).revision == table.revision:
                    if changed is table:
                        return table
                    # The write failed and nothing newer is stored: the row has gone back, as from a backup.
                    self.forget(table_id)
                    stored = await self.get(table_id)
                table = stored

    async def delete_as(self, table_id: str, token: str) -> Table | None:
        """Delete a table, even a damaged one, if the token is its owner's. Gives it, if it was sound."""
        try:
            table = await self.get(table_id)
            if not table.is_owner(token):
                raise Refusal("wrong_token")
        except Refusal as refusal:
            if refusal.code != "table_damaged":
                raise
            table = None
            owner = await self._database.read(rows.owner_hash, table_id=table_id)
            if owner not in (None, hash_token(token)):
                raise Refusal("wrong_token") from None
        await self._database.write(rows.remove, [table_id])
        self._bus.publish("table_deleted", {"id": table_id})
        return table

    async def delete_idle(self, days: float) -> None:
        """Delete the tables, outside classes, that have not changed for this many days.

        It goes by the earliest clock reading of its last few calls, so a wrong one deletes nothing.
        """
        self._readings.append(time.time())
        since = min(self._readings) - days * 86_400
        while ids := await self._database.write(rows.remove_idle, since=since):
            for table_id in ids:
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
            return known
        self._cache[table.id] = table
        for listener in self.on_revision:
            listener(table)
        return table

    def forget(self, table_id: str) -> None:
        """Drop a table from the cache."""
        self._cache.pop(table_id, None)


@contextmanager
def skipping_lost_table() -> Iterator[None]:
    """A table that is damaged or missing must not stop the work on others."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code not in ("table_damaged", "no_such_table"):
            raise


def _load(connection: Connection, table_id: str, known: Table | None) -> Table | Row[Any] | None:
    """The table, or its row if that is long."""
    if not is_id(table_id):
        return None
    if known and rows.revisions(connection, [table_id]).get(table_id) == known.revision:
        return known
    row = rows.find(connection, table_id)
    return row if row is None or len(str(row.progress)) > _LONG_ROW else _decode(row, known)


def _decode(row: Row[Any], known: Table | None) -> Table:
    try:
        table = rows.read_table(row, known)
        if known is None:
            # Damage that leaves valid JSON may only show once the table is drawn or changed.
            view(replace(table, version=table.version + 1, revision=table.revision + 1))
    except Exception as error:
        report_damage("table", row.id, error)
        raise Refusal("table_damaged") from None
    return table


def _read_summary(table_id: str, text: str) -> Summary | None:
    """None if it is damaged, or lacks a field that summaries have gained."""
    try:
        line = json.loads(text)
        if line["id"] != table_id or not all(
            isinstance(line[key], kind) for key, kind in _SUMMARY_TYPES.items()
        ):
            raise ValueError
        # The first page looks each of these up, and one that it cannot would spoil the whole list.
        seats = [seat["bot"] for seat in line["seats"]]
        if len(line["scores"]) != len(seats) or line["to_move"] not in (None, *range(len(seats))):
            raise ValueError
        game_named(line["game"])
        return cast(Summary, line) if line.keys() >= Summary.__required_keys__ else None
    except Exception as error:
        report_damage("table", table_id, error)
        return None


def _insert(connection: Connection, table: Table) -> Table:
    table = _with_code(connection, replace(table, updated_at=time.time()))
    rows.add(connection, table)
    return table


def _swap(connection: Connection, table: Table, sequel: Table | None) -> Table | None:
    table = _with_code(connection, table)
    if not rows.swap(connection, table):
        return None
    if sequel:
        _insert(connection, sequel)
    return table


def _with_code(connection: Connection, table: Table) -> Table:
    """A table with an open seat has a code that works, unless its class has one for it."""
    needs_code = table.class_id is None and any(seat.is_open for seat in table.seats)
    if not needs_code or table.updated_at < table.code_expires_at:
        return table
    expires_at = table.updated_at + CODE_DAYS * 86_400
    code = codes.reserve(connection, "table", table.id, expires_at)
    return replace(table, code=code, code_expires_at=expires_at)
