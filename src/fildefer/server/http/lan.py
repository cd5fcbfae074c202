"""This machine's addresses on local networks, ranked by how likely a phone in the room is to reach them."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import psutil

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
    return ranked(found)


def ranked(found: Iterable[Interface]) -> list[Interface]:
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
