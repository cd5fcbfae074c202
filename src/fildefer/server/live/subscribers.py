"""A socket's queue of outgoing messages, and the seats that its tokens hold."""

import asyncio
from collections import deque
from typing import Any

from fildefer.tables.table import Table
from fildefer.tables.views import compact_json

MAX_WAITING = 32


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
