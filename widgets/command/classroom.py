"""Present a game to a class, which votes from its phones."""

from argparse import ArgumentParser, Namespace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from kit import GAMES
from widgets.command import hosting
from widgets.command.options import Command
from widgets.server.errors import CannotStart

if TYPE_CHECKING:
    from widgets.classroom.folder import Folder, Kept

CLASS_PORT = 8877
CLASS_EXPOSES = (
    "the voting page. Anyone who can reach this\n"
    "computer and has the room code can vote, and see the cards of the seat that the class plays.\n"
    "They can't reach your controls, hidden cards, unrevealed answers or files, or run code."
)


def _class_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "game",
        nargs="?",
        default=next(iter(GAMES)),
        metavar="GAME",
        help="the game to start with (default: %(default)s)",
    )
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--hand", metavar="CODE", help="start on your own hand: a code or a link")
    start.add_argument("--guess", metavar="CHAPTER", help="start on a chapter's opening guess")
    hosting.add_room_options(parser, "class", CLASS_PORT)
    parser.add_argument(
        "--results",
        type=Path,
        metavar="FILE",
        help="a new CSV file to keep the votes in (default: votes-DATE-TIME.csv)",
    )
    parser.add_argument(
        "--semicolons",
        action="store_true",
        help="separate the file's columns with ';', for a spreadsheet that expects it",
    )


def _run_class(options: Namespace) -> None:
    """Run the class until Ctrl-C."""
    from widgets.classroom import opening
    from widgets.classroom.folder import Folder
    from widgets.classroom.results_file import ResultsFile
    from widgets.classroom.room import Room
    from widgets.classroom.session import ClassSession

    folder = Folder("class", Path.cwd())
    first = ("open", options.hand) if options.hand else options.guess and ("guess", options.guess)
    if options.resume is None:
        make = partial(ClassSession, game=GAMES[options.game](), first=first)
        path = options.results or Path(f"votes-{datetime.now():%Y-%m-%d-%H%M%S}.csv")
        results = ResultsFile(path.expanduser().absolute(), ";" if options.semicolons else ",")
        public = hosting.new_port(options, folder)
        session = opening.begin(
            "class", make, Room(), public, results, or_beside=not options.results
        )
        for kept in folder.finished:
            if kept.is_old:  # no sooner, since Ctrl-C is easily pressed to copy the link
                kept.record.discard()
    elif first:
        raise CannotStart(
            "--resume carries on where the class was, so leave out --hand and --guess."
        )
    else:
        make = partial(ClassSession, game=next(iter(GAMES.values()))())
        session = hosting.resumed(options, folder, _to_resume(options, folder), make)
        if options.semicolons and session.results:
            session.results.separator = ";"
    hosting.host(session, options, CLASS_EXPOSES, "Students")


def _to_resume(options: Namespace, folder: "Folder") -> "Kept":
    """The class that is named by its room or its results, or else the newest unfinished one."""
    likeliest = folder.unfinished + folder.finished
    room = "" if options.resume in GAMES else options.resume  # GAME may come after --resume
    if options.results and not room:
        wanted = options.results.expanduser().resolve()
        named = (
            kept for kept in likeliest if kept.results and kept.results.path.resolve() == wanted
        )
        if not (room := next((kept.record.room for kept in named), "")) and not folder.troubles:
            raise CannotStart(f"No class here has its votes in {options.results}.")
    return folder.take(room, likeliest)


CLASS = Command(
    "Present a game to a class, which votes from its phones.", _class_options, _run_class
)
