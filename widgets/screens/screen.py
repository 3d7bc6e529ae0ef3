"""The base of every screen, with the one wrapper that keeps tracebacks from learners."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from markupsafe import Markup

from kit import Game
from kit.errors import KitError
from kit.work import Work
from widgets.markup import join, prose, tag
from widgets.screens.base import (
    LONGEST_NOTICE,
    OUR_FAULT,
    STARTED_AFRESH,
    Action,
    Storage,
    log,
    report,
)
from widgets.screens.blame import complaint, users_line
from widgets.screens.device import Kept
from widgets.screens.job import Job
from widgets.screens.snapshot import snapshot

Move = Action
__all__ = ["OUR_FAULT", "STARTED_AFRESH", "Move", "Screen"]


class Screen:
    """State, a `body` that renders it, and an `on_<action>(value)` method for each control.

    A handler replaces attributes rather than changing them in place, so that a failed action can
    be undone by putting the old attributes back.
    """

    title = "Kitchen Table"
    """What a screen reader calls this part of the page. {game} is the game's title."""
    link_name: ClassVar[str] = ""
    """A link that ends in '#<link_name>=<text>' sends the text to `on_open`."""
    version: ClassVar[int] = 1
    """Of what `save` gives. A state that names none is version 1."""
    narrow = False
    """Whether the screen is as narrow as a phone."""
    beside_its_code = False
    """Whether the viewer can see the notebook's code, and so should hear of its mistakes."""
    notice = ""
    """What was wrong with the last action."""
    storage: Storage | None = None
    job: Job | None = None

    @property
    def label(self) -> str:
        game = getattr(self, "game", None)
        return self.title.format(game=game.title if game else "poker hands")

    def body(self) -> Markup:
        raise NotImplementedError

    def announcement(self) -> str:
        """What a screen reader says after an action."""
        return ""

    def picture(self) -> str:
        """An SVG that stands in for the screen in a saved notebook, or ''."""
        return ""

    def caption(self) -> str:
        """What goes under that picture, such as the question that it asks."""
        return ""

    def stand_in(self) -> Markup:
        """What a saved or exported notebook shows where the screen was."""
        return snapshot(self.label, self.picture(), self.caption())

    def first_moves(self) -> list[Move]:
        """What a newcomer may do next that a static site should answer before Python arrives."""
        return []

    def save(self) -> dict[str, Any] | None:
        """JSON from which `restore` carries on after a reload. It never goes to the browser."""
        return None

    def additions(self, **news: Any) -> dict[str, Any]:
        """Those parts of a state that hold anything, with the version that reads them."""
        news = {name: value for name, value in news.items() if value}
        return news and {"version": self.version, **news}

    def restore(self, saved: dict[str, Any]) -> None:
        """Carry on from what `save` gave."""

    def set_game(self, game: Game) -> None:
        raise NotImplementedError

    def follow(self, game: Game) -> None:
        """The table's house rules have changed since the learner last looked."""
        self.set_game(game)

    def for_device(self) -> Kept:
        """What should outlast the tab, such as a score. The browser holds it."""
        return {}

    def from_device(self, kept: Kept) -> None:
        """Take up what the device holds: after `restore`, and again whenever that has changed."""

    def take_up(self, kept: Kept) -> None:
        """A record that is damaged is passed over."""
        try:
            with self.whole_or_not_at_all():
                self.from_device(kept)
        except Exception as error:
            log.warning("%s can't use what the device has kept: %r", self.label, error)

    def resume(self, storage: Storage) -> bool:
        """Keep the state here from now on. Carry on from what is there, and say if it could."""
        self.storage = storage
        if not (saved := storage.recall()):
            return False
        try:
            with self.whole_or_not_at_all():
                if saved.get("version", 1) > self.version:
                    raise ValueError("It was saved by a later release.")
                self.restore(saved)
                self.render()
        except Exception as error:  # the file may hold anything
            log.warning("%s has a saved state that it can't use: %r", self.label, error)
            self.notice = STARTED_AFRESH
            return False
        return True

    def keep(self) -> None:
        if self.storage is not None and (saved := self.save()) is not None:
            self.storage.keep(saved)

    def on_resize(self, value: str) -> None:
        self.narrow = value == "narrow"

    def start(self, words: str, work: Work[Any], take: Callable[[Any], None]) -> None:
        """Begin long work in place of any other. Short work is over when this returns."""
        self.job = Job(words, work, take)
        self.on_work("")

    def on_work(self, _: str) -> None:
        if self.job and not self.job.step():
            self.job = None

    def on_stop(self, _: str) -> None:
        self.job = None

    def progress(self) -> Markup:
        return tag("div", self.job.bar() if self.job else None)

    def handle(self, action: str, value: Any = "") -> Markup:
        """Carry out an action and render the result. If either fails, nothing changes."""
        if action != "resize":
            self.notice = ""
        with self.guarded():
            handler: Callable[[Any], None] = getattr(self, f"on_{action}")
            handler(value)
            page = self.render()
            self.keep()
            return page
        return self.render()

    @property
    def state(self) -> Any:
        return self

    @state.setter
    def state(self, _: object) -> None: ...

    def say(self, notice: str) -> None:
        self.notice = notice

    def resize(self, width: str) -> None:
        self.on_resize(width)

    def under_new_rules(self, game: Game) -> None:
        self.follow(game)

    def with_game(self, game: Game) -> None:
        self.set_game(game)

    def apply(self, change: Callable[[Any], object]) -> Markup:
        with self.whole_or_not_at_all():
            change(self)
            page = self.render()
        self.keep()
        return page

    def attempt(self, change: Callable[[Any], object]) -> Markup:
        with self.guarded():
            return self.apply(change)
        return self.render()

    def holders(self) -> list[object]:
        """Whatever an action may change."""
        return [self]

    @contextmanager
    def whole_or_not_at_all(self) -> Iterator[None]:
        before = [(holder, dict(vars(holder))) for holder in self.holders()]
        try:
            yield
        except BaseException:
            for holder, attributes in before:
                holder.__dict__ = attributes
            self.job = None  # a generator can't be put back
            raise

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            with self.whole_or_not_at_all():
                yield
        except KitError as error:
            line = users_line(error.__cause__) if self.beside_its_code else ""
            said = str(error)[:LONGEST_NOTICE]
            self.notice = f"{said.rstrip('.')}. {line}" if line else said
        except Exception as error:
            if self.beside_its_code and users_line(error):
                self.notice = f"Your code stopped with {complaint(error)}"
            else:
                self.notice = OUR_FAULT
                report(self.label, error)

    def render(self) -> Markup:
        # Both regions are always there, because a screen reader announces only their changes.
        return join(
            tag("p", prose(self.notice), cls="kt-notice", role="alert"),
            tag("div", self.body(), cls="kt-body"),
            tag("p", self.announcement(), cls="kt-unseen", role="status"),
        )

    def __repr__(self) -> str:
        return f"<{self.label}>"
