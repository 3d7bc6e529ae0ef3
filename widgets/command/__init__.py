"""The `kitchen-table` command.

A subcommand is a module with a docstring, `add_options(parser)` and `run(options)`. It imports
its server inside `run`, so that help and mistakes are answered at once.
"""

import sys
from argparse import ArgumentParser
from importlib.metadata import version

from widgets.command import classroom, handout, homework, lab, night, serve, site

COMMANDS = {
    "serve": serve,
    "lab": lab,
    "class": classroom,
    "night": night,
    "handout": handout,
    "homework": homework,
    "site": site,
}
DEFAULT = "serve"


def main(arguments: list[str] | None = None) -> None:
    """Run the subcommand that the arguments name."""
    arguments = sys.argv[1:] if arguments is None else arguments
    first = arguments[0] if arguments else "-"
    if first.startswith("-") and first not in ("-h", "--help", "--version"):
        arguments = [DEFAULT, *arguments]
    options = _parser().parse_args(arguments)
    try:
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
    for name, module in COMMANDS.items():
        module.add_options(
            commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        )
    return parser
