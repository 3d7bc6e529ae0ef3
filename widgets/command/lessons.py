"""`serve`, `lab` and `site`: three ways to give people the lessons."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from kit.engine.errors import UnknownName, quoted
from kit.games import own_games
from widgets.command.options import (
    Command,
    add_lessons_option,
    add_port_options,
    add_share_options,
    game_given,
    offer_folder,
    open_browser,
    port_for,
    sharing_notice,
    whole_number,
)
from widgets.hosts.network import CannotStart, open_port

if TYPE_CHECKING:
    from widgets.hosts.lessons import Lesson

SERVE_PORT = 8866
LAB_FOLDER = Path("kitchen-table-lessons")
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
        "--preheat",
        metavar="LESSON",
        help="have this lesson ready, by its name, its number or its game",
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
    add_lessons_option(parser, "serve your own copy of the lessons, and that folder's games")


def _run_serve(options: Namespace) -> None:
    """Serve the lessons until Ctrl-C."""
    from widgets.hosts.lessons import LESSONS
    from widgets.hosts.voila.app import LessonServer

    folder = _checked((options.lessons or LESSONS).expanduser())
    preheat = None if options.preheat is None else _lesson_for(folder, options.preheat)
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


def _checked(folder: Path) -> Path:
    """A folder of lessons, with a word to its owner if its games will have no lesson."""
    from widgets.hosts.lessons import lessons_in, recipe_lesson, require_lessons

    if not recipe_lesson(lessons_in(require_lessons(folder))) and own_games():
        print(
            f"No notebook in {folder} teaches any recipe, so its games have only rule cards. "
            f'To add that one and any other that it lacks: kitchen-table lab "{folder}"',
            file=sys.stderr,
        )
    return folder


def _lesson_for(folder: Path, name: str) -> "Lesson":
    """The lesson of that name, or else the one that teaches a game of that name."""
    from widgets.hosts.lessons import find_lesson, lessons_in, recipe_lesson

    try:
        return find_lesson(folder, name)
    except CannotStart:
        with suppress(UnknownName):
            if game_given(name) and (lesson := recipe_lesson(lessons_in(folder))):
                return lesson
        raise


SERVE = Command("Open the lessons in a browser.", _serve_options, _run_serve)


def _lab_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        metavar="FOLDER",
        help=f"where your copy is kept; your edits are never overwritten (default: {LAB_FOLDER})",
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
    folder = (options.folder or LAB_FOLDER).expanduser()
    copies = copy_lessons(LESSONS, folder)
    print(f"Your lessons are in {folder.resolve()} ({len(copies)} newly copied).", flush=True)
    if options.folder:  # only a folder that somebody has named is ever imported
        offer_folder(folder)
    run_lab(require_lessons(folder), port=port, open_browser=not options.no_browser)


LAB = Command("Open your own copy of the lessons in JupyterLab.", _lab_options, _run_lab)


def _site_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, metavar="FOLDER", help="a new or empty folder, or an earlier site"
    )
    add_lessons_option(parser, "use the notebooks and the games in this folder")
    parser.add_argument(
        "--address",
        type=_web_address,
        default=None,
        metavar="URL",
        help="where the site will be, which a chat needs to show a link's picture",
    )


def _run_site(options: Namespace) -> None:
    """Build the whole site, and only then touch the folder."""
    from widgets.hosts.lessons import LESSONS
    from widgets.hosts.site.build import SiteFolder, build

    lessons = _checked((options.lessons or LESSONS).expanduser().resolve())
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
