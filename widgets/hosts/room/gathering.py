"""A class or a night in progress: who is in the room, and changes that reach the disk first."""

import asyncio
import contextlib
import secrets
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

import segno
from markupsafe import Markup

from kit import ChoiceError
from kit.engine.errors import quoted
from kit.engine.reading import matching
from kit.engine.words import counted
from widgets.hosts.network import CannotStart, Port, most_sockets, open_port
from widgets.hosts.room.record import Kept, Record, ResultsFile
from widgets.hosts.room.results import Row, as_csv
from widgets.markup import Child, join, tag
from widgets.screens import controls
from widgets.screens.controls import button, choice, drawer, row, sentence, small
from widgets.screens.screen import LiveScreen, Screen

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


GATHER_SECONDS = 0.05  # changes that come this close together share one redraw
RETRY_SECONDS = 1.0


class Venue(NamedTuple):
    room: Room
    public: Port
    """For the phones."""
    private: Port
    """For the big screen. It is never shared."""
    record: Record
    results: ResultsFile | None


class Kind(NamedTuple):
    """The names in which a class and a night differ."""

    noun: str
    findings: str
    """What the results file holds."""
    host_title: str
    phone_title: str
    phone_script: str
    phone_call: str


class Gathering:
    kind: ClassVar[Kind]
    columns: ClassVar[Sequence[str]]
    """Of the results file."""
    screen: LiveScreen[Any]
    """The big one, whose state has a `lobby`."""

    def __init__(self, venue: Venue, screen: Screen) -> None:
        self.room, self.public, self.private, self.record, self.results = venue
        self.screen = LiveScreen(screen, self.commit)
        self.secret, self.started = secrets.token_urlsafe(24), time.time()
        self.projectors: set[Callable[[Markup], None]] = set()
        self.waiting: dict[str, set[asyncio.Event]] = {}
        """By device, the requests that wait for its page to change."""
        self._redraw: asyncio.TimerHandle | None = None
        self._unsaved = ""
        """Why the last write failed."""

    # What each kind says for itself

    @property
    def rows(self) -> list[Row]:
        raise NotImplementedError

    @property
    def is_empty(self) -> bool:
        """Whether there is nothing that anybody could want to resume."""
        raise NotImplementedError

    @property
    def is_over(self) -> bool:
        """Whether the host has said so, which Ctrl-C doesn't."""
        return False

    def phone_page(self, device: str) -> Markup:
        raise NotImplementedError

    def version_for(self, device: str) -> object:
        """It changes when the device's page does."""
        raise NotImplementedError

    async def take(self, device: str, message: dict[str, Any]) -> None:
        """Carry out what a phone asks, or raise `Refused`."""
        raise NotImplementedError

    # The record

    def save(self, ended: bool = False) -> dict[str, Any]:
        return {
            "started": self.started,
            "ended": ended or self.is_over,
            "over": self.is_over,
            "room": self.room.code,
            "devices": list(self.lobby.devices),
            "closed": self.lobby.is_closed,
            "secret": self.secret,
            "address": self.public.address,
            "shared": self.public.shared,
            "port": self.public.number,
            "presenter_port": self.private.number,
            "results": self.results and self.results.save(),
        }

    def restore(self, saved: dict[str, Any]) -> None:
        self.secret, self.started = saved["secret"], saved["started"]

    def commit(self, state: Any) -> None:
        """Write a new state of the big screen, or refuse it. Only then does the room follow."""
        before, clearings = self.screen.state, self.lobby.clearings
        self.screen.state = state
        try:
            self.write()
        except BaseException:
            self.screen.state = before
            raise
        self.room.is_closed = self.lobby.is_closed
        if self.lobby.clearings != clearings:
            self.room.clear(self.lobby.devices)

    def write(self, *, even_unchanged: bool = False) -> None:
        try:
            self.record.keep(self.save(), even_unchanged=even_unchanged)
        except OSError as error:
            self._unsaved = (
                f"The {self.kind.noun} can't be saved: {error.strerror}. "
                "Nothing changes until there is room."
            )
            raise ChoiceError(self._unsaved) from None

    async def joined(self) -> None:
        self.update_lobby()
        with contextlib.suppress(ChoiceError):  # a device is saved again with its first move
            self.write()
        self.changed()

    # The screens

    @property
    def lobby(self) -> Lobby:
        lobby: Lobby = self.screen.lobby
        return lobby

    def update_lobby(self, **changes: Any) -> None:
        """Tell the big screen who is in the room, and anything else."""
        lobby = replace(self.lobby, devices=tuple(self.room.devices), **changes)
        self.screen.state = replace(self.screen.state, lobby=lobby)

    def begin(self) -> None:
        """The server has started."""
        self.changed()  # after a crash, the results file may be behind

    def act(self, action: str, value: object) -> Markup:
        """Do what the big screen asks, and return its page."""
        page = self.screen.handle(action, value)
        for device in self.waiting.keys() - self.room.devices.keys():  # the room was cleared
            self.wake(device)
            del self.waiting[device]
        self.changed()
        return page

    def wake(self, device: str) -> None:
        for request in self.waiting.get(device, ()):
            request.set()

    def changed(self) -> None:
        """Bring the results file and the big screen up to date, soon."""
        if self._redraw is None:
            self._redraw = asyncio.get_running_loop().call_later(GATHER_SECONDS, self._catch_up)

    def _catch_up(self) -> None:
        self._redraw, alarm = None, self.keep_results()
        if self._unsaved:
            self.screen.say("")  # the alarm says the same, for as long as it is true
            with contextlib.suppress(ChoiceError):
                self.write(even_unchanged=True)  # only a real write shows that there is room
                self._unsaved = ""
        if alarm := self._unsaved or alarm:
            self._redraw = asyncio.get_running_loop().call_later(RETRY_SECONDS, self._catch_up)
        if alarm and alarm != self.lobby.alarm:
            _tell(alarm)
        self.update_lobby(alarm=alarm)
        page = self.screen.render()
        for show in list(self.projectors):
            show(page)

    # The results file

    def csv(self) -> bytes:
        return as_csv(self.columns, self.rows, self.results.separator if self.results else ",")

    def keep_results(self) -> str:
        """Write the results file, or say why not."""
        if self.results is None:
            return ""
        path, findings = self.results.path, self.kind.findings
        try:
            self.results.keep(self.csv())
        except OSError as error:
            return (
                f"The {findings} can't be saved in {path.name}: {error.strerror}. "
                "Close it in other programs. Nothing is lost."
            )
        if self.results.path != path:
            with contextlib.suppress(ChoiceError):
                self.write()
            self.screen.say(
                f"Something else has changed {path.name}, "
                f"so the {findings} now go to {self.results.path.name}."
            )
            _tell(self.screen.notice)
        return ""

    def close(self, ended: bool) -> str:
        """Save everything once more, and say where the results are."""
        results, findings, said = self.results, self.kind.findings, ""
        if results and self.rows:
            try:
                results.keep_at_last(self.csv())
                said = f"The {findings} are in {results.path}"
            except OSError as error:
                ended = False  # --resume can save them yet
                said = (
                    f"The {findings} can't be saved in {results.path}: {error.strerror}. "
                    f"Here they are:\n{self.csv().decode('utf-8-sig')}"
                )
        elif results:
            results.give_back(self.csv())
            said = f"There were no {findings}."
        if ended and self.is_empty:
            self.record.discard()
        else:
            with contextlib.suppress(OSError):
                self.record.keep(self.save(ended))
            self.record.close()
        return said


