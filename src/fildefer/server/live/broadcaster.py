"""Sends a table's views, presence and trial moves to the sockets that subscribe to it."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from fildefer.core.errors import Refusal
from fildefer.server.live.bus import Bus, Message
from fildefer.server.live.presence import Presence
from fildefer.server.live.store import TableStore
from fildefer.server.live.subscribers import Subscriber
from fildefer.server.live.tasks import Tasks
from fildefer.tables.keys import hash_token
from fildefer.tables.table import Table

# Long enough for a socket to say hello, so that a player is not first shown as a spectator.
_COUNT_DELAY_SECONDS = 0.1


@dataclass
class _Room:
    table: Table
    subscribers: set[Subscriber] = field(default_factory=set)
    trial: Message | None = None


class Broadcaster:
    def __init__(self, store: TableStore, presence: Presence, bus: Bus, tasks: Tasks) -> None:
        self._presence = presence
        self._store = store
        self._bus = bus
        self._tasks = tasks
        self._rooms: dict[str, _Room] = {}
        self._uncounted: set[str] = set()
        self._is_warming_up = False

    @asynccontextmanager
    async def subscribe(self, table_id: str) -> AsyncIterator[Subscriber]:
        """Subscribe to a table. The first message is its view, and no later view is missed."""
        table = await self._store.get(table_id)
        room = self._rooms.setdefault(table_id, _Room(table))
        subscriber = Subscriber()
        room.subscribers.add(subscriber)
        subscriber.post_text("view", self._view_message(room.table))
        subscriber.post("presence", **self._presence_at(table_id))
        if room.trial:
            subscriber.post("trial", **room.trial)
        self._count_soon(table_id)
        try:
            yield subscriber
        finally:
            room.subscribers.discard(subscriber)
            if not room.subscribers:
                del self._rooms[table_id]
            self._count_soon(table_id)

    async def identify(self, table_id: str, subscriber: Subscriber, token: str) -> None:
        """Add a token to a subscriber, and tell it which seats it now holds."""
        room, token_hash = self._rooms[table_id], hash_token(token)
        if not _is_known(room.table, token_hash):
            await self._refresh(table_id)  # Another process may just have issued it.
        if _is_known(room.table, token_hash):
            subscriber.token_hashes.add(token_hash)
        subscriber.update_seats(room.table)
        subscriber.post_seats()
        self._count_soon(table_id)

    def relay_trial(
        self, table_id: str, subscriber: Subscriber, version: int, moves: Sequence[str], data: object
    ) -> None:
        """Show the legal moves that the seat to move is trying. `data` is the game's own, to draw them."""
        table = self._rooms[table_id].table
        seat, state = table.to_move, table.state
        if seat not in subscriber.seats or version != table.version or table.is_paused:
            return
        with suppress(Refusal):
            for move in moves:
                if state.to_move != seat:
                    return
                state = state.play(move)
            spelled = [table.game.spell(move) for move in moves]
            trial = {"seat": seat, "version": version, "moves": spelled, "data": data}
            self.show_trial({"id": table_id, "trial": trial}, author=subscriber)
            self._bus.publish_to_others("trial", {"id": table_id, "trial": trial})

    def show(self, table: Table) -> None:
        """Send the table's view, unless this revision or a later one was sent."""
        room = self._rooms.get(table.id)
        if room is None or table.revision <= room.table.revision:
            return
        if room.trial and room.trial["version"] < table.version:
            room.trial = None
        has_new_seats = table.seats != room.table.seats
        room.table = table
        text = self._view_message(table)
        for subscriber in room.subscribers:
            subscriber.post_text("view", text)
            if has_new_seats and subscriber.update_seats(table):
                subscriber.post_seats()
                self._count_soon(table.id)

    def show_trial(self, message: Message, author: Subscriber | None = None) -> None:
        """Send trial moves to all but their author, and keep them for those who connect later."""
        room = self._rooms.get(message["id"])
        if room and message["trial"]["version"] >= room.table.version:
            room.trial = message["trial"]
            for subscriber in room.subscribers - {author}:
                subscriber.post("trial", **message["trial"])

    def show_presence(self, table_id: str) -> None:
        """Tell the subscribers who is connected."""
        if room := self._rooms.get(table_id):
            presence = self._presence_at(table_id)
            for subscriber in room.subscribers:
                subscriber.post("presence", **presence)

    def show_warming_up(self, is_warming_up: bool) -> None:
        """Tell every table whether the kernels are being compiled, as part of its presence."""
        self._is_warming_up = is_warming_up
        for table_id in self._rooms:
            self.show_presence(table_id)

    def _presence_at(self, table_id: str) -> Message:
        return self._presence.at(table_id) | ({"warming_up": True} if self._is_warming_up else {})

    def show_deleted(self, table_id: str) -> None:
        """Tell the subscribers that the table is gone, which closes their sockets."""
        if room := self._rooms.get(table_id):
            for subscriber in room.subscribers:
                subscriber.post("deleted")

    def _view_message(self, table: Table) -> str:
        return f'{{"type":"view","view":{self._store.view_text(table)}}}'

    def _count_soon(self, table_id: str) -> None:
        if table_id not in self._uncounted:
            self._uncounted.add(table_id)
            asyncio.get_running_loop().call_later(_COUNT_DELAY_SECONDS, self._count, table_id)

    def _count(self, table_id: str) -> None:
        self._uncounted.discard(table_id)
        subscribers = self._rooms[table_id].subscribers if table_id in self._rooms else set()
        seats = sorted({seat for subscriber in subscribers for seat in subscriber.seats})
        self._presence.set_own(table_id, seats, sum(not subscriber.seats for subscriber in subscribers))

    def on_table_changed(self, message: Message) -> None:
        """Load and send a revision that another process stored."""
        room = self._rooms.get(message["id"])
        if room and room.table.revision < message["revision"]:
            self._tasks.spawn(self._refresh(message["id"]))

    async def _refresh(self, table_id: str) -> None:
        try:
            self.show(await self._store.get(table_id))
        except Refusal as refusal:
            if refusal.code == "no_such_table":
                self.show_deleted(table_id)
            elif refusal.code != "table_damaged":
                raise

    async def catch_up(self) -> None:
        """Compare revisions with the database, in case a message on the bus was lost."""
        ids = list(self._rooms)
        stored = await self._store.revisions(ids)
        for table_id in ids:
            room = self._rooms.get(table_id)
            if room and (table_id not in stored or stored[table_id] > room.table.revision):
                await self._refresh(table_id)


def _is_known(table: Table, token_hash: str) -> bool:
    return token_hash == table.owner_hash or table.seat_with(token_hash) is not None
