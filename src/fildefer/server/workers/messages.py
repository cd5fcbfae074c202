"""What the pool and a worker send each other.

Calls and results are pickled apart, so that the pool can pass them on without importing NumPy.
"""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

SLICE_SECONDS = 0.04
WITHOUT_NUMBA = "--without-numba"


class Request(NamedTuple):
    """Start the `call` under this `key`, or else resume it, with the `results` of its parts if any."""

    key: int
    call: bytes | None = None
    results: list[bytes] | None = None
    # The keys of unfinished calls that nobody waits for any more.
    dropped: Sequence[int] = ()


# With, in this order: the result; nothing; the calls; the code, parameters and place; a traceback; nothing.
Answer = tuple[Literal["done", "paused", "parts", "refused", "failed", "ended"], Any]
