"""Host a night of play, with each friend's cards on their own phone."""

from argparse import ArgumentParser, Namespace
from datetime import datetime
from functools import partial
from pathlib import Path

from kit.words import counted
from widgets.command import hosting
from widgets.command.options import Command, whole_number
from widgets.server.errors import CannotStart

NIGHT_PORT = 8899
NUMBERS = {
    "tables": (1, 15, 1, "for a class of up to 60, whose counts are pooled"),
    "seats": (2, 10, 0, "bots fill each table up to this many"),
    "stack": (10, 100_000, 100, "the chips in a buy-in"),
    "patience": (1, 3_600, 45, "the seconds that a table waits for a player"),
}
"""Each option's least, most and usual value, and its help."""
NIGHT_EXPOSES = (
    "the seats. Anyone who can reach this\n"
    "computer and has the room code can take one. They see only their own cards, though somebody\n"
    "who can listen to the network could see more. They can't reach your controls or run code."
)


def _night_options(parser: ArgumentParser) -> None:
    hosting.add_room_options(parser, "night", NIGHT_PORT)
    for name, (least, most, usual, about) in NUMBERS.items():
        words = f"{about} (default: {usual or 'only where there are too few to play'})"
        parser.add_argument(f"--{name}", type=whole_number(least, most), metavar="N", help=words)
    parser.add_argument(
        "--tidy", action="store_true", help="delete this folder's finished nights, and start none"
    )


def _run_night(options: Namespace) -> None:
    """Run the night until Ctrl-C."""
    from widgets.classroom import opening
    from widgets.classroom.folder import Folder
    from widgets.classroom.results_file import ResultsFile
    from widgets.classroom.room import Room
    from widgets.night.night import Night
    from widgets.night.session import NightSession
    from widgets.night.table import NightTable, Settings

    folder = Folder("night", Path.cwd())
    given = {name: number for name in NUMBERS if (number := getattr(options, name))}
    tables, seats, stack, patience = (given.get(name, spec[2]) for name, spec in NUMBERS.items())
    make = partial(
        NightSession, night=Night((NightTable(),) * tables, Settings(seats, stack, patience))
    )
    if options.tidy:
        if options.resume is not None:
            raise CannotStart("--tidy starts no night, so leave out --resume.")
        for kept in folder.finished:
            kept.record.discard()
            print(f"Deleted {kept}.")
        print(
            f"That leaves {counted(len(folder.unfinished), 'unfinished night')}, and any CSV files."
        )
        return
    if options.resume is None:
        room, public = Room(), hosting.new_port(options, folder)
        path = folder.path / f"night-{datetime.now():%Y-%m-%d}-{room.code}.csv"
        results = ResultsFile(path) if tables > 1 else None
        session = opening.begin("night", make, room, public, results)
    elif given:
        raise CannotStart(f"A resumed night keeps its own settings. Leave out --{min(given)}.")
    else:
        session = hosting.resumed(options, folder, folder.take(options.resume, folder.rooms), make)
    hosting.host(session, options, NIGHT_EXPOSES, "Players")


NIGHT = Command(
    "Host a night of play, with each friend's cards on their own phone.", _night_options, _run_night
)
