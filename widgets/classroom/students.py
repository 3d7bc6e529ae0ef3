"""The phones' site: join a room, wait for news, vote or move. Nothing else is on this port."""

import asyncio
import contextlib
import json
from http import HTTPStatus
from typing import Any

from tornado.web import stream_request_body

from widgets.classroom.gathering import Gathering
from widgets.classroom.lobby import EntranceScreen
from widgets.classroom.room import LARGEST_REQUEST, Refused
from widgets.classroom.web import Guarded, Route, site

WAIT_SECONDS = 20  # shorter than the half minute after which some routers drop a quiet line
MOST_WAITING = 4  # for one device; any more are answered at once
TOO_LARGE = f"That request is too large: {LARGEST_REQUEST:,} bytes is the most."


def phone_routes(session: Gathering) -> list[Route]:
    kind = session.kind
    calls = {"/join": Join, "/news": News, f"/{kind.phone_call}": Act}
    return [
        *site("phone", kind.phone_title, EntranceScreen().render(), "line", kind.phone_script),
        *((path, call, {"session": session}) for path, call in calls.items()),
    ]


@stream_request_body
class Call(Guarded):
    """Takes a JSON object with the room's code, and answers with the device's page."""

    def initialize(self, session: Gathering) -> None:
        self.session, self.body = session, b""
        # Browsers share cookies between ports, so two classes on one laptop need two names.
        self.cookie = f"kitchen-table-{session.room.code}"
        self.device = self.get_cookie(self.cookie) or ""
        self.address = self.request.remote_ip or ""

    def prepare(self) -> None:
        length = self.request.headers.get("Content-Length", "")
        if length.isdecimal() and (len(length) > 9 or int(length) > LARGEST_REQUEST):
            self.refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, TOO_LARGE)
        else:
            super().prepare()

    def data_received(self, chunk: bytes) -> None:
        self.body = (self.body + chunk)[: LARGEST_REQUEST + 1]

    async def post(self) -> None:
        try:
            await self.carry_out(self.message())
        except Refused as refusal:
            more = {}
            if refusal.status == HTTPStatus.FORBIDDEN:
                more = {"html": str(EntranceScreen(notice=str(refusal)).render())}
            elif refusal.status == HTTPStatus.TOO_MANY_REQUESTS:
                self.set_header("Retry-After", 1)
            self.refuse(refusal.status, str(refusal), **more)
        else:
            page = self.session.phone_page(self.device)
            self.finish({"version": self.session.version_for(self.device), "html": page})

    def message(self) -> dict[str, Any]:
        if len(self.body) > LARGEST_REQUEST:
            raise Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, TOO_LARGE)
        with contextlib.suppress(ValueError, RecursionError):
            if isinstance(message := json.loads(self.body), dict):
                return message
        raise Refused(HTTPStatus.BAD_REQUEST, "Send a JSON object, with the room code as 'room'.")

    async def carry_out(self, message: dict[str, Any]) -> None:
        raise NotImplementedError


class Join(Call):
    async def carry_out(self, message: dict[str, Any]) -> None:
        self.device = self.session.room.join(message.get("room"), self.device, self.address)
        self.set_cookie(self.cookie, self.device, expires_days=1, httponly=True, samesite="Lax")
        await self.session.joined()


class Act(Call):
    async def carry_out(self, message: dict[str, Any]) -> None:
        self.session.room.admit(message.get("room"), self.device, self.address)
        await self.session.take(self.device, message)


class News(Call):
    """Holds its answer until the page is no longer the version that the phone has."""

    wake: asyncio.Event | None = None

    async def carry_out(self, message: dict[str, Any]) -> None:
        self.session.room.admit(message.get("room"), self.device, self.address)
        waiting = self.session.waiting.setdefault(self.device, set())
        has_it = message.get("version") == self.session.version_for(self.device)
        if has_it and len(waiting) < MOST_WAITING:
            self.wake = asyncio.Event()
            waiting.add(self.wake)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(WAIT_SECONDS):
                    await self.wake.wait()
            waiting.remove(self.wake)

    def on_connection_close(self) -> None:
        super().on_connection_close()
        if self.wake:
            self.wake.set()
