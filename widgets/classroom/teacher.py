"""The presenter's site. It has a port of its own, on loopback, and its controls need a secret."""

import contextlib
import json
import secrets

from markupsafe import Markup
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from widgets.classroom.gathering import Gathering
from widgets.classroom.web import Guarded, Route, site
from widgets.markup import tag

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
