"""A class in progress: it tells the projector, the phones and the results file what has changed."""

import asyncio
import secrets
from collections.abc import Callable

from markupsafe import Markup

from kit import Game
from widgets.classroom import phone
from widgets.classroom.lobby import RoomPresenter
from widgets.classroom.results import ResultsFile
from widgets.classroom.room import Room
from widgets.server.network import Port

GATHER_SECONDS = 0.1  # votes that come this close together share one redraw


class Session:
    def __init__(self, game: Game, port: Port, results: ResultsFile) -> None:
        self.room, self.results = Room(), results
        self.screen = RoomPresenter(game, self.room, port)
        self.secret = secrets.token_urlsafe(24)
        self.projectors: set[Callable[[Markup], None]] = set()
        self.waiting: dict[str, set[asyncio.Event]] = {}
        """By device, the requests that wait for the phones' page to change."""
        self.version = 0
        self._table = phone.table_for_phones(self.screen)
        self._pages: dict[str | None, Markup] = {}
        """Phones that have voted alike share a page."""
        self._redraw: asyncio.TimerHandle | None = None

    def act(self, action: str, value: object) -> Markup:
        """Do what the teacher asks, and return the presenter's page."""
        before = self.phone_page("")
        page = self.screen.handle(action, value)
        self._table, self._pages = phone.table_for_phones(self.screen), {}
        if self.phone_page("") != before:
            self.version += 1
            self.wake_phones()
        self.changed()
        return page

    def phone_page(self, device: str) -> Markup:
        if not self.screen.begun:
            return phone.waiting()
        mine = self.screen.poll.votes.get(device) if self.screen.poll else None
        if mine not in self._pages:
            self._pages[mine] = phone.page(self.screen, self._table, mine)
        return self._pages[mine]

    def wake_phones(self) -> None:
        for requests in self.waiting.values():
            for request in requests:
                request.set()

    def changed(self) -> None:
        """Save the results and redraw the projector, soon."""
        if self._redraw is None:
            self._redraw = asyncio.get_running_loop().call_later(GATHER_SECONDS, self._catch_up)

    def _catch_up(self) -> None:
        self._redraw = None
        try:
            self.results.keep(self.screen.rows)
        except OSError as error:
            self.screen.notice = (
                f"The votes can't be saved in {self.results.path.name}: {error.strerror}. "
                "Close it in other programs, or export them under “Votes”."
            )
        page = self.screen.render()
        for show in list(self.projectors):
            show(page)
