"""A verdict's sentences, each of which can be shown on the table."""

from collections.abc import Sequence

from markupsafe import Markup

from kit import Step
from widgets.markup import prose, tag
from widgets.screens.controls import entry


def sentences(steps: Sequence[Step], current: int, action: str) -> Markup:
    """Clicking a sentence sends its number."""
    lines = (entry(prose(step.text), action, n, current) for n, step in enumerate(steps))
    return tag("ol", [tag("li", line) for line in lines], cls="kt-told", aria_label="The verdict")
