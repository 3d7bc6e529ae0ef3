"""What is a night's own: moves from the seats, the clock, and a page for each phone."""

import asyncio
import contextlib
from dataclasses import replace
from hashlib import sha256
from http import HTTPStatus
from typing import Any

from markupsafe import Markup

from kit import ChoiceError, KitError
from widgets.classroom.gathering import Gathering, Kind, Venue
from widgets.classroom.lobby import Lobby
from widgets.classroom.results import Row
from widgets.classroom.room import Refused
from widgets.night import pool, saving
from widgets.night.host import HostScreen
from widgets.night.night import Night
from widgets.night.seat import SeatScreen
from widgets.night.waiting import Waits
from widgets.screens.base import LiveScreen

TICK_SECONDS = 0.25
FIELDS = {"sit": "name", "bet": "size"}
"""The actions that come from a form, each with its field."""


class NightSession(Gathering):
    kind = Kind("night", "counts", "Host", "Your seat", "seat", "act")
    columns = pool.COLUMNS
    screen: LiveScreen[HostScreen]

    def __init__(self, venue: Venue, night: Night) -> None:
        super().__init__(venue, HostScreen(night, Lobby.of(venue.room, venue.public)))
        self._seats: dict[str, SeatScreen] = {}
        self._pages: dict[str, tuple[object, Markup]] = {}
        self._waits = Waits()
        self._csv = -1, b""
        """With the number of rounds in it."""

    @property
    def night(self) -> Night:
        return self.screen.state.night

    @property
    def rows(self) -> list[Row]:
        return pool.rows(self.night.history)

    def csv(self) -> bytes:
        if self._csv[0] != (rounds := len(self.night.history)):
            self._csv = rounds, super().csv()
        return self._csv[1]

    @property
    def is_empty(self) -> bool:
        return not self.night.people

    @property
    def is_over(self) -> bool:
        return self.night.is_over

    def save(self, ended: bool = False) -> dict[str, Any]:
        return super().save(ended) | {"night": saving.saved(self.night)}

    def restore(self, saved: dict[str, Any]) -> None:
        super().restore(saved)
        self.screen.state = self.screen.state.with_night(saving.restored(saved["night"]))

    def begin(self) -> None:
        super().begin()
        self._keep_time()

    # Changes

    def _change_to(self, night: Night) -> None:
        self.commit(self.screen.state.with_night(night))

    def commit(self, state: HostScreen) -> None:
        try:
            super().commit(state)
        finally:
            self.changed()
        for device, requests in self.waiting.items():
            if requests and self._pages.get(device, (None, ""))[1] != self.phone_page(device):
                self.wake(device)

    async def take(self, device: str, message: dict[str, Any]) -> None:
        seat, action, value = self._seat(device), message.get("action"), message.get("value")
        field = FIELDS.get(str(action))
        text = value.get(field) if field and isinstance(value, dict) else None if field else value
        if not (isinstance(text, str) and action != "resize" and hasattr(seat, f"on_{action}")):
            raise Refused(HTTPStatus.BAD_REQUEST, "That is not something that a seat can do.")
        try:
            seat = replace(seat, turn=message.get("turn")).update(str(action), value)
            if seat.night is not self.night:
                self._change_to(seat.night)
        except KitError as error:
            raise Refused(HTTPStatus.CONFLICT, str(error)) from None
        self._seats[device] = seat
        self._pages.pop(device, None)
        self.wake(device)

    def _keep_time(self) -> None:
        loop = asyncio.get_running_loop()
        loop.call_later(TICK_SECONDS, self._keep_time)
        for table in self._waits.overdue(self.night, loop.time()):
            with contextlib.suppress(ChoiceError):  # the disk is full, which the host is told
                self._change_to(self.night.timed_out(table))

    # Pages

    def _seat(self, device: str) -> SeatScreen:
        seat = self._seats.get(device) or SeatScreen(device, self.night, narrow=True)
        return replace(seat, night=self.night)

    def phone_page(self, device: str) -> Markup:
        """It is drawn again only when its own table has changed."""
        night, number = self.night, self.night.person_on(device)
        sources: list[object] = [night.settings, night.is_over, night.claims.get(device)]
        if number is None or night.is_over:
            sources.append(night.people)
        else:
            me = night.people[number]
            sources.append(number)
            sources += [
                night.tables[me.table],
                [who for who in night.people if who.table == me.table],
            ]
        if self._pages.get(device, (None,))[0] != sources:
            self._pages[device] = sources, self._seat(device).render()
        return self._pages[device][1]

    def version_for(self, device: str) -> object:
        """The page's own hash. A count of changes would tell of those that it doesn't show."""
        return sha256(self.phone_page(device).encode()).hexdigest()[:16]
