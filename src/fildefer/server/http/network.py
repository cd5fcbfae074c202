"""The listening socket, and its address."""

import errno
import socket
import sys
from contextlib import suppress

from fildefer.core.errors import BadInput

DEFAULT_PORT = 1889
EVERYWHERE = ("0.0.0.0", "::")
STALL_SECONDS = 120
_BACKLOG = 2048


def listen(host: str, port: int | None) -> socket.socket:
    """With no port asked for: the default one, else the next that is free, else any.

    A browser keeps its seats by address, so the same port from one day to the next matters.
    """
    ports = [*range(DEFAULT_PORT, DEFAULT_PORT + 10), 0] if port is None else [port]
    for candidate in ports:
        try:
            return _bind(host, candidate)
        except (OSError, UnicodeError) as error:
            failure = error
    if isinstance(failure, OSError) and failure.errno == errno.EADDRINUSE:
        raise BadInput("port_taken", port=str(port))
    raise BadInput("cannot_listen", host=host, cause=getattr(failure, "strerror", None) or str(failure))


def url_of(host: str, port: int, root_path: str) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}{root_path}/"


def allow_many_sockets() -> None:
    """Systems start a process with room for as few as 256 open files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _bind(host: str, port: int) -> socket.socket:
    is_ipv6 = ":" in host
    listener = socket.create_server(
        (host, port),
        family=socket.AF_INET6 if is_ipv6 else socket.AF_INET,
        backlog=_BACKLOG,
        dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
    )
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # Connections inherit it, and end when the peer stops reading.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 1000 * STALL_SECONDS)
    return listener
