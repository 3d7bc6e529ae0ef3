"""A class or a night in progress: one loop between its big screen, its phones and the disk."""

import asyncio
import contextlib
import secrets
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from markupsafe import Markup

from kit import KitError
from widgets.hosts.network import CannotStart, Port, open_port
from widgets.hosts.room.lobby import Lobby, Refused, Room, RoomScreen
from widgets.hosts.room.record import Record, ResultsFile, SavedRoom
from widgets.screens.screen import LiveScreen

GATHER_SECONDS = 0.05  # changes that come this close together share one redraw
BATCH_SECONDS = 0.01  # the least time between two writes for phones, whose moves share the second
RETRY_SECONDS = 1.0
TICK_SECONDS = 0.25
WAIT_SECONDS = 20  # shorter than the half minute after which some routers drop a quiet line
MOST_WAITING = 4  # for one device; any more are answered at once

Change: TypeAlias = Callable[[RoomScreen], RoomScreen]
Opener: TypeAlias = Callable[[Lobby], RoomScreen]
"""Makes the first state of a class or a night."""


class NotSaved(KitError):
    """The disk refused a change, so it was not made."""


_ASIDE = ThreadPoolExecutor(1)
"""One thread, so that many hints at once take no more of the interpreter than one does."""


class Venue(NamedTuple):
    room: Room
    public: Port
    """For the phones."""
    private: Port
    """For the big screen. It is never shared."""
    record: Record
    results: ResultsFile | None


class Gathering:
    """Runs a `RoomScreen` as a `LiveScreen` that stores in a record and publishes to phones."""

    def __init__(self, venue: Venue, state: RoomScreen) -> None:
        self.room, self.public, self.private, self.record, self.results = venue
        self.screen, self.kind = LiveScreen(state, self._store, self._publish), state.kind
        self.secret, self.started = secrets.token_urlsafe(24), time.time()
        self.projectors: set[Callable[[Markup], None]] = set()
        self._waiting: dict[str, dict[asyncio.Event, str]] = {}
        """By device, each request for news, with the version that it has."""
        self._queue: list[tuple[Change, asyncio.Future[Exception | None]]] = []
        self._next_batch = 0.0
        self._pages: dict[Hashable, tuple[object, tuple[str, str]]] = {}
        self._clearings = 0
        self._redraw: asyncio.TimerHandle | None = None
        self._unsaved = ""
        """Why the last write failed."""

    @property
    def state(self) -> RoomScreen:
        return self.screen.state

    # Updating

    def begin(self) -> None:
        """The server has started."""
        self._redraw_soon()  # after a crash, the results file may be behind
        self._keep_time()

    def act(self, action: str, value: object) -> Markup:
        """Do what the big screen asks, and return its page."""
        self._commit_queue()  # those moves came before this key did
        self._redraw_soon()
        return self.screen.handle(action, value)

    async def take(self, device: str, message: dict[str, Any]) -> None:
        """Return once a phone's move is safe on the disk, or raise `Refused`."""
        if work := self.state.slow_part(device, message):
            with contextlib.suppress(Exception):  # the move itself will meet it, and say so
                await asyncio.get_running_loop().run_in_executor(_ASIDE, work)
        error = await self._queued(lambda state: state.from_phone(device, message))
        if isinstance(error, NotSaved) and self.kind.not_yet:
            raise Refused(HTTPStatus.SERVICE_UNAVAILABLE, self.kind.not_yet)
        if error:
            raise Refused(HTTPStatus.CONFLICT, str(error)) if isinstance(error, KitError) else error

    async def joined(self) -> None:
        """A device is in even if it can't be saved, since it is saved with its first move."""
        self.screen.state = self.state.with_lobby(devices=tuple(self.room.devices))
        await self._queued(replace)

    async def _queued(self, change: Change) -> Exception | None:
        """Make a change with any others that are waiting, and say what stopped it."""
        loop = asyncio.get_running_loop()
        if not self._queue:
            loop.call_later(self._next_batch - time.monotonic(), self._commit_queue)
        outcome: asyncio.Future[Exception | None] = loop.create_future()
        self._queue.append((change, outcome))
        return await asyncio.shield(outcome)

    def _commit_queue(self) -> None:
        if not self._queue:
            return
        (changes, outcomes), self._queue = zip(*self._queue, strict=True), []
        for outcome, error in zip(outcomes, self.screen.commit_together(changes), strict=True):
            outcome.set_result(error)
        self._next_batch = time.monotonic() + BATCH_SECONDS

    def _keep_time(self) -> None:
        asyncio.get_running_loop().call_later(TICK_SECONDS, self._keep_time)
        self._commit_queue()
        if (state := self.state.at_time(time.monotonic())) is not self.state:
            with contextlib.suppress(NotSaved):  # which the host is told
                self.screen.commit(state)

    # Storing

    def save(self, state: RoomScreen, ended: bool = False) -> dict[str, Any]:
        return {
            "started": self.started,
            "ended": ended or state.is_over,
            "over": state.is_over,
            "room": self.room.code,
            "devices": list(state.lobby.devices),
            "closed": state.lobby.is_closed,
            "secret": self.secret,
            "address": self.public.address,
            "shared": self.public.shared,
            "port": self.public.number,
            "presenter_port": self.private.number,
            "results": self.results and self.results.save(),
            **state.for_record(),
        }

    def _store(self, state: RoomScreen) -> None:
        try:
            if self.record.keep(self.save(state)):  # a hint, say, is nobody else's news
                self._redraw_soon()
        except OSError as error:
            self._redraw_soon()
            raise NotSaved(self._note_unsaved(error)) from None

    def write(self, *, even_unchanged: bool = False) -> None:
        """Save things as they stand. If that fails, the host will be told."""
        try:
            self.record.keep(self.save(self.state), even_unchanged=even_unchanged)
            self._unsaved = "" if even_unchanged else self._unsaved
        except OSError as error:
            self._note_unsaved(error)

    def _note_unsaved(self, error: OSError) -> str:
        self._unsaved = (
            f"The {self.kind.noun} can't be saved: {error.strerror}. "
            "Nothing changes until the disk has space."
        )
        return self._unsaved

    # Publishing

    def _publish(self) -> None:
        """The room follows its lobby, and each waiting phone whose page has changed is answered."""
        lobby, version_for = self.state.lobby, cache(self._version)
        self.room.is_closed = lobby.is_closed
        if lobby.clearings != self._clearings:
            self._clearings, self._pages = lobby.clearings, {}
            self.room.clear(lobby.devices)
        for device, requests in list(self._waiting.items()):
            if is_out := device not in self.room.devices:
                del self._waiting[device]
            for request, version in requests.items():
                if is_out or version != version_for(self.state.follows(device)):
                    request.set()

    async def news(self, device: str, version: object, request: asyncio.Event) -> None:
        """Return once the device's page is not of this version, or the request is set."""
        waiting, current = self._waiting.setdefault(device, {}), self.answer(device)["version"]
        if version == current and len(waiting) < MOST_WAITING:
            waiting[request] = current
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(WAIT_SECONDS):
                    await request.wait()
            del waiting[request]

    def answer(self, device: str) -> dict[str, str]:
        """What a phone is sent."""
        return {"version": self._version(self.state.follows(device)), "html": self._page(device)[0]}

    def _version(self, device: str) -> str:
        return self._page(device)[1]

    def _page(self, device: str) -> tuple[str, str]:
        """With its hash as its version. A count of changes would tell of those it doesn't show."""
        name, sources = self.state.phone_sources(device)
        if name not in self._pages or self._pages[name][0] != sources:
            page = self.state.phone_screen(device).render()
            self._pages[name] = sources, (page, sha256(page.encode()).hexdigest()[:16])
        return self._pages[name][1]

    def _redraw_soon(self) -> None:
        """The big screen, and the results file with it."""
        if self._redraw is None:
            self._redraw = asyncio.get_running_loop().call_later(GATHER_SECONDS, self._catch_up)

    def _catch_up(self) -> None:
        self._redraw, alarm = None, self.keep_results()
        if self._unsaved:
            self.screen.say("")  # the alarm says the same, for as long as it is true
            self.write(even_unchanged=True)  # only a real write shows that there is room
        if alarm := self._unsaved or alarm:
            self._redraw = asyncio.get_running_loop().call_later(RETRY_SECONDS, self._catch_up)
        if alarm and alarm != self.state.lobby.alarm:
            _tell(alarm)
        self.screen.state = self.state.with_lobby(alarm=alarm)
        page = self.screen.render()
        for show in list(self.projectors):
            show(page)

    # The results file

    def csv(self) -> bytes:
        return self.state.csv(self.results.separator if self.results else ",")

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
        if results and self.csv().count(b"\n") > 1:  # more than its headings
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
        if ended and self.state.is_empty:
            self.record.discard()
        else:
            with contextlib.suppress(OSError):
                self.record.keep(self.save(self.state, ended))
            self.record.close()
        return said


