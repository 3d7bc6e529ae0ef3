"""Claiming a port, and telling people where to go."""

import contextlib
import socket
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from widgets.command.options import sharing_notice
from widgets.hosts import network
from widgets.hosts.network import CannotStart, Port, lan_addresses, open_port

# Each laptop is on a school's 10.2.0.7, and a VPN has laid a route over half of the internet.
LINUX = """\
Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
corp0\t00000000\t0108A8C0\t0003\t0\t0\t0\t00000080\t0\t0\t0
wlp3s0\t00000000\t0100020A\t0003\t0\t0\t600\t00000000\t0\t0\t0
corp0\t0008A8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0
"""
MACOS = """\
Destination        Gateway            Flags           Netif Expire
0/1                192.168.8.1        UGScg           feth1
default            10.2.0.1           UGScg             en0
default            link#19            UCSIg           feth1      !
"""
WINDOWS = """\
Network Destination        Netmask          Gateway       Interface  Metric\r
          0.0.0.0        128.0.0.0      192.168.8.1      192.168.8.2    281\r
          0.0.0.0          0.0.0.0         10.2.0.1         10.2.0.7     35\r
"""


def pretend_networks(monkeypatch, down=(), routes="", **addresses):
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET6 if ":" in ip else socket.AF_INET, address=ip)]
        for name, ip in addresses.items()
    }
    statuses = {name: SimpleNamespace(isup=name not in down) for name in addresses}
    monkeypatch.setattr(network.psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(network.psutil, "net_if_stats", lambda: statuses)
    monkeypatch.setattr(network, "routing_table", lambda: routes)


def test_a_door_is_on_loopback_unless_shared():
    with closing(open_port(0)) as door:
        assert [listener.getsockname() for listener in door.sockets] == [("127.0.0.1", door.number)]
        assert door.url == f"http://127.0.0.1:{door.number}/"
        assert door.shared_urls == []


def test_sharing_asks_for_every_network(monkeypatch):
    asked, bind = [], network.bind_sockets
    monkeypatch.setattr(
        network, "bind_sockets", lambda _, ip, backlog: asked.append(ip) or bind(0, "127.0.0.1")
    )
    pretend_networks(monkeypatch, wlan0="192.168.1.20")
    with closing(open_port(0, share=True)) as door:
        assert asked == ["0.0.0.0"]
        assert door.url == f"http://127.0.0.1:{door.number}/"
        assert door.shared_urls == [f"http://192.168.1.20:{door.number}/"]


def test_the_likeliest_address_comes_first(monkeypatch):
    pretend_networks(
        monkeypatch,
        lo="127.0.0.1",
        docker0="172.17.0.1",
        eth1="169.254.3.4",
        eth0="10.0.0.5",
        wlan0="192.168.1.20",
        wlan1="192.168.9.9",
        wlan2="fe80::1",
        down=["wlan1"],
    )
    assert lan_addresses() == ["192.168.1.20", "10.0.0.5", "169.254.3.4", "172.17.0.1"]


@pytest.mark.parametrize(
    ("routes", "real", "other"),
    [
        (LINUX, "wlp3s0", "corp0"),
        (MACOS, "en0", "feth1"),
        (WINDOWS, "Wi-Fi", "Ethernet 2"),
        (WINDOWS, "vEthernet (External)", "Ethernet 2"),
        ("", "Wi-Fi", "VMware Network Adapter VMnet8"),
        ("default 192.168.8.1 UGScg utun4", "en0", "utun4"),
        (WINDOWS + "0.0.0.0 0.0.0.0 On-link 192.168.8.2 1", "Wi-Fi", "School VPN"),
    ],
    ids=["Linux", "macOS", "Windows", "a virtual switch", "no table", "a tunnel", "two defaults"],
)
def test_the_default_routes_address_comes_first_unless_it_is_a_vpn(
    monkeypatch, routes, real, other
):
    pretend_networks(monkeypatch, routes=routes, **{other: "192.168.8.2", real: "10.2.0.7"})
    assert lan_addresses() == ["10.2.0.7", "192.168.8.2"]


def test_the_routes_come_from_linux_or_from_netstat_or_are_done_without(monkeypatch, tmp_path):
    monkeypatch.setattr(network, "LINUX_ROUTES", tmp_path / "route")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert network.routing_table() == ""
    (tmp_path / "netstat").write_text("#!/bin/sh\nprintf 'r\\351seau %s' $1")
    (tmp_path / "netstat").chmod(0o700)
    assert network.routing_table() == "r\ufffdseau -rn"
    (tmp_path / "route").write_text(LINUX)
    assert network.routing_table() == LINUX


def test_a_computer_on_no_network_is_told_so(monkeypatch):
    pretend_networks(monkeypatch, lo="127.0.0.1")
    assert "on no network" in sharing_notice(Port([], "0.0.0.0", 8866, shared=True), "the lessons")


@pytest.mark.parametrize(
    ("address", "message"),
    [("0.0.0.0", "Add --share"), ("192.168.1.20", "Add --share"), ("laptop", "not an IPv4")],
)
def test_a_wrong_address_is_refused_before_anything_listens(monkeypatch, address, message):
    monkeypatch.delattr(network, "bind_sockets")
    with pytest.raises(CannotStart, match=message):
        open_port(0, address=address)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems cap the queue at 128")
def test_a_whole_lecture_hall_can_wait_at_the_door():
    port = network.open_port(0)
    with contextlib.ExitStack() as phones:
        phones.callback(port.close)
        for _ in range(200):  # nobody is let in, so one too many would never connect
            phone = socket.create_connection((port.address, port.number), timeout=30)
            assert phones.enter_context(phone).getpeername()[1] == port.number
