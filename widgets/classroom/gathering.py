"""A class or a night in progress. A change reaches the disk before any screen, or is not made."""

import asyncio
import contextlib
import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple

from markupsafe import Markup

from kit import ChoiceError
from widgets.classroom.lobby import Lobby
from widgets.classroom.record import Record
from widgets.classroom.results import Row, as_csv
from widgets.classroom.results_file import ResultsFile
from widgets.classroom.room import Room
from widgets.screens.base import LiveScreen, Screen
from widgets.server.network import Port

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
