"""Showing each table to those who watch it: views, presence, and the moves being tried."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial

from fildefer.errors import Refusal
from fildefer.live.bus import Channel, Message
from fildefer.live.presence import Presence
from fildefer.live.store import TableStore
from fildefer.live.subscribers import Subscriber
from fildefer.storage import rows
from fildefer.storage.database import Database
from fildefer.tables.keys import hash_token
from fildefer.tables.table import Table

# Long enough for a socket to say hello, so that a player is not first shown as a spectator.
_SETTLE_SECONDS = 0.1


@dataclass
class _Room:
    table: Table
    watchers: set[Subscriber] = field(default_factory=set)
    trial: Message | None = None


class Broadcaster:
    def __init__(self, store: TableStore, database: Database, channel: Channel) -> None:
        self.presence = Presence(channel)
        self._store = store
        self._database = database
        self._channel = channel
        self._rooms: dict[str, _Room] = {}
        self._uncounted: set[str] = set()
        store.on_revision.append(self._show)
        self.presence.on_change.append(self._show_presence)
        channel.subscribe("table", self._hear_of_change)
        channel.subscribe("table_deleted", lambda message: self._show_deleted(message["id"]))
        channel.subscribe("trial", self._show_trial)
        channel.on_catch_up(self._catch_up)

    @asynccontextmanager
    async def watching(self, table_id: str) -> AsyncIterator[Subscriber]:
        """A watcher whose first message is the view, and who misses no later one."""
        table = await self._store.get(table_id)
        room = self._rooms.setdefault(table_id, _Room(table))
        watcher = Subscriber()
        room.watchers.add(watcher)
        watcher.post_text("view", self._view_message(room.table))
        watcher.post("presence", **self.presence.at(table_id))
        if room.trial:
            watcher.post("trial", **room.trial)
        self._count_soon(table_id)
        try:
            yield watcher
        finally:
            room.watchers.discard(watcher)
            if not room.watchers:
                del self._rooms[table_id]
            self._count_soon(table_id)

    async def greet(self, table_id: str, watcher: Subscriber, token: str) -> None:
        room, token_hash = self._rooms[table_id], hash_token(token)
        if not _is_known(room.table, token_hash):
            await self._refresh(table_id)  # Another process may just have issued it.
        if _is_known(room.table, token_hash):
            watcher.token_hashes.add(token_hash)
        watcher.recognise(room.table)
        watcher.post_standing()
        self._count_soon(table_id)

    def relay_trial(
        self, table_id: str, watcher: Subscriber, version: int, moves: Sequence[str], data: object
    ) -> None:
        """Show the legal moves that the seat to move is trying. `data` is the game's own, to draw them."""
        table = self._rooms[table_id].table
        seat, state = table.to_move, table.state
        if seat not in watcher.seats or version != table.version or table.is_paused:
            return
        with suppress(Refusal):
            for move in moves:
                if state.to_move != seat:
                    return
                state = state.play(move)
            spelled = [table.game.spell(move) for move in moves]
            trial = {"seat": seat, "version": version, "moves": spelled, "data": data}
            self._show_trial({"id": table_id, "trial": trial}, author=watcher)
            self._channel.tell_others("trial", {"id": table_id, "trial": trial})

    def _view_message(self, table: Table) -> str:
        return f'{{"type":"view","view":{self._store.view_text(table)}}}'

    def _show(self, table: Table) -> None:
        room = self._rooms.get(table.id)
        if room is None or table.revision <= room.table.revision:
            return
        if room.trial and room.trial["version"] < table.version:
            room.trial = None
        has_new_seats = table.seats != room.table.seats
        room.table = table
        text = self._view_message(table)
        for watcher in room.watchers:
            watcher.post_text("view", text)
            if has_new_seats and watcher.recognise(table):
                watcher.post_standing()
                self._count_soon(table.id)

    def _show_trial(self, message: Message, author: Subscriber | None = None) -> None:
        room = self._rooms.get(message["id"])
        if room and message["trial"]["version"] >= room.table.version:
            room.trial = message["trial"]
            for watcher in room.watchers - {author}:
                watcher.post("trial", **message["trial"])

    def _show_presence(self, table_id: str) -> None:
        if room := self._rooms.get(table_id):
            presence = self.presence.at(table_id)
            for watcher in room.watchers:
                watcher.post("presence", **presence)

    def _show_deleted(self, table_id: str) -> None:
        if room := self._rooms.get(table_id):
            for watcher in room.watchers:
                watcher.post("deleted")

    def _count_soon(self, table_id: str) -> None:
        if table_id not in self._uncounted:
            self._uncounted.add(table_id)
            asyncio.get_running_loop().call_later(_SETTLE_SECONDS, self._count, table_id)

    def _count(self, table_id: str) -> None:
        self._uncounted.discard(table_id)
        watchers = self._rooms[table_id].watchers if table_id in self._rooms else set()
        seats = sorted({seat for watcher in watchers for seat in watcher.seats})
        self.presence.set_own(table_id, seats, sum(not watcher.seats for watcher in watchers))

    def _hear_of_change(self, message: Message) -> None:
        room = self._rooms.get(message["id"])
        if room and room.table.revision < message["revision"]:
            self._channel.spawn(self._refresh(message["id"]))

    async def _refresh(self, table_id: str) -> None:
        try:
            self._show(await self._store.get(table_id))
        except Refusal as refusal:
            if refusal.code != "no_such_table":
                raise
            self._show_deleted(table_id)

    async def _catch_up(self) -> None:
        ids = list(self._rooms)
        stored = await self._database.read(partial(rows.revisions, ids=ids)) if ids else {}
        for table_id in ids:
            room = self._rooms.get(table_id)
            if room and (table_id not in stored or stored[table_id] > room.table.revision):
                await self._refresh(table_id)


def _is_known(table: Table, token_hash: str) -> bool:
    return token_hash == table.owner_hash or table.seat_with(token_hash) is not None
