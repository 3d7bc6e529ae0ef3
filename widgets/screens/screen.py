"""What every screen is: a frozen state, an update that returns the next one, and a render.

`LiveScreen` is the loop in which every host runs one.

>>> @dataclass(frozen=True)
... class Counter(Screen):
...     count: int = 0
...
...     def on_add(self, value: str) -> Self:
...         return replace(self, count=self.count + int(value))
...
...     def body(self) -> Markup:
...         return button(self.count, "add", 1)
>>> live = LiveScreen(Counter())
>>> page = live.handle("add", "2")
>>> live.save()
{'version': 1, 'count': 2}
"""

import logging
import os
import sysconfig
from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path
from time import monotonic
from traceback import extract_tb
from typing import Any, ClassVar, Generic, Protocol, Self, TypeAlias, TypeVar
from xml.etree import ElementTree

from markupsafe import Markup

import kit
from kit import Game
from kit.engine.errors import KitError
from kit.engine.game import read_game
from kit.engine.words import rounded
from kit.work import Progress, Work
from widgets.markup import join, prose, tag
from widgets.screens.codec import Unsaved, decode_fields, encode
from widgets.screens.controls import button, row, tick

_LIBRARIES = (
    f"{Path(kit.__file__).parent}{os.sep}",
    f"{Path(__file__).parents[1]}{os.sep}",
    *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")),
    "<frozen ",
)


def users_line(error: BaseException | None) -> str:
    """Where an error last passed through the student's own code, as a sentence, or ''."""
    frames = extract_tb(error.__traceback__) if error else []
    for frame in reversed(frames):
        if not frame.filename.startswith(_LIBRARIES):
            where = f"Look at line {frame.lineno}, in {frame.name}"
            return f"{where}: {frame.line}" if frame.line else f"{where}."
    return ""


def describe_error(error: BaseException) -> str:
    """An error as Python names it, and then the student's line."""
    return f"{type(error).__name__}: {str(error)[:300].rstrip('.')}. {users_line(error)}".strip()


Kept: TypeAlias = Mapping[str, Any]
"""JSON values, by `device_key`. The learner can edit them, so they may hold anything."""
NIGHT_KEY, LAST_NIGHT_KEY, TABLE_KEY = "for-real/night", "for-real/last-night", "for-real/table"
"""A night with real cards, the one before it, and who is at its table, for the referee."""


def device_key(game: Game | type[Game] | str | None, part: str) -> str:
    """For a game or its slug. None is poker itself."""
    return f"{getattr(game, 'slug', game) or 'basics'}/{part}"


HOW_TO_WAKE = "This is a saved picture. To bring it to life, choose Run ▸ Run All Cells."
WIDTH = "680"


def image(label: str, svg: str, width: str = WIDTH) -> Markup:
    """An <img>, since an exported SVG output can't be given alt text."""
    drawing = ElementTree.fromstring(svg)
    description = drawing.findtext("{*}desc") or drawing.get("aria-label", "")
    return tag(
        "img",
        alt=f"{label}. {description}",
        width=drawing.get("width", width),  # or it would fill the notebook's whole width
        style="max-width:100%;background:#fff",  # a chart's ink is dark
        src=f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}",
    )


log = logging.getLogger("kitchen-table")
OUR_FAULT = "Sorry, that went wrong on our side, and nothing has changed. Try something else."
STARTED_AFRESH = "What was saved here could not be opened, so this is a fresh start."
LONGEST_NOTICE = 1_000
SECONDS_AT_ONCE = 0.3

Action: TypeAlias = tuple[str, str]
"""An action's name and its value."""


@dataclass(frozen=True)
class Job:
    """Long work. The page asks for a slice of it at a time, so Stop is always heard."""

    words: str
    work: Work[Any]
    take: Callable[[Any, Any], Any]
    """From a screen and the result so far, to the screen that shows that result."""
    latest: Progress[Any] = Progress(0, 1)  # noqa: RUF009

    def bar(self) -> Markup:
        done, total, _ = self.latest
        bar = tag("progress", value=done, max=total, aria_label=self.words)
        text = tag("span", f"{self.words}: {rounded(done / total, '.0%')}", cls="kt-small")
        return row(bar, text, button("Stop", "stop"), tick("work", 0), cls="kt-progress")


