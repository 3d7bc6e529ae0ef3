"""Long work on a screen. The page asks for a slice of it at a time, so Stop is always heard."""

from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from markupsafe import Markup

from kit.words import rounded
from kit.work import Progress, Work
from widgets.markup import tag
from widgets.screens.controls import button, row, tick

SECONDS_AT_ONCE = 0.3


@dataclass
class Job:
    words: str
    work: Work[Any]
    take: Callable[[Any], None]
    """It is given the result so far, whenever there is one."""
    latest: Progress[Any] = field(default=Progress(0, 1))

    def step(self) -> bool:
        """Do a moment's work, and say whether there is more."""
        due = monotonic() + SECONDS_AT_ONCE
        for progress in self.work:
            self.latest = done, total, so_far = progress
            if so_far is not None:
                self.take(so_far)
            if monotonic() >= due:
                return so_far is None or done < total
        return False

    def bar(self) -> Markup:
        done, total, _ = self.latest
        bar = tag("progress", value=done, max=total, aria_label=self.words)
        text = tag("span", f"{self.words}: {rounded(done / total, '.0%')}", cls="kt-small")
        return row(bar, text, button("Stop", "stop"), tick("work", 0), cls="kt-progress")
