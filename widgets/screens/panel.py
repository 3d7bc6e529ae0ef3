"""The widget that carries a screen into a notebook."""

import os
from collections import Counter
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from widgets.screens.memory import Memory
from widgets.screens.screen import Screen

STATIC = Path(__file__).with_name("static")
STYLE_SHEETS = sorted(STATIC.glob("*.css"), key=lambda sheet: (sheet.stem != "screen", sheet))
_shown: Counter[str] = Counter()


class Panel(anywidget.AnyWidget):
    """Its only state is the screen's HTML, so it holds no card that the screen doesn't show."""

    _esm = "\n".join((STATIC / name).read_text("utf-8") for name in ("screen.js", "panel.js"))
    _css = "\n".join(sheet.read_text("utf-8") for sheet in STYLE_SHEETS)
    label = traitlets.Unicode().tag(sync=True)
    link = traitlets.Unicode().tag(sync=True)
    html = traitlets.Unicode().tag(sync=True)
    turn = traitlets.Int().tag(sync=True)
    """Counts answers, so that the browser hears one even when the HTML is unchanged."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.memory: Memory | None = None
        self.changed_at = 0
        # Twin screens in one notebook differ by their order, which is the same after a reload.
        origin = f"{screen.label} {screen.save()}"
        _shown[origin] += 1
        self.identity = origin, _shown[origin]
        super().__init__(label=screen.label, link=screen.link_name, html=str(screen.render()))
        self.on_msg(lambda _, message, buffers: self.receive(message))

    def receive(self, message: dict[str, Any]) -> None:
        action, value = message["action"], message.get("value", "")
        stale = message.get("once") and message["turn"] < self.changed_at
        with self.hold_sync():
            self.turn += 1
            if action == "hello":
                self.greet(value["tab"], value["width"])
            elif not stale:  # a choice made on a table that has since moved on is dropped
                self.html = str(self.screen.handle(action, value))
        if action not in ("hello", "resize"):
            self.changed_at = self.turn
            if self.memory:
                self.memory.keep(self.screen.save())

    def greet(self, tab: str, width: str) -> None:
        saved = None
        if self.memory is None:
            self.memory = Memory(tab, *self.identity)
            if saved := self.memory.recall():
                self.changed_at = self.turn
                with self.screen.guarded():
                    self.screen.restore(saved)
        if saved or self.screen.narrow != (width == "narrow"):
            self.html = str(self.screen.handle("resize", width))

    def bundle(self) -> dict[str, Any]:
        """The live widget, with a picture and a line of text for where widgets don't run."""
        view = {"version_major": 2, "version_minor": 1, "model_id": self.model_id}
        served = os.environ.get("SERVER_SOFTWARE", "").startswith("voila")  # nothing is saved there
        svg = "" if served else str(self.screen.picture())
        if " width=" not in svg.partition(">")[0]:  # or it would fill the notebook's whole width
            svg = svg.replace("<svg ", '<svg width="680" ', 1)
        picture = {"image/svg+xml": svg} if svg else {}
        widget = {"application/vnd.jupyter.widget-view+json": view}
        return widget | picture | {"text/plain": repr(self.screen)}
