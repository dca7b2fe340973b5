"""The port to listen on, and the addresses at which phones may find it."""

from __future__ import annotations

import errno
import ipaddress
import socket

import ifaddr

from calledshot.errors import Refused

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8420
PORTS_TRIED = 20
_VIRTUAL = ("docker", "br-", "veth", "vmnet", "vbox", "virbr", "tun", "utun", "wg")


def listen(port: int | None, lan: bool) -> socket.socket:
    """Listen on the port that was asked for, or else on the first free one from the usual."""
    for candidate in (*range(USUAL_PORT, USUAL_PORT + PORTS_TRIED), 0) if port is None else (port,):
        try:
            listener = socket.create_server(("0.0.0.0" if lan else LOOPBACK, candidate))
        except OSError as error:
            failure = error
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    cause = "is in use" if failure.errno == errno.EADDRINUSE else "cannot be opened by this user"
    raise Refused(f"Port {candidate} {cause}. Choose another with --port, or leave that out.")


def lan_addresses() -> list[str]:
    """This machine's addresses, with those that a phone most likely shares first."""
    found = []
    for adapter in ifaddr.get_adapters():
        for address in (ipaddress.ip_address(a.ip) for a in adapter.ips if isinstance(a.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
                found.append((virtual, not str(address).startswith("192.168."), str(address)))
    return [address for *_, address in sorted(found)]
