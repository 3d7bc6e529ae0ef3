"""Who is in the room, and the limits on what they may send. It knows nothing of HTTP."""

import secrets
import time
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from http import HTTPStatus
from typing import NamedTuple

from kit.errors import quoted
from kit.reading.names import matching
from widgets.server.listener import most_sockets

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
