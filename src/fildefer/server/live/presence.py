"""Who is connected to each table, across processes. None of it is stored."""

import time
from collections.abc import Callable, Iterable

from fildefer.server.live.bus import Bus, Message
from fildefer.server.live.tasks import CATCH_UP_SECONDS

_SILENCE_SECONDS = 5 * CATCH_UP_SECONDS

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

    def at(self, table_id: str) -> Message:
        """The seats that are connected to a table, and the number of its spectators."""
        shares = [held[table_id] for held in (self._own, *self._others.values()) if table_id in held]
        return {
            "seats": sorted({seat for seats, _ in shares for seat in seats}),
            "spectators": sum(spectators for _, spectators in shares),
        }

    def set_own(self, table_id: str, seats: list[int], spectators: int) -> None:
        """Set this process's share of a table."""
        if self._own.get(table_id, ([], 0)) != (seats, spectators):
            self._store(self._own, table_id, (seats, spectators))
            self._publish([table_id])

    def publish_all(self) -> None:
        """Send all of this process's shares to the others."""
        self._publish(self._own)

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

    def _publish(self, ids: Iterable[str]) -> None:
        for table_id in ids:
            share = self._own.get(table_id, ([], 0))
            self._bus.publish_to_others(
                "presence", {"process": self._bus.process_id, "id": table_id, "share": share}
            )

    def _drop(self, process: str) -> None:
        shares = self._others.pop(process)
        del self._last_heard[process]
        for table_id in list(shares):
            self._store(shares, table_id, ([], 0))
