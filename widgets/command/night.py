"""Host a night of play, with each friend's cards on their own phone."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from widgets.command.options import (
    add_port_options,
    add_share_options,
    open_browser,
    port_for,
    sharing_notice,
    whole_number,
)
from widgets.server.errors import CannotStart

if TYPE_CHECKING:
    from widgets.night.session import NightSession

PORT = 8899
NUMBERS = {
    "tables": (1, 15, 1, "for a class of up to 60, whose counts are pooled"),
    "seats": (2, 10, 4, "bots fill each table up to this many"),
    "stack": (10, 100_000, 100, "the chips in a buy-in"),
    "patience": (1, 3_600, 45, "the seconds that a table waits for a player"),
}
"""Each option's least, most and usual value, and its help."""
EXPOSES = (
    "the seats. Anyone who can reach this\n"
    "computer and has the room code can take one. They see only their own cards, though somebody\n"
    "who can listen to the network could see more. They can't reach your controls or run code."
)


def add_options(parser: ArgumentParser) -> None:
    """Declare the options of `night`."""
    add_port_options(parser, PORT)
    parser.set_defaults(port=None)  # or --resume couldn't tell whether one was asked for
    add_share_options(parser)
    for name, (least, most, usual, about) in NUMBERS.items():
        words = f"{about} (default: {usual})"
        parser.add_argument(f"--{name}", type=whole_number(least, most), metavar="N", help=words)
    parser.add_argument("--resume", action="store_true", help="carry on with this folder's night")


def _opened(options: Namespace) -> "NightSession":
    from widgets.classroom.opening import same_port
    from widgets.night import opening
    from widgets.night.settings import Settings

    given = {name: number for name in NUMBERS if (number := getattr(options, name))}
    if not options.resume:
        tables, seats, stack, patience = (given.get(name, it[2]) for name, it in NUMBERS.items())
        options.port = PORT if options.port is None else options.port
        return opening.begin(tables, Settings(seats, stack, patience), port_for(options))
    if given:
        raise CannotStart(f"A resumed night keeps its own settings. Leave out --{min(given)}.")
    kept = opening.latest(Path.cwd())
    try:
        return opening.resume(kept, same_port(kept, options.port, options.share, options.address))
    except CannotStart:
        kept.record.close()  # or the night would seem to be running
        raise


def run(options: Namespace) -> None:
    """Run the night until Ctrl-C."""
    from widgets.classroom import server, teacher
    from widgets.night import site

    session = _opened(options)

    def on_ready() -> None:
        public, link = session.public, f"{session.private.url}#{session.secret}"
        unshared = f"Seats, on this computer only: {public.url}\nAdd --share to let phones in."
        print(f"The host's screen, on this computer only: {link}")
        print(sharing_notice(public, EXPOSES, "Players") if public.shared else unshared)
        print(f"Room code: {session.room.code}")
        if session.results:
            print(f"Counts are saved as they come, in {session.results}")
        print("If this is cut short, `kitchen-table night --resume` carries on, in this folder.")
        print("Press Ctrl-C to stop.", flush=True)
        if not options.no_browser:
            open_browser(link)

    try:
        server.serve(
            session, on_ready, site.routes(session), teacher.routes(session, "Host", "night")
        )
    finally:
        session.close()