def _tell(news: str) -> None:
    with contextlib.suppress(OSError):  # the output may be going to the same full disk
        print(news, flush=True)


def begin(
    opener: Opener, room: Room, public: Port, results: ResultsFile | None, *, or_beside: bool = True
) -> Gathering:
    """A new one, already on the disk. With `or_beside`, its results may take another name."""
    state = opener(Lobby.of(room, public))
    noun = state.kind.noun
    venue = Venue(room, public, open_port(0), Record(noun, room.code, Path.cwd()), results)
    session = Gathering(venue, state)
    folders = [Path.cwd()]
    if results:
        results.reserve(session.csv(), or_beside=or_beside)
        folders.append(results.path.parent)  # in case the first is read-only
    for folder in folders:
        session.record = Record(noun, room.code, folder)
        try:
            session.record.keep(session.save(state))
        except OSError as error:
            session.record.discard()
            why = error.strerror
        else:
            return session
    if results:
        results.give_back(session.csv())
    raise CannotStart(f"The {noun} can't be saved in {folder}: {why}.")


def resume(kept: SavedRoom, opener: Opener, public: Port) -> Gathering:
    """A saved one, with the ports, the room code and the secret that its screens know."""
    record, saved = kept
    try:
        private = open_port(saved["presenter_port"])  # the one that the big screen knows
    except CannotStart:
        private = open_port(0)
    room = Room(code=saved["room"], devices=saved["devices"])
    room.is_closed = saved["closed"]
    fresh = opener(Lobby.of(room, public))
    try:
        state = fresh.from_record(saved)
    except ValueError as error:  # such as a game that is no longer installed
        raise CannotStart(f"Room {room.code} can't be resumed. {error}") from None
    session = Gathering(Venue(room, public, private, record, kept.results), state)
    session.secret, session.started = saved["secret"], saved["started"]
    session.write()
    session.keep_results()
    return session


def same_port(kept: SavedRoom, number: int | None, share: bool, address: str | None) -> Port:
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


def news_of_resuming(kept: SavedRoom, session: Gathering) -> Iterator[str]:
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
