"""Changes a class in three steps: store it, update its tables to match, then notify every process."""

import asyncio
import math
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Concatenate, ParamSpec
from weakref import WeakValueDictionary

from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from fildefer.classrooms import changes, homework, lesson, results
from fildefer.classrooms.changes import apply_target, changed_pupils, names_of, tables_of, targets_of
from fildefer.classrooms.classroom import MAX_ACTIVITIES, Classroom, Games, Settings
from fildefer.classrooms.life import DAY_SECONDS, Life
from fildefer.classrooms.roster import MovesBySeat
from fildefer.core.errors import Refusal, StorageUnavailable
from fildefer.server.classes import answer_rows, rows
from fildefer.server.live.services import Services
from fildefer.server.live.store import skipping_lost_table
from fildefer.server.storage.engines import ask_for_scrub
from fildefer.server.storage.rows import report_damage
from fildefer.tables.keys import is_id, new_id, new_token
from fildefer.tables.table import Table
from fildefer.tables.views import summary

_TABLES_AT_ONCE = 50
# Past tables are updated a few at a time, so that moves are not kept waiting.
_PAST_TABLES_AT_ONCE = 4
# With more activities than this, a request does not wait for its past tables.
_SHORT_HISTORY = 20
_JUST_ENDED_SECONDS = 60
# A time limit that a process finds long past, as after a restart, must stay so for this long.
_DOUBT_SECONDS = 60
_EVERY_ACTIVITY = range(1, MAX_ACTIVITIES + 1)

P = ParamSpec("P")
Change = Callable[[Classroom], Classroom]


class _Conflict(Exception):
    """Another process stored the class first."""


