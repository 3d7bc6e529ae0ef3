"""Files for visitors. What a visitor asks for is looked up in a list, and never made into a path.

On Windows, even asking whether a path exists can send the teacher's password hash to another host.
"""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from tornado.web import HTTPError, RequestHandler, StaticFileHandler

from widgets.server.pages import TemplatePage

Listing = Callable[[RequestHandler], Mapping[str, Path]]
"""The files that this visitor may have, by name."""


def files_under(folders: Iterable[str]) -> dict[str, Path]:
    """By name. An earlier folder's file hides a later one's."""
    found: dict[str, Path] = {}
    for folder in folders:
        for place, _, names in os.walk(folder, followlinks=True):
            for file in (Path(place, name) for name in names):
                found.setdefault(file.relative_to(folder).as_posix(), file)
    return found


class ListedFile(TemplatePage, StaticFileHandler):
    def initialize(self, listing: Listing, may_change: bool = False) -> None:  # type: ignore[override]
        StaticFileHandler.initialize(self, path="")
        self.listing, self.may_change = listing, may_change

    def parse_url_path(self, url_path: str) -> str:
        if not (file := self.listing(self).get(url_path)):
            raise HTTPError(404)
        return str(file)

    @classmethod
    def get_absolute_path(cls, root: str, path: str) -> str:
        return path

    def validate_absolute_path(self, root: str, absolute_path: str) -> str:
        if not Path(absolute_path).is_file():
            raise HTTPError(404)
        return absolute_path

    def compute_etag(self) -> None:
        """Tornado would remember a file's first hash for ever. Its date will do."""

    def set_extra_headers(self, path: str) -> None:
        if self.may_change:
            self.set_header("Cache-Control", "no-cache")
