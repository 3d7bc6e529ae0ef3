"""The `kitchen-table` command."""

import sys
from argparse import ArgumentParser
from importlib.metadata import version

from widgets.command.classwork import HANDOUT, HOMEWORK, MARKS
from widgets.command.lessons import LAB, SERVE, SITE
from widgets.command.options import offer_files, offer_folder
from widgets.command.rooms import CLASS, NIGHT

COMMANDS = {
    "serve": SERVE,
    "lab": LAB,
    "class": CLASS,
    "night": NIGHT,
    "handout": HANDOUT,
    "homework": HOMEWORK,
    "marks": MARKS,
    "site": SITE,
}
DEFAULT = "serve"


def main(arguments: list[str] | None = None) -> None:
    """Run the subcommand that the arguments name."""
    arguments = sys.argv[1:] if arguments is None else arguments
    first = arguments[0] if arguments else "-"
    if first.startswith("-") and first not in ("-h", "--help", "--version"):
        arguments = [DEFAULT, *arguments]
    # jsonschema would spend over a second on this optional grammar, which no notebook needs.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    try:
        # A folder's games have house rules, and so options, of their own.
        offer_files([])
        if folder := getattr(_parser().parse_known_args(arguments)[0], "lessons", None):
            offer_folder(folder)
        options = _parser().parse_args(arguments)
        COMMANDS[options.command].run(options)
    except ValueError as error:
        sys.exit(f"kitchen-table: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="kitchen-table",
        description="Learn home poker games, step by step.",
        epilog=f"With no command, it runs {DEFAULT}. Each command has its own --help.",
    )
    parser.add_argument("--version", action="version", version=version("kitchen-table"))
    commands = parser.add_subparsers(dest="command", title="commands", required=True)
    for name, command in COMMANDS.items():
        command.add_options(
            commands.add_parser(name, help=command.about, description=command.about)
        )
    return parser
