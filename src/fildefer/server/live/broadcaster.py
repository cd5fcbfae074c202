"""A table's sockets: each one's outgoing messages, who is connected, and the views and trials sent."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, NotRequired, TypedDict

from fildefer.core.errors import Refusal
from fildefer.server.live.background import CATCH_UP_SECONDS, Bus, Message, Tasks
from fildefer.server.live.store import TableStore
from fildefer.tables.keys import hash_token
from fildefer.tables.table import Table
from fildefer.tables.views import compact_json

_SILENCE_SECONDS = 5 * CATCH_UP_SECONDS
# Long enough for a socket to say hello, so that a player is not first shown as a spectator.
_COUNT_DELAY_SECONDS = 0.1
MAX_WAITING = 32


class Attendance(TypedDict):
    """The seats that are connected to a table, and how many others watch."""

    seats: list[int]
    spectators: int
    warming_up: NotRequired[bool]  # The kernels are being compiled.


class Trial(TypedDict):
    """Legal moves that the seat to move is trying. `data` is the game's own, to draw them."""

    seat: int
    version: int
    moves: list[str]
    data: object


class Mailbox:
    """Messages for one reader. Posting never waits, and a reader who falls behind costs no more memory."""

    def __init__(self) -> None:
        self._waiting: deque[tuple[str, str]] = deque()
        self._has_news = asyncio.Event()

    def post(self, kind: str, **fields: Any) -> None:
        """Queue a message of type `kind`, with these fields."""
        self.post_text(kind, compact_json({"type": kind, **fields}))

    def post_text(self, kind: str, text: str) -> None:
        """Queue a message that is JSON already."""
        if len(self._waiting) >= MAX_WAITING:
            # A message replaces earlier ones of its type, so a slow client may skip them.
            self._waiting = deque(dict(self._waiting).items())
        self._waiting.append((kind, text))
        self._has_news.set()

    async def take(self) -> tuple[str, str]:
        """The next message's type and text."""
        while not self._waiting:
            self._has_news.clear()
            await self._has_news.wait()
        return self._waiting.popleft()


class Subscriber(Mailbox):
    """A spectator, or the holder of one or more seats."""

    def __init__(self) -> None:
        super().__init__()
        self.token_hashes: set[str] = set()
        self.seats: list[int] = []
        self.is_owner = False

    def update_seats(self, table: Table) -> bool:
        """Work out which seats the tokens hold now, and whether one is the owner's. True if that changed."""
        seats = [
            number
            for number, seat in enumerate(table.seats)
            if {seat.token_hash, *seat.other_hashes} & self.token_hashes
        ]
        held = (seats, table.owner_hash in self.token_hashes)
        has_changed = held != (self.seats, self.is_owner)
        self.seats, self.is_owner = held
        return has_changed

    def post_seats(self) -> None:
        """Tell the client what its tokens hold."""
        self.post("you", seats=self.seats, is_owner=self.is_owner)


# The seats connected through one process, and its spectators.
_Share = tuple[list[int], int]


class Presence:
    """Each process publishes its share of a table's connections. It is dropped if its heartbeat stops."""

    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._own: dict[str, _Share] = {}
        self._others: dict[str, dict[str, _Share]] = {}
        self._last_heard: dict[str, float] = {}
        # Called with the id of a table whose presence may have changed.
        self.on_change: list[Callable[[str], None]] = []

    def at(self, table_id: str) -> Attendance:
        shares = [held[table_id] for held in (self._own, *self._others.values()) if table_id in held]
        return {
            "seats": sorted({seat for seats, _ in shares for seat in seats}),
            "spectators": sum(spectators for _, spectators in shares),
        }

    def set_own(self, table_id: str, seats: list[int], spectators: int) -> None:
        """Set this process's share of a table."""
        if self._own.get(table_id, ([], 0)) != (seats, spectators):
            self._store(self._own, table_id, (seats, spectators))
            self._publish(table_id)

    def publish_all(self) -> None:
        """Send all of this process's shares to the others."""
        for table_id in self._own:
            self._publish(table_id)

    def on_share(self, message: Message) -> None:
        """Take in another process's share of a table."""
        self.on_heartbeat(message)
        self._store(self._others[message["process"]], message["id"], tuple(message["share"]))

    def on_heartbeat(self, message: Message) -> None:
        """Note that another process is alive. If it is new, ask for everyone's shares."""
        process = message["process"]
        self._last_heard[process] = time.monotonic()
        if process not in self._others:
            self._others[process] = {}
            self._bus.publish_to_others("roll_call", {})

    async def send_heartbeat(self) -> None:
        """Tell the others that this process is alive, and drop those that have gone silent."""
        self._bus.publish_to_others("alive", {"process": self._bus.process_id})
        for process, heard in list(self._last_heard.items()):
            if time.monotonic() - heard > _SILENCE_SECONDS:
                self._drop(process)

    def reset(self) -> None:
        """Exchange all shares again, since messages are lost while the bus is disconnected."""
        for process in list(self._others):
            self._drop(process)
        self.publish_all()

    def _store(self, shares: dict[str, _Share], table_id: str, share: _Share) -> None:
        if any(share):
            shares[table_id] = share
        else:
            shares.pop(table_id, None)
        for listener in self.on_change:
            listener(table_id)

    def _publish(self, table_id: str) -> None:
        share = self._own.get(table_id, ([], 0))
        self._bus.publish_to_others(
            "presence", {"process": self._bus.process_id, "id": table_id, "share": share}
        )

    def _drop(self, process: str) -> None:
        shares = self._others.pop(process)
        del self._last_heard[process]
        for table_id in list(shares):
            self._store(shares, table_id, ([], 0))


@dataclass
class _Room:
    table: Table
    subscribers: set[Subscriber] = field(default_factory=set)
    trial: Trial | None = None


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
        table = self._rooms[table_id].table
        seat, state = table.to_move, table.state
        if seat is None or seat not in subscriber.seats or version != table.version or table.is_paused:
            return
        with suppress(Refusal):
            for move in moves:
                if state.to_move != seat:
                    return
                state = state.play(move)
            spelled = [table.game.spell(move) for move in moves]
            trial: Trial = {"seat": seat, "version": version, "moves": spelled, "data": data}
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

    def _presence_at(self, table_id: str) -> Attendance:
        present = self._presence.at(table_id)
        return {**present, "warming_up": True} if self._is_warming_up else present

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
