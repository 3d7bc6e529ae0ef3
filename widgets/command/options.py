"""What a subcommand is, and the options and messages that several have in common."""

import threading
import webbrowser
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import NamedTuple

from kit.engine.errors import quoted
from kit.engine.reading import Unclear, number_said
from widgets.hosts.network import Port, open_port


class Command(NamedTuple):
    """A subcommand. `run` imports its own server, so that help and mistakes come at once."""

    about: str
    add_options: Callable[[ArgumentParser], None]
    run: Callable[[Namespace], None]


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """Make an option type that takes a number in a range."""

    def parse(text: str) -> int:
        why = ""
        try:
            if least <= (number := number_said(text)) <= most:
                return number
        except Unclear as unclear:
            why = str(unclear)
        refusal = f"{quoted(text)} is not a whole number from {least} to {most}"
        raise ArgumentTypeError(f"{refusal}. {why}" if why else refusal)

    return parse


def add_port_options(parser: ArgumentParser, default: int | None) -> None:
    """Add --port and --no-browser."""
    parser.add_argument(
        "--port",
        type=whole_number(0, 65535),
        default=default,
        metavar="N",
        help=f"the port to use; 0 picks a free one (default: {default or 'the next free one'})",
    )
    parser.add_argument("--no-browser", action="store_true", help="don't open a browser")


def add_share_options(parser: ArgumentParser) -> None:
    """Add --share and --address."""
    parser.add_argument("--share", action="store_true", help="let others on your network join")
    parser.add_argument(
        "--address", metavar="IP", help="share on this one of the computer's addresses, not on all"
    )


def port_for(options: Namespace) -> Port:
    """Claim the port that the port and share options ask for."""
    return open_port(options.port, share=options.share, address=options.address)


def sharing_notice(port: Port, exposes: str, who: str = "Students") -> str:
    """Say where students go, and what anyone who gets there can do."""
    urls = port.shared_urls
    where = (
        f"{who} open " + "\n           or ".join(urls)
        if urls
        else "This computer is on no network yet. Join one or start a hotspot, then run this again."
    )
    return f"\n{where}\n\nShared, with no password or encryption: {exposes}\n"


def open_browser(url: str) -> None:
    """Open a page without waiting, since some browsers return only when they are closed."""
    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
