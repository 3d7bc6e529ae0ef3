"""What `class` and `night` have in common: their options, resuming, and running until Ctrl-C."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from widgets.command.options import (
    add_port_options,
    add_share_options,
    open_browser,
    sharing_notice,
)
from widgets.server.errors import CannotStart
from widgets.server.network import Port, open_port

if TYPE_CHECKING:
    from widgets.classroom.folder import Folder, Kept
    from widgets.classroom.gathering import Gathering, Venue
    from widgets.classroom.opening import G


def add_room_options(parser: ArgumentParser, noun: str, port: int) -> None:
    """Add the port and share options, and --resume."""
    add_port_options(parser, port)
    parser.set_defaults(port=None, usual_port=port)  # so --resume can tell if one was asked for
    add_share_options(parser)
    parser.add_argument(
        "--resume",
        nargs="?",
        const="",
        metavar="ROOM",
        help=f"carry on with this folder's {noun}, or with the one that has this room code",
    )


def new_port(options: Namespace, folder: "Folder") -> Port:
    """Claim the port of a new room, after naming any room that it should perhaps have been."""
    _mention_unfinished(folder)
    number = options.usual_port if options.port is None else options.port
    return open_port(number, share=options.share, address=options.address)


def resumed(
    options: Namespace, folder: "Folder", kept: "Kept", make: "Callable[[Venue], G]"
) -> "G":
    """Carry on with a room that has been taken from the folder."""
    from widgets.classroom import opening

    try:
        public = opening.same_port(kept, options.port, options.share, options.address)
        session = opening.resume(kept, make, public)
    except CannotStart:
        kept.record.close()  # or it would seem to be running
        raise
    print(*opening.news_of_resuming(kept, session), sep="\n")
    _mention_unfinished(folder)
    return session


def _mention_unfinished(folder: "Folder") -> None:
    for kept in folder.unfinished:
        print(
            f"Another {folder.noun} here was not finished: {kept}.\n"
            f"It is untouched. To carry on with it, run {kept.command}.\n",
            file=sys.stderr,
        )


def host(session: "Gathering", options: Namespace, exposes: str, who: str) -> None:
    """Run the room until Ctrl-C. `who` comes to it, and `exposes` is what they can reach."""
    from widgets.classroom import server  # last, since it is slow to load

    def on_ready() -> None:
        kind, public, link = session.kind, session.public, f"{session.private.url}#{session.secret}"
        unshared = f"{who}, on this computer only: {public.url}\nAdd --share to let phones in."
        home = session.record.path.parent
        print(f"{kind.host_title}, on this computer only: {link}")
        print(sharing_notice(public, exposes, who) if public.shared else unshared)
        print(f"Room code: {session.room.code}")
        if session.results:
            print(f"The {kind.findings} are saved as they come, in {session.results.path}")
        print(
            f"If this is cut short, `kitchen-table {kind.noun} --resume` carries on, "
            f"in {'this folder' if home == Path.cwd() else home}.\nPress Ctrl-C to stop.",
            flush=True,
        )
        if not options.no_browser:
            open_browser(link)

    ended = False
    try:
        ended = server.run(session, on_ready)
    finally:
        print(f"\n{session.close(ended)}")