class ClassStore:
    """The bus tells of each change or deletion on "class", and of evidence on "class_answers", as `{id}`."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._database, self._tables = services.database, services.tables
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._history_syncs: dict[str, asyncio.Task[None]] = {}
        # By class: its time limit, and when that runs out by the clock that cannot jump.
        self._countdowns: dict[str, tuple[float, float]] = {}

    async def open(self, teacher_hash: str, settings: Settings, days: int) -> Classroom:
        life = Life(time.time() + days * DAY_SECONDS)
        room = Classroom(new_id(), "", teacher_hash, life, new_token(), settings)
        return await self._database.write(rows.add, room=room)

    async def get(self, class_id: str) -> Classroom:
        """The class as it stands now, open or closed. Refuses one that is missing or damaged."""
        room = await self._load(class_id)
        return room if self._follow_clock(room) == room else await self._store(class_id, lambda room: room)

    async def finished_tables(self, room: Classroom) -> set[str]:
        """The ids of the current activity's tables whose game is over."""
        ids = room.current.table_ids if isinstance(room.current, Games) else []
        return (
            {table["id"] for table in await self._tables.summaries(ids) if table["is_over"]} if ids else set()
        )

    async def count_moves(self, room: Classroom) -> MovesBySeat:
        """By table and seat, the moves that people have made in the lesson and in unfinished homework."""
        in_lesson = room.current.table_ids if isinstance(room.current, Games) else []
        return {
            (table["id"], seat): sum(share["moves"] for share in shares if not share["bot"])
            for table in await self._tables.summaries([*in_lesson, *homework.unfinished_tables(room)])
            for seat, shares in enumerate(table["shares"])
        }

    async def read_results(self, room: Classroom, numbers: range = _EVERY_ACTIVITY) -> list[results.Result]:
        """The results of the activities with these numbers."""
        room = await self.with_history(await self.with_finished_homework(room), numbers)
        table_ids = results.table_ids(each for each in room.activities if each.number in numbers)
        summaries = {table["id"]: table for table in await self._tables.summaries(table_ids)}
        for table_id, stored in summaries.items():
            if stored.get("shares") is None:  # Stored by a release that did not count each holder's moves.
                with skipping_lost_table():
                    summaries[table_id] = summary(await self._tables.get(table_id))
        tallies = await self._database.read(answer_rows.by_seat, table_ids)
        return await asyncio.to_thread(results.results_of, room, numbers, summaries, tallies)

    async def write_french(
        self,
        class_id: str,
        query: Callable[Concatenate[Connection, str, P], None],
        *given: P.args,
        **named: P.kwargs,
    ) -> None:
        """Change a class's answers or lists, with one of `answer_rows`' queries."""
        try:
            await self._database.write(query, class_id, *given, **named)
        except IntegrityError:
            raise Refusal("no_such_class") from None
        self._services.bus.publish("class_answers", {"id": class_id})

    async def with_history(self, room: Classroom, numbers: range = _EVERY_ACTIVITY) -> Classroom:
        """The class with its ended activities, or those so numbered, back in `past`. Only for reading."""
        stored = await self._database.read(rows.past, class_id=room.id, numbers=numbers)
        held = {activity.number for activity in room.activities}
        return replace(room, past=(*(each for each in stored if each.number not in held), *room.past))

    async def with_finished_homework(self, room: Classroom) -> Classroom:
        """The class, once it has stored which homework games have been played to their end."""
        table_ids = homework.unfinished_tables(room)
        finished: dict[str, float] = {}
        for table in await self._tables.summaries(table_ids) if table_ids else ():
            if table["is_over"] and not table["cut_short"]:
                with skipping_lost_table():
                    # The time of the last move: nothing sets it again once the game is over.
                    finished[table["id"]] = (await self._tables.get(table["id"])).waiting_since
        change = partial(homework.finish_games, finished=finished)
        return await self._store(room.id, change) if finished else room

    def on_table_revision(self, table: Table) -> None:
        """Mark a homework as done at its last move. After a crash, the next reader of the class does."""

        async def mark(class_id: str) -> None:
            with suppress(Refusal):
                await self.with_finished_homework(await self._load(class_id))

        has_just_ended = table.state.is_over and time.time() - table.waiting_since < _JUST_ENDED_SECONDS
        if table.class_id and has_just_ended and any(seat.bot for seat in table.seats):
            self._services.tasks.spawn(mark(table.class_id))

    async def change(
        self, class_id: str, change: Change, pay: Callable[[int], None] | None = None
    ) -> Classroom:
        """Store `change(class)`, which is called again if another process got there first.

        `pay` is told how many tables that lays, and may refuse.
        """
        room = await self._store(class_id, change, pay)
        if room.unsynced_pupils:
            syncing = self._history_sync(class_id)
            if room.played <= _SHORT_HISTORY:
                await asyncio.wait([syncing])
        return room

    async def delete(self, class_id: str, token_hash: str) -> None:
        """Erase a class for its teacher, even a closed or damaged one."""
        if token_hash != (await self._load_remains(class_id)).teacher_hash:
            raise Refusal("not_the_teacher")
        await self._erase(class_id)

    async def handle_due(self) -> None:
        """Enforce time limits, close and erase classes, and finish any sync that a crash interrupted."""
        now = time.time()
        for class_id in await self._database.read(rows.due, now=now):
            try:
                await self._handle_due(class_id, now)
            except Refusal:
                pass  # Deleted meanwhile, or the database is away: it stays due.
            except Exception as error:
                report_damage("class", class_id, error)

    async def _handle_due(self, class_id: str, now: float) -> None:
        found = await self._load_remains(class_id)
        life = found.life and found.life.follow_clock(now)
        if life and life.state(now) == "erased":
            await self._erase(class_id)
        elif isinstance(found, Classroom):
            await self.with_finished_homework(found)
            room = await self._store(class_id, lambda room: room)
            if room.revision == found.revision:
                await self._database.write(rows.reschedule, room=room)
            if room.unsynced_pupils:
                self._history_sync(class_id)
        else:
            await self._database.write(rows.keep_damaged, class_id=class_id, life=life)

    def _follow_clock(self, room: Classroom) -> Classroom:
        """A time limit ends games for good, so it must also run out by the clock that cannot jump."""
        now = time.time()
        followed = changes.follow_clock(room, now)
        has_run_out = time.monotonic() >= self._countdowns.get(room.id, (0, math.inf))[1]
        return lesson.enforce_limit(followed, now) if has_run_out else followed

    def _start_countdown(self, room: Classroom) -> None:
        if room.ends_at is None:
            self._countdowns.pop(room.id, None)
        elif not room.paused_at and self._countdowns.get(room.id, (0, 0))[0] != room.ends_at:
            left = room.ends_at - time.time()
            wait = left if left > -_DOUBT_SECONDS else _DOUBT_SECONDS
            self._countdowns[room.id] = (room.ends_at, time.monotonic() + wait)

    async def _store(
        self, class_id: str, change: Change, pay: Callable[[int], None] | None = None
    ) -> Classroom:
        async with self._locks.setdefault(class_id, asyncio.Lock()):
            while True:
                before = await self._load(class_id)
                # Followed twice, since the change may be to a date.
                after = changes.follow_clock(change(self._follow_clock(before)), time.time())
                after, new_tables = changes.complete(before, after)
                if pay and new_tables:
                    pay(len(new_tables))
                if after == before and not before.unsynced:
                    return before
                with suppress(_Conflict):
                    stored = await self._swap(before, after, *new_tables)
                    break
            try:
                return await self._sync_tables(stored)
            except StorageUnavailable:
                return stored  # The change stands, and its tables follow once the database is back.
            finally:
                self._services.bus.publish("class", {"id": class_id})

    async def _erase(self, class_id: str) -> None:
        for table_id in await self._database.write(rows.remove, class_id=class_id):
            self._services.bus.publish("table_deleted", {"id": table_id})
        self._services.bus.publish("class", {"id": class_id})
        await self._database.scrub()

    async def _load_remains(self, class_id: str) -> Classroom | rows.DamagedClass:
        try:
            return await self._load(class_id)
        except rows.DamagedClass as damaged:
            return damaged

    async def _load(self, class_id: str) -> Classroom:
        room = await self._database.read(rows.find, class_id) if is_id(class_id) else None
        if room is None:
            self._countdowns.pop(class_id, None)
            raise Refusal("no_such_class")
        self._start_countdown(room)
        return room

    async def _swap(self, before: Classroom, after: Classroom, *new_tables: Table) -> Classroom:
        ended = () if after.unsynced else after.past
        room = replace(after, revision=before.revision + 1, past=() if ended else after.past)
        # Only once the name has left the tables too.
        scrubs = room.needs_scrubbing and not room.unsynced and not room.unsynced_pupils
        room = replace(room, needs_scrubbing=room.needs_scrubbing and not scrubs)
        struck = changes.list_struck_names(before, room)

        def write(connection: Connection) -> None:
            if not rows.swap(connection, room):
                raise _Conflict
            rows.add_past(connection, room.id, ended)
            if struck:
                answer_rows.erase_typed(connection, room.id, struck)
            if scrubs:
                ask_for_scrub(connection)

        await self._tables.add(*new_tables, also=write)
        self._start_countdown(room)
        if struck:
            self._services.bus.publish("class_answers", {"id": room.id})
        if scrubs:
            await self._database.scrub()
        return room

    async def _sync_tables(self, room: Classroom) -> Classroom:
        table_ids, whole = set(room.unsynced), room
        while table_ids:
            await self._update_tables(whole, table_ids, _TABLES_AT_ONCE)
            try:
                return await self._swap(room, replace(room, unsynced=()))
            except _Conflict:
                # These targets may have landed after newer ones, so the same tables are updated again.
                # The other process may also have moved their activity to a row of its own.
                room = await self._load(room.id)
                whole = await self.with_history(room)
                table_ids.update(room.unsynced)
        return room

    def _history_sync(self, class_id: str) -> asyncio.Task[None]:
        """The one task that brings changes of pupils to the class's past tables."""
        running = self._history_syncs.get(class_id)
        if running is None or running.done():
            self._history_syncs = {key: task for key, task in self._history_syncs.items() if not task.done()}
            running = self._history_syncs[class_id] = self._services.tasks.spawn(self._sync_history(class_id))
        return running

    async def _sync_history(self, class_id: str) -> None:
        def cleared(room: Classroom, applied: Classroom) -> Classroom:
            # A pupil who has changed since is done again, even if another process has cleared them.
            left = set(room.unsynced_pupils) - set(applied.unsynced_pupils) | changed_pupils(applied, room)
            return replace(room, unsynced_pupils=tuple(sorted(left)))

        with suppress(Refusal):  # Deleted meanwhile, or the database is away: it stays due.
            room = await self._load(class_id)
            while room.unsynced_pupils:
                history = await self.with_history(room)
                # The tables of the activities that the class still holds have been updated already.
                history = replace(history, current=None, homework=())
                table_ids = tables_of(history, set(room.unsynced_pupils))
                await self._update_tables(history, table_ids, _PAST_TABLES_AT_ONCE)
                room = await self._store(class_id, partial(cleared, applied=room))

    async def _update_tables(self, room: Classroom, table_ids: Collection[str], at_once: int) -> None:
        targets, names = targets_of(room), names_of(room)
        ids = [table_id for table_id in table_ids if table_id in targets]

        async def update(table_id: str) -> None:
            change = partial(apply_target, target=targets[table_id], names=names)
            with skipping_lost_table():
                await self._tables.change(table_id, change)

        for start in range(0, len(ids), at_once):
            await asyncio.gather(*map(update, ids[start : start + at_once]))
