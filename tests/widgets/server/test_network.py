"""Claiming a port, and telling people where to go."""

import socket
from contextlib import closing
from types import SimpleNamespace

import pytest

from widgets.command.options import sharing_notice
from widgets.server import network
from widgets.server.errors import CannotStart
from widgets.server.network import Port, lan_addresses, open_port


def pretend_networks(monkeypatch, down=(), **addresses):
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET6 if ":" in ip else socket.AF_INET, address=ip)]
        for name, ip in addresses.items()
    }
    statuses = {name: SimpleNamespace(isup=name not in down) for name in addresses}
    monkeypatch.setattr(network.psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(network.psutil, "net_if_stats", lambda: statuses)


def test_a_door_is_on_loopback_unless_shared():
    with closing(open_port(0)) as door:
        assert [listener.getsockname() for listener in door.sockets] == [("127.0.0.1", door.number)]
        assert door.url == f"http://127.0.0.1:{door.number}/"
        assert door.shared_urls == []


def test_sharing_asks_for_every_network(monkeypatch):
    asked, bind = [], network.bind_sockets
    monkeypatch.setattr(
        network, "bind_sockets", lambda _, ip: asked.append(ip) or bind(0, "127.0.0.1")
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
