"""Where a server listens, and the addresses at which people reach it."""

import errno
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network

import psutil
from tornado.netutil import bind_sockets

from widgets.server.errors import CannotStart

LOOPBACK = "127.0.0.1"
EVERY_NETWORK = "0.0.0.0"
# Containers and VPNs have addresses too, which a phone in the room can't reach.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")
HOME_NETWORK = IPv4Network("192.168.0.0/16")


@dataclass(frozen=True)
class Port:
    """A port that is already ours, ready for `HTTPServer.add_sockets`."""

    sockets: list[socket.socket]
    address: str
    number: int
    shared: bool

    @property
    def url(self) -> str:
        """The address for a browser on this computer."""
        return (
            f"http://{LOOPBACK if self.address == EVERY_NETWORK else self.address}:{self.number}/"
        )

    @property
    def shared_urls(self) -> list[str]:
        """The addresses for other people's devices, the likeliest first."""
        if not self.shared:
            return []
        addresses = lan_addresses() if self.address == EVERY_NETWORK else [self.address]
        return [f"http://{address}:{self.number}/" for address in addresses]

    def close(self) -> None:
        """Give the port back."""
        for listener in self.sockets:
            listener.close()


def open_port(port: int, *, share: bool = False, address: str | None = None) -> Port:
    """Claim a port (0 is any free one), on loopback unless asked to share."""
    address = address or (EVERY_NETWORK if share else LOOPBACK)
    try:
        private = IPv4Address(address).is_loopback
    except ValueError:
        raise CannotStart(f"{address!r} is not an IPv4 address, such as 192.168.1.20.") from None
    if not (share or private):
        raise CannotStart(f"Other computers could reach {address}. Add --share to allow that.")
    try:
        sockets = bind_sockets(port, address)
    except OSError as error:
        raise CannotStart(_why_not(error, address, port)) from None
    if not sockets:
        raise CannotStart(f"This computer doesn't have the address {address}.")
    return Port(sockets, address, sockets[0].getsockname()[1], share)


def lan_addresses() -> list[str]:
    """List this computer's addresses on its networks, without sending anything."""
    working = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (name.lower().startswith(VIRTUAL), IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local, pair[1] not in HOME_NETWORK))
    return [str(address) for _, address in found if not address.is_loopback]


def _why_not(error: OSError, address: str, port: int) -> str:
    if error.errno == errno.EADDRINUSE:
        return (
            f"Port {port} is in use, perhaps by another Kitchen Table. "
            "Stop that program, or choose another port with --port (0 picks a free one)."
        )
    if error.errno == errno.EACCES:
        return f"You aren't allowed to use port {port}. Choose one above 1023 with --port."
    if error.errno == errno.EADDRNOTAVAIL:
        return f"This computer doesn't have the address {address}."
    return f"Can't listen on {address}, port {port}: {error.strerror}."
