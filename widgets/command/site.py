"""Write the lessons as plain files, which any static host can serve."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from urllib.parse import urlsplit

from kit.errors import quoted
from widgets.command.options import Command


def _site_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, metavar="FOLDER", help="a new or empty folder, or an earlier site"
    )
    parser.add_argument(
        "--lessons", type=Path, metavar="FOLDER", help="use the notebooks in this folder"
    )
    parser.add_argument(
        "--address",
        type=_web_address,
        default=None,
        metavar="URL",
        help="where the site will be, which a chat needs to show a link's picture",
    )


def _run_site(options: Namespace) -> None:
    """Build the whole site, and only then touch the folder."""
    from widgets.server.lessons import LESSONS, require_lessons
    from widgets.site.build import build
    from widgets.site.folder import SiteFolder

    lessons = require_lessons((options.lessons or LESSONS).expanduser().resolve())
    folder = SiteFolder(options.folder.expanduser())
    files = build(lessons, options.address or "", lambda news: print(news, flush=True))
    folder.replace_with(files)
    size = sum(map(len, files.values())) / 1e6
    print(
        f"Wrote {len(files)} files, {size:.0f} MB, to {folder.path}. Put them on any static host."
    )
    print(f'To try them: python -m http.server --bind 127.0.0.1 --directory "{folder.path}"')
    if not options.address:
        print("Once you know the site's address, add --address URL, so that chats show pictures.")


def _web_address(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.hostname or {*"?# "} & {*text}:
        raise ArgumentTypeError(
            f"{quoted(text)} is not a site's address, such as https://example.org/poker/"
        )
    return text.removesuffix("/") + "/"


SITE = Command(
    "Write the lessons as plain files, which any static host can serve.", _site_options, _run_site
)
