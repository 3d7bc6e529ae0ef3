"""A room's two sites: one for the phones, and one on loopback for the big screen."""

import asyncio
import contextlib
import json
import logging
import secrets
import signal
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from markupsafe import Markup
from tornado.web import Application, RequestHandler, stream_request_body
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from widgets import screens
from widgets.hosts.network import Listener, Port, allow_many_sockets, interruption
from widgets.hosts.room.gathering import Gathering
from widgets.hosts.room.lobby import LARGEST_REQUEST, EntranceScreen, Refused
from widgets.hosts.room.projector import STATIC
from widgets.markup import document, tag

LOCAL_NAMES = ("127.0.0.1", "localhost")
# The pages run only our one script, and can load nothing from elsewhere, whatever a name holds.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
    "connect-src 'self' ws://127.0.0.1:* ws://localhost:*; form-action 'none'; "
    "base-uri 'none'; frame-ancestors 'none'"
)
Route = tuple[str, type[RequestHandler], dict[str, Any]]


class Guarded(RequestHandler):
    """Sets the headers that every answer has, and words its errors plainly."""

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        self.set_header("Content-Security-Policy", POLICY)
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "no-store")

    def compute_etag(self) -> None:
        return None

    def prepare(self) -> None:
        # A web page elsewhere can reach us through its visitor, under its own name or ours.
        request, names = self.request, self.settings["names"]
        origin = request.headers.get("Origin")
        if names and request.host_name not in names:
            self.refuse(403, f"Open this page at {names[0]}, and not by another name.")
        elif origin not in (None, f"http://{request.host}", f"https://{request.host}"):
            self.refuse(403, "Requests from another site are refused.")

    def refuse(self, status: int, message: str, **more: str) -> None:
        self.set_status(status)
        self.finish({"error": message, **more})

    def write_error(self, status_code: int, **_: Any) -> None:
        ours = "Sorry, that went wrong on our side. Try again."
        theirs = "There is nothing like that here. Open the address on the big screen."
        self.finish({"error": ours if status_code >= 500 else theirs})


class Missing(Guarded):
    def prepare(self) -> None:
        self.send_error(404)


class Text(Guarded):
    """One text, read at start-up, so that no request ever names a file."""

    def initialize(self, kind: str, text: str) -> None:
        self.kind, self.text = kind, text

    def get(self) -> None:
        self.set_header("Content-Type", f"text/{self.kind}; charset=utf-8")
        self.write(self.text)


def site(name: str, title: str, content: Markup) -> list[Route]:
    """The routes of a page that `static/<name>.js` brings to life."""
    head = (
        tag("link", rel="stylesheet", href="/page.css"),
        tag("script", src="/page.js", defer=True),
    )
    main = tag("h1", "Kitchen Table"), tag("div", content, id="screen", cls="kt")
    style = screens.STYLE + screens.read_files(STATIC / "presenter.css", STATIC / "page.css")
    code = screens.SCRIPT + screens.read_files(STATIC / "page.js", STATIC / f"{name}.js")
    return [
        ("/", Text, {"kind": "html", "text": document(title, head, main, f"kt-{name}-page")}),
        ("/page.css", Text, {"kind": "css", "text": style}),
        ("/page.js", Text, {"kind": "javascript", "text": code}),
    ]


TOO_LARGE = f"That request is too large: {LARGEST_REQUEST:,} bytes is the most."


def phone_routes(session: Gathering) -> list[Route]:
    kind = session.kind
    entrance = EntranceScreen().render() + tag("i", hidden=True, data_call=kind.phone_call)
    calls = {"/join": Join, "/news": News, f"/{kind.phone_call}": Act}
    return [
        *site("phone", kind.phone_title, entrance),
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
            self.finish(self.session.answer(self.device))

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
        self.wake = asyncio.Event()
        await self.session.news(self.device, message.get("version"), self.wake)

    def on_connection_close(self) -> None:
        super().on_connection_close()
        if self.wake:
            self.wake.set()


WRONG_SECRET = 4403  # a closing code that presenter.js knows
BAD_MESSAGE = 1003
NEWS = "<!--news-->"  # starts a page that is not the answer to an action


def big_screen_routes(session: Gathering) -> list[Route]:
    notice = tag("p", cls="kt-notice", role="alert", data_command=session.kind.noun)
    page = site("presenter", session.kind.host_title, notice)
    return [*page, ("/controls", Controls, {"session": session})]


class Controls(Guarded, WebSocketHandler):
    """Takes the secret first. After that each message is an action, answered with the page."""

    def initialize(self, session: Gathering) -> None:
        self.session = session

    def on_message(self, message: str | bytes) -> None:
        if self.show_news in self.session.projectors:
            self.act(message)
        elif isinstance(message, str) and secrets.compare_digest(
            message.encode(), self.session.secret.encode()
        ):
            self.session.projectors.add(self.show_news)
            self.show_news(self.session.screen.render())
        else:
            self.close(WRONG_SECRET, "That is not this class's secret.")

    def act(self, message: str | bytes) -> None:
        with contextlib.suppress(ValueError, RecursionError):
            match json.loads(message):
                case {"action": str(action), "value": str() | dict() as value} if hasattr(
                    self.session.screen, f"on_{action}"
                ):
                    return self.show(self.session.act(action, value))
        return self.close(BAD_MESSAGE, "That is not one of the presenter's actions.")

    def show_news(self, page: Markup) -> None:
        self.show(f"{NEWS}{page}")

    def show(self, page: str) -> None:
        with contextlib.suppress(WebSocketClosedError):
            # A page that closes in mid-sentence is no news.
            self.write_message(str(page)).add_done_callback(
                lambda sent: sent.cancelled() or sent.exception()
            )

    def on_close(self) -> None:
        self.session.projectors.discard(self.show_news)


LARGEST_ACTION = 2**18  # bytes: room for the longest play code


def run(session: Gathering, on_ready: Callable[[], None]) -> bool:
    """Serve until stopped, and say whether it was by Ctrl-C, rather than by a shutdown."""
    allow_many_sockets()
    logging.getLogger("tornado").setLevel(logging.ERROR)  # a visitor's bad request is no news
    return asyncio.run(_serve(session, on_ready))


async def _serve(session: Gathering, on_ready: Callable[[], None]) -> bool:
    loop, ctrl_c = asyncio.get_running_loop(), asyncio.Event()
    with interruption() as interrupted:

        def end_the_class() -> None:
            ctrl_c.set()
            interrupted.set()

        signal.signal(signal.SIGINT, lambda *_: loop.call_soon_threadsafe(end_the_class))
        servers = [
            _listen(session.public, phone_routes(session)),
            _listen(session.private, big_screen_routes(session)),
        ]
        session.begin()
        on_ready()
        await interrupted.wait()
        logging.disable()  # each request that is cut short would log a traceback
        for server in servers:
            server.stop()
            await server.close_all_connections()
    return ctrl_c.is_set()


def _listen(port: Port, routes: list[Route]) -> Listener:
    application = Application(
        list(routes),
        default_handler_class=Missing,
        log_function=lambda handler: None,
        websocket_max_message_size=LARGEST_ACTION,
        names=() if port.shared else (port.address, *LOCAL_NAMES),
    )
    server = Listener(
        application,
        max_header_size=2**15,
        max_body_size=2**16,
        idle_connection_timeout=60,
        body_timeout=10,
    )
    server.add_sockets(port.sockets)
    return server
