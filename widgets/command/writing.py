"""What the commands that write a teacher's files have in common."""

import secrets
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from pathlib import Path

from kit.words import listed
from widgets.command.options import whole_number
from widgets.paper.sheets import LARGEST_SEED


def add_writing_options(parser: ArgumentParser) -> None:
    """Add --seed, --out and --force."""
    parser.add_argument(
        "--seed",
        type=whole_number(0, LARGEST_SEED),
        default=secrets.randbelow(LARGEST_SEED),
        metavar="N",
        help="make a set again, from the seed on its key (default: a new, secret one)",
    )
    parser.add_argument(
        "--out", type=Path, default=Path(), metavar="FOLDER", help="where to write (default: here)"
    )
    parser.add_argument("--force", action="store_true", help="replace files that are there")


def write_all(texts: Mapping[str, str], options: Namespace) -> None:
    """Write them all, or none if one would replace a file that differs."""
    folder = options.out.expanduser()
    files = {folder / name: text.encode() for name, text in texts.items()}
    try:
        clashes = [
            path
            for path, content in files.items()
            if path.exists() and path.read_bytes() != content
        ]
        if clashes and not options.force:
            raise ValueError(
                f"Nothing was written, because that would replace {listed(clashes)}. "
                "Choose another folder with --out, or add --force."
            )
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            print(path)
    except OSError as error:
        raise ValueError(f"Can't write to {error.filename or folder}: {error.strerror}.") from None
