"""A lesson that has run, answering its page."""

from typing import TYPE_CHECKING, Any

from widgets.browser.cells import CellResult

if TYPE_CHECKING:
    from widgets.notebook.panel import Panel


class OpenLesson:
    """A screen goes by its place among those that the cells show."""

    def __init__(self, cells: list[CellResult]) -> None:
        from widgets.notebook.panel import Panel  # only now are the stand-ins in place

        self.cells = cells
        shown = (value for cell in self.cells for value in cell.shown)
        self.panels = [*dict.fromkeys(value for value in shown if isinstance(value, Panel))]

    def hear(self, screen: int, message: dict[str, Any]) -> list[dict[str, Any]]:
        """The news for that screen, and for any others that follow it."""
        turns = [panel.turn for panel in self.panels]
        # A message that was kept while Python loaded is for the table as it now stands.
        self.panels[screen].receive({"turn": turns[screen], **message})
        return [
            _news(number, panel)
            for number, (panel, turn) in enumerate(zip(self.panels, turns, strict=True))
            if number == screen or panel.turn != turn or panel.outbox
        ]


def _news(screen: int, panel: "Panel") -> dict[str, Any]:
    asides, panel.outbox = panel.outbox, []
    state = {"label": panel.label, "pages": panel.pages, "turn": panel.turn}
    return {"screen": screen, "state": state, "asides": asides}
