"""`serve`, `lab` and `site`: three ways to give people the lessons."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from urllib.parse import urlsplit

from kit.engine.errors import quoted
from widgets.command.options import (
    Command,
    add_port_options,
    add_share_options,
    open_browser,
    port_for,
    sharing_notice,
    whole_number,
)
from widgets.hosts.network import open_port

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
    from widgets.hosts.lessons import LESSONS, find_lesson, require_lessons
    from widgets.hosts.voila.app import LessonServer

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
    from widgets.hosts.lessons import LESSONS, copy_lessons, require_lessons
    from widgets.hosts.voila.jupyterlab import run_lab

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


def _site_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, metavar="FOLDER", help="a new or empty folder, or an earlier site"
    )
    parser.add_argument(
        "--lessons", type=Path, metavar="FOLDER", help="use the notebooks in this folder"
    )
    parser.add_argument(
        "--address",
        type=_web_address,
        default=None,
        metavar="URL",
        help="where the site will be, which a chat needs to show a link's picture",
    )


def _run_site(options: Namespace) -> None:
    """Build the whole site, and only then touch the folder."""
    from widgets.hosts.lessons import LESSONS, require_lessons
    from widgets.hosts.site.build import SiteFolder, build

    lessons = require_lessons((options.lessons or LESSONS).expanduser().resolve())
    folder = SiteFolder(options.folder.expanduser())
    files = build(lessons, options.address or "", lambda news: print(news, flush=True))
    folder.replace_with(files)
    size = sum(map(len, files.values())) / 1e6
    print(
        f"Wrote {len(files)} files, {size:.0f} MB, to {folder.path}. Put them on any static host."
    )
    print(f'To try them: python -m http.server --bind 127.0.0.1 --directory "{folder.path}"')
    if not options.address:
        print("Once you know the site's address, add --address URL, so that chats show pictures.")


def _web_address(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.hostname or {*"?# "} & {*text}:
        raise ArgumentTypeError(
            f"{quoted(text)} is not a site's address, such as https://example.org/poker/"
        )
    return text.removesuffix("/") + "/"


SITE = Command(
    "Write the lessons as plain files, which any static host can serve.", _site_options, _run_site
)
