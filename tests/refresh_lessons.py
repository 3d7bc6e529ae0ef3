"""Run lessons and save their outputs: pictures and text, but no widget state and no timings."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from widgets.hosts.prose import WIDGET_VIEW

LESSONS = Path(__file__).parents[1] / "lessons"


def refresh(path):
    notebook = nbformat.read(path, as_version=4)
    quiet = ["--IPKernelApp.log_level=ERROR"]
    NotebookClient(
        notebook, record_timing=False, store_widget_state=False, extra_arguments=quiet
    ).execute()
    notebook.metadata = {"kernelspec": notebook.metadata.kernelspec}
    notebook.metadata["language_info"] = {"name": "python"}
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(WIDGET_VIEW, None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for lesson in sys.argv[1:] or sorted(LESSONS.glob("*.ipynb")):
        refresh(lesson)
        print(f"Refreshed {Path(lesson).name}")
