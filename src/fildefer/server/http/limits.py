"""Limits on what one address, or one member of a class, may ask for. docs/hosting.md states them."""

import math
import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from ipaddress import IPv6Network

from starlette.requests import HTTPConnection

from fildefer.core.errors import Refusal


@dataclass(frozen=True)
class Rate:
    burst: int
    a_minute: int


RATES = {
    "tables": Rate(burst=600, a_minute=60),
    # Each gives its teacher and its pupils limits of their own.
    "classes": Rate(burst=60, a_minute=2),
    "wrong_cards": Rate(burst=200, a_minute=10),
    "wrong_codes": Rate(burst=200, a_minute=10),
    "jobs": Rate(burst=300, a_minute=300),
    "prints": Rate(burst=60, a_minute=20),
    "replays": Rate(burst=1200, a_minute=1200),
    "changes": Rate(burst=600, a_minute=600),
    # A large body counts once for each LARGE_BODY_BYTES in it.
    "uploads": Rate(burst=4000, a_minute=4000),
}
LARGE_BODY_BYTES = 16_384
MESSAGE_RATE = Rate(burst=200, a_minute=1800)
MAX_MESSAGE_BYTES = 16_384
SOCKETS_AN_ADDRESS = 500
SOCKETS_A_TABLE = 200
SOCKETS_A_MEMBER = 20
SOCKETS_IN_ALL = 5000
_SOCKETS = {
    "address": SOCKETS_AN_ADDRESS,
    "greeting": SOCKETS_AN_ADDRESS,
    "room": SOCKETS_A_TABLE,
    "member": SOCKETS_A_MEMBER,
    "all": SOCKETS_IN_ALL,
}
_REMEMBERED_BUCKETS = 50_000


class Bucket:
    """Holds a burst's worth of requests, and fills at a steady rate."""

    def __init__(self, rate: Rate, factor: float) -> None:
        self._capacity = self._level = rate.burst * factor
        self._a_second = rate.a_minute * factor / 60
        self._filled_at = time.monotonic()

    def take(self, count: int = 1) -> None:
        """Take out `count` requests, or refuse and say how long to wait."""
        now = time.monotonic()
        self._level = min(self._capacity, self._level + (now - self._filled_at) * self._a_second)
        self._filled_at = now
        count = min(count, max(1, int(self._capacity)))  # Else waiting would never be enough.
        if self._level < count:
            raise Refusal("too_many_requests", retry_after=math.ceil((count - self._level) / self._a_second))
        self._level -= count


class Limits:
    def __init__(self, factor: float) -> None:
        self.factor = factor
        self._buckets: OrderedDict[tuple[str, str], Bucket] = OrderedDict()
        self._sockets: Counter[tuple[str, str]] = Counter()

    def take(self, kind: str, payer: str, count: int = 1) -> None:
        """Refuse if the payer has none of this kind left. A negative count gives some back."""
        key = (kind, payer)
        self._buckets[key] = bucket = self._buckets.pop(key, None) or Bucket(RATES[kind], self.factor)
        if len(self._buckets) > _REMEMBERED_BUCKETS:
            self._buckets.popitem(last=False)
        bucket.take(count)

    @contextmanager
    def socket(self, **among: str) -> Iterator[None]:
        """Hold a place for one socket among those of an `address`, a `room` or a class's `member`."""
        keys = [*among.items(), ("all", "")]
        if any(self._sockets[key] >= _SOCKETS[key[0]] * self.factor for key in keys):
            raise Refusal("too_many_sockets")
        self._sockets.update(keys)
        try:
            yield
        finally:
            for key in keys:
                self._sockets[key] -= 1
                if not self._sockets[key]:
                    del self._sockets[key]


def payer_of(connection: HTTPConnection) -> str:
    """Whom a request counts against: whoever `guard.identify` found, or else its address."""
    return connection.scope.get("payer") or address_of(connection)


def address_of(connection: HTTPConnection) -> str:
    """One household has a whole /64 of IPv6 addresses, so that counts as one."""
    host = connection.client.host if connection.client else ""
    try:
        return str(IPv6Network((host, 64), strict=False)) if ":" in host and "." not in host else host
    except ValueError:
        return host
