"""Who is in a room, how they get in, and what a class or a night must say for itself."""

import secrets
import time
from collections.abc import Callable, Collection, Hashable, Iterable
from dataclasses import dataclass, replace
from http import HTTPStatus
from typing import Any, ClassVar, NamedTuple, Self

from markupsafe import Markup

from kit.engine.errors import quoted
from kit.engine.reading import matching
from kit.engine.words import counted
from widgets.hosts.network import Port, most_sockets
from widgets.markup import Child, join, tag
from widgets.screens import controls
from widgets.screens.codec import Unsaved
from widgets.screens.controls import (
    aside,
    button,
    choice,
    drawer,
    qr_code,
    row,
    sentence,
    small,
    stack,
)
from widgets.screens.screen import Screen

MOST_DEVICES = min(500, most_sockets() - 80)  # each holds a line open, and a vote needs another
LARGEST_REQUEST = 1_024  # bytes
MOST_ADDRESSES = 4_096
CODE_LENGTH = 6
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so no words, and nothing like 0 or 1


class Rate(NamedTuple):
    at_once: int
    a_second: int


DEVICE_RATE = Rate(30, 10)
# A whole school may share one address, so a full room can join at once with a typo each.
JOIN_RATE = Rate(2 * MOST_DEVICES, 20)


class Refused(Exception):
    """A request that changed nothing, and what to tell whoever sent it."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


@dataclass(slots=True)
class Allowance:
    """A token bucket."""

    rate: Rate
    used: float = 0
    at: float = 0

    def spend(self, now: float, what: str) -> None:
        self.used, self.at = max(0, self.used - (now - self.at) * self.rate.a_second), now
        if self.used + 1 > self.rate.at_once:
            raise Refused(
                HTTPStatus.TOO_MANY_REQUESTS,
                f"Too many {what}: the limit is {self.rate.at_once:,} at once, "
                f"then {self.rate.a_second} a second. Wait a moment.",
            )
        self.used += 1


class Room:
    """The devices that know the code. Each of them, and each address, may ask only so often."""

    def __init__(
        self,
        clock: Callable[[], float] = time.monotonic,
        *,
        code: str = "",
        devices: Iterable[str] = (),
    ) -> None:
        self.code = code or "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        self.devices = {device: Allowance(DEVICE_RATE) for device in devices}
        self.is_closed = False
        """To new devices. Those that are in carry on."""
        self._addresses: dict[str, Allowance] = {}
        self._clock = clock

    def join(self, code: object, device: str, address: str) -> str:
        """The name that a device goes by: the one that it has, or else a new one."""
        self._check(code, device, address)
        if device in self.devices:
            return device
        if self.is_closed:
            raise Refused(HTTPStatus.FORBIDDEN, "This room is closed. Ask the host to open it.")
        if len(self.devices) >= MOST_DEVICES:
            full = f"This room is full: it holds {MOST_DEVICES} devices. Tell the host."
            raise Refused(HTTPStatus.FORBIDDEN, full)
        device = secrets.token_urlsafe(16)
        self.devices[device] = Allowance(DEVICE_RATE)
        return device

    def clear(self, staying: Collection[str] = ()) -> None:
        """Put the other devices out. They must join again, under new names."""
        self.devices = {name: used for name, used in self.devices.items() if name in staying}
        self._addresses = {}  # whoever filled the room may have spent a whole school's tries

    def admit(self, code: object, device: str, address: str) -> None:
        """Refuse anyone who hasn't joined this room, or who asks too often."""
        self._check(code, device, address)
        if device not in self.devices:
            stranger = "This device is not in the room. Join again, with cookies allowed."
            raise Refused(HTTPStatus.FORBIDDEN, stranger)

    def _check(self, code: object, device: str, address: str) -> None:
        # Those who have joined spend their own allowance, so a guesser can't lock them out.
        if device in self.devices:
            self.devices[device].spend(self._clock(), "requests from this device")
        else:
            allowance = self._addresses.pop(address, None) or Allowance(JOIN_RATE)
            self._addresses[address] = allowance
            if len(self._addresses) > MOST_ADDRESSES:
                del self._addresses[next(iter(self._addresses))]
            allowance.spend(self._clock(), "tries to join from this address")
        if not matching(code, [self.code]):
            wrong = f"{quoted(code)} is not this room's code. Type the letters on the big screen."
            raise Refused(HTTPStatus.FORBIDDEN, wrong)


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
    def of(cls, room: Room, port: Port) -> Self:
        urls = tuple(port.shared_urls or [port.url])
        trouble = "" if port.shared_urls else NO_NETWORK if port.shared else UNSHARED
        picture = qr_code(f"{urls[0]}?room={room.code}")
        return cls(room.code, urls, picture, trouble, tuple(room.devices), room.is_closed)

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
            tag("p", "Scan the QR code, or open"),
            tag("p", _typed(self.urls[0]), cls="kt-address"),
            tag("p", "and type the room code"),
            tag("p", self.code, cls="kt-room-code"),
            tag("p", f"{counted(len(self.devices), 'device')} in the room"),
            others,
            self.is_closed and aside("The room is closed to new phones."),
            self.trouble and aside(self.trouble),
        )
        return tag("div", self.qr_code, stack(words), cls="kt-lobby")


class RoomKind(NamedTuple):
    """The words in which a class and a night differ."""

    noun: str
    findings: str
    """What the results file holds."""
    host_title: str
    phone_title: str
    phone_call: str
    """The path to which a phone sends its moves."""
    not_yet: str = ""
    """With this, a phone is told to send again a move that can't be saved, and not to drop it."""


@dataclass(frozen=True, kw_only=True)
class RoomScreen(Screen):
    """A room's big screen. It is the whole state of a class or a night, the phones' included."""

    kind: ClassVar[RoomKind]

    lobby: Unsaved[Lobby]
    inviting: bool = False
    """Whether the QR code is covering the table."""

    # Updating

    def on_invite(self, _: str) -> Self:
        return replace(self, inviting=not self.inviting)

    def on_door(self, state: str) -> Self:
        return self.with_lobby(is_closed=state == "closed")

    def with_lobby(self, **changes: Any) -> Self:
        return replace(self, lobby=replace(self.lobby, **changes))

    def from_phone(self, device: str, message: dict[str, Any]) -> Self:
        """After a phone's move. One that is stale or malformed raises `Refused` or a `KitError`."""
        raise NotImplementedError

    def slow_part(self, device: str, message: dict[str, Any]) -> Callable[[], object] | None:
        """Work that a move will need, and that can be done first without holding anybody up."""
        return None

    def at_time(self, seconds: float) -> Self:
        """After whatever has fallen due."""
        return self

    # The phones' pages

    def phone_screen(self, device: str) -> Screen:
        raise NotImplementedError

    def phone_sources(self, device: str) -> tuple[Hashable, object]:
        """A name that devices with the same page share, and all that the page is drawn from."""
        raise NotImplementedError

    def follows(self, device: str) -> str:
        """The device whose page must change for this one to be sent news."""
        return device

    # The disk

    def for_record(self) -> dict[str, Any]:
        raise NotImplementedError

    def from_record(self, saved: dict[str, Any]) -> Self:
        raise NotImplementedError

    def csv(self, separator: str) -> bytes:
        """The results file."""
        raise NotImplementedError

    @property
    def is_empty(self) -> bool:
        """Whether there is nothing that anybody could want to resume."""
        raise NotImplementedError

    @property
    def is_over(self) -> bool:
        """Whether the host has said so, which Ctrl-C doesn't."""
        return False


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
