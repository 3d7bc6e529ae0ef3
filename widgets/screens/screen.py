"""The base of every screen, with the one wrapper that keeps tracebacks from learners."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from markupsafe import Markup

from kit.errors import KitError
from widgets.markup import join, prose, tag

log = logging.getLogger("kitchen-table")
OUR_FAULT = "Sorry, that went wrong on our side, and nothing has changed. Try something else."


class Screen:
    """State, a `body` that renders it, and an `on_<action>(value)` method for each control.

    A handler replaces attributes rather than changing them in place, so that a failed action can
    be undone by putting the old attributes back.
    """

    label = "Kitchen Table"
    """What a screen reader calls this part of the page."""
    link_name: ClassVar[str] = ""
    """A link that ends in '#<link_name>=<text>' sends the text to `on_open`."""
    narrow = False
    """Whether the screen is as narrow as a phone."""
    notice = ""
    """What was wrong with the last action."""

    def body(self) -> Markup:
        raise NotImplementedError

    def announcement(self) -> str:
        """What a screen reader says after an action."""
        return ""

    def picture(self) -> str:
        """An SVG that stands in for the screen in a saved notebook, or ''."""
        return ""

    def save(self) -> dict[str, Any] | None:
        """JSON from which `restore` carries on after a reload. It never goes to the browser."""
        return None

    def restore(self, saved: dict[str, Any]) -> None:
        """Carry on from what `save` gave."""

    def on_resize(self, value: str) -> None:
        self.narrow = value == "narrow"

    def handle(self, action: str, value: Any = "") -> Markup:
        """Carry out an action and render the result. If either fails, nothing changes."""
        if action != "resize":
            self.notice = ""
        with self.guarded():
            handler: Callable[[Any], None] = getattr(self, f"on_{action}")
            handler(value)
            return self.render()
        return self.render()

    @contextmanager
    def guarded(self) -> Iterator[None]:
        before = dict(vars(self))
        try:
            yield
        except Exception as error:
            self.__dict__ = before
            self.notice = str(error) if isinstance(error, KitError) else OUR_FAULT
            if not isinstance(error, KitError):
                log.exception("%s failed", self.label)
                if os.environ.get("KITCHEN_TABLE_STRICT"):
                    raise

    def render(self) -> Markup:
        # Both regions are always there, because a screen reader announces only their changes.
        return join(
            tag("p", prose(self.notice), cls="kt-notice", role="alert"),
            tag("div", self.body(), cls="kt-body"),
            tag("p", self.announcement(), cls="kt-unseen", role="status"),
        )

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        from widgets.screens.panel import Panel

        return Panel(self).bundle()

    def __repr__(self) -> str:
        return f"<{self.label}>"
