"""The CSV file that follows a class or a night, and never replaces what it didn't write."""

import contextlib
import os
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any
from zlib import crc32

from widgets.server.errors import CannotStart


@dataclass
class ResultsFile:
    path: Path
    separator: str = ","
    ours: tuple[int, ...] = ()
    """Checksums by which the file is known as this room's own."""

    def reserve(self, headings: bytes, *, or_beside: bool) -> None:
        """Make the file now, so that no other room can take the name."""
        make = self._make_beside if or_beside else self._make
        try:
            make(self.path, headings)
        except FileExistsError:
            taken = f"{self.path} is there already. Name a new file with --results."
            raise CannotStart(taken) from None
        except OSError as error:
            raise CannotStart(f"Results can't be saved in {self.path}: {error.strerror}.") from None

    def save(self) -> dict[str, Any]:
        path = self.path
        with contextlib.suppress(ValueError, OSError):
            path = path.relative_to(Path.cwd())  # so that the folder can be moved
        return {"path": str(path), "separator": self.separator, "ours": self.ours}

    @classmethod
    def restored(cls, saved: dict[str, Any]) -> "ResultsFile":
        return cls(Path(saved["path"]).absolute(), saved["separator"], tuple(saved["ours"]))

    def keep(self, data: bytes) -> None:
        """If the file has gone or is somebody else's now, make a new one."""
        found = self._found()
        if found != data:  # after a crash it may be right already, and not yet known as ours
            if found is not None and crc32(found) in self.ours:
                self._replace(data)
            else:
                self._make_beside(self.path, data)
        self.ours = (crc32(data),)

    def keep_at_last(self, data: bytes) -> None:
        """With no time left to wait for a spreadsheet to let go of the file, use another name."""
        try:
            self.keep(data)
        except OSError:
            self._make_beside(self.path, data)

    def give_back(self, headings: bytes) -> None:
        """Free the name of a file that has no results in it."""
        with contextlib.suppress(OSError):
            if self._found() == headings:
                self.path.unlink()

    def _found(self) -> bytes | None:
        return self.path.read_bytes() if self.path.is_file() else None

    def _make(self, path: Path, data: bytes) -> None:
        _write_new(path, data)
        sync_folder(path.parent)
        self.path, self.ours = path, (crc32(data),)

    def _make_beside(self, path: Path, data: bytes) -> None:
        """Take the first free name of votes.csv, votes-2.csv and so on."""
        for number in count(1):
            with contextlib.suppress(FileExistsError):
                name = path if number == 1 else path.with_stem(f"{path.stem}-{number}")
                self._make(name, data)
                return

    def _replace(self, data: bytes) -> None:
        """In one move, so that the file is never found half written."""
        draft = self.path.with_name(f".results-{crc32(os.fsencode(self.path.name)):x}.part")
        try:
            draft.unlink(missing_ok=True)  # a crash may have left one
            _write_new(draft, data)
            draft.replace(self.path)
        finally:
            draft.unlink(missing_ok=True)
        sync_folder(self.path.parent)


def sync_folder(folder: Path) -> None:
    """Make a new name last through a power cut. Windows can't be asked to."""
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _write_new(path: Path, data: bytes) -> None:
    file = path.open("xb")
    try:
        with file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        path.unlink()
        raise
