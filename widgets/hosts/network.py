"""What servers share: claiming a port, saying where it is, its limits, and stopping cleanly."""

import asyncio
import contextlib
import errno
import mimetypes
import re
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path
from typing import Any

import psutil
from tornado.httpserver import HTTPServer
from tornado.ioloop import PeriodicCallback
from tornado.iostream import IOStream
from tornado.netutil import bind_sockets


class CannotStart(ValueError):
    """Something that the user can put right keeps a server from starting."""


LOOPBACK = "127.0.0.1"
EVERY_NETWORK = "0.0.0.0"
BACKLOG = 1_024  # a phone that finds the queue full waits a whole second to try again
# Containers and VPNs have addresses too, which a phone in the room can't reach.
VIRTUAL = re.compile(r"^(docker|br-|bridge|veth|virbr|vbox)|vmnet|virtual", re.IGNORECASE)
TUNNEL = re.compile(r"^(u?tun|tap|wg|ppp|ipsec|zt)|vpn|tailscale|wireguard|zerotier", re.IGNORECASE)
HOME_NETWORK = IPv4Network("192.168.0.0/16")
LINUX_ROUTES = Path("/proc/net/route")
# A default route's line, which has its adapter's name or address.
DEFAULT_ROUTE = re.compile(
    r"""^\S+\t0{8}\t(?:\S+\t){5}0{8}\b     # Linux
      | ^default\ +[\d.]+\ .*              # macOS
      | ^\ *0\.0\.0\.0\ +0\.0\.0\.0\ .*    # Windows""",
    re.MULTILINE | re.VERBOSE,
)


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
        sockets = bind_sockets(port, address, backlog=BACKLOG)
    except OSError as error:
        raise CannotStart(_why_not(error, address, port)) from None
    if not sockets:
        raise CannotStart(f"This computer doesn't have the address {address}.")
    return Port(sockets, address, sockets[0].getsockname()[1], share)


def lan_addresses() -> list[str]:
    """List this computer's addresses, the likeliest first, without sending anything."""
    working = {name for name, status in psutil.net_if_stats().items() if status.isup}
    routed = {word for route in DEFAULT_ROUTE.findall(routing_table()) for word in route.split()}

    def doubts(name: str, address: IPv4Address) -> tuple[bool, ...]:
        tunnel = bool(TUNNEL.search(name))  # a VPN may have taken the default route
        return (
            tunnel or routed.isdisjoint([name, str(address)]),
            tunnel or bool(VIRTUAL.search(name)),
            address.is_link_local,
            address not in HOME_NETWORK,
        )

    found = [
        (name, IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET
    ]
    found.sort(key=lambda pair: doubts(*pair))
    return [str(address) for _, address in found if not address.is_loopback]


def routing_table() -> str:
    """The routes as the system prints them, or nothing if it won't."""
    try:
        if LINUX_ROUTES.exists():
            return LINUX_ROUTES.read_text(errors="replace")
        listing = subprocess.run(["netstat", "-rn"], capture_output=True, timeout=5)
        return listing.stdout.decode(errors="replace")
    except (OSError, subprocess.TimeoutExpired):
        return ""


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


WINDOWS_SOCKETS = 512 - 32
"""There Python's select() fails for good beyond 512, and a server needs a few for itself."""


def most_sockets() -> int:
    return WINDOWS_SOCKETS if sys.platform == "win32" else sys.maxsize


class Listener(HTTPServer):
    """Turns away the connection that would be one too many. `reserved` are used elsewhere."""

    def initialize(self, *arguments: Any, reserved: int = 0, **options: Any) -> None:
        self.room, self.streams = most_sockets() - reserved, set[IOStream]()
        if self.room <= WINDOWS_SOCKETS:
            options["no_keep_alive"] = True  # a browser would hold six open for nothing
        super().initialize(*arguments, **options)

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        if self.room <= WINDOWS_SOCKETS:
            self.streams = {other for other in self.streams if not other.closed()}
            if len(self.streams) >= self.room:
                stream.close()
                return
            self.streams.add(stream)
        super().handle_stream(stream, address)


@contextlib.contextmanager
def interruption() -> Iterator[asyncio.Event]:
    """Turn Ctrl-C, a kill or a closed terminal into an event, however often it comes."""
    loop, event = asyncio.get_running_loop(), asyncio.Event()
    stops = [getattr(signal, name, signal.SIGINT) for name in ("SIGINT", "SIGTERM", "SIGHUP")]
    for stop in stops:
        signal.signal(stop, lambda *_: loop.call_soon_threadsafe(event.set))
    wake = PeriodicCallback(lambda: None, 250)  # on Windows, a signal doesn't end the loop's wait
    wake.start()
    try:
        yield event
    finally:
        wake.stop()
        for stop in stops:
            signal.signal(stop, signal.SIG_IGN)


def allow_many_sockets() -> None:
    # A visitor takes about twenty files, and macOS starts a program with 256.
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 8192)), hard))


MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def fix_media_types() -> None:
    # Windows takes them from its registry, where a script is often plain text, which won't run.
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)


def end_stray_kernels(connection_folder: str) -> None:
    """End our own kernels that Jupyter lost track of, as it can when one is still starting."""
    for child in reversed(psutil.Process().children(recursive=True)):
        with contextlib.suppress(psutil.Error):
            if any(connection_folder in argument for argument in child.cmdline()):
                child.kill()
                child.wait(10)
