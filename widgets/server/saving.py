"""What JupyterLab saves of a lesson that has been run."""

import re
from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
ASLEEP = "To bring this to life, choose Run ▸ Run All Cells."


def leave_pictures(notebook: dict[str, Any]) -> None:
    """Drop each link to a live widget, which on reopening would only say "model not found"."""
    for cell in notebook.get("cells", ()):
        for output in cell.get("outputs", ()):
            shown = output.get("data", {})
            if shown.pop(WIDGET_VIEW, None) and set(shown) == {"text/plain"}:
                shown["text/markdown"] = ASLEEP


def before_saving(model: dict[str, Any], **_: object) -> None:
    """A pre-save hook. It leaves alone the notebooks that have none of our screens."""
    if model.get("type") == "notebook" and (notebook := model.get("content")):
        code = "\n".join("".join(cell.get("source", "")) for cell in notebook.get("cells", ()))
        if re.search(r"^(import (\w+, *)*widgets\b|from widgets\b)", code, re.MULTILINE):
            leave_pictures(notebook)
