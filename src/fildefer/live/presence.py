"""Who is connected to each table, across processes. None of it is stored."""

import time
from collections.abc import Callable, Iterable

from fildefer.live.bus import CATCH_UP_SECONDS, Channel, Message

_SILENCE_SECONDS = 5 * CATCH_UP_SECONDS

# The seats connected through one process, and its spectators.
_Share = tuple[list[int], int]


class Presence:
    """Each process tells the others its share. The shares of one that falls silent are dropped."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._own: dict[str, _Share] = {}
        self._others: dict[str, dict[str, _Share]] = {}
        self._last_heard: dict[str, float] = {}
        # Called with the id of a table whose presence may have changed.
        self.on_change: list[Callable[[str], None]] = []
        channel.subscribe("presence", self._hear_share)
        channel.subscribe("alive", self._hear_alive)
        channel.subscribe("roll_call", lambda _: self._tell(self._own))
        channel.subscribe("listening", lambda _: self._start_afresh())
        channel.on_catch_up(self._beat)

    def at(self, table_id: str) -> Message:
        shares = [held[table_id] for held in (self._own, *self._others.values()) if table_id in held]
        return {
            "seats": sorted({seat for seats, _ in shares for seat in seats}),
            "spectators": sum(spectators for _, spectators in shares),
        }

    def set_own(self, table_id: str, seats: list[int], spectators: int) -> None:
        if self._own.get(table_id, ([], 0)) != (seats, spectators):
            self._keep(self._own, table_id, (seats, spectators))
            self._tell([table_id])

    def _keep(self, held: dict[str, _Share], table_id: str, share: _Share) -> None:
        if any(share):
            held[table_id] = share
        else:
            held.pop(table_id, None)
        for listener in self.on_change:
            listener(table_id)

    def _tell(self, ids: Iterable[str]) -> None:
        for table_id in ids:
            share = self._own.get(table_id, ([], 0))
            self._channel.tell_others(
                "presence", {"process": self._channel.process_id, "id": table_id, "share": share}
            )

    def _hear_share(self, message: Message) -> None:
        self._hear_alive(message)
        self._keep(self._others[message["process"]], message["id"], tuple(message["share"]))

    def _hear_alive(self, message: Message) -> None:
        process = message["process"]
        self._last_heard[process] = time.monotonic()
        if process not in self._others:
            self._others[process] = {}
            self._channel.tell_others("roll_call", {})

    def _start_afresh(self) -> None:
        """After an outage, in which anything may have gone unheard or unsaid."""
        for process in list(self._others):
            self._drop(process)
        self._tell(self._own)

    def _drop(self, process: str) -> None:
        held = self._others.pop(process)
        del self._last_heard[process]
        for table_id in list(held):
            self._keep(held, table_id, ([], 0))

    async def _beat(self) -> None:
        self._channel.tell_others("alive", {"process": self._channel.process_id})
        for process, heard in list(self._last_heard.items()):
            if time.monotonic() - heard > _SILENCE_SECONDS:
                self._drop(process)
