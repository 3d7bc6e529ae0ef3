"""A night in progress. Every change reaches the disk before any screen, or else is not made."""

import asyncio
import contextlib
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path
from typing import Any

from markupsafe import Markup

from kit import ChoiceError, KitError
from widgets.classroom.gathering import Gathering
from widgets.classroom.record import Record
from widgets.classroom.room import Refused, Room
from widgets.night import pool, saving
from widgets.night.host import HostScreen
from widgets.night.night import Night
from widgets.night.seat_page import SeatScreen
from widgets.night.waiting import Waits
from widgets.server.network import Port

GATHER_SECONDS, TICK_SECONDS = 0.05, 0.25
FIELDS = {"sit": "name", "bet": "size"}
"""The actions that come from a form, each with its field."""


class NightSession(Gathering):
    screen: HostScreen

    def __init__(
        self,
        night: Night,
        room: Room,
        ports: tuple[Port, Port],
        record: Record,
        results: Path | None,
    ) -> None:
        super().__init__(room, ports, record)
        self.night, self.results, self.screen = night, results, HostScreen(room, self.public)
        self.screen.night = night
        self._seats: dict[str, SeatScreen] = {}
        self._pages: dict[str, tuple[object, Markup]] = {}
        self._waits = Waits()
        self._rounds_written = 0
        self._redraw: asyncio.TimerHandle | None = None

    def save(self, ended: bool = False) -> dict[str, Any]:
        return super().save(ended) | {
            "results": self.results and str(self.results),
            "night": saving.saved(self.night),
        }

    def begin(self) -> None:
        self._keep_time()
        self.changed()

    def close(self) -> None:
        """A night that nobody came to leaves no file."""
        try:
            self.write_results()
        finally:
            self.record.close() if self.night.people else self.record.discard()

    # Changes

    def commit(self, night: Night) -> None:
        if night is self.night:
            return
        before, self.night = self.night, night
        try:
            self.record.keep(self.save())
        except OSError as error:
            self.night = before
            why = error.strerror
            self.screen.alarm = f"The night can't be saved: {why}. Nothing moves until it can."
            raise ChoiceError(self.screen.alarm) from None
        finally:
            self.changed()
        self.screen.alarm = ""
        for device, requests in self.waiting.items():
            if requests and self._pages.get(device, (None, ""))[1] != self.phone_page(device):
                self.wake(device)

    async def kept(self) -> bool:
        with contextlib.suppress(OSError):  # a device is saved again with its first move
            self.record.keep(self.save())
        self.changed()
        return True

    def act(self, action: str, value: object) -> Markup:
        screen = self.screen
        screen.night = self.night
        screen.handle(action, value)
        with screen.guarded():
            self.commit(screen.night)
        screen.night = self.night
        return screen.render()

    def act_for(self, device: str, action: object, value: object, turn: object) -> None:
        seat = self._seat(device)
        field = FIELDS.get(str(action))
        text = value.get(field) if field and isinstance(value, dict) else None if field else value
        if not (isinstance(text, str) and action != "resize" and hasattr(seat, f"on_{action}")):
            raise Refused(HTTPStatus.BAD_REQUEST, "That is not something that a seat can do.")
        seat.turn = turn
        try:
            with seat.whole_or_not_at_all():
                getattr(seat, f"on_{action}")(value)
                self.commit(seat.night)
        except KitError as error:
            raise Refused(HTTPStatus.CONFLICT, str(error)) from None
        self._pages.pop(device, None)
        self.wake(device)

    def _keep_time(self) -> None:
        loop = asyncio.get_running_loop()
        loop.call_later(TICK_SECONDS, self._keep_time)
        for table in self._waits.overdue(self.night, loop.time()):
            with contextlib.suppress(ChoiceError):  # the disk is full, which the host is told
                self.commit(self.night.out_of_patience(table))

    # Pages

    def _seat(self, device: str) -> SeatScreen:
        seat = self._seats.setdefault(device, SeatScreen(device))
        seat.night = self.night
        return seat

    def phone_page(self, device: str) -> Markup:
        """It is drawn again only when its own table has changed."""
        night, number = self.night, self.night.person_on(device)
        sources: list[object] = [night.settings, night.is_over, night.claims.get(device)]
        if number is None or night.is_over:
            sources.append(night.people)
        else:
            me = night.people[number]
            sources += [me, night.tables[me.table], night.at(me.table)]
        if self._pages.get(device, (None,))[0] != sources:
            self._pages[device] = sources, self._seat(device).render()
        return self._pages[device][1]

    def version_for(self, device: str) -> object:
        """The page's own hash. A count of changes would tell of those that it doesn't show."""
        return sha256(self.phone_page(device).encode()).hexdigest()[:16]

    def changed(self) -> None:
        if self._redraw is None:
            self._redraw = asyncio.get_running_loop().call_later(GATHER_SECONDS, self._catch_up)

    def _catch_up(self) -> None:
        self._redraw, self.screen.night = None, self.night
        try:
            self.write_results()
        except KitError as error:
            self.screen.alarm = f"{error} The counts are kept, and will be saved when they can be."
        page = self.screen.render()
        for show in list(self.projectors):
            show(page)

    def write_results(self) -> None:
        if self.results and self._rounds_written != len(self.night.history):
            pool.as_rows(self.night.history).to_csv(self.results)
            self._rounds_written = len(self.night.history)
