"""A big screen with phones: it shows how to join, and closes or clears the room."""

from collections.abc import Callable

import segno
from markupsafe import Markup

from kit import Game
from kit.words import counted
from widgets.classroom.projector import PresenterScreen, page
from widgets.classroom.questions import PollQuestion
from widgets.classroom.room import Room
from widgets.markup import Child, join, tag
from widgets.screens import controls
from widgets.screens.controls import button, choice, drawer, row, small
from widgets.screens.moment import Moment
from widgets.screens.screen import Screen
from widgets.server.network import Port

UNSHARED = (
    "Phones can't reach this yet. To let them in, run the command again with --share. "
    "Without phones, count a show of hands."
)
NO_NETWORK = "This computer is on no network. Join one or start a hotspot, and run it again."


class Inviting(Screen):
    """A big screen that shows how to join its room."""

    inviting = False
    """Whether the QR code is covering the table."""
    alarm = ""
    """What keeps things from being saved. Unlike a notice, it outlasts the next key."""
    unshared = UNSHARED
    clearing: str
    """What clearing the room does."""
    commit: Callable[[], None] | None = None
    """Writes an action to the disk, or refuses it."""

    def invite(self, room: Room, port: Port) -> None:
        urls = port.shared_urls
        self.room, self.urls = room, urls or [port.url]
        self.trouble = "" if urls else NO_NETWORK if port.shared else self.unshared
        self.qr_code = _qr_code(f"{self.urls[0]}?room={room.code}")

    def keep(self) -> None:
        if self.commit:
            self.commit()

    def on_invite(self, _: str) -> None:
        self.inviting = not self.inviting

    def on_door(self, state: str) -> None:
        self.room.is_closed = state == "closed"

    def on_clear(self, _: str) -> None:
        """Open again, since everybody has to join anew."""
        self.room.clear()
        self.room.is_closed, self.inviting = False, True

    def door(self) -> Markup:
        if self.room.is_closed:
            state = "The room is closed. No new phone can join."
            change = button("Open the room", "door", "open")
        else:
            state = "When everybody is in, close the room. Then no new phone can join."
            change = button("Close the room", "door", "closed")
        clear = choice("Clear the room", "clear", "")
        return drawer("The room", small(state), row(change), small(self.clearing), row(clear))

    def corner(self) -> Markup:
        return tag(
            "span",
            tag("span", _typed(self.urls[0]), " · room ", tag("b", self.room.code)),
            tag("span", f"{len(self.room.devices)} joined", self.room.is_closed and " · closed"),
            controls.toggle("QR code", "invite", "", self.inviting, "kt-quiet"),
            cls="kt-row",
        )

    def alarm_bell(self) -> Child:
        return self.alarm and tag("p", self.alarm, cls="kt-notice kt-alarm", role="alert")

    def invitation(self) -> Child:
        others = [small(f"If that fails, try {_typed(url)}") for url in self.urls[1:3]]
        words = join(
            tag("p", "Scan the square, or open"),
            tag("p", _typed(self.urls[0]), cls="kt-address"),
            tag("p", "and type the room code"),
            tag("p", self.room.code, cls="kt-room-code"),
            tag("p", f"{counted(len(self.room.devices), 'device')} in the room"),
            others,
            self.room.is_closed and tag("p", "The room is closed to new phones.", cls="kt-aside"),
            self.trouble and tag("p", self.trouble, cls="kt-aside"),
        )
        return tag("div", self.qr_code, tag("div", words, cls="kt-stack"), cls="kt-lobby")


class RoomPresenter(PresenterScreen, Inviting):
    begun = False
    """Whether the class has been shown the table yet."""
    settings_kept = (*PresenterScreen.settings_kept, "inviting", "begun")
    clearing = (
        "If strangers have joined, clear the room. Every phone must join again, and its vote on an "
        "open question is dropped."
    )

    def __init__(self, game: Game, room: Room, port: Port) -> None:
        super().__init__(game)
        self.invite(room, port)
        self.inviting, self.begun = True, False
        self.by_hand, self.full_screen = bool(self.trouble), True

    def holders(self) -> list[object]:
        return [*super().holders(), self.room]

    def go(self, moment: Moment) -> None:
        super().go(moment)
        self.inviting, self.begun = False, True

    def begin_with(self, action: str, value: str) -> None:
        super().begin_with(action, value)
        self.inviting, self.begun = True, False

    def handle(self, action: str, value: object = "") -> Markup:
        # Nothing should happen to a hand while the QR code hides it.
        covered = self.inviting and action in ("next", "back", "ask", "skip", "again", "odds")
        return super().handle("invite" if covered else action, value)

    def drop_votes_from_outside(self) -> None:
        """Whoever was cleared out, and has joined again, must not have two."""
        if (poll := self.poll) and poll.phase == "open":
            poll.votes = {
                name: vote for name, vote in poll.votes.items() if name in self.room.devices
            }

    def on_back(self, _: str) -> None:
        super().on_back(_)
        self.drop_votes_from_outside()

    def take_up_vote(self, question: PollQuestion) -> None:
        super().take_up_vote(question)
        self.drop_votes_from_outside()

    def on_clear(self, _: str) -> None:
        super().on_clear(_)
        self.drop_votes_from_outside()

    def on_invite(self, _: str) -> None:
        super().on_invite(_)
        self.begun = True

    def on_full_screen(self, _: str) -> None:
        """The page is always full, and its script asks the browser for the rest of the screen."""

    def body(self) -> Markup:
        cover = self.invitation() if self.inviting else None
        keys = controls.keys(q="invite", Q="invite")
        return join(page(self, self.corner(), cover, self.door()), keys, self.alarm_bell())

    def announcement(self) -> str:
        invited = f"To join, open {self.urls[0]} and type {' '.join(self.room.code)}."
        return invited if self.inviting else super().announcement()


def _typed(url: str) -> str:
    return url.removeprefix("http://").rstrip("/")


def _qr_code(url: str) -> Markup:
    picture = segno.make(url, error="m", micro=False).svg_data_uri(light="#fff", omitsize=True)
    return tag("img", src=picture, alt=f"QR code for {url}")
