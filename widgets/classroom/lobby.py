"""The way into a room: what the big screen shows of it, and the form on a phone."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Self

import segno
from markupsafe import Markup

from kit.words import counted
from widgets.classroom.room import Room
from widgets.markup import Child, join, tag
from widgets.screens import controls
from widgets.screens.base import Screen
from widgets.screens.controls import button, choice, drawer, row, sentence, small
from widgets.server.network import Port

UNSHARED = "Phones can't reach this yet. To let them in, run the command again with --share."
NO_NETWORK = "This computer is on no network. Join one or start a hotspot, and run it again."


@dataclass(frozen=True)
class Lobby:
    """A room as its big screen knows it. The room follows a change once that is on the disk."""

    code: str
    urls: tuple[str, ...]
    qr_code: Markup
    trouble: str
    """Why phones can't get in."""
    devices: tuple[str, ...]
    is_closed: bool
    clearings: int = 0
    """How often the room has been cleared."""
    alarm: str = ""
    """What keeps things from being saved. Unlike a notice, it outlasts the next key."""

    @classmethod
    def of(cls, room: Room, port: Port, unshared: str = UNSHARED) -> Self:
        urls = tuple(port.shared_urls or [port.url])
        trouble = "" if port.shared_urls else NO_NETWORK if port.shared else unshared
        qr_code = _qr_code(f"{urls[0]}?room={room.code}")
        return cls(room.code, urls, qr_code, trouble, tuple(room.devices), room.is_closed)

    def with_door(self, state: str) -> Self:
        return replace(self, is_closed=state == "closed")

    def cleared(self, staying: Collection[str] = ()) -> Self:
        """Open again, since everybody else has to join anew."""
        devices = tuple(device for device in self.devices if device in staying)
        return replace(self, devices=devices, is_closed=False, clearings=self.clearings + 1)

    def door(self, clearing: str) -> Markup:
        """Sends 'door' and 'clear'. `clearing` says what clearing the room does."""
        if self.is_closed:
            state = "The room is closed. No new phone can join."
            change = button("Open the room", "door", "open")
        else:
            state = "When everybody is in, close the room. Then no new phone can join."
            change = button("Close the room", "door", "closed")
        clear = choice("Clear the room", "clear", "")
        return drawer("The room", small(state), row(change), small(clearing), row(clear))

    def corner(self, inviting: bool) -> Markup:
        """Sends 'invite'."""
        return tag(
            "span",
            tag("span", _typed(self.urls[0]), " · room ", tag("b", self.code)),
            tag("span", f"{len(self.devices)} joined", self.is_closed and " · closed"),
            controls.toggle("QR code", "invite", "", inviting, "kt-quiet"),
            cls="kt-row",
        )

    def alarm_bell(self) -> Child:
        return self.alarm and tag("p", self.alarm, cls="kt-notice kt-alarm", role="alert")

    def invitation(self) -> Child:
        others = [small(f"If that fails, try {_typed(url)}") for url in self.urls[1:3]]
        words = join(
            tag("p", "Scan the square, or open"),
            tag("p", _typed(self.urls[0]), cls="kt-address"),
            tag("p", "and type the room code"),
            tag("p", self.code, cls="kt-room-code"),
            tag("p", f"{counted(len(self.devices), 'device')} in the room"),
            others,
            self.is_closed and tag("p", "The room is closed to new phones.", cls="kt-aside"),
            self.trouble and tag("p", self.trouble, cls="kt-aside"),
        )
        return tag("div", self.qr_code, tag("div", words, cls="kt-stack"), cls="kt-lobby")


class EntranceScreen(Screen):
    """The form for a phone that is not in the room."""

    def body(self) -> Markup:
        field = controls.text_field("Room code", "room", maxlength=20, enterkeyhint="go")
        form = controls.form(
            "join", field, controls.submit("Join", "kt-main"), cls="kt-row kt-grow"
        )
        return sentence("Type the room code from the big screen.") + form


def _typed(url: str) -> str:
    return url.removeprefix("http://").rstrip("/")


def _qr_code(url: str) -> Markup:
    picture = segno.make(url, error="m", micro=False).svg_data_uri(light="#fff", omitsize=True)
    return tag("img", src=picture, alt=f"QR code for {url}")
