"""Open the lessons in a browser."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from widgets.command.options import (
    Command,
    add_port_options,
    add_share_options,
    open_browser,
    port_for,
    sharing_notice,
    whole_number,
)

SERVE_PORT = 8866
STUDENTS = 30
MAX_KERNELS = 40
SERVE_EXPOSES = (
    "anyone who can reach this computer can open\n"
    "the lessons and the rule cards, in up to {max_kernels} tabs at a time. "
    "They can't run code,\nor read any file of yours that a lesson doesn't show or link to."
)


def _serve_options(parser: ArgumentParser) -> None:
    add_port_options(parser, SERVE_PORT)
    add_share_options(parser)
    kernels = whole_number(1, 100)
    parser.add_argument(
        "--preheat", metavar="LESSON", help="have this lesson ready, by its name or number"
    )
    parser.add_argument(
        "--students",
        type=kernels,
        default=STUDENTS,
        metavar="N",
        help="how many students to preheat it for (default: %(default)s)",
    )
    parser.add_argument(
        "--max-kernels",
        type=kernels,
        default=MAX_KERNELS,
        metavar="N",
        help="how many lessons may be open at once (default: %(default)s)",
    )
    parser.add_argument(
        "--lessons", type=Path, metavar="FOLDER", help="serve your own copy of the lessons"
    )


def _run_serve(options: Namespace) -> None:
    """Serve the lessons until Ctrl-C."""
    from widgets.server.app import LessonServer
    from widgets.server.lessons import LESSONS, find_lesson, require_lessons

    folder = require_lessons(options.lessons or LESSONS)
    preheat = None if options.preheat is None else find_lesson(folder, options.preheat)
    students = min(options.students, options.max_kernels)
    port = port_for(options)
    server = LessonServer(
        folder, port, max_kernels=options.max_kernels, preheat=preheat, students=students
    )
    own_url = f"{port.url}?teacher={server.site.teachers_key}" if port.shared else port.url

    def on_ready() -> None:
        lines = [f"Kitchen Table is at {port.url}"]
        if port.shared:
            lines.append(
                sharing_notice(port, SERVE_EXPOSES.format(max_kernels=options.max_kernels))
            )
            lines.append(f"The presenter is yours alone. To have it, open {own_url}")
        if preheat:
            lines.append(f"Preheating {preheat.title} for a class of {students}...")
        print(*lines, "Press Ctrl-C to stop.", sep="\n", flush=True)
        if not options.no_browser:
            open_browser(own_url)

    server.run(on_ready, on_preheated=lambda: print("Preheated. Let them in.", flush=True))


SERVE = Command("Open the lessons in a browser.", _serve_options, _run_serve)
