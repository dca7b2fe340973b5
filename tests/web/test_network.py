"""Which address phones are sent to, and which port is taken, on each system."""

import errno
import socket
import sys

import ifaddr
import pytest

from calledshot.errors import Refused
from calledshot.web import network

WINDOWS_WIFI = "Intel(R) Wi-Fi 6 AX201 160MHz"


@pytest.fixture
def addresses_of(monkeypatch):
    """The order for some adapters, named as `ifaddr` names them. On Windows that is the device."""

    def order(adapters):
        found = [
            ifaddr.Adapter(name, name, [ifaddr.IP(("fe80::1", 0, 1), 64, ""), ifaddr.IP(a, 24, "")])
            for name, a in adapters.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        return network.lan_addresses()

    return order


@pytest.mark.parametrize("real", ["192.168.178.23", "10.0.0.23", "172.20.10.2"])
@pytest.mark.parametrize(
    ("wifi", "other", "address"),
    [
        (WINDOWS_WIFI, "VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        (WINDOWS_WIFI, "VMware Virtual Ethernet Adapter for VMnet8", "192.168.109.1"),
        (WINDOWS_WIFI, "Hyper-V Virtual Ethernet Adapter #2", "172.17.80.1"),
        (WINDOWS_WIFI, "Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1"),
        (WINDOWS_WIFI, "Realtek PCIe GbE Family Controller", "192.168.0.2"),
        ("Realtek PCIe GbE Family Controller", "TAP-Windows Adapter V9", "192.168.10.6"),
        ("Realtek PCIe GbE Family Controller", "WireGuard Tunnel", "192.168.10.6"),
        ("Realtek PCIe GbE Family Controller", "ZeroTier Virtual Port", "192.168.10.6"),
        ("en0", "bridge100", "192.168.64.1"),
        ("en0", "bridge101", "10.211.55.2"),
        ("en0", "vnic0", "10.211.55.2"),
        ("en0", "utun4", "192.168.10.6"),
        ("wlp3s0", "docker0", "172.17.0.1"),
        ("enp3s0", "tailscale0", "100.64.3.4"),
        ("enp3s0", "ztks5abcde", "192.168.10.6"),
        ("br0", "unheard-of0", "192.168.1.1"),
    ],
)
def test_the_network_that_phones_share_comes_first(addresses_of, wifi, real, other, address):
    assert addresses_of({other: address, wifi: real}) == [real, address]


def test_a_virtual_switch_that_carries_the_real_network_comes_before_one_that_does_not(
    addresses_of,
):
    switch = "Hyper-V Virtual Ethernet Adapter"
    assert addresses_of({switch: "192.168.16.1", f"{switch} #2": "10.0.0.23"})[0] == "10.0.0.23"


def test_an_address_that_no_phone_can_reach_is_left_out(addresses_of):
    assert addresses_of({"lo": "127.0.0.1", "eth0": "169.254.3.4", "eth1": "0.0.0.0"}) == []


@pytest.fixture(params=["darwin", "win32"])
def overlapping_ports(request, monkeypatch):
    """Sockets that conflict only on the very same address and port, as they do on those systems."""
    bound = set()

    class Socket:
        def __init__(self, *kind):
            self.address = None

        def bind(self, address):
            if address in bound:
                raise OSError(errno.EADDRINUSE, "Address already in use")
            self.address = address
            bound.add(address)

        def close(self, *error):
            bound.discard(self.address)

        def __enter__(self):
            return self

        __exit__ = close
        listen = setsockopt = lambda *arguments: None

    monkeypatch.setattr(socket, "socket", Socket)
    monkeypatch.setattr(sys, "platform", request.param)


@pytest.mark.usefixtures("overlapping_ports")
@pytest.mark.parametrize("second", [False, True])
@pytest.mark.parametrize("first", [False, True])
def test_two_servers_never_share_a_port_with_or_without_lan(first, second):
    with network.listen(None, lan=first) as running:
        port = running.address[1]
        assert network.listen(None, lan=second).address[1] == port + 1
        with pytest.raises(Refused, match=f"Port {port} is in use"):
            network.listen(port, lan=second)
    assert network.listen(port, lan=second).address[1] == port
