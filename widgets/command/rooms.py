"""`class` and `night`: opening a room of phones, resuming it, and running it until Ctrl-C."""

import secrets
import sys
from argparse import ArgumentParser, Namespace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from kit import GAMES, RECIPES
from kit.engine.game import LARGEST_SEED
from kit.engine.words import counted
from kit.games import own_games
from widgets.command.options import (
    GAME_HELP,
    Command,
    add_house_rule_options,
    add_lessons_option,
    add_port_options,
    add_share_options,
    game_given,
    game_with_rules,
    house_rules_given,
    open_browser,
    sharing_notice,
    whole_number,
)
from widgets.hosts.network import CannotStart, Port, open_port

if TYPE_CHECKING:
    from kit.teaching.quiz import FoundQuiz
    from widgets.hosts.room.gathering import Gathering, Opener
    from widgets.hosts.room.record import Folder, SavedRoom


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
    options: Namespace, folder: "Folder", kept: "SavedRoom", opener: "Opener"
) -> "Gathering":
    """Carry on with a room that has been taken from the folder."""
    from widgets.hosts.room import gathering

    try:
        public = gathering.same_port(kept, options.port, options.share, options.address)
        session = gathering.resume(kept, opener, public)
    except CannotStart:
        kept.record.close()  # or it would seem to be running
        raise
    print(*gathering.news_of_resuming(kept, session), sep="\n")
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
    from widgets.hosts.room import server  # last, since it is slow to load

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
            f"If this stops early, `kitchen-table {kind.noun} --resume` continues it, "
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
        help=f"the game to start with: {GAME_HELP} (default: %(default)s)",
    )
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--hand", metavar="CODE", help="start on your own hand: a code or a link")
    start.add_argument("--guess", metavar="CHAPTER", help="start on a chapter's opening guess")
    start.add_argument(
        "--quiz", type=Path, metavar="NOTEBOOK", help="run a notebook, and vote on its questions"
    )
    add_room_options(parser, "class", CLASS_PORT)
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
    add_lessons_option(parser)
    add_house_rule_options(parser)


def _run_class(options: Namespace) -> None:
    """Run the class until Ctrl-C."""
    from widgets.hosts.room import gathering
    from widgets.hosts.room.classroom import RoomPresenter
    from widgets.hosts.room.lobby import Room
    from widgets.hosts.room.record import Folder, ResultsFile

    folder = Folder("class", Path.cwd())
    first = ("open", options.hand) if options.hand else options.guess and ("guess", options.guess)
    if options.resume is None:
        game = game_with_rules(options)
        quiz = _quiz(options.quiz)
        first = ("question", "1") if quiz else first
        opener = partial(RoomPresenter.opening, game=game, first=first, quiz=quiz)
        path = options.results or Path(f"votes-{datetime.now():%Y-%m-%d-%H%M%S}.csv")
        results = ResultsFile(path.expanduser().absolute(), ";" if options.semicolons else ",")
        public = new_port(options, folder)
        session = gathering.begin(opener, Room(), public, results, or_beside=not options.results)
        for kept in folder.finished:
            if kept.is_old:  # no sooner, since Ctrl-C is easily pressed to copy the link
                kept.record.discard()
    elif first or house_rules_given(options):
        given = "--hand and --guess" if first else "the house rules"
        raise CannotStart(f"--resume carries on where the class was, so leave out {given}.")
    else:
        kept = _to_resume(options, folder)
        quiz = _quiz_again(kept, options.quiz)
        opener = partial(RoomPresenter.opening, game=next(iter(GAMES.values()))(), quiz=quiz)
        session = resumed(options, folder, kept, opener)
        if options.semicolons and session.results:
            session.results.separator = ";"
    host(session, options, CLASS_EXPOSES, "Students")


def _quiz(notebook: Path | None, seed: int | None = None) -> "FoundQuiz | None":
    if notebook is None:
        return None
    from widgets.command.quizzes import quiz_in  # no other class needs Jupyter's libraries

    return quiz_in(notebook, secrets.randbelow(LARGEST_SEED) if seed is None else seed)


def _quiz_again(kept: "SavedRoom", named: Path | None) -> "FoundQuiz | None":
    """A resumed class runs its notebook again, with the same seed."""
    saved = kept.saved.get("quiz")
    try:
        return _quiz(named or Path(saved["notebook"]), saved["seed"]) if saved else _quiz(named)
    except ValueError as error:
        kept.record.close()  # or it would seem to be running
        raise CannotStart(
            f"{error}\nThe class is untouched. Fix the notebook, or name another with --quiz."
        ) from None


def _to_resume(options: Namespace, folder: "Folder") -> "SavedRoom":
    """The class that is named by its room or its results, or else the newest unfinished one."""
    likeliest = folder.unfinished + folder.finished
    room = options.resume
    if room in GAMES or room in RECIPES or room.endswith(".toml"):  # GAME may come after --resume
        room = ""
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
    add_room_options(parser, "night", NIGHT_PORT)
    for name, (least, most, usual, about) in NUMBERS.items():
        words = f"{about} (default: {usual or 'only where there are too few to play'})"
        parser.add_argument(f"--{name}", type=whole_number(least, most), metavar="N", help=words)
    parser.add_argument(
        "--add",
        action="append",
        default=[],
        metavar="GAME",
        help="offer another game, from its .toml file or its link; give it once for each",
    )
    add_lessons_option(parser)
    parser.add_argument(
        "--tidy", action="store_true", help="delete this folder's finished nights, and start none"
    )


def _run_night(options: Namespace) -> None:
    """Run the night until Ctrl-C."""
    from widgets.hosts.room import gathering
    from widgets.hosts.room.lobby import Room
    from widgets.hosts.room.night import Night
    from widgets.hosts.room.night_host import HostScreen
    from widgets.hosts.room.night_table import NightTable, Settings
    from widgets.hosts.room.record import Folder, ResultsFile

    folder = Folder("night", Path.cwd())
    given = {name: number for name in NUMBERS if (number := getattr(options, name))}
    tables, seats, stack, patience = (given.get(name, spec[2]) for name, spec in NUMBERS.items())
    added = [*map(game_given, options.add), *own_games()]
    night = Night((NightTable(),) * tables, Settings(seats, stack, patience).adding(added))
    opener = partial(HostScreen.opening, night=night)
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
        room, public = Room(), new_port(options, folder)
        path = folder.path / f"night-{datetime.now():%Y-%m-%d}-{room.code}.csv"
        results = ResultsFile(path) if tables > 1 else None
        session = gathering.begin(opener, room, public, results)
    elif options.add:
        raise CannotStart("Leave out --add, and paste the game's link on the host's screen.")
    elif given:
        raise CannotStart(f"A resumed night keeps its own settings. Leave out --{min(given)}.")
    else:
        session = resumed(options, folder, folder.take(options.resume, folder.rooms), opener)
    host(session, options, NIGHT_EXPOSES, "Players")


NIGHT = Command(
    "Host a night of play, with each friend's cards on their own phone.", _night_options, _run_night
)