def _tell(news: str) -> None:
    with contextlib.suppress(OSError):  # the output may be going to the same full disk
        print(news, flush=True)


G = TypeVar("G", bound=Gathering)


def begin(
    noun: str,
    make: Callable[[Venue], G],
    room: Room,
    public: Port,
    results: ResultsFile | None,
    *,
    or_beside: bool = True,
) -> G:
    """A new one, already on the disk. With `or_beside`, its results may take another name."""
    session = make(Venue(room, public, open_port(0), Record(noun, room.code, Path.cwd()), results))
    folders = [Path.cwd()]
    if results:
        results.reserve(session.csv(), or_beside=or_beside)
        folders.append(results.path.parent)  # in case the first is read-only
    for folder in folders:
        session.record = Record(noun, room.code, folder)
        try:
            session.record.keep(session.save())
        except OSError as error:
            session.record.discard()
            why = error.strerror
        else:
            return session
    if results:
        results.give_back(session.csv())
    raise CannotStart(f"The {noun} can't be saved in {folder}: {why}.")


def resume(kept: Kept, make: Callable[[Venue], G], public: Port) -> G:
    record, saved = kept
    try:
        private = open_port(saved["presenter_port"])  # the one that the big screen knows
    except CannotStart:
        private = open_port(0)
    room = Room(code=saved["room"], devices=saved["devices"])
    room.is_closed = saved["closed"]
    session = make(Venue(room, public, private, record, kept.results))
    try:
        session.restore(saved)
    except ValueError as error:  # such as a game that is no longer installed
        raise CannotStart(f"Room {room.code} can't be resumed. {error}") from None
    with contextlib.suppress(OSError):  # the disk may still be full, which the host will be told
        record.keep(session.save())
    session.keep_results()
    return session


def same_port(kept: Kept, number: int | None, share: bool, address: str | None) -> Port:
    """The port that the phones know, shared no more widely than it was unless that is asked for.

    Once the room is over or a day old, the computer may be on a network of strangers.
    """
    saved = kept.saved
    if not (saved["over"] or kept.is_old) and (saved["shared"] or not share):
        share, address = saved["shared"] or share, address or saved["address"]
    claim = partial(open_port, share=share, address=address)
    try:
        return claim(number or saved["port"])
    except CannotStart as trouble:
        if number == 0:  # any port will do, though the old one was best
            return claim(0)
        raise CannotStart(
            f"Room {saved['room']} can't be resumed where its phones will look for it. {trouble} "
            "With another --port or --address, everybody must scan the QR code again."
        ) from None


def news_of_resuming(kept: Kept, session: Gathering) -> Iterator[str]:
    saved, public = kept.saved, session.public
    yield f"Resuming {kept}."
    if saved["shared"] and not public.shared:
        yield "It is over, or more than a day old, so only --share will share it again."
    elif saved["shared"] and saved["address"] == public.address:
        yield "It is shared again, as it was before."
    elif public.shared:
        yield "It is now shared at an address at which it was not before."
    if saved["port"] != public.number:
        yield f"It was on port {saved['port']}, so everybody must scan the QR code again."
    if saved["presenter_port"] != session.private.number:
        yield "The big screen's old port is in use, so open the new link below."
