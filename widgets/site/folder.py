"""The folder that a site is written to. Only files that a build wrote are replaced or removed."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from kit.words import listed
from widgets.server.errors import CannotStart

RECORD, VERSION = ".kitchen-table-site.json", 1


class SiteFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self.ours = self.recorded()
        except OSError as error:
            raise CannotStart(f"Can't use {path} for a site: {error.strerror}.") from None

    def recorded(self) -> set[str]:
        if not self.path.exists() or not any(self.path.iterdir()):
            return set()
        with suppress(FileNotFoundError, ValueError, LookupError, TypeError):
            record = json.loads((self.path / RECORD).read_bytes())
            if record["version"] == VERSION and all(map(self.holds, record["files"])):
                return set(record["files"])
        raise CannotStart(
            f"{self.path} has files in it, and isn't a site that this Kitchen Table made. "
            "Nothing was written. Name a new or empty folder."
        )

    def holds(self, name: str) -> bool:
        return self.path.resolve() in (self.path / name).resolve().parents

    def replace_with(self, files: Mapping[str, bytes]) -> None:
        """Files are written in order, so that a host can go on serving them meanwhile."""
        new = sorted(set(files) - self.ours)
        if theirs := [name for name in new if (self.path / name).exists() or not self.holds(name)]:
            raise CannotStart(
                f"Nothing was written, because that would replace {listed(theirs[:5])} in "
                f"{self.path}, which no build made."
            )
        try:
            self.record({*self.ours, *files})  # first, in case we are interrupted
            for name, content in files.items():
                self.write(name, content)
            for name in self.ours - set(files):
                self.remove(name)
            self.record(files)
        except OSError as error:
            place = error.filename or self.path
            raise CannotStart(f"Can't write to {place}: {error.strerror}.") from None

    def record(self, names: Iterable[str]) -> None:
        self.write(RECORD, json.dumps({"version": VERSION, "files": sorted(names)}).encode())

    def write(self, name: str, content: bytes) -> None:
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_name(f".{file.name}.draft")
        draft.write_bytes(content)
        draft.replace(file)

    def remove(self, name: str) -> None:
        (self.path / name).unlink(missing_ok=True)
        with suppress(OSError):  # a folder that still has something in it
            for folder in Path(name).parents[:-1]:
                (self.path / folder).rmdir()
