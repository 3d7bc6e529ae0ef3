"""Open your own copy of the lessons in JupyterLab."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from widgets.command.options import Command, add_port_options
from widgets.server.network import open_port


def _lab_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path("kitchen-table-lessons"),
        metavar="FOLDER",
        help="where your copy is kept; your edits are never overwritten (default: %(default)s)",
    )
    add_port_options(parser, None)


def _run_lab(options: Namespace) -> None:
    """Copy the lessons that the folder lacks, and run JupyterLab there until Ctrl-C."""
    from widgets.server.jupyterlab import run_lab
    from widgets.server.lessons import LESSONS, copy_lessons, require_lessons

    port = options.port
    if port is not None:
        claimed = open_port(port)  # JupyterLab's own word on a busy port is lost in its log
        claimed.close()
        port = claimed.number
    folder = options.folder.expanduser()
    copies = copy_lessons(LESSONS, folder)
    print(f"Your lessons are in {folder.resolve()} ({len(copies)} newly copied).", flush=True)
    run_lab(require_lessons(folder), port=port, open_browser=not options.no_browser)


LAB = Command("Open your own copy of the lessons in JupyterLab.", _lab_options, _run_lab)
