"""Present a game to a class, which votes from its phones."""

from argparse import ArgumentParser, Namespace
from datetime import datetime
from pathlib import Path

from kit import GAMES
from widgets.command.options import (
    add_port_options,
    add_share_options,
    open_browser,
    port_for,
    sharing_notice,
)
from widgets.server.network import open_port

PORT = 8877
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
    add_port_options(parser, PORT)
    add_share_options(parser)
    parser.add_argument(
        "--results",
        type=Path,
        metavar="FILE",
        help="a new CSV file to keep the votes in (default: votes-DATE-TIME.csv)",
    )


def run(options: Namespace) -> None:
    """Run the class until Ctrl-C."""
    from widgets.classroom.results import ResultsFile, as_csv
    from widgets.classroom.session import Session

    game = GAMES[options.game]()
    results = ResultsFile(options.results or Path(f"votes-{datetime.now():%Y-%m-%d-%H%M%S}.csv"))
    public, private = port_for(options), open_port(0)
    session = Session(game, public, results)

    def on_ready() -> None:
        link = f"{private.url}#{session.secret}"
        unshared = (
            f"Voting page, on this computer only: {public.url}\nAdd --share to let phones in."
        )
        print(
            f"Presenter, on this computer only: {link}",
            sharing_notice(public, EXPOSES) if public.shared else unshared,
            f"Room code: {session.room.code}",
            f"Votes are saved as they come, in {results.path}",
            "Press Ctrl-C to stop.",
            sep="\n",
            flush=True,
        )
        if not options.no_browser:
            open_browser(link)

    from widgets.classroom import server  # last, since it is slow to load

    try:
        server.run(session, public, private, on_ready)
    finally:
        rows = session.screen.rows
        try:
            results.keep(rows)
        except OSError as error:
            print(f"\nThe votes can't be saved in {results.path}: {error.strerror}. Here they are:")
            print(as_csv(rows).decode("utf-8-sig"))
        else:
            print(f"\nThe votes are in {results.path}" if rows else "\nNobody voted.")
