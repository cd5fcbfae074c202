"""An event loop for Windows that goes on accepting connections after one has failed.

The usual loop closes the listening socket when a client resets its connection before it is accepted
(CPython issue 93821). The selector loop does not, but holds only about 500 sockets.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

_PAUSE_SECONDS = 0.01

Accepted = TypeVar("Accepted")


async def accept_again(
    accept: Callable[[socket.socket], Awaitable[Accepted]], listener: socket.socket
) -> Accepted:
    """The next connection that `accept` does not fail on. Only a closed listener ends the tries."""
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
        await asyncio.sleep(_PAUSE_SECONDS)  # A lasting failure, such as too many sockets, must not spin.


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: Any) -> Any:
            return asyncio.ensure_future(accept_again(super().accept, listener))

    def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        # asyncio watches each accept with a task of its own, whose failure nobody retrieves.
        if "accept_coro" not in repr(context.get("future")):
            loop.default_exception_handler(context)

    def new_loop() -> asyncio.AbstractEventLoop:
        loop = asyncio.ProactorEventLoop(_Proactor())
        loop.set_exception_handler(_report)
        return loop
