"""What is a class's own: votes that share a write, and one page for all who voted alike."""

import asyncio
import secrets
from http import HTTPStatus
from typing import Any

from markupsafe import Markup

from kit import ChoiceError, Game
from widgets.classroom import phone
from widgets.classroom.gathering import Gathering, Kind, Venue
from widgets.classroom.lobby import RoomPresenter
from widgets.classroom.results import COLUMNS, Row
from widgets.classroom.room import Ballot, Refused, read_ballot
from widgets.screens.screen import Move

BATCH_SECONDS = 0.01  # votes that come this close together share one write to the disk
NOT_YET = "Not counted yet: the teacher's computer can't save it. It will be sent again."


class ClassSession(Gathering):
    kind = Kind("class", "votes", "Presenter", "Vote", "phone", "vote")
    columns = COLUMNS
    screen: RoomPresenter

    def __init__(self, venue: Venue, game: Game, first: Move | None = None) -> None:
        """`first` is done while the QR code is still up."""
        super().__init__(venue, RoomPresenter(game, venue.room, venue.public))
        if first:
            self.screen.begin_with(*first)
        self.version = secrets.randbelow(2**48)
        """Of the phones' page. A phone may still hold one from before a crash."""
        self._table = phone.table_for_phones(self.screen)
        self._pages: dict[str | None, Markup] = {}
        self._ballots: list[Ballot] = []
        """Votes that nobody is shown until they are on the disk."""
        self._batch: asyncio.Future[bool] | None = None

    @property
    def rows(self) -> list[Row]:
        return self.screen.rows

    @property
    def is_empty(self) -> bool:
        return not (self.rows or self.room.devices)

    def save(self, ended: bool = False) -> dict[str, Any]:
        return super().save(ended) | {"screen": self.screen.save()}

    def restore(self, saved: dict[str, Any]) -> None:
        super().restore(saved)
        self.screen.restore(saved["screen"])
        self._table = phone.table_for_phones(self.screen)

    def phone_page(self, device: str) -> Markup:
        if not self.screen.begun:
            return phone.waiting()
        mine = self.screen.poll.votes.get(device) if self.screen.poll else None
        if mine not in self._pages:
            self._pages[mine] = phone.page(self.screen, self._table, mine)
        return self._pages[mine]

    def version_for(self, device: str) -> object:
        return self.version

    def act(self, action: str, value: object) -> Markup:
        self._count()  # those votes came before this key did
        before = self.phone_page("")
        page = super().act(action, value)
        self._table, self._pages = phone.table_for_phones(self.screen), {}
        if self.phone_page("") != before:
            self.version += 1
            for device in self.waiting:
                self.wake(device)
        return page

    async def take(self, device: str, message: dict[str, Any]) -> None:
        """Return once a vote is safe on the disk. One that can't be saved is not counted."""
        vote = message.get("question"), message.get("option")
        self._ballots.append(read_ballot(self.screen.polls, device, *vote))
        if not await self._next_write():
            raise Refused(HTTPStatus.SERVICE_UNAVAILABLE, NOT_YET)

    async def joined(self) -> None:
        await self._next_write()

    async def _next_write(self) -> bool:
        """Wait for it, and say whether it reached the disk."""
        if self._batch is None:
            loop = asyncio.get_running_loop()
            self._batch = loop.create_future()
            loop.call_later(BATCH_SECONDS, self._count)
        return await asyncio.shield(self._batch)

    def _count(self) -> None:
        """Count the waiting votes and write the class, with nothing served in between."""
        ballots, batch, self._ballots, self._batch = self._ballots, self._batch, [], None
        if batch is None:
            return
        before = {poll: dict(poll.votes) for poll in {ballot.poll for ballot in ballots}}
        for poll, device, option in ballots:
            poll.votes[device] = option
        try:
            self.write()
        except ChoiceError:
            for poll, votes in before.items():
                poll.votes = votes
            batch.set_result(False)
        else:
            batch.set_result(True)
        self.changed()
