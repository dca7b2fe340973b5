"""The port to listen on, and the addresses at which phones may find it."""

from __future__ import annotations

import errno
import re
import socket
import sys
from ipaddress import IPv4Address

import ifaddr

from calledshot.errors import Refused

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8420
PORTS_TRIED = 20
_EVERYWHERE = "0.0.0.0"

# Linux and macOS give an adapter a short name, and Windows gives its maker's description.
_VIRTUAL = re.compile(
    r"^(docker|podman|cni|br-|veth|virbr|lx[cd]br|incusbr|vbox|vme?net|vnic|bridge\d{3}|feth"
    r"|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtual|vmware|vpn|tunnel|wintun|tailscale|zerotier|hamachi|loopback",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)


def listen(port: int | None, lan: bool) -> socket.socket:
    """Listen on the port that was asked for, or else on the first free one from the usual."""
    ours, other = (_EVERYWHERE, LOOPBACK) if lan else (LOOPBACK, _EVERYWHERE)
    for candidate in (*range(USUAL_PORT, USUAL_PORT + PORTS_TRIED), 0) if port is None else (port,):
        try:
            # Only Linux sees that a port on loopback and the same port everywhere are in conflict.
            if candidate and sys.platform != "linux":
                _check_free(other, candidate)
            listener = socket.create_server((ours, candidate))
        except OSError as error:
            failure = error
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    cause = "is in use" if failure.errno == errno.EADDRINUSE else "cannot be opened by this user"
    raise Refused(f"Port {candidate} {cause}. Choose another with --port, or leave that out.")


def _check_free(address: str, port: int) -> None:
    """Bind without listening, which lets no one in and gives a firewall nothing to ask about."""
    with socket.socket() as probe:
        if sys.platform != "win32":  # Or the last server's closed connections would count.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((address, port))


def lan_addresses() -> list[str]:
    """This machine's addresses, with those that a phone most likely shares first."""
    found = [
        (_unlikeliness(adapter.nice_name, address), address)
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(a.ip) for a in adapter.ips if isinstance(a.ip, str))
        if not (address.is_loopback or address.is_link_local or address.is_unspecified)
    ]
    return list(dict.fromkeys(str(address) for _, address in sorted(found)))


def _unlikeliness(adapter: str, address: IPv4Address) -> tuple[bool, ...]:
    # The router has a network's first address. If this machine has it, it made that network up.
    return (
        bool(_VIRTUAL.search(adapter)),
        str(address).endswith(".1"),
        not _WIRELESS.search(adapter),
        not address.is_private,
        not str(address).startswith("192.168."),
    )
