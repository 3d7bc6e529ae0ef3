"""The widget that carries a screen into a notebook."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from uuid import uuid4

import anywidget
import traitlets

from kit.engine.game import read_game
from widgets.notebook.storage import StateFile
from widgets.screens import assets
from widgets.screens.screen import Screen, report

MISHAP = "Sorry, something went wrong there. The table still works, so try something else."
_made: Counter[str] = Counter()


def is_served() -> bool:
    """Whether the notebook is an app, whose code nobody sees and whose outputs nobody saves."""
    return os.environ.get("SERVER_SOFTWARE", "").startswith("voila")


class Mirror(traitlets.TraitType[Any, Any]):
    """A trait that follows the screen's attribute of its name, and sets it through `set_<name>`.

    It is never sent to the browser, since a play holds every card.
    """

    allow_none, default_value = True, None

    def set(self, obj: Any, value: Any) -> None:
        if obj.screen and value != getattr(obj.screen, self.name or ""):
            obj.drive(self.name, read_game(value, "A screen") if self.name == "game" else value)

    def reflect(self, panel: "Panel") -> None:
        super().set(panel, getattr(panel.screen, self.name or "", None))


class Panel(anywidget.AnyWidget):
    """The browser gets only the screen's HTML, so it holds no card that the screen doesn't show."""

    _esm = assets.SCRIPT + assets.read(Path(__file__).with_suffix(".js"))
    _css = assets.STYLE
    label = traitlets.Unicode().tag(sync=True)
    link = traitlets.Unicode().tag(sync=True)
    pages = traitlets.Dict().tag(sync=True)
    """The HTML, for each width at which it is on show."""
    turn = traitlets.Int().tag(sync=True)
    """Counts answers, so that the browser hears one even when the HTML is unchanged."""
    own_id = traitlets.Unicode().tag(sync=True)
    screen: Any = None

    def __init__(self, screen: Screen, **traits: Any) -> None:
        self.screen, self.changed_at = screen, 0
        screen.beside_its_code = not is_served()
        self.widths: dict[str, str] = {}
        # Twin screens in one notebook differ by their order, which is the same after a reload.
        origin = f"{screen.label} {screen.save()}"
        _made[origin] += 1
        self.identity = origin, _made[origin]
        self.reflect()
        own_id = traits.setdefault("model_id", uuid4().hex)
        super().__init__(link=screen.link_name, own_id=own_id, **traits)
        self.own_layout = None if "layout" in traits else self.layout
        self.on_msg(type(self).receive)

    def receive(self, message: dict[str, Any], buffers: object = ()) -> None:
        """Every message gets its answer, or the page would wait for ever."""
        turn = self.turn
        try:
            self.respond(message)
        except BaseException as error:  # exit() and an interrupt too
            self.turn = max(self.turn, turn + 1)
            self.send_state(["pages", "turn"])
            self.send({"notice": MISHAP})
            report(self.label, error)

    def respond(self, message: dict[str, Any]) -> None:
        action, value = message["action"], message.get("value", "")
        if action == "leave":
            self.widths.pop(message["view"], None)
        elif action in ("hello", "resize"):
            self.widths[message.get("view", "")] = value["width"] if action == "hello" else value
            if action == "hello" and self.screen.storage is None:
                self.open_storage(value["tab"], value.get("earlier", ()))
            self.reflect()
        elif message.get("once") and message["turn"] < self.changed_at:
            self.send_state("pages")  # it was meant for a table that has since moved on
            self.turn += 1
        elif message.get("glance"):
            self.reflect(self.screen.handle(action, value))
        else:
            self.handle(action, value)

    def open_storage(self, tab: str, earlier: Sequence[str]) -> None:
        if self.screen.resume(StateFile(tab, *self.identity, earlier=earlier)):
            self.changed_at = self.turn + 1
        if earlier:
            self.screen.keep()  # the tab that this one was copied from may carry on

    def handle(self, action: str, value: Any = "") -> str:
        """Do what a control on the page would, and return the page."""
        page: str = self.screen.handle(action, value)
        self.changed_at = self.turn + 1
        self.reflect(page)
        return page

    def drive(self, name: str, value: object) -> None:
        with self.screen.whole_or_not_at_all():
            getattr(self.screen, f"set_{name}")(value)
            self.screen.notice = ""
            page = self.screen.render()
        self.screen.keep()
        self.changed_at = self.turn + 1
        self.reflect(page)

    def reflect(self, page: str = "") -> None:
        """Bring every trait up to date, and only then tell those who are watching."""
        screen, pages = self.screen, {}
        for width in set(self.widths.values()) or {"narrow" if screen.narrow else "wide"}:
            if screen.narrow != (width == "narrow"):
                screen.narrow, page = width == "narrow", ""
            pages[width] = str(page or screen.render())
        with self.hold_sync(), self.hold_trait_notifications():
            self.label, self.pages, self.turn = screen.label, pages, self.turn + 1
            for mirror in self.mirrors():
                mirror.reflect(self)

    def mirrors(self) -> list[Mirror]:
        return [trait for trait in self.traits().values() if isinstance(trait, Mirror)]

    def close(self) -> None:
        """Leave the page, and let go of the screen and its work."""
        if self.screen is not None and "own_layout" in vars(self):
            self.screen = None
            super().close()
            self.pages = {}
            for mirror in self.mirrors():
                self._trait_values[mirror.name or ""] = None
            if self.own_layout:
                self.own_layout.close()

    def __getattr__(self, name: str) -> Any:
        """Whatever else the screen has can be read here."""
        if name.startswith("_") or self.screen is None:
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return getattr(self.screen, name)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """The live widget, with a picture and a line of text for where widgets don't run."""
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        may_be_saved = self.screen is not None and not is_served()
        stand_in = {"text/html": str(self.screen.stand_in())} if may_be_saved else {}
        return data | stand_in | {"text/plain": repr(self)}, metadata

    def __repr__(self) -> str:
        return f"<{self.label}, closed>" if self.screen is None else repr(self.screen)
