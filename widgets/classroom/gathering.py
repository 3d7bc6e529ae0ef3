"""What a class and a night have in common: a room of phones, a big screen, and a record on disk."""

import asyncio
import secrets
import time
from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from widgets.classroom.record import Record
from widgets.classroom.room import Room
from widgets.screens.screen import Screen
from widgets.server.network import Port


class Gathering:
    screen: Screen
    """The big one."""

    def __init__(self, room: Room, ports: tuple[Port, Port], record: Record) -> None:
        self.room, self.record = room, record
        self.public, self.private = ports
        self.secret, self.started = secrets.token_urlsafe(24), time.time()
        self.projectors: set[Callable[[Markup], None]] = set()
        self.waiting: dict[str, set[asyncio.Event]] = {}
        """By device, the requests that wait for its page to change."""

    def save(self, ended: bool = False) -> dict[str, Any]:
        return {
            "started": self.started,
            "ended": ended,
            "room": self.room.code,
            "devices": list(self.room.devices),
            "secret": self.secret,
            "address": self.public.address,
            "shared": self.public.shared,
            "port": self.public.number,
            "presenter_port": self.private.number,
        }

    def restore(self, saved: dict[str, Any]) -> None:
        self.secret, self.started = saved["secret"], saved["started"]

    def wake(self, device: str) -> None:
        for request in self.waiting.get(device, ()):
            request.set()

    def begin(self) -> None:
        """The server has started."""
        raise NotImplementedError

    def act(self, action: str, value: object) -> Markup:
        """Do what the big screen asks, and return its page."""
        raise NotImplementedError

    async def kept(self) -> bool:
        """Wait for the next write, and say whether it reached the disk."""
        raise NotImplementedError

    def phone_page(self, device: str) -> Markup:
        raise NotImplementedError

    def version_for(self, device: str) -> object:
        """It changes when the device's page does."""
        raise NotImplementedError
