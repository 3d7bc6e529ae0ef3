"""What the lab and the arena share: work that shows its progress, and a table of figures."""

from collections.abc import Iterable, Sequence
from typing import Any

from markupsafe import Markup

from widgets.markup import Child, tag
from widgets.screens.controls import button, row, tick
from widgets.screens.screen import Screen


class Working(Screen):
    """A screen whose `on_work` is called again and again for as long as it has a `job`."""

    job: Any = None

    def handle(self, action: str, value: Any = "") -> Markup:
        page = super().handle(action, value)
        if action == "work" and self.notice:  # or the work would fail for ever
            self.job = None
            return self.render()
        return page

    def progress(self, words: str, done: int, total: int, wait: int = 0) -> Markup:
        bar = tag("progress", value=done, max=total, aria_label=words)
        text = tag("span", f"{words}: {done:,} of {total:,}", cls="kt-small")
        return row(bar, text, button("Stop", "stop"), tick("work", wait), cls="kt-progress")


def figures(caption: str, headings: Sequence[str], rows: Iterable[Sequence[Child]]) -> Markup:
    """A plot's numbers. The first cell of each row is its heading."""
    head = tag("tr", [tag("th", heading, scope="col") for heading in headings])
    body = [
        tag("tr", tag("th", name, scope="row"), [tag("td", cell) for cell in cells])
        for name, *cells in rows
    ]
    table = tag("table", tag("caption", caption), tag("thead", head), tag("tbody", body))
    return tag("div", table, cls="kt-figures", tabindex=0, role="group", aria_label=caption)
