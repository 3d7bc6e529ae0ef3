"""The widget that carries a screen into a notebook."""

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
    page = traitlets.Dict().tag(sync=True)

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.memory: Memory | None = None
        self.changed_at = 0
        # Twin screens in one notebook differ by their order, which is the same after a reload.
        origin = f"{screen.label} {screen.save()}"
        _shown[origin] += 1
        self.identity = origin, _shown[origin]
        page = {"label": screen.label, "link": screen.link_name, "turn": 0}
        super().__init__(page=page | {"html": str(screen.render())})
        self.on_msg(lambda _, message, buffers: self.receive(message))

    def receive(self, message: dict[str, Any]) -> None:
        action, value = message["action"], message.get("value", "")
        if action == "hello":
            self.greet(value["tab"])
            html = self.screen.handle("resize", value["width"])
        elif message.get("once") and message["turn"] < self.changed_at:
            html = self.page["html"]  # chosen on a table that has since moved on
        else:
            html = self.screen.handle(action, value)
        self.page = self.page | {"html": str(html), "turn": self.page["turn"] + 1}
        if action not in ("hello", "resize"):
            self.changed_at = self.page["turn"]
            if self.memory:
                self.memory.keep(self.screen.save())

    def greet(self, tab: str) -> None:
        if self.memory is None:
            self.memory = Memory(tab, *self.identity)
            if saved := self.memory.recall():
                with self.screen.guarded():
                    self.screen.restore(saved)
                self.changed_at = self.page["turn"] + 1

    def bundle(self) -> dict[str, Any]:
        """The live widget, with a picture and a line of text for where widgets don't run."""
        view = {"version_major": 2, "version_minor": 1, "model_id": self.model_id}
        svg = str(self.screen.picture())
        if " width=" not in svg.partition(">")[0]:  # or it would fill the notebook's whole width
            svg = svg.replace("<svg ", '<svg width="680" ', 1)
        picture = {"image/svg+xml": svg} if svg else {}
        widget = {"application/vnd.jupyter.widget-view+json": view}
        return widget | picture | {"text/plain": repr(self.screen)}
