"""A verdict's sentences, each of which can be shown on the table."""

from collections.abc import Sequence

from markupsafe import Markup

from kit import Step
from widgets.markup import prose, tag


def sentences(steps: Sequence[Step], current: int, action: str) -> Markup:
    """Clicking a sentence sends its number."""
    lines = (
        tag(
            "button", prose(step.text), type="button", data_action=action, data_value=number,
            aria_current="step" if number == current else None,
        )
        for number, step in enumerate(steps)
    )  # fmt: skip
    return tag("ol", [tag("li", line) for line in lines], cls="kt-told", aria_label="The verdict")