@dataclass(frozen=True)
class Screen:
    """A subclass has fields, a `body`, and an `on_<action>(value)` for each control.

    Those return the next screen, or raise a `KitError` that tells the learner why not.
    """

    title: ClassVar[str] = "Kitchen Table"
    """What a screen reader calls this part of the page. {game} is the game's title."""
    link_name: ClassVar[str] = ""
    """A link that ends in '#<link_name>=<text>' sends the text to `on_open`."""
    version: ClassVar[int] = 1
    """Raise it when a saved field changes its meaning. Any other version starts afresh."""

    _: KW_ONLY
    narrow: Unsaved[bool] = False
    """Whether the screen is as narrow as a phone."""
    notice: Unsaved[str] = ""
    """What was wrong with the last action."""
    job: Unsaved[Job | None] = None

    # Updating

    def update(self, action: str, value: Any = "") -> Self:
        """The screen after an action."""
        handler: Callable[[Any], Self] = getattr(self, f"on_{action}")
        return handler(value)

    def on_resize(self, width: str) -> Self:
        return replace(self, narrow=width == "narrow")

    def with_game(self, game: Game) -> Self:
        """A widget sets each trait through such a `with_<name>`."""
        raise NotImplementedError

    def under_new_rules(self, game: Game) -> Self:
        """The table's house rules have changed since the learner last looked."""
        return self.with_game(game)

    def with_note(self, note: str) -> Self:
        """Only the table's note has changed, so whatever is under way carries on."""
        game: Game = getattr(self, "game")  # noqa: B009
        if "game" in vars(self):
            return replace(self, game=game.with_note(note))  # type: ignore[call-arg]
        return self.with_game(game.with_note(note))

    # Long work

    def working(self, words: str, work: Work[Any], take: Callable[[Self, Any], Self]) -> Self:
        """Begin long work in place of any other. Short work is over when this returns."""
        return replace(self, job=Job(words, work, take)).on_work("")

    def on_work(self, _: str) -> Self:
        screen, job, due = self, self.job, monotonic() + SECONDS_AT_ONCE
        if not job:
            return self
        for progress in job.work:
            if progress.so_far is not None:
                screen = job.take(screen, progress.so_far)
            if monotonic() >= due and (progress.so_far is None or progress.done < progress.total):
                return replace(screen, job=replace(job, latest=progress))
        return replace(screen, job=None)

    def on_stop(self, _: str) -> Self:
        return replace(self, job=None)

    def progress(self) -> Markup:
        return tag("div", self.job.bar() if self.job else None)

    # Outlasting the page

    def resumed(self) -> Self:
        """Called once its saved fields are back, to work out any unsaved ones from them."""
        return self

    def for_device(self) -> Kept:
        """What should outlast the tab, such as a score. The browser holds it."""
        return {}

    def from_device(self, kept: Kept) -> Self:
        """With what the device holds: when the page opens, and whenever that has changed."""
        return self

    # Rendering

    @property
    def label(self) -> str:
        game = getattr(self, "game", None)
        return self.title.format(game=game.title if game else "poker hands")

    def body(self) -> Markup:
        raise NotImplementedError

    def announcement(self) -> str:
        """What a screen reader says after an action."""
        return ""

    def render(self) -> Markup:
        # Both regions are always there, because a screen reader announces only their changes.
        return join(
            tag("p", prose(self.notice), cls="kt-notice", role="alert"),
            tag("div", self.body(), cls="kt-body"),
            tag("p", self.announcement(), cls="kt-unseen", role="status"),
        )

    def first_moves(self) -> list[Action]:
        """What a newcomer may do next that a static site should answer before Python arrives."""
        return []

    def looks_for(self) -> list[str]:
        """Patterns for what else on a device changes its first page than the keys that it gets.

        A static site matches each against the start of every 'key=JSON'.
        """
        return []

    def picture(self) -> str:
        """An SVG that stands in for the screen in a saved notebook, or ''."""
        return ""

    def caption(self) -> str:
        """What goes under that picture, such as the question that it asks."""
        return ""

    def stand_in(self) -> Markup:
        """What a saved or exported notebook shows where the screen was."""
        svg, caption = self.picture(), self.caption()
        said = tag("p", prose(caption)) if caption else None
        words = tag("figcaption", said, tag("p", tag("small", HOW_TO_WAKE)))
        return tag("figure", image(self.label, svg) if svg else None, words, style="margin:0")

    def plain_text(self) -> str:
        """What a console shows."""
        return f"<{self.label}>"


@dataclass(frozen=True)
class ReadingScreen(Screen):
    """A screen about a game that is only for reading, so it stands in for itself."""

    game: Unsaved[Game]

    @classmethod
    def create(cls, game: Game, **fields: Any) -> Self:
        return cls(read_game(game, "This page"), **fields)

    def with_game(self, game: Game) -> Self:
        return replace(self, game=game)

    def stand_in(self) -> Markup:
        return self.body()


AnyScreen = TypeVar("AnyScreen", bound=Screen)


def save(screen: Screen) -> dict[str, Any]:
    """A screen as JSON. It may hold hidden cards, so it never goes to the browser."""
    return {"version": screen.version, **encode(screen)}


