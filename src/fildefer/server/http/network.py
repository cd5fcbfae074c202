"""The listening socket, and the addresses at which a phone in the room may reach it."""

import asyncio
import errno
import re
import socket
import sys
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network
from typing import Any, NamedTuple, TypeVar

import psutil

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


# This machine's addresses on local networks

_WIFI = re.compile(r"wl|wi-?fi|wireless|airport|en0$", re.IGNORECASE)
# Containers, virtual machines and VPNs. Windows names them in words, in the user's language.
_VIRTUAL = re.compile(
    r"^(br-|bridge|veth|virbr|vm|vnic|u?tun|tap|wg|zt|ppp|ipsec|lx[cd]|cni|awdl|llw)"
    r"|docker|podman|vbox|virtu[ae]l|vpn|nordlynx|wintun|wireguard|warp|tailscale|zerotier|hamachi|bluetooth",
    re.IGNORECASE,
)
# An adapter may have any name, such as "Ethernet 2", but its maker's prefix and usual range give it away:
# VirtualBox, VMware, Hyper-V, Parallels and TAP; then VirtualBox, Tailscale and WARP.
_VIRTUAL_MAKERS = ("0a0027", "005056c0", "00155d", "001c42", "00ff")
_VIRTUAL_RANGES = tuple(map(IPv4Network, ("192.168.56.0/24", "100.64.0.0/10", "172.16.0.2/32")))


class Interface(NamedTuple):
    name: str
    address: str
    # Empty for a tunnel.
    hardware_address: str = ""


def interfaces() -> list[Interface]:
    """Those that are up, the likeliest first. Their networks need lead nowhere."""
    is_up = {name: stats.isup for name, stats in psutil.net_if_stats().items()}
    found = []
    for name, addresses in psutil.net_if_addrs().items():
        hardware = next((each.address for each in addresses if each.family == psutil.AF_LINK), "")
        if is_up.get(name):
            found += [
                Interface(name, each.address, hardware) for each in addresses if each.family == socket.AF_INET
            ]
    return rank(found)


def rank(found: Iterable[Interface]) -> list[Interface]:
    """The Wi-Fi, then other real networks, then virtual ones. Loopback is left out."""
    return sorted((each for each in found if not IPv4Address(each.address).is_loopback), key=_doubts)


def _doubts(interface: Interface) -> tuple[bool, ...]:
    address = IPv4Address(interface.address)
    maker = re.sub("[:-]", "", interface.hardware_address.lower())
    return (
        bool(_VIRTUAL.search(interface.name)),
        address.is_link_local,
        not _WIFI.match(interface.name),
        not maker or maker.startswith(_VIRTUAL_MAKERS) or any(address in known for known in _VIRTUAL_RANGES),
        not address.is_private,
    )


# On Windows, the usual event loop closes the listening socket when a client resets its connection before it
# is accepted (CPython issue 93821). The selector loop does not, but holds only about 500 sockets.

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
