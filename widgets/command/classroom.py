"""Present a game to a class, which votes from its phones."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from kit import GAMES
from widgets.command.options import (
    add_port_options,
    add_share_options,
    open_browser,
    port_for,
    sharing_notice,
)
from widgets.server.errors import CannotStart

PORT = 8877
UNFINISHED = (
    "A class here was not finished: {}.\n"
    "It is untouched. To carry on with it instead, run `kitchen-table class --resume`.\n"
)
EXPOSES = (
    "the voting page. Anyone who can reach this\n"
    "computer and has the room code can vote, and see the cards of the seat that the class plays.\n"
    "They can't reach your controls, hidden cards, unrevealed answers or files, or run code."
)


def add_options(parser: ArgumentParser) -> None:
    """Declare the options of `class`."""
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
    add_port_options(parser, PORT)
    parser.set_defaults(port=None)  # or --resume couldn't tell whether one was asked for
    add_share_options(parser)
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
    parser.add_argument(
        "--resume",
        action="store_true",
        help="carry on with the class that was cut short in this folder",
    )


def run(options: Namespace) -> None:
    """Run the class until Ctrl-C."""
    from widgets.classroom import opening
    from widgets.classroom.folder import Folder

    folder = Folder(Path.cwd())
    first = ("open", options.hand) if options.hand else options.guess and ("guess", options.guess)
    if options.resume and first:
        raise CannotStart(
            "--resume carries on where the class was, so leave out --hand and --guess."
        )
    if options.resume:
        kept = folder.take(options.results)
        try:
            public = opening.same_port(kept, options.port, options.share, options.address)
            session = opening.resume(kept, public, semicolons=options.semicolons)
        except CannotStart:
            kept.record.close()  # or the class would seem to be running
            raise
        print(*opening.news_of_resuming(kept, session), *folder.troubles, sep="\n")
        for other in folder.unfinished:
            print(f"Also unfinished: {other}. --resume --results and that name picks it.")
    else:
        for other in folder.unfinished:
            print(UNFINISHED.format(other), file=sys.stderr)
        game = GAMES[options.game]()
        options.port = PORT if options.port is None else options.port
        session = opening.begin(game, port_for(options), options.results, options.semicolons, first)
        folder.tidy()

    def on_ready() -> None:
        public, link = session.public, f"{session.private.url}#{session.secret}"
        unshared = (
            f"Voting page, on this computer only: {public.url}\nAdd --share to let phones in."
        )
        home = session.record.path.parent
        print(
            f"Presenter, on this computer only: {link}",
            sharing_notice(public, EXPOSES) if public.shared else unshared,
            f"Room code: {session.room.code}",
            f"Votes are saved as they come, in {session.results.path}",
            "If this is cut short, `kitchen-table class --resume` carries on, "
            f"in {'this folder' if home == folder.path else home}.",
            "Press Ctrl-C to stop.",
            sep="\n",
            flush=True,
        )
        if not options.no_browser:
            open_browser(link)

    from widgets.classroom import server  # last, since it is slow to load

    ended = False
    try:
        ended = server.run(session, on_ready)
    finally:
        print(f"\n{opening.close(session, ended)}")