def restore(fresh: AnyScreen, saved: dict[str, Any]) -> AnyScreen:
    """The screen that was saved. A `fresh` one supplies what is unsaved, and its game's class."""
    if saved["version"] != fresh.version:
        raise ValueError("It was saved by another release.")
    game = getattr(fresh, "game", None)
    fields = decode_fields(type(fresh), saved, [type(game)] if game else [])
    return replace(fresh, **fields).resumed()


class Storage(Protocol):
    """Where a host keeps one screen's saved state, out of the browser's reach."""

    def recall(self) -> dict[str, Any] | None: ...

    def keep(self, saved: dict[str, Any]) -> None: ...


class LiveScreen(Generic[AnyScreen]):
    """The loop of every host: update, store, publish. Its `state`'s attributes can be read here.

    A new state counts only once it has been stored, so a failure changes nothing.
    """

    __slots__ = "__weakref__", "beside_its_code", "publish", "state", "store"

    def __init__(
        self,
        state: AnyScreen,
        store: Callable[[AnyScreen], None] = lambda _: None,
        publish: Callable[[], None] = lambda: None,
        beside_its_code: bool = False,
    ) -> None:
        """`store` may refuse a state, with a `KitError`. `publish` tells any other viewers of it.

        `beside_its_code` says that the viewer sees the notebook, and should hear of its mistakes.
        """
        self.state, self.store, self.publish = state, store, publish
        self.beside_its_code = beside_its_code

    def commit(self, state: AnyScreen) -> None:
        self.store(state)
        self.state = state
        self.publish()

    def commit_together(
        self, changes: Iterable[Callable[[AnyScreen], AnyScreen]]
    ) -> list[Exception | None]:
        """Make those changes that can be made, with one store. Return what stopped each, if any."""
        state = self.state
        errors: list[Exception | None] = []
        for change in changes:
            try:
                state = change(state)
                errors.append(None)
            except Exception as error:
                errors.append(error)
        try:
            if state is not self.state:
                self.commit(state)
        except Exception as unstored:
            return [error or unstored for error in errors]
        return errors

    def handle(self, action: str, value: Any = "") -> Markup:
        """Carry out an action, and return the page."""
        if action not in ("resize", "work"):  # the learner has not done anything
            self.say("")
        return self.attempt(lambda state: state.update(action, value))

    def apply(self, change: Callable[[AnyScreen], AnyScreen]) -> Markup:
        """Make a change and return the page, or raise its error."""
        state = change(self.state)
        page = state.render()
        self.commit(state)
        return page

    def attempt(self, change: Callable[[AnyScreen], AnyScreen]) -> Markup:
        """Make a change and return the page, which explains any error without a traceback."""
        try:
            return self.apply(change)
        except BaseException as error:
            self.state = replace(self.state, job=None)  # its generator may have moved on
            if not isinstance(error, Exception):
                raise
            self.say(self._explain(error))
        return self.state.render()

    def _explain(self, error: Exception) -> str:
        if isinstance(error, KitError):
            line = users_line(error.__cause__) if self.beside_its_code else ""
            said = str(error)[:LONGEST_NOTICE]
            return f"{said.rstrip('.')}. {line}" if line else said
        if self.beside_its_code and users_line(error):
            return f"Your code stopped with {describe_error(error)}"
        report(self.state.label, error)
        return OUR_FAULT

    def say(self, notice: str) -> None:
        if notice != self.state.notice:
            self.state = replace(self.state, notice=notice)

    def resize(self, width: str) -> None:
        if self.state.narrow != (width == "narrow"):
            self.state = self.state.on_resize(width)

    def save(self) -> dict[str, Any]:
        return save(self.state)

    def resume(self, storage: Storage) -> bool:
        """Keep the state here from now on. Carry on from what is there, and say if it could."""
        if not encode(self.state):
            return False
        self.store = lambda state: storage.keep(save(state))
        if not (saved := storage.recall()):
            return False
        try:
            state = restore(self.state, saved)
            state.render()
        except Exception as error:  # the file may hold anything
            log.warning("%s has a saved state that it can't use: %r", self.state.label, error)
            self.say(STARTED_AFRESH)
            return False
        self.state = state
        return True

    def take_up(self, kept: Kept) -> None:
        """Take what the device holds. A record that is damaged is passed over."""
        try:
            self.state = self.state.from_device(kept)
        except Exception as error:
            log.warning("%s can't use what the device has kept: %r", self.state.label, error)

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "state"), name)

    def __repr__(self) -> str:
        return self.state.plain_text()


def report(label: str, error: BaseException) -> None:
    """Log a fault of ours, and in the tests raise it."""
    log.error("%s failed", label, exc_info=error)
    if os.environ.get("KITCHEN_TABLE_STRICT"):
        raise error
