"""A class in progress: it tells the disk, the projector and the phones what has changed."""

import asyncio
import contextlib
import secrets
from http import HTTPStatus
from typing import Any

from markupsafe import Markup

from kit import Game
from widgets.classroom import phone
from widgets.classroom.gathering import Gathering
from widgets.classroom.lobby import RoomPresenter
from widgets.classroom.record import Record
from widgets.classroom.results_file import ResultsFile
from widgets.classroom.room import Ballot, Refused, Room
from widgets.server.network import Port

BATCH_SECONDS = 0.01  # votes that come this close together share one write to the disk
GATHER_SECONDS = 0.1  # and these share one redraw
RETRY_SECONDS = 1.0
NOT_YET = "Not counted yet: the teacher's computer can't save it. It will be sent again."


class Session(Gathering):
    screen: RoomPresenter

    def __init__(
        self, game: Game, room: Room, ports: tuple[Port, Port], results: ResultsFile, record: Record
    ) -> None:
        super().__init__(room, ports, record)
        self.results, self.screen = results, RoomPresenter(game, room, self.public)
        self.version = secrets.randbelow(2**48)
        """Of the phones' page. A phone may still hold one from before a crash."""
        self._table = phone.table_for_phones(self.screen)
        self._pages: dict[str | None, Markup] = {}
        """Phones that have voted alike share a page."""
        self._redraw: asyncio.TimerHandle | None = None
        self._ballots: list[Ballot] = []
        """Votes that nobody is shown until they are on the disk."""
        self._write: asyncio.Future[bool] | None = None
        self._unsaved = ""
        """Why the last write failed."""

    def save(self, ended: bool = False) -> dict[str, Any]:
        own = {"results": self.results.save(self.screen.rows), "screen": self.screen.save()}
        return super().save(ended) | own

    def begin(self) -> None:
        self.changed()  # after a crash, the results file may be behind

    def version_for(self, device: str) -> object:
        return self.version

    def restore(self, saved: dict[str, Any]) -> None:
        super().restore(saved)
        self.screen.restore(saved["screen"])
        self._table = phone.table_for_phones(self.screen)

    def act(self, action: str, value: object) -> Markup:
        if self._ballots:
            self._keep()  # they came before this key did
        before = self.phone_page("")
        page = self.screen.handle(action, value)
        self._keep()
        self._table, self._pages = phone.table_for_phones(self.screen), {}
        if self.phone_page("") != before:
            self.version += 1
            self.wake_phones()
        self.changed()
        return page

    async def count(self, ballot: Ballot) -> None:
        """Return once a vote is safe on the disk. One that can't be saved is not counted."""
        self._ballots.append(ballot)
        if not await self.kept():
            raise Refused(HTTPStatus.SERVICE_UNAVAILABLE, NOT_YET)

    async def kept(self) -> bool:
        if self._write is None:
            loop = asyncio.get_running_loop()
            self._write = loop.create_future()
            loop.call_later(BATCH_SECONDS, self._keep)
            self.changed()
        return await asyncio.shield(self._write)

    def phone_page(self, device: str) -> Markup:
        if not self.screen.begun:
            return phone.waiting()
        mine = self.screen.poll.votes.get(device) if self.screen.poll else None
        if mine not in self._pages:
            self._pages[mine] = phone.page(self.screen, self._table, mine)
        return self._pages[mine]

    def wake_phones(self) -> None:
        for device in self.waiting:
            self.wake(device)

    def changed(self) -> None:
        """Bring the results file and the projector up to date, soon."""
        if self._redraw is None:
            self._redraw = asyncio.get_running_loop().call_later(GATHER_SECONDS, self._catch_up)

    def _keep(self) -> None:
        """Count the waiting votes and write the class, with nothing served in between."""
        ballots, write, self._ballots, self._write = self._ballots, self._write, [], None
        before = {poll: dict(poll.votes) for poll in {ballot.poll for ballot in ballots}}
        for poll, device, option in ballots:
            poll.votes[device] = option
        try:
            self.record.keep(self.save())
        except OSError as error:
            for poll, votes in before.items():
                poll.votes = votes
            self._unsaved = error.strerror or str(error)
        else:
            self._unsaved = ""
        if write:
            write.set_result(not self._unsaved)

    def _catch_up(self) -> None:
        self._redraw = None
        if self._unsaved:
            self._keep()
        alarm = self._keep_results()
        if self._unsaved:
            alarm = (
                f"The class can't be saved: {self._unsaved}. Phones hold their votes until it can. "
                "Keep the vote open, and make some room."
            )
        if alarm:
            loop = asyncio.get_running_loop()
            self._redraw = loop.call_later(RETRY_SECONDS, self._catch_up)
        if alarm and alarm != self.screen.alarm:
            _tell(alarm)
        self.screen.alarm = alarm
        page = self.screen.render()
        for show in list(self.projectors):
            show(page)

    def _keep_results(self) -> str:
        """Write the results file, or say why not."""
        path = self.results.path
        try:
            self.results.keep(self.screen.rows)
        except OSError as error:
            return (
                f"The votes can't be saved in {path.name}: {error.strerror}. "
                "Close it in other programs, or export them under “Votes”."
            )
        if self.results.path != path:
            self._keep()
            self.screen.notice = (
                f"Something else has changed {path.name}, "
                f"so the votes now go to {self.results.path.name}."
            )
            _tell(self.screen.notice)
        return ""


def _tell(news: str) -> None:
    with contextlib.suppress(OSError):  # the output may be going to the same full disk
        print(news, flush=True)
